"""Many t-test paths at once, in memory that does not grow with their length."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from haarlab_numerics.errors import DomainError
from haarlab_numerics.process.factor import Array
from haarlab_numerics.process.hypotheses import Choice, Hypotheses
from haarlab_numerics.process.interpolation import CACHED_VALUES, interpolated
from haarlab_numerics.process.paths import log_threshold

BLOCK_VALUES = 1 << 20
MAX_PATHS = 10**7


@dataclass(frozen=True)
class Simulation:
    """What is kept of each simulated path. The arrays have one entry for each path."""

    final: Array
    """Log e after the last observation."""
    maximum: Array
    """The largest log e on the path."""
    first_crossing: NDArray[np.int64]
    """The number of observations at which e first reached 1/alpha; 0 if it never did."""
    at: dict[int, Array]
    """Log e after each of the numbers of observations asked for."""

    @property
    def rejection_rate(self) -> float:
        """The share of paths that reached 1/alpha."""
        return float(np.mean(self.first_crossing > 0))

    @property
    def standard_error(self) -> float:
        """The standard error of `rejection_rate`."""
        return math.sqrt(self.rejection_rate * (1 - self.rejection_rate) / self.final.size)


def simulate_t(
    paths: int,
    length: int,
    *,
    effect: float = 0.0,
    alpha: float = 0.05,
    at: Sequence[int] = (),
    seed: int | np.random.Generator = 0,
    **choice: Unpack[Choice],
) -> Simulation:
    """Simulate one-sample t-test paths on normal data whose true effect size is `effect`."""
    threshold = log_threshold(alpha)
    blocks = simulate_t_blocks(paths, length, effect=effect, seed=seed, **choice)
    if not all(n == int(n) and 1 <= n <= length for n in at):
        raise DomainError(f"at must hold whole numbers from 1 to the length, {length}.")
    maximum, crossing = np.full(paths, -np.inf), np.zeros(paths, np.int64)
    kept: dict[int, Array] = {}
    done = 0
    for block in blocks:
        highest = block.max(axis=0)
        new = np.flatnonzero((highest >= threshold) & (maximum < threshold))
        crossing[new] = done + 1 + (block[:, new] >= threshold).argmax(axis=0)
        np.maximum(maximum, highest, out=maximum)
        kept |= {n: block[int(n) - done - 1].copy() for n in at if 0 < n - done <= len(block)}
        done += len(block)
    return Simulation(block[-1].copy(), maximum, crossing, kept)


def simulate_t_blocks(
    paths: int,
    length: int,
    *,
    effect: float = 0.0,
    seed: int | np.random.Generator = 0,
    **choice: Unpack[Choice],
) -> Iterator[Array]:
    """Yield log e in consecutive blocks, with a row for each time and a column for each path.

    The data are `effect + default_rng(seed).standard_normal((length, paths))`.
    """
    if not all(isinstance(size, int | np.integer) and size > 0 for size in (paths, length)):
        raise DomainError("paths and length must be positive whole numbers.")
    if paths > MAX_PATHS:
        raise DomainError(f"At most {MAX_PATHS:,} paths can be simulated in one call.")
    if not math.isfinite(effect):
        raise DomainError("effect must be finite.")
    return _blocks(paths, length, effect, np.random.default_rng(seed), Hypotheses(**choice))


def _blocks(
    paths: int, length: int, effect: float, rng: np.random.Generator, hypotheses: Hypotheses
) -> Iterator[Array]:
    total, squares = np.zeros(paths), np.zeros(paths)
    step, piece = max(1, BLOCK_VALUES // paths), max(1, CACHED_VALUES // paths)
    for start in range(0, length, step):
        n = np.arange(start + 1.0, min(start + step, length) + 1.0)[:, None]
        t = np.empty((len(n), paths))
        for first in range(0, len(n), piece):
            rows = slice(first, first + piece)
            rng.standard_normal(out=t[rows])
            total, squares = _turn_into_t(t[rows], n[rows], effect, total, squares)
        yield interpolated(hypotheses, t, n)


def _turn_into_t(
    noise: Array, n: Array, effect: float, total: Array, squares: Array
) -> tuple[Array, Array]:
    """Overwrite the noise with running t-statistics, and return the sums to go on from.

    The noise has mean 0 and no ties, so Welford's update needs none of `factor`'s guards.
    """
    df = np.maximum(n - 1, 1)
    totals = _accumulate(noise, total)
    means = totals * (1 / n)
    noise -= means
    noise *= noise
    noise *= n / df
    spreads = _accumulate(noise, squares)
    means += effect
    means *= np.sqrt(n * df)
    with np.errstate(divide="ignore"):
        np.divide(means, np.sqrt(spreads, out=noise), out=noise)
    return totals[-1], spreads[-1]


def _accumulate(terms: Array, carried: Array) -> Array:
    """Running sums down the columns. `cumsum` is slow on many short columns."""
    if len(terms) > 32:
        return np.cumsum(terms, axis=0) + carried
    sums = np.empty_like(terms)
    for term, row in zip(terms, sums, strict=True):
        carried = np.add(carried, term, out=row)
    return sums
