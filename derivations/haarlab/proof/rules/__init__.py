"""The rules: with the normal form and the table of integrals, the trusted base.

docs/rules.md lists them. A rule is general; a result of a paper is a claim, to use with `by`.
"""

from haarlab.proof.rules.calculus import (
    antiderivative,
    converges,
    differentiate,
    split_range,
    swap_limits,
    termwise,
    unfold,
)
from haarlab.proof.rules.comparison import bounded_factor
from haarlab.proof.rules.differential import differential_equation
from haarlab.proof.rules.factors import cholesky_entries, same_factor, solve_triangular
from haarlab.proof.rules.integrals import exchange_integrals, known_integral, substitute
from haarlab.proof.rules.jacobians import substitute_matrix, triangular_jacobian
from haarlab.proof.rules.lemmas import by, by_reverse
from haarlab.proof.rules.places import at
from haarlab.proof.rules.quadratic import complete_square, gaussian_vector, split_integral
from haarlab.proof.rules.rearranging import simplify, telescope
from haarlab.proof.rules.subproofs import backwards, by_cases, same_derivative
from haarlab.proof.rules.sums import known_sum
from haarlab.proof.rules.tails import student_tail

__all__ = [
    "antiderivative",
    "at",
    "backwards",
    "bounded_factor",
    "by",
    "by_cases",
    "by_reverse",
    "cholesky_entries",
    "complete_square",
    "converges",
    "differential_equation",
    "differentiate",
    "exchange_integrals",
    "gaussian_vector",
    "known_integral",
    "known_sum",
    "same_derivative",
    "same_factor",
    "simplify",
    "solve_triangular",
    "split_integral",
    "split_range",
    "student_tail",
    "substitute",
    "substitute_matrix",
    "swap_limits",
    "telescope",
    "termwise",
    "triangular_jacobian",
    "unfold",
]
