"""The noncentral t density: the central one, times the likelihood ratio of the t-test."""

import sympy as sp

from haarlab.laws import chi_squared_density, normal_density, student_density
from haarlab.papers import STANDARD
from haarlab.proof import Derivation, Domain, Identity, derived, replace
from haarlab.proof.rules import known_integral, simplify, substitute
from haarlab.results.p1.t_test import df, log_ratio, n_eff, t

nc = sp.Symbol("nc", real=True)
x, r = sp.symbols("x r", positive=True)


def closed_form() -> Identity:
    # Given the chi-squared variable, t is normal.
    stretch = sp.sqrt(x / df)
    given_x = stretch * normal_density(stretch * t - nc)
    left = sp.Integral(given_x * chi_squared_density(x, df), (x, 0, sp.oo))
    right = student_density(t, df) * sp.exp(replace(log_ratio(nc), {n_eff: 1}))
    spans = {t: (0.01, 1e4), df: (0.2, 1e6), nc: (0.01, 100)}
    return Identity(left, right, Domain(t, df, nc, spans=spans))


@derived("nct.density", STANDARD, closed_form)
def density(proof: Derivation) -> Derivation:
    """For a standard normal Z and an independent chi-squared X with any real df > 0, the density
    of (Z + nc)/√(X/df) is Student's, times the t-test's ratio at an effective size of 1."""
    return (
        proof.then(substitute(x, r**2, r), "integrate over the radius")
        .then(simplify())
        .then(known_integral(), "a moment generating function of a chi variable")
    )
