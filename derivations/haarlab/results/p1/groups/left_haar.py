"""Why eq. 5 needs the right Haar measure: with the left one, the ratio is no e-statistic."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import sympy as sp

from haarlab.groups.group import haar_ratio
from haarlab.groups.lower_triangular import LowerTriangular
from haarlab.papers import P1
from haarlab.proof import (
    INDICES,
    CrossCheck,
    Derivation,
    Evidence,
    Identity,
    Trial,
    agreement,
    claim,
    derived,
    log_agreement,
    numeric,
    simulation,
)
from haarlab.proof.brute_force import explicit_points
from haarlab.proof.explicit import value
from haarlab.proof.matrices import Cholesky, Entry, norm2
from haarlab.proof.rules import (
    complete_square,
    known_integral,
    simplify,
    split_integral,
    substitute_matrix,
)
from haarlab.results.checking.points import label
from haarlab.results.p1.lower_triangular.bartlett import row_term, y
from haarlab.results.p1.lower_triangular.likelihood_ratio import (
    T,
    U,
    X,
    d,
    delta,
    delta0,
    n,
    normal_sample,
    product,
)
from haarlab_numerics.oracles import definitions

i, j, _ = INDICES
SOURCE = P1("eq. 5")


def log_ratio(effect: sp.MatrixExpr) -> sp.Expr:
    """Under the right measure, row i has n - i + 1 degrees of freedom."""
    earlier = sp.Sum(Entry(y, j) ** 2, (j, 1, i - 1))
    row = row_term(n - d + i, Entry(effect, i), Entry(y, i), earlier)
    return -n * norm2(effect) / 2 + sp.Sum(row, (i, 1, d))


def ratio_formula() -> Identity:
    left = haar_ratio(LowerTriangular(d), normal_sample(delta), normal_sample(delta0), X, "left")
    return replace(product.identity, left=left, right=sp.exp(log_ratio(delta) - log_ratio(delta0)))


@derived("group.left-haar.ratio", SOURCE, ratio_formula)
def ratio(proof: Derivation) -> Derivation:
    """Against the left Haar measure of the lower-triangular group, the ratio of integrals has the
    same factors as against the right one, with their degrees of freedom in reverse order."""
    (g,) = LowerTriangular(d).element()
    return (
        proof.then(substitute_matrix(g, sp.Inverse(T), T), "integrate over the inverse")
        .then(simplify())
        .then(complete_square(), "the factor C of X′X appears")
        .then(substitute_matrix(T, U * sp.Inverse(Cholesky(X.T * X)), U), "move C out of it")
        .then(split_integral(), "the entries of U do not interact")
        .then(known_integral(), "a chi moment on the diagonal, a Gaussian integral below it")
        .then(simplify())
    )


@ratio.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = []
    for point in explicit_points(trial.identity.domain, trial.count(1), trial.seed, {d: 2, n: 5}):
        top, bottom = (
            definitions.log_triangular_integral(point[X], point[effect].ravel(), "left")
            for effect in (delta, delta0)
        )
        rows.append((label(point), np.log(value(trial.identity.written_out, point)), top - bottom))
    return log_agreement("quadrature", "both likelihoods, over the group for d = 2", rows, 10)


def _at(effect: tuple[float, float]) -> dict:
    return {d: 2, n: 3, delta: np.array(effect)[:, None], delta0: np.zeros((2, 1))}


def null_expectation(identity: Identity, effect: tuple[float, float], nodes: int) -> float:
    """For d = 2 and n = 3, y/√3 is the first two coordinates of a uniform point on the sphere."""
    heights, weights = np.polynomial.legendre.leggauss(nodes)
    angles = np.pi * (np.arange(nodes) + 0.5) / nodes
    first, second = np.broadcast_arrays(heights, np.sqrt(1 - heights**2) * np.cos(angles)[:, None])
    whitened = np.sqrt(3) * np.stack([first, second], axis=-1)[..., None]
    return float(value(identity.right, {**_at(effect), y: whitened}).mean(axis=0) @ weights / 2)


def _on_null_samples(trial: Trial, identity: Identity, effect: tuple[float, float]) -> np.ndarray:
    samples = trial.rng.standard_normal((trial.count(40_000), 3, 2)) @ np.array([[2, 1], [0, 3]])
    return value(identity.written_out, {**_at(effect), X: samples})


@ratio.check
def by_simulation(trial: Trial) -> CrossCheck:
    # One sample's integrals over the group, by importance sampling of the inverse element.
    point = _at((0.4, 0.7)) | {X: trial.rng.normal(0.5, size=(3, 2))}
    count, whitening = (
        trial.count(100_000),
        np.linalg.inv(np.linalg.cholesky(point[X].T @ point[X])),
    )
    # The null likelihood, times the left Haar measure, makes the entries independent.
    entries = np.zeros((count, 2, 2))
    entries[:, [0, 1], [0, 1]] = np.sqrt(trial.rng.chisquare([2, 3], (count, 2)))
    entries[:, 1, 0] = trial.rng.standard_normal(count)
    standardised = point[X] @ (entries @ whitening).mT
    excess = (standardised - point[delta].T) ** 2 - standardised**2
    ratios = np.exp(-excess.sum(axis=(1, 2)) / 2)
    rows = [(label(point), value(trial.identity.written_out, point), ratios)]
    return simulation("the likelihood ratio, averaged over the null posterior on the group", rows)


@claim("group.left-haar", SOURCE, uses=(ratio.id, product.id))
def breaks_validity(trial: Trial) -> Iterator[Evidence]:
    """For d = 2 and n = 3, the ratio with the left Haar measure has the null expectation
    1.4382669718 at δ = (0, 1), so it is no e-statistic, and 0.6633509458 at δ = (1, 0). With the
    right one both are 1."""
    stated = {(0.0, 1.0): 1.4382669718, (1.0, 0.0): 0.6633509458}
    nodes = trial.count(24)
    with_left = {effect: null_expectation(ratio.identity, effect, nodes) for effect in stated}
    rows = [(f"δ = {effect}", stated[effect], found) for effect, found in with_left.items()]
    yield numeric(agreement("quadrature", "the left measure, to the digits stated", rows, 8))
    rows = [(f"δ = {e}", 1.0, null_expectation(product.identity, e, nodes)) for e in stated]
    yield numeric(agreement("quadrature", "the right measure", rows, 12))
    draws = [(f"δ = {e}", with_left[e], _on_null_samples(trial, ratio.identity, e)) for e in stated]
    yield numeric(simulation("the left measure, on raw null samples", draws))
