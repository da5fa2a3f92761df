"""The QR factor of every prefix of a data matrix, in time linear in its rows.

Givens rotations take in one row at a time. A pivot's square is a running sum of squares, and the
rest of its row a running sum of products, so NumPy rotates a whole block of rows at once. The
rotations act on centred data, and the row of means is rotated in last: a large mean then never
meets a small spread in a subtraction. Nearly dependent columns still cost digits, so each prefix
says whether it needs a slower method.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from haarlab_numerics.errors import DomainError
from haarlab_numerics.float64 import elimination

Array = NDArray[np.float64]

MAX_GROWTH = 1e120
BLOCK_VALUES = 32768  # A block's temporaries fit the cache.
# A residual below this many epsilons of its column's range may come from the running sums.
SUM_ROUNDING = 64
# A prefix is doubtful if rounding errors may have grown to this share of a pivot.
TOLERANCE = 2.0**-47


@dataclass(frozen=True)
class Factors:
    """For each prefix in a block, the parts of R in A = QR that the tests need."""

    rows: slice
    pivots: Array
    """The diagonal, each up to a factor. It is 0 while a column lies in the earlier ones' span."""
    last: Array
    """The last column, which ends with the last pivot."""
    doubtful: NDArray[np.bool_]
    """Whether cancellation may have cost too many digits."""


def running_factors(
    columns: Sequence[Array],
    magnitudes: Sequence[Array] | None = None,
    precision: type[np.floating] = np.float64,
) -> Iterator[Factors]:
    """Yield the factors block by block. Rows run along the last axis of each column.

    `magnitudes` sets the rounding level of columns that are differences of larger numbers.
    """
    rotations = _Rotations(float(np.finfo(precision).eps))
    for rows, block, sizes, power in _blocks(columns, magnitudes):
        n: Any = np.arange(rows.start + 1, rows.stop + 1, dtype=precision)
        pivots, last, doubtful = rotations.advance(block.astype(precision, copy=False), sizes, n)
        yield Factors(rows, pivots, np.ldexp(last, power).astype(float, copy=False), doubtful)


def exact_factors(
    columns: Sequence[Array], magnitudes: Sequence[Array] | None = None
) -> Iterator[Factors]:
    """The same, right to rounding and far slower, from the running Gram matrix in long decimals."""
    sums = _RunningSums()
    for rows, block, sizes, power in _blocks(columns, magnitudes):
        entries: Any = np.frompyfunc(Decimal.from_float, 1, 1)(block)
        gram = np.zeros((len(block), *block.shape), object)
        with localcontext(elimination.DECIMALS):
            for i, column in enumerate(entries):
                gram[i, i:] = sums.add(i, column * entries[i:])[1]
        lengths = np.sqrt(sums.add("sizes", sizes * sizes)[1])
        factor, independent = elimination.cholesky(gram, lengths)
        pivots = np.einsum("ii...->i...", factor) * independent
        last = np.ldexp(factor[:, -1] * independent, power)
        yield Factors(rows, pivots, last, np.zeros(block.shape[1:], bool))


