"""The QR factor of every prefix of a data matrix, in time linear in its rows.

Givens rotations take in one row at a time. A pivot's square is a running sum of squares, and the
rest of its row a running sum of products, so NumPy rotates a whole block of rows at once. The
rotations act on centred data, and the row of means is rotated in last: a large mean then never
meets a small spread in a subtraction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from haarlab_numerics.errors import DomainError

Array = NDArray[np.float64]

MAX_GROWTH = 1e120
MAX_EFFECT_EXPONENT = 400  # The last column is scaled back, and then squared.
BLOCK_VALUES = 16384  # A block's temporaries fit the cache.
# Residuals below these shares of a column's size and of its range are rounding, and count as 0.
INPUT_ROUNDING = 2 * np.finfo(float).eps
SUM_ROUNDING = 64 * np.finfo(float).eps


@dataclass(frozen=True)
class Factors:
    """For each prefix in a block, the parts of R in A = QR that the tests need."""

    rows: slice
    n: Array
    pivots: list[Array]
    """The diagonal, each up to a factor. It is 0 while a column lies in the earlier ones' span."""
    last: list[Array]
    """The last column, which ends with the last pivot."""


def running_factors(
    columns: Sequence[Array], magnitudes: Sequence[Array] | None = None
) -> Iterator[Factors]:
    """Yield the factors block by block. Rows run along the last axis of each column.

    `magnitudes` sets the rounding level of columns that are differences of larger numbers.
    """
    shape = np.broadcast_shapes(*(column.shape for column in columns))
    step = max(16, BLOCK_VALUES // max(1, int(np.prod(shape[:-1]))))
    powers = [_binary_exponent(column) for column in columns]
    if np.abs(powers[-1]).max() > MAX_EFFECT_EXPONENT:
        raise DomainError(
            "The predictor's size must lie between 1e-120 and 1e120. Change its unit."
        )
    state = _State([np.ldexp(c[..., :1], -p) for c, p in zip(columns, powers, strict=True)])
    for start in range(0, shape[-1], step):
        rows = slice(start, min(start + step, shape[-1]))
        block, sizes = (
            [np.ldexp(c[..., rows], -p) for c, p in zip(source, powers, strict=True)]
            for source in (columns, magnitudes or columns)
        )
        n = np.arange(rows.start + 1.0, rows.stop + 1.0)
        pivots, last = state.advance(block, sizes, n)
        yield Factors(rows, n, pivots, [np.ldexp(entry, powers[-1]) for entry in last])


def _binary_exponent(column: Array) -> NDArray[np.intc]:
    """The power of two to divide by: that is exact, and keeps the squares within range."""
    sizes = np.abs(column)
    largest = sizes.max(axis=-1, keepdims=True, initial=0)
    first = np.take_along_axis(sizes, np.argmax(sizes > 0, axis=-1, keepdims=True), axis=-1)
    if np.any(first < largest / MAX_GROWTH):
        raise DomainError(f"No value may be over {MAX_GROWTH:g} times its column's first.")
    return np.frexp(largest)[1]


class _State:
    """The running sums that one block hands to the next."""

    def __init__(self, origin: list[Array]) -> None:
        self.origin = origin
        self.carried: dict[tuple[Any, ...], Array] = {}

    def advance(
        self, block: list[Array], sizes: list[Array], n: Array
    ) -> tuple[list[Array], list[Array]]:
        root_n, weight, count_before = np.sqrt(n), np.sqrt((n - 1) / n), np.maximum(n - 1, 1)
        residuals, means, noise = [], [], []
        for j, (column, origin) in enumerate(zip(block, self.origin, strict=True)):
            shifted = column - origin
            before, after = self._sums(("sum", j), shifted)
            residuals.append((shifted - before / count_before) * weight)
            means.append((origin + after / n) * root_n)
            rounding = INPUT_ROUNDING * np.abs(sizes[j]) + SUM_ROUNDING * np.abs(shifted)
            noise.append(self._maxima(("noise", j), rounding))

        pivots, last = [], []
        for i in range(len(block)):
            residual = self._after_first_signal(i, residuals[i], noise[i])
            before, after = self._sums(("square", i), residual * residual)
            old_pivot, pivot = np.sqrt(before), np.sqrt(after)
            old_inverse, inverse = _inverse(old_pivot), _inverse(pivot)
            cos, sin = old_pivot * inverse + (pivot == 0), residual * inverse

            is_rounding = (pivot == 0) & (np.abs(means[i]) <= noise[i] * root_n)
            mean = np.where(is_rounding, 0.0, means[i])
            entry = full_pivot = np.sqrt(after + mean * mean)
            full_inverse = _inverse(full_pivot)
            mean_cos, mean_sin = pivot * full_inverse + (full_pivot == 0), mean * full_inverse

            for j in range(i + 1, len(block)):
                before, after = self._sums(("product", i, j), residual * residuals[j])
                old_entry, entry = before * old_inverse, after * inverse
                residuals[j] = cos * residuals[j] - sin * old_entry
                noise[j] = noise[j] + np.abs(cos * old_entry) * old_inverse * noise[i]
                entry, means[j] = (
                    mean_cos * entry + mean_sin * means[j],
                    mean_cos * means[j] - mean_sin * entry,
                )
            pivots.append(full_pivot)
            last.append(np.where(full_pivot > 0, entry, 0.0))
        return pivots, last

    def _sums(self, key: tuple[Any, ...], terms: Array) -> tuple[Array, Array]:
        """The running sum before and after each term."""
        sums = np.zeros((*terms.shape[:-1], terms.shape[-1] + 1))
        np.cumsum(terms, axis=-1, out=sums[..., 1:])
        sums += self.carried.get(key, 0.0)
        self.carried[key] = sums[..., -1:].copy()
        return sums[..., :-1], sums[..., 1:]

    def _maxima(self, key: tuple[Any, ...], values: Array) -> Array:
        maxima = np.maximum(np.maximum.accumulate(values, axis=-1), self.carried.get(key, 0.0))
        self.carried[key] = maxima[..., -1:].copy()
        return maxima

    def _after_first_signal(self, i: int, residual: Array, noise: Array) -> Array:
        """Zero a column's residuals until the first that is more than rounding."""
        started = self.carried.get(("square", i), np.zeros(1)) > 0
        if started.all():
            return residual
        return residual * (started | np.logical_or.accumulate(np.abs(residual) > noise, axis=-1))


def _inverse(values: Array) -> Array:
    """1/x, and 0 at 0."""
    return 1 / np.where(values > 0, values, np.inf)
