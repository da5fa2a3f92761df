"""P1 Proposition 14: the law of M = chol(W)⁻¹ X, for a normal X and an independent Wishart W."""

import numpy as np
import sympy as sp

from haarlab.laws import multivariate_gamma, normal_matrix_density, wishart_mean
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
from haarlab.proof.matrices import Cholesky, Inner, Jacobian, Triangular, norm2, vector
from haarlab.proof.rules import (
    by,
    by_reverse,
    complete_square,
    simplify,
    substitute_matrix,
    triangular_jacobian,
)
from haarlab.results.checking.points import label
from haarlab.results.p1.lower_triangular.bartlett import (
    W,
    bartlett,
    group_integral,
    log_product,
    nu,
    x,
    y,
)
from haarlab.results.p1.lower_triangular.rank_one_factor import M, diagonal, factor, factor_diagonal
from haarlab.results.p1.lower_triangular.triangular_group import A, T, d
from haarlab_numerics.oracles import draws

i = INDICES[0]
m = sp.Symbol("m", positive=True)
gamma = vector("gamma", d)
U = Triangular("U", d, d)


def density_of_m(mean: sp.MatrixExpr) -> sp.Expr:
    """Given W, the vector X = chol(W) M is normal; the density of M is the mean over W."""
    normal = Cholesky(W) * M
    return wishart_mean(normal_matrix_density(normal - mean) * Jacobian(normal, M), W, m)


def _domain() -> Domain:
    return Domain(d, m, gamma, M, where=[m > d - 1], spans={d: (1, 4), m: (1.5, 12)})


def _in_bartlett() -> dict[sp.Basic, sp.Basic]:
    return {nu: m + 1, x: gamma, y: sp.Inverse(factor()) * M}


def density_formula() -> Identity:
    constant = multivariate_gamma(d, (m + 1) / 2) / (
        sp.pi ** (d / 2) * multivariate_gamma(d, m / 2)
    )
    at_zero = constant * sp.Product(diagonal(i) ** (2 * i - m - d - 2), (i, 1, d))
    tilt = sp.exp(-norm2(gamma) / 2 + log_product(m + 1, gamma, y))
    names = {A: factor(), y: sp.Inverse(A) * M}
    return Identity(density_of_m(gamma), at_zero * tilt, _domain(), names)


@derived("lower-triangular.marginal.density", P1("Proposition 14, proof"), density_formula)
def density(proof: Derivation) -> Derivation:
    """The density of M, with its constant, for every d and m > d - 1 degrees of freedom."""
    return (
        proof.then(triangular_jacobian(), "from X to M")
        .then(substitute_matrix(W, T * T.T, T), "integrate over the Cholesky factor of W")
        .then(simplify())
        .then(complete_square(), "the factor A of I + M M′ appears")
        .then(substitute_matrix(T, U * sp.Inverse(factor()), U), "move A out of the quadratic term")
        .then(simplify())
        .then(by(group_integral, _in_bartlett()))
        .then(simplify())
        .then(by(factor_diagonal))
    )


def ratio_formula() -> Identity:
    left = density_of_m(gamma) / density_of_m(sp.ZeroMatrix(d, 1))
    tilt = sp.exp(Inner(gamma, Cholesky(W) * sp.Inverse(A) * M))
    right = sp.exp(-norm2(gamma) / 2) * wishart_mean(tilt, W, m + 1)
    return Identity(left, right, _domain(), names={A: factor()})


@derived(
    "lower-triangular.marginal",
    P1("Proposition 14"),
    ratio_formula,
    remark="Here T T′ is Wishart. Lemma 1 uses the same letter for the law under which n T T′ is.",
)
def marginal(proof: Derivation) -> Derivation:
    """The likelihood ratio of M, for the mean γ against 0, is a Wishart expectation with m + 1
    degrees of freedom."""
    return (
        proof.then(by(density), "the density at γ")
        .then(by(density, {gamma: sp.ZeroMatrix(d, 1)}), "the density at 0")
        .then(simplify(), "all that does not hold γ cancels")
        .then(by_reverse(bartlett, _in_bartlett()), "the product is a Wishart expectation")
    )


density.check(brute_force(d))
marginal.check(brute_force(d))


@density.check
@marginal.check
def by_quadrature(trial: Trial) -> CrossCheck:
    identity, rows = trial.identity, []
    for size in (1, 2):
        # With fewer degrees of freedom, matrices that are singular in float64 carry real mass.
        domain = identity.domain.narrowed(m >= d + 1)
        for point in explicit_points(domain, trial.count(1), trial.seed, {d: size}):
            claimed, found = (value(side, point) for side in (identity.written_out, identity.left))
            rows.append((label(point), claimed, found))
    return agreement("quadrature", "the joint density, integrated over W for d = 1 and 2", rows, 10)


@density.check
def law_of_m(trial: Trial) -> CrossCheck:
    nodes, weights = np.polynomial.legendre.leggauss(12)
    rows = []
    for size, degrees in ((1, 3), (2, 2), (3, 6)):
        mean = np.linspace(0.9, -0.4, size)[:, None]
        sample = draws.maximal_invariants(trial.rng, trial.count(200_000), degrees, mean)
        for low, high in ((-0.3, 0.9), (-0.9, 0.3)):
            line = low + (high - low) * (nodes + 1) / 2
            grid = np.stack(np.meshgrid(*[line] * size), axis=-1)[..., None]
            mass = value(trial.identity.written_out, {d: size, m: degrees, gamma: mean, M: grid})
            for _ in range(size):
                mass = mass @ weights * (high - low) / 2
            inside = ((low < sample) & (sample < high)).all(axis=(1, 2))
            rows.append((f"d = {size}, m = {degrees}, box from {low} to {high}", mass, inside))
    return simulation("how often M falls in a box", rows)


@marginal.check
def by_wishart_draws(trial: Trial) -> CrossCheck:
    # Given W, M has a normal density. Its means over W at γ and at 0 must have the claimed ratio.
    rows = []
    for size, degrees in ((1, 2), (2, 3), (2, 7)):
        mean, at = np.linspace(0.7, -0.5, size)[:, None], np.linspace(0.3, 0.6, size)[:, None]
        point = {d: size, m: degrees, gamma: mean, M: at}
        factors = draws.wishart_factors(trial.rng, trial.count(100_000), degrees, size)
        with_mean, without = (
            np.linalg.det(factors) * np.exp(-((factors @ at - centre) ** 2).sum(axis=(1, 2)) / 2)
            for centre in (mean, 0)
        )
        ratio = with_mean.mean() / without.mean()
        linearised = ratio + (with_mean - ratio * without) / without.mean()
        rows.append((label(point), value(trial.identity.written_out, point), linearised))
    return simulation("the ratio of the two densities, each a mean over Wishart draws", rows)