def _blocks(
    columns: Sequence[Array], magnitudes: Sequence[Array] | None
) -> Iterator[tuple[slice, Array, Array, NDArray[np.intc]]]:
    """Some rows, their values and magnitudes scaled down, and the last column's power of two."""
    shape = np.broadcast_shapes(*{column.shape for column in columns})
    step = max(16, BLOCK_VALUES // max(1, len(columns) * math.prod(shape[:-1])))
    powers = [_binary_exponent(column) for column in columns]

    def scaled(source: Sequence[Array], rows: slice) -> Array:
        block = np.empty((len(source), *shape[:-1], rows.stop - rows.start))
        for target, column, power in zip(block, source, powers, strict=True):
            np.ldexp(column[..., rows], -power, out=target)
        return block

    for start in range(0, shape[-1], step):
        rows = slice(start, min(start + step, shape[-1]))
        block = scaled(columns, rows)
        yield rows, block, abs(scaled(magnitudes, rows) if magnitudes else block), powers[-1]


def _binary_exponent(column: Array) -> NDArray[np.intc]:
    """The power of two to divide by: that is exact, and keeps the squares within range."""
    sizes = np.abs(column)
    largest = sizes.max(axis=-1, keepdims=True, initial=0)
    if np.count_nonzero(sizes[..., :1] < largest / MAX_GROWTH):
        first = np.take_along_axis(sizes, np.argmax(sizes > 0, axis=-1, keepdims=True), axis=-1)
        if np.any(first < largest / MAX_GROWTH):
            raise DomainError(f"No value may be over {MAX_GROWTH:g} times its column's first.")
    return np.frexp(largest)[1]


class _RunningSums:
    """Sums along the last axis that carry on from block to block. For booleans, that is `any`."""

    def __init__(self) -> None:
        self._carried: dict[Any, Array] = {}

    def add(self, key: Any, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sum before and after each term."""
        sums = self._accumulate(key, terms)
        return sums[..., :-1], sums[..., 1:]

    def add_compensated(self, key: Any, terms: Array) -> tuple[Array, Array]:
        """The same, with the rounding errors added back. On rounded data they would pile up."""
        sums = self._accumulate(key, terms)
        sums += self._accumulate((key, "lost"), terms - (sums[..., 1:] - sums[..., :-1]))
        return sums[..., :-1], sums[..., 1:]

    def _accumulate(self, key: Any, terms: np.ndarray) -> np.ndarray:
        sums = np.empty((*terms.shape[:-1], terms.shape[-1] + 1), terms.dtype)
        sums[..., 0], sums[..., 1:] = self._carried.get(key, 0), terms
        np.add.accumulate(sums, axis=-1, dtype=sums.dtype, out=sums)
        self._carried[key] = sums[..., -1].copy()
        return sums


class _Rotations:
    """The state that one block hands to the next. Columns run along the first axis."""

    def __init__(self, epsilon: float) -> None:
        self._epsilon, self._sums = epsilon, _RunningSums()
        self._origin: Array | None = None
        self._noise: Array | float = 0.0
        # At least this share of the noise is the data's own. The rest is ours.
        self._own = elimination.ROUNDING / (elimination.ROUNDING + 2 * SUM_ROUNDING * epsilon)
        self._started: set[int] = set()

    def advance(self, block: Array, sizes: Array, n: Array) -> tuple[Array, Array, Any]:
        """The pivots, the last column, and which prefixes are doubtful."""
        root_n = np.sqrt(n)
        residuals, means, noise, spreads = self._centre(block, sizes, n, root_n)
        pivots, last = np.empty((2, *block.shape), block.dtype)
        doubtful = np.zeros(block.shape[1:], bool)
        for i in range(len(block)):
            residual, later = residuals[i], slice(i + 1, None)
            doubtful |= self._drop_rounding(i, residual, noise[i])
            before, after = self._sums.add_compensated(i, residual * residuals[i:])
            square, mean = after[0], means[i]
            least = square
            if np.count_nonzero(square[..., 0] == 0):  # Only the mean may be left of the column.
                size, level = abs(mean), noise[i] * root_n
                is_rounding = (square == 0) & (size <= level)
                mean[is_rounding] = 0
                doubtful |= is_rounding & (size > self._own * level)
                least = np.where(square > 0, square, np.where(is_rounding, np.inf, size * size))
            doubtful |= spreads[i] > least * (TOLERANCE / self._epsilon) ** 2
            pivots[i] = last[i] = np.sqrt(square + mean * mean)
            if i + 1 == len(block):
                break

            old_pivot, pivot = np.sqrt(before[0]), np.sqrt(square)
            old_inverse, inverse, full_inverse = map(_inverse, (old_pivot, pivot, pivots[i]))
            old_entries, entries = before[1:] * old_inverse, after[1:] * inverse
            cos = old_pivot * inverse + (pivot == 0)
            residuals[later] = cos * residuals[later] - residual * inverse * old_entries
            noise[later] += abs(old_entries) * (cos * old_inverse * noise[i])
            spreads[later] += (entries * inverse) ** 2 * spreads[i]

            cos, sin = pivot * full_inverse, mean * full_inverse
            last[i] = cos * entries[-1] + sin * means[-1]
            means[later] = (cos + (pivots[i] == 0)) * means[later] - sin * entries
        return pivots, last, doubtful

    def _centre(self, block: Array, sizes: Array, n: Array, root_n: Array) -> tuple[Array, ...]:
        """The centred rows and the row of means.

        With them come the level below which a residual is rounding, and the sum of squares that
        the arithmetic's errors are in proportion to. Both grow as earlier columns are taken off.
        """
        if self._origin is None:
            self._origin = block[..., :1].copy()
        shifted = block - self._origin
        before, after = self._sums.add_compensated("rows", shifted)
        residuals = (shifted - before / np.maximum(n - 1, 1)) * (np.sqrt(n - 1) / root_n)
        rounding = elimination.ROUNDING * sizes + SUM_ROUNDING * self._epsilon * abs(shifted)
        noise = np.maximum(np.maximum.accumulate(rounding, axis=-1), self._noise)
        self._noise = noise[..., -1:].copy()
        spreads = self._sums.add("squares", shifted * shifted)[1]
        return residuals, (self._origin + after / n) * root_n, noise, spreads

    def _drop_rounding(self, i: int, residual: Array, noise: Array) -> Any:
        """Zero a column's residuals until the first that is more than rounding.

        Returns the prefixes in which one that may have been real was dropped.
        """
        if i in self._started:
            return False
        size = abs(residual)
        waiting = ~self._sums.add(("signal", i), size > noise)[1]
        residual[waiting] = 0
        dropped = self._sums.add(("dropped", i), waiting & (size > self._own * noise))[1]
        if not np.count_nonzero(waiting[..., -1] | dropped[..., -1]):
            self._started.add(i)
        return dropped


def _inverse(values: Array) -> Array:
    """1/x, and 0 at 0."""
    return 1 / np.where(values > 0, values, np.inf)
