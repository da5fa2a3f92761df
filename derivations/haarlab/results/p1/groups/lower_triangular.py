"""The lower-triangular group, P1 Section 4.1: rows of mean G δ and covariance G G′."""

import sympy as sp

from haarlab.groups.lower_triangular import LowerTriangular
from haarlab.papers import P1
from haarlab.proof import Domain
from haarlab.proof.matrices import Det, Inner
from haarlab.results.p1.groups.example import SPANS, Example, claims_about
from haarlab.results.p1.likelihood_ratio import X, d, delta, n, normal_sample


def example() -> Example:
    group = LowerTriangular(d)
    (factor,) = group.element()
    centred, covariance = X - sp.OneMatrix(n, 1) * (factor * delta).T, factor * factor.T
    distance = Inner(centred, sp.MatMul(centred, sp.Inverse(covariance)))
    stated = ((2 * sp.pi) ** d * Det(covariance)) ** (-n / 2) * sp.exp(-distance / 2)
    return Example(group, X, Domain(n, d, delta, X, spans=SPANS), normal_sample(delta), stated)


action, model, haar, modular, maximal_invariant = claims_about(
    "lower-triangular", example, P1("Section 4.1")
)
