"""The two sides of the growth-optimality problem on a finite sample space, by a general optimiser.

A hypothesis is a matrix with one row for each law and one column for each outcome. Every entry is
positive. Nothing here knows of a group.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize

from haarlab_numerics.errors import DomainError, PrecisionError

Array = NDArray[np.float64]
_MOST_GAP = 1e-6  # between an answer and a bound from the other side; more raises PrecisionError
_ATTEMPTS = 3


@dataclass(frozen=True)
class BestStatistic:
    growth: float
    """The worst case of E log T, less the benchmark, over the alternatives."""
    statistic: Array
    """T at each outcome."""


@dataclass(frozen=True)
class ClosestMixtures:
    kl: float
    alternative_prior: Array
    null_prior: Array
    statistic: Array
    """The ratio of the two mixtures at each outcome."""


def max_min_growth(
    alternatives: ArrayLike, nulls: ArrayLike, benchmarks: ArrayLike = 0.0
) -> BestStatistic:
    """Maximise min_Q (E_Q log T - benchmark of Q) over all T with E_P T ≤ 1 for each null P."""
    q, p = _laws(alternatives, nulls)
    less = np.broadcast_to(np.asarray(benchmarks, dtype=float), len(q))
    # The variables are log T, and then a lower bound on the growth.
    slope = np.append(np.zeros(q.shape[1]), -1.0)
    growing = optimize.LinearConstraint(np.column_stack([q, -np.ones(len(q))]), less)
    valid = optimize.NonlinearConstraint(
        lambda v: p @ np.exp(v[:-1]),
        -np.inf,
        1,
        jac=lambda v: np.column_stack([p * np.exp(v[:-1]), np.zeros(len(p))]),
    )
    at = np.append(np.zeros(q.shape[1]), -less.max())
    for _ in range(_ATTEMPTS):
        at = _minimise(lambda v: (-v[-1], slope), at, [growing, valid], (-60, 60)).x
        statistic = np.exp(at[:-1])
        statistic /= (p @ statistic).max()  # so that rounding cannot leave it invalid
        growth = float((q @ np.log(statistic) - less).min())
        if _ceiling(q, p, less, statistic) - growth < _MOST_GAP:
            return BestStatistic(growth, statistic)
    raise PrecisionError("The best worst-case growth was not found.")


def _ceiling(q: Array, p: Array, less: Array, statistic: Array) -> float:
    """A bound on every e-statistic: the KL divergence of two mixtures whose ratio is nearly T."""
    slack = q @ np.log(statistic) - less
    extra = np.zeros((3, len(q) + len(p)))
    extra[0, : len(q)], extra[1, len(q) :], extra[2, : len(q)] = 1, 1, slack - slack.min()
    system = np.vstack([np.vstack([q, -p * statistic]).T, extra])
    weights = optimize.lsq_linear(
        system, np.append(np.zeros(len(statistic)), [1, 1, 0]), (0, np.inf), "bvls", tol=1e-14
    ).x.clip(0)
    prior1, prior0 = (part / part.sum() for part in np.split(weights, [len(q)]))
    return float(prior1 @ q @ np.log(prior1 @ q / (prior0 @ p)) - prior1 @ less)


def least_kl(alternatives: ArrayLike, nulls: ArrayLike) -> ClosestMixtures:
    """Minimise the KL divergence from a mixture of the alternatives to a mixture of the nulls."""
    q, p = _laws(alternatives, nulls)
    is_alternative = np.arange(len(q) + len(p)) < len(q)

    def divergence(weights: Array) -> tuple[float, Array]:
        mixed = weights[is_alternative] @ q
        ratio = mixed / (weights[~is_alternative] @ p)
        return float(mixed @ np.log(ratio)), np.append(q @ np.log(ratio) + 1, -p @ ratio)

    # Equal weights would be a head start in a symmetric problem.
    start = np.concatenate([np.arange(1, k + 1) * 2 / (k * (k + 1)) for k in (len(q), len(p))])
    sums = optimize.LinearConstraint(np.array([is_alternative, ~is_alternative], float), 1, 1)
    weights = _minimise(divergence, start, [sums], (0, 1)).x
    prior1, prior0 = (w / w.sum() for w in (weights[is_alternative], weights[~is_alternative]))
    ratio = (prior1 @ q) / (prior0 @ p)
    kl = float(prior1 @ q @ np.log(ratio))
    # The ratio, scaled to be an e-statistic, has a growth that bounds the minimum from below.
    if not kl - (q @ np.log(ratio / (p @ ratio).max())).min() < _MOST_GAP:
        raise PrecisionError("The least KL divergence was not found.")
    return ClosestMixtures(kl, prior1, prior0, ratio)


def _minimise(
    objective: Callable, start: Array, constraints: list, bounds: tuple[float, float]
) -> optimize.OptimizeResult:
    return optimize.minimize(
        objective,
        start,
        jac=True,
        method="SLSQP",
        bounds=[bounds] * len(start),
        constraints=constraints,
        options={"ftol": 1e-15, "maxiter": 1000},
    )


def _laws(alternatives: ArrayLike, nulls: ArrayLike) -> tuple[Array, Array]:
    q, p = (np.atleast_2d(np.asarray(laws, dtype=float)) for laws in (alternatives, nulls))
    if q.ndim != 2 or q.shape[1:] != p.shape[1:] or not (q.size and p.size):
        raise DomainError("Both hypotheses need a row for each law, over the same outcomes.")
    if not all((laws > 0).all() and np.allclose(laws.sum(axis=1), 1, 1e-12, 0) for laws in (q, p)):
        raise DomainError("Each law must have positive probabilities that add up to 1.")
    return q, p
