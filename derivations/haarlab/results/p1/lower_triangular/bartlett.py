"""The Wishart expectation of P1 Remark 3 as a product, by Bartlett's decomposition."""

import numpy as np
import sympy as sp

from haarlab.laws import multivariate_gamma, wishart_mean
from haarlab.papers import P1
from haarlab.proof import (
    INDICES,
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    agreement,
    derived,
    simulation,
)
from haarlab.proof.brute_force import brute_force, explicit_points
from haarlab.proof.explicit import value
from haarlab.proof.functions import log_chi_mgf
from haarlab.proof.matrices import (
    Cholesky,
    Entry,
    Inner,
    MatrixIntegral,
    PositiveDefinite,
    norm2,
    vector,
)
from haarlab.proof.rules import by, known_integral, simplify, split_integral, substitute_matrix
from haarlab.results.checking.points import label
from haarlab.results.p1.lower_triangular.triangular_group import T, d
from haarlab_numerics.oracles import draws

i, j, _ = INDICES
nu = sp.Symbol("nu", positive=True)
x, y = vector("x", d), vector("y", d)
W = PositiveDefinite("W", d, d)


def row_term(k: sp.Expr, x_i: sp.Expr, y_i: sp.Expr, earlier: sp.Expr) -> sp.Expr:
    """One row's share of the log product. `earlier` is the sum of y_j² over j < i."""
    return log_chi_mgf(k, x_i * y_i) + x_i**2 * earlier / 2


def log_product(degrees: sp.Expr, left: sp.MatrixExpr, right: sp.MatrixExpr) -> sp.Expr:
    earlier = sp.Sum(Entry(right, j) ** 2, (j, 1, i - 1))
    return sp.Sum(row_term(degrees - i + 1, Entry(left, i), Entry(right, i), earlier), (i, 1, d))


def _domain() -> Domain:
    return Domain(d, nu, x, y, where=[nu > d - 1], spans={d: (1, 4), nu: (1.5, 12)})


def group_integral_formula() -> Identity:
    powers = sp.Product(Entry(T, i, i) ** (nu - i), (i, 1, d))
    left = MatrixIntegral(powers * sp.exp(-norm2(T) / 2 + Inner(x, T * y)), T)
    constant = 2 ** (nu * d / 2 - d) * multivariate_gamma(d, nu / 2)
    return Identity(left, constant * sp.exp(log_product(nu, x, y)), _domain())


@derived("lower-triangular.bartlett.group-integral", P1("Remark 3"), group_integral_formula)
def group_integral(proof: Derivation) -> Derivation:
    """A tilted Gaussian integral over the lower-triangular group has one factor for each entry."""
    return (
        proof.then(split_integral(), "the entries of T do not interact")
        .then(known_integral(), "a chi moment on the diagonal, a Gaussian integral below it")
        .then(simplify())
    )


def product_formula() -> Identity:
    left = wishart_mean(sp.exp(Inner(x, Cholesky(W) * y)), W, nu)
    return Identity(left, sp.exp(log_product(nu, x, y)), _domain())


@derived("lower-triangular.bartlett", P1("Remark 3"), product_formula)
def bartlett(proof: Derivation) -> Derivation:
    """For the Cholesky factor T of a Wishart matrix with ν degrees of freedom, E exp⟨x, T y⟩ is a
    product of chi and normal moment generating functions."""
    return (
        proof.then(substitute_matrix(W, T * T.T, T), "integrate over the Cholesky factor")
        .then(simplify())
        .then(by(group_integral))
        .then(simplify(), "the Wishart constant cancels")
    )


group_integral.check(brute_force(d))
bartlett.check(brute_force(d))


@bartlett.check
def by_quadrature(trial: Trial) -> CrossCheck:
    identity, rows = trial.identity, []
    for size in (1, 2):
        # With fewer degrees of freedom, matrices that are singular in float64 carry real mass.
        domain = identity.domain.narrowed(nu >= d + 1)
        for point in explicit_points(domain, trial.count(2), trial.seed, {d: size}):
            rows.append((label(point), value(identity.right, point), value(identity.left, point)))
    return agreement("quadrature", "the Wishart density, integrated for d = 1 and 2", rows, 10)


@bartlett.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows = []
    for size, degrees in ((1, 1), (2, 2), (3, 5), (4, 4)):
        left, right = trial.rng.uniform(0.3, 0.6, (2, size, 1)) * trial.rng.choice(
            [-1, 1], (2, size, 1)
        )
        point = {d: size, nu: degrees, x: left, y: right}
        factors = draws.wishart_factors(trial.rng, trial.count(100_000), degrees, size)
        tilts = np.exp(left.T @ factors @ right)
        rows.append((label(point), value(trial.identity.right, point), tilts))
    return simulation("the mean of exp⟨x, T y⟩ over Wishart draws", rows)
