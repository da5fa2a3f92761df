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


def student_density(t: sp.Expr, df: sp.Expr) -> sp.Expr:
    constant = sp.gamma((df + 1) / 2) / (sp.sqrt(sp.pi * df) * sp.gamma(df / 2))
    return constant * (1 + t**2 / df) ** (-(df + 1) / 2)


def cauchy_density(x: sp.Expr, scale: sp.Expr) -> sp.Expr:
    return scale / (sp.pi * (scale**2 + x**2))


def inverse_gamma_density(x: sp.Expr, shape: sp.Expr, scale: sp.Expr) -> sp.Expr:
    return scale**shape / sp.gamma(shape) * x ** (-shape - 1) * sp.exp(-scale / x)


def beta_prime_density(x: sp.Expr, a: sp.Expr, b: sp.Expr) -> sp.Expr:
    """Of the ratio of independent chi-squared variables with 2a and 2b degrees of freedom."""
    return x ** (a - 1) * (1 + x) ** (-a - b) * sp.gamma(a + b) / (sp.gamma(a) * sp.gamma(b))


def poisson_mass(count: sp.Expr, mean: sp.Expr) -> sp.Expr:
    return sp.exp(-mean) * mean**count / sp.gamma(count + 1)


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
