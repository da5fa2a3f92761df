"""Linear regression, P1 Section 4.2: is γ/σ equal to δ or to δ₀ in y = γ x + Z β + σ ε?"""

import numpy as np
import sympy as sp
from scipy import linalg

import haarlab_numerics as hn
from haarlab.groups.group import Density, haar_ratio
from haarlab.groups.regression import Regression
from haarlab.laws import normal_matrix_density
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Point,
    Trial,
    above,
    derived,
    log_agreement,
    simulation,
)
from haarlab.proof.brute_force import explicit_points
from haarlab.proof.explicit import value
from haarlab.proof.functions import hyp1f1, log_chi_mgf
from haarlab.proof.matrices import Inner, norm2, vector
from haarlab.proof.rules import by, gaussian_vector, simplify, substitute
from haarlab.results.checking.points import label
from haarlab.results.p1 import chi
from haarlab.results.p1.t_tests.t_test import over_the_scale
from haarlab_numerics.oracles import linear_models

n, d = sp.symbols("n d", integer=True, positive=True)
delta, delta0, inner, a, c = sp.symbols("delta delta0 inner a c", real=True)
k, r, v, norm = sp.symbols("k r v norm", positive=True)
x, y, r_x, r_y = (vector(name, n) for name in ("x", "y", "r_x", "r_y"))
Z, A = sp.MatrixSymbol("Z", n, d), sp.MatrixSymbol("A", n, n - d)
u, w = vector("u", n - d), vector("w", n - d)
SOURCE = P1("Section 4.2")
SPANS = {d: (1, 4), n: (2, 12), delta: (0.05, 3), delta0: (0.05, 3)}


def normal_responses(effect: sp.Expr) -> Density:
    """Independent normal responses with the means effect · x and variance 1."""
    return lambda responses: normal_matrix_density(responses - effect * x)


def log_ratio(effect: sp.Expr) -> sp.Expr:
    """The closed form against a zero effect."""
    return -(effect**2) * norm / 2 + log_chi_mgf(k, effect * inner)


def ratio_formula() -> Identity:
    group = Regression(Z)
    return Identity(
        haar_ratio(group, normal_responses(delta), normal_responses(delta0), y),
        sp.exp(log_ratio(delta) - log_ratio(delta0)),
        Domain(d, n, delta, delta0, x, y, Z, where=[n > d, *group.acts_freely_if(y)], spans=SPANS),
        names={
            r_x: group.residual(x),
            r_y: group.residual(y),
            k: n - d,
            norm: norm2(r_x),
            inner: Inner(r_x, r_y) / sp.sqrt(norm2(r_y)),
        },
    )


@derived("regression.likelihood-ratio", SOURCE, ratio_formula)
def likelihood_ratio(proof: Derivation) -> Derivation:
    """The ratio of Haar integrals over the regression group depends on x and y through their
    residuals on Z alone, and has a closed form in L."""
    return over_the_scale(proof.then(gaussian_vector(), "the integral over β leaves the residuals"))


def density_formula() -> Identity:
    direction, half = w / sp.sqrt(norm2(w)), sp.S.Half
    # The density of a direction is that of the vector, integrated along the ray.
    along_the_ray = r ** (n - d - 1) * normal_matrix_density(r * direction - delta * A.T * x)
    even = hyp1f1(k / 2, half, a**2 / 2)
    odd = sp.sqrt(2) * a * hyp1f1((k + 1) / 2, 3 * half, a**2 / 2)
    uniform = sp.gamma(k / 2) / (2 * sp.pi ** (k / 2))
    return Identity(
        sp.Integral(along_the_ray, (r, 0, sp.oo)),
        uniform * sp.exp(c) * (even + sp.gamma((k + 1) / 2) / sp.gamma(k / 2) * odd),
        Domain(d, n, delta, x, A, w, where=[n > d, above(norm2(w))], spans=SPANS),
        {k: n - d, u: direction, a: delta * Inner(A.T * x, u), c: -(delta**2) * norm2(A.T * x) / 2},
    )


@derived(
    "regression.density",
    SOURCE,
    density_formula,
    remark="A is n by (n - d); the preprint has the transposed shape. Where its columns are an "
    "orthonormal basis of the complement of Z's, A′y/σ has this normal law.",
)
def density(proof: Derivation) -> Derivation:
    """The direction u of a normal vector w, with the mean δ A′x and the identity for its
    covariance, has a density on the unit sphere that is a sum of two Kummer functions."""
    tilt = density_formula().write_out(a)
    return (
        proof.then(substitute(r, sp.sqrt(v), v), "integrate over the squared length")
        .then(simplify())
        .then(by(chi.mgf_1f1, {chi.k: n - d, chi.a: tilt}), "a mean over a chi variable")
    )


