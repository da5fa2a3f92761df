"""The five continuous groups, each with the normal model that it acts on."""

import sympy as sp

from haarlab.groups.group import Group
from haarlab.groups.location import Location
from haarlab.groups.location_scale import LocationScale
from haarlab.groups.lower_triangular import LowerTriangular
from haarlab.groups.regression import Regression
from haarlab.groups.scale import Scale
from haarlab.papers import P1, STANDARD
from haarlab.proof import Domain
from haarlab.proof.matrices import Det, Inner, norm2
from haarlab.results.p1.groups.example import Example, claims_about
from haarlab.results.p1.lower_triangular import likelihood_ratio as lemma_1
from haarlab.results.p1.regression import Z, d, delta, n, normal_responses, x, y


def _with_a_regressor(
    group: Group, mean: sp.MatrixExpr, deviation: sp.Expr, *more: sp.Basic
) -> Example:
    """Independent normal responses y. At the identity they have the mean δ x and variance 1."""
    variance = deviation**2
    stated = (2 * sp.pi * variance) ** (-n / 2) * sp.exp(-norm2(y - mean) / (2 * variance))
    domain = Domain(n, *more, delta, x, y, spans={delta: (0.1, 2)})
    return Example(group, y, domain, normal_responses(delta), stated)


def scale() -> Example:
    """In the t-test, x is a column of ones."""
    (sigma,) = Scale().element()
    return _with_a_regressor(Scale(), sigma * delta * x, sigma)


def location() -> Example:
    """A regression with an intercept and a known variance."""
    (mu,) = Location().element()
    return _with_a_regressor(Location(), delta * x + mu * sp.OneMatrix(n, 1), sp.S.One)


def location_scale() -> Example:
    """In the two-sample t-test, x indicates one sample."""
    sigma, mu = LocationScale().element()
    return _with_a_regressor(LocationScale(), sigma * delta * x + mu * sp.OneMatrix(n, 1), sigma)


def regression() -> Example:
    sigma, beta = Regression(Z).element()
    return _with_a_regressor(Regression(Z), sigma * delta * x + Z * beta, sigma, d, Z)


def lower_triangular() -> Example:
    """Rows of mean G δ and covariance G G′."""
    group, rows, effect = LowerTriangular(d), lemma_1.X, lemma_1.delta
    (factor,) = group.element()
    centred, covariance = rows - sp.OneMatrix(n, 1) * (factor * effect).T, factor * factor.T
    distance = Inner(centred, sp.MatMul(centred, sp.Inverse(covariance)))
    stated = ((2 * sp.pi) ** d * Det(covariance)) ** (-n / 2) * sp.exp(-distance / 2)
    return Example(group, rows, Domain(n, d, effect, rows), lemma_1.normal_sample(effect), stated)


CLAIMS = [
    *claims_about("scale", scale, P1("Example 1")),
    *claims_about("location", location, STANDARD),
    *claims_about("location-scale", location_scale, STANDARD),
    *claims_about("regression", regression, P1("Section 4.2")),
    *claims_about("lower-triangular", lower_triangular, P1("Section 4.1")),
]
