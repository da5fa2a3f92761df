"""P1 Lemma 1, from the raw data: the ratio of Haar integrals over the lower-triangular group."""

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.groups.group import Density, haar_integral, haar_ratio
from haarlab.groups.lower_triangular import LowerTriangular
from haarlab.laws import multivariate_gamma, normal_matrix_density, wishart_mean
from haarlab.papers import P1
from haarlab.proof import (
    INDICES,
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Point,
    Trial,
    derived,
    log_agreement,
    simulation,
)
from haarlab.proof.brute_force import brute_force, explicit_points
from haarlab.proof.explicit import value
from haarlab.proof.matrices import Cholesky, Definite, Entry, Inner, Triangular, norm2, vector
from haarlab.proof.rules import (
    by,
    by_reverse,
    complete_square,
    same_factor,
    simplify,
    substitute_matrix,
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
from haarlab.results.p1.lower_triangular.rank_one_factor import M, factor
from haarlab.results.p1.lower_triangular.triangular_group import A, T, d
from haarlab_numerics.oracles import definitions, draws

i = INDICES[0]
n = sp.Symbol("n", integer=True, positive=True)
X = sp.MatrixSymbol("X", n, d)
delta, delta0, mean = vector("delta", d), vector("delta0", d), vector("xbar", d)
C, L, U = (Triangular(name, d, d) for name in "CLU")
SPANS = {d: (1, 4), n: (1, 9)}


def normal_sample(effect: sp.MatrixExpr) -> Density:
    """Independent normal rows with this mean and the identity for their covariance."""
    return lambda sample: normal_matrix_density(sample - sp.OneMatrix(sample.rows, 1) * effect.T)


def log_ratio(effect: sp.MatrixExpr) -> sp.Expr:
    """The closed form against a zero effect."""
    return -n * norm2(effect) / 2 + log_product(n, effect, y)


def _whitened_sum() -> dict[sp.Basic, sp.Basic]:
    return {C: Cholesky(X.T * X), y: sp.Inverse(C) * X.T * sp.OneMatrix(n, 1)}


def _of_rank_d(*effects: sp.MatrixSymbol) -> Domain:
    return Domain(d, n, X, *effects, where=[n >= d, Definite(X.T * X)], spans=SPANS)


def integral_formula() -> Identity:
    powers = sp.Product(Entry(C, i, i) ** (2 * i - n - d - 1), (i, 1, d))
    constant = multivariate_gamma(d, n / 2) / (2**d * sp.pi ** (n * d / 2))
    left = haar_integral(LowerTriangular(d), normal_sample(delta), X)
    right = constant * powers * sp.exp(log_ratio(delta))
    return Identity(left, right, _of_rank_d(delta), _whitened_sum())


@derived("lower-triangular.likelihood-ratio.integral", P1("Section 4.1"), integral_formula)
def integral(proof: Derivation) -> Derivation:
    """The normal likelihood of data of rank d, integrated against the right Haar measure."""
    (g,) = LowerTriangular(d).element()
    whitening = sp.Inverse(Cholesky(X.T * X))
    return (
        proof.then(substitute_matrix(g, sp.Inverse(T), T), "integrate over the inverse")
        .then(simplify())
        .then(complete_square(), "the factor C of X′X appears")
        .then(substitute_matrix(T, U * whitening, U), "move C out of the quadratic term")
        .then(simplify())
        .then(by(group_integral, {nu: n, x: delta, y: whitening * X.T * sp.OneMatrix(n, 1)}))
        .then(simplify())
    )


def product_formula() -> Identity:
    left = haar_ratio(LowerTriangular(d), normal_sample(delta), normal_sample(delta0), X)
    right = sp.exp(log_ratio(delta) - log_ratio(delta0))
    return Identity(left, right, _of_rank_d(delta, delta0), _whitened_sum())


def _by_both_integrals(proof: Derivation, null: sp.MatrixExpr) -> Derivation:
    return (
        proof.then(by(integral), "the numerator")
        .then(by(integral, {delta: null}), "the denominator")
        .then(simplify(), "all that does not hold the effect cancels")
    )


@derived("lower-triangular.likelihood-ratio.product", P1("Lemma 1"), product_formula)
def product(proof: Derivation) -> Derivation:
    """For any two effects δ and δ₀, the ratio of Haar integrals is a product of d factors. This is
    the form that the evaluators compute."""
    return _by_both_integrals(proof, delta0)


def lemma_1() -> Identity:
    ones = sp.OneMatrix(n, 1)
    centred = X - ones * (X.T * ones / n).T
    covariance = sp.MatMul(1 / (n - 1), sp.Transpose(centred), centred)
    names = {mean: X.T * ones / n, L: Cholesky(covariance)}
    names |= {M: sp.sqrt(n / (n - 1)) * sp.Inverse(L) * mean, A: factor()}
    scaled_factor = Cholesky(W) / sp.sqrt(n)  # the T for which n T T′ is Wishart
    tilt = sp.exp(n * Inner(delta, scaled_factor * sp.Inverse(A) * M))
    return Identity(
        haar_ratio(LowerTriangular(d), normal_sample(delta), normal_sample(sp.ZeroMatrix(d, 1)), X),
        sp.exp(-n * norm2(delta) / 2) * wishart_mean(tilt, W, n),
        _of_rank_d(delta).narrowed(n > d, Definite(covariance)),
        names,
    )


@derived(
    "lower-triangular.likelihood-ratio",
    P1("Lemma 1"),
    lemma_1,
    remark="Here n T T′ is Wishart; in Proposition 14, T T′ is. Only on data of rank d is the "
    "action free.",
)
def likelihood_ratio(proof: Derivation) -> Derivation:
    """On the raw data, the ratio of Haar integrals (eq. 5) equals the Wishart expectation (eq. 21)
    in the maximal invariant M of the sample mean and covariance."""
    write_out = lemma_1().write_out
    whitened_sum = write_out(sp.sqrt(n) * sp.Inverse(A) * M)
    return (
        _by_both_integrals(proof, sp.ZeroMatrix(d, 1))
        .then(same_factor(write_out(sp.sqrt(n - 1) * L * A)), "X′X in the mean and covariance")
        .then(by_reverse(bartlett, {nu: n, x: delta, y: whitened_sum}), "a Wishart expectation")
    )


for _claim in (integral, product, likelihood_ratio):
    _claim.check(brute_force(d))


@product.check
@likelihood_ratio.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows, domain = [], trial.identity.domain.narrowed(n > d)
    for size in (1, 2):
        for point in explicit_points(domain, trial.count(1), trial.seed, {d: size}):
            effects = [np.ravel(point.get(effect, np.zeros(size))) for effect in (delta, delta0)]
            top, bottom = (definitions.log_triangular_integral(point[X], e) for e in effects)
            claimed = np.log(value(trial.identity.written_out, point))
            evaluated = hn.log_e_lower_triangular(point[X], *effects)
            rows += [(label(point), claimed, top - bottom)]
            rows += [(f"evaluator, {label(point)}", evaluated, top - bottom)]
    return log_agreement("quadrature", "both likelihoods, over the group for d = 1 and 2", rows, 10)


@product.check
def null_expectation(trial: Trial) -> CrossCheck:
    rows = []
    for size, count in ((1, 2), (2, 3), (3, 5)):
        effect, null = np.linspace(0.5, -0.3, size)[:, None], np.full((size, 1), 0.1)
        mixing = np.tril(np.ones((size, size)))
        samples = (
            null.T + trial.rng.standard_normal((trial.count(40_000), count, size))
        ) @ mixing.T
        point = {d: size, n: count, X: samples, delta: effect, delta0: null}
        rows.append((label(point), 1.0, value(trial.identity.written_out, point)))
    return simulation("null expectation 1", rows)


@likelihood_ratio.check
def by_wishart_draws(trial: Trial) -> CrossCheck:
    # The formula's own expectation is simulated, and set against the evaluator of the raw data.
    rows = []
    constant, expectation = trial.identity.written_out.as_independent(W, as_Add=False)
    for size, count in ((1, 2), (2, 3), (3, 6)):
        point: Point = {d: size, n: count, X: trial.rng.normal(0.5, size=(count, size))}
        point[delta] = np.linspace(0.4, -0.3, size)[:, None]
        factors = draws.wishart_factors(trial.rng, trial.count(40_000), count, size)
        tilt = expectation.args[0] / wishart_mean(sp.S.One, W, n).args[0]
        evaluated = np.exp(hn.log_e_lower_triangular(point[X], point[delta].ravel()))
        rows.append(
            (label(point), evaluated, value(constant * tilt, {**point, W: factors @ factors.mT}))
        )
    return simulation("eq. 21 by Wishart draws, against the evaluator", rows)
