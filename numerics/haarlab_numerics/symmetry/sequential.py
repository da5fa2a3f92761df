"""The rounds of the test, and all that its validity rests on (claim `exchangeable.e-test`).

Each round shuffles the input and calls the sampler. If the symmetry holds, the output (put back
in the input's order, for equivariance) is independent of the shuffle. The true shuffle is then
just one more among its rivals, so its score over their mean score has expectation 1.
"""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from haarlab_numerics.arrays import finite_array
from haarlab_numerics.errors import DomainError
from haarlab_numerics.process.paths import first_crossing, log_threshold
from haarlab_numerics.symmetry.scores import Scores

Sampler = Callable[[np.ndarray, np.random.Generator], Any]

MAX_LISTED = 4  # up to this size the mean runs over the whole group
SAMPLED_RIVALS = 31
MAX_CELLS = 200_000  # the set's size times the numbers in one output (one row, for equivariance)


@dataclass(frozen=True)
class SymmetryTest:
    """`log_e[k]` is the log of the evidence against the symmetry after round k + 1."""

    log_e: np.ndarray
    alpha: float
    ignored: float
    """If an output's variation was mostly below the tolerance, the largest that went unseen."""

    @property
    def first_crossing(self) -> int | None:
        """The first round at which the evidence reached 1/alpha."""
        return first_crossing(self.log_e, self.alpha)

    @property
    def rejected(self) -> bool:
        return self.first_crossing is not None

    def __str__(self) -> str:
        if self.rejected:
            return f"symmetry rejected at level {self.alpha:g} in round {self.first_crossing}"
        text = f"symmetry not rejected at level {self.alpha:g} in {len(self.log_e)} rounds"
        if self.ignored:
            text += f", but variation up to {self.ignored:.2g} was taken for rounding (tolerance)"
        return text


def invariance_test(
    sampler: Sampler,
    *inputs: ArrayLike,
    rounds: int = 1000,
    alpha: float = 0.05,
    stop: bool = True,
    tolerance: float = 1e-5,
    seed: int | None = None,
) -> SymmetryTest:
    """Test that the law of `sampler(x, rng)` does not depend on the order of the rows of x.

    The rounds take the inputs in turn. The test ends at the first rejection, unless `stop` is
    false. Variation below `tolerance` times the largest output is taken for rounding.
    """
    return _run(sampler, inputs, False, rounds, alpha, stop, tolerance, seed)


def equivariance_test(
    sampler: Sampler,
    *inputs: ArrayLike,
    rounds: int = 1000,
    alpha: float = 0.05,
    stop: bool = True,
    tolerance: float = 1e-5,
    seed: int | None = None,
) -> SymmetryTest:
    """Test that reordering the rows of x reorders those of `sampler(x, rng)` alike, in law.

    The arguments are those of `invariance_test`.
    """
    return _run(sampler, inputs, True, rounds, alpha, stop, tolerance, seed)


def orbit_log_e(log_scores: np.ndarray) -> np.ndarray:
    """log of q(true order) / mean of q, along the last axis, where the true order comes first."""
    shifted = log_scores - log_scores.max(axis=-1, keepdims=True)
    return shifted[..., 0] - np.log(np.exp(shifted).mean(axis=-1))


def with_rivals(order: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The true order, then all others; for a larger set, independent uniform orders instead."""
    n = len(order)
    if n <= MAX_LISTED:
        return order[_all_orders(n)]
    rivals = rng.permuted(np.broadcast_to(order, (SAMPLED_RIVALS, n)), axis=1)
    return np.vstack([order, rivals])


@cache
def _all_orders(n: int) -> np.ndarray:
    return np.array(list(itertools.permutations(range(n))))


def _run(
    sampler: Sampler,
    inputs: tuple[ArrayLike, ...],
    equivariant: bool,
    rounds: int,
    alpha: float,
    stop: bool,
    tolerance: float,
    seed: int | None,
) -> SymmetryTest:
    _check_settings(sampler, rounds, tolerance)
    sets, threshold = _as_sets(inputs), log_threshold(alpha)
    if not equivariant and all((x == x[0]).all() for x in sets):
        raise DomainError("The rows of the input are all equal, so no order could show a fault.")
    # The sampler has its own stream, so that its noise says nothing about the shuffles.
    shuffles, noise = np.random.default_rng(seed).spawn(2)
    scores = [Scores(x, tolerance) for x in sets]
    # The evidence is the mean wealth of several scores. That is itself a bet with one score: their
    # mixture, weighted by wealth so far.
    log_wealth = np.zeros(Scores.COUNT)
    path = []
    for x, score in itertools.islice(itertools.cycle(zip(sets, scores, strict=True)), rounds):
        order = shuffles.permutation(len(x))
        output = _by_element(sampler(x[order], noise), order, equivariant)
        log_wealth += orbit_log_e(score.score_then_learn(with_rivals(order, shuffles), output))
        path.append(np.logaddexp.reduce(log_wealth) - math.log(Scores.COUNT))
        if stop and path[-1] >= threshold:
            break
    return SymmetryTest(np.array(path), alpha, max(score.ignored for score in scores))


def _by_element(output: Any, order: np.ndarray, equivariant: bool) -> np.ndarray:
    """A row for each element in the input's own order, or for invariance a single row."""
    y, n = _numbers(output, "The sampler's output"), len(order)
    if equivariant and y.shape[:1] != (n,):
        raise DomainError(
            f"An equivariant output has a row for each of the {n} elements, not shape {y.shape}."
        )
    rows = y.reshape(n, -1)[np.argsort(order)] if equivariant else y.reshape(1, -1)
    if n * rows.shape[1] > MAX_CELLS:
        raise DomainError(
            f"{n:,} elements times {rows.shape[1]:,} outputs is over the limit of {MAX_CELLS:,}. "
            "Test a smaller set, or some of the outputs."
        )
    return rows.astype(float)


def _as_sets(inputs: tuple[ArrayLike, ...]) -> list[np.ndarray]:
    if not inputs:
        raise DomainError("Give at least one input set to test the sampler on.")
    sets = [_numbers(x, "An input") for x in inputs]
    for x in sets:
        if x.ndim == 0 or len(x) < 2:
            raise DomainError(f"An input needs 2 or more rows to permute, not shape {x.shape}.")
    return sets


def _numbers(values: Any, name: str) -> np.ndarray:
    array = finite_array(values, name)
    if array.size == 0:
        raise DomainError(f"{name} is empty.")
    return array


def _check_settings(sampler: Sampler, rounds: int, tolerance: float) -> None:
    if not callable(sampler):
        raise DomainError("The sampler must be a function sampler(x, rng).")
    if not isinstance(rounds, int | np.integer) or rounds < 1:
        raise DomainError(f"rounds must be a positive whole number, not {rounds!r}.")
    if not 0 <= tolerance < 1:
        raise DomainError(f"tolerance must lie in [0, 1), not {tolerance}.")
