"""The densities that derivations start from, as they are defined."""

import sympy as sp

from haarlab.proof import INDICES
from haarlab.proof.matrices import Det, MatrixIntegral, PositiveDefinite, norm2, trace

i = INDICES[0]


def normal_density(x: sp.Expr) -> sp.Expr:
    """Of one standard normal number."""
    return sp.exp(-(x**2) / 2) / sp.sqrt(2 * sp.pi)


def normal_matrix_density(x: sp.MatrixExpr) -> sp.Expr:
    """Of a vector or matrix of independent standard normal entries."""
    return (2 * sp.pi) ** (-x.rows * x.cols / sp.S(2)) * sp.exp(-norm2(x) / 2)


def chi_squared_density(x: sp.Expr, k: sp.Expr) -> sp.Expr:
    return x ** (k / 2 - 1) * sp.exp(-x / 2) / (2 ** (k / 2) * sp.gamma(k / 2))


def multivariate_gamma(d: sp.Expr, z: sp.Expr) -> sp.Expr:
    return sp.pi ** (d * (d - 1) / 4) * sp.Product(sp.gamma(z - (i - 1) / 2), (i, 1, d))


def wishart_density(w: PositiveDefinite, m: sp.Expr) -> sp.Expr:
    """With m degrees of freedom and the identity for its scale."""
    d = w.rows
    kernel = Det(w) ** ((m - d - 1) / 2) * sp.exp(-trace(w) / 2)
    return kernel / (2 ** (m * d / 2) * multivariate_gamma(d, m / 2))


def wishart_mean(value: sp.Expr, w: PositiveDefinite, m: sp.Expr) -> sp.Expr:
    """The expectation of a function of w."""
    return MatrixIntegral(value * wishart_density(w, m), w)