def _evaluated(point: Point, found: float) -> list[tuple[str, float, float]]:
    data = (point[y].ravel(), point[x].ravel(), point[Z])
    effects = float(point[delta]), float(point.get(delta0, 0))
    return [
        (f"{module.__name__}, {label(point)}", module.log_e_regression(*data, *effects), found)
        for module in (hn, hn.mp)
    ]


def _by_the_oracle(point: Point) -> float:
    data = (point[y].ravel(), point[x].ravel(), point[Z])
    top, bottom = (
        linear_models.log_regression_integral(*data, float(point.get(effect, 0)))
        for effect in (delta, delta0)
    )
    return top - bottom


@likelihood_ratio.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = []
    for size, count in ((1, 4), (2, 1)):
        for point in explicit_points(
            trial.identity.domain, trial.count(count), trial.seed, {d: size}
        ):
            found = _by_the_oracle(point)
            rows.append((label(point), np.log(value(trial.identity.written_out, point)), found))
            rows += _evaluated(point, found)
    return log_agreement("quadrature", "both likelihoods, over σ and β for d = 1 and 2", rows, 10)


def _design(rng: np.random.Generator, size: int, covariates: int) -> Point:
    point: Point = {n: size, d: covariates, Z: rng.normal(size=(size, covariates))}
    point[A] = linalg.null_space(point[Z].T)
    # The residual of x has length 1, which keeps the ratios' variance small.
    column = rng.normal(size=(size, 1))
    return point | {x: column / np.linalg.norm(point[A].T @ column)}


def _responses(trial: Trial, design: Point, effect: float) -> np.ndarray:
    errors = trial.rng.standard_normal((trial.count(40_000), design[n], 1))
    return 7 * (effect * design[x] + errors) + design[Z] @ np.full((design[d], 1), -3.0)


def _points_along_x(design: Point, complement: np.ndarray) -> np.ndarray:
    return (design[x].T @ design[A] @ complement).ravel() > 0


@likelihood_ratio.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows = []
    for size, covariates, effect, null in ((2, 1, 0.8, 0.0), (7, 4, -0.4, 0.5)):
        design: Point = _design(trial.rng, size, covariates) | {delta: effect, delta0: null}
        under_null, under_effect = (_responses(trial, design, e) for e in (null, effect))
        ratios = value(trial.identity.written_out, {**design, y: under_null})
        along, along_too = (
            _points_along_x(design, design[A].T @ s) for s in (under_null, under_effect)
        )
        rows.append((f"null mean, {label(design)}", 1.0, ratios))
        rows.append((f"reweighted, {label(design)}", 1.0, ratios * along + ~along_too))
    return simulation("null expectation 1, and the alternative's law by reweighting", rows)


@density.check
def along_the_ray(trial: Trial) -> CrossCheck:
    identity, rows = trial.identity, []
    for point in explicit_points(identity.domain, trial.count(6), trial.seed):
        # Scaled so that the two terms of the printed form keep ten digits in float64.
        point[x] /= max(1, abs(float(point[delta])) * np.linalg.norm(point[A].T @ point[x]))
        claimed, found = (value(side, point) for side in (identity.written_out, identity.left))
        rows.append((label(point), np.log(claimed), np.log(found)))
    return log_agreement("quadrature", "the normal density, integrated along the ray", rows, 10)


@density.check
def against_the_haar_ratio(trial: Trial) -> CrossCheck:
    rows = []
    for size in (2, 3, 8):
        point: Point = _design(trial.rng, size, 1) | {
            y: trial.rng.normal(size=(size, 1)),
            delta: 1.3,
        }
        point[w], found = point[A].T @ point[y], _by_the_oracle(point)
        top, bottom = (value(trial.identity.written_out, point | {delta: e}) for e in (1.3, 0))
        rows += [(label(point), np.log(top / bottom), found), *_evaluated(point, found)]
    return log_agreement("quadrature", "its ratio, against both likelihoods over σ and β", rows, 10)


@density.check
def law_of_the_direction(trial: Trial) -> CrossCheck:
    rows = []
    for size, covariates, area in ((2, 1, 2), (4, 2, 2 * np.pi), (7, 4, 4 * np.pi)):
        design: Point = _design(trial.rng, size, covariates) | {delta: 0.8}
        observed = design[A].T @ _responses(trial, design, design[delta])
        uniform = trial.rng.standard_normal(observed.shape)
        weights = area * value(trial.identity.written_out, {**design, w: uniform})
        masses = weights * _points_along_x(design, uniform) + ~_points_along_x(design, observed)
        rows.append((label(design), 1.0, masses))
    return simulation("one half sphere by the density, the other by simulated regressions", rows)
