"""Gram-Schmidt on a data matrix, right to rounding however collinear the columns are.

A QR factorisation in float64 loses eight digits on data of mean 1e8 and spread 1. Here each column
is cut into slices of a few bits, whose products BLAS adds up without rounding. The Gram matrix is
then known to as many bits as it needs. LAPACK factors it if it is well conditioned, and Python's
integers otherwise.
"""

import math
from collections.abc import Iterator
from itertools import accumulate
from operator import mul, sub
from typing import NamedTuple

import numpy as np

# Two slices multiply to 40 bits, and 2^12 such products add to less than 2^53.
_SLICE_BITS, _ROWS = 20, 2**12
_ROWS_IN_INT64 = 2**7 * _ROWS
# Slices to try, and the bits that all columns together may then lose by cancellation.
_EXACT = 6
_ATTEMPTS = ((2, 10), (3, 30), (_EXACT, math.inf))
# A residual of 2^-51 of its column is no more than the column's own rounding.
_RANK_BITS = 2 * 51
_UNIT_BITS = (
    2 * _EXACT * _SLICE_BITS
)  # Integers count in this fraction, which the slices just fill.
_UNIT = 1 << _UNIT_BITS
_WELL_CONDITIONED = 64.0
# The last slice drops as much of an entry as float64 would of a number this large.
UNSEEN = 2.0 ** (53 - _EXACT * _SLICE_BITS)


class Projection(NamedTuple):
    """A last column against the orthonormalised columns before it, in units of 2^exponent."""

    along: list[float]  # Its coordinate along each.
    left: list[float]  # Its squared length before each is taken off it, and after the last.
    exponent: int
    # How many times rounding errors of the size of all coordinates together may have grown.
    growth: float = 0.0


class DependentColumn(Exception):
    """The column with this index is, to within rounding, a combination of those before it."""

    def __init__(self, index: int) -> None:
        self.index = index


def projections(columns: np.ndarray, largest: np.ndarray) -> Iterator[Projection]:
    """A quick projection if the data allow one, and then one that is right to rounding.

    `columns` holds one column a row, and `largest` their largest absolute values. Only the last
    column may be dependent.
    """
    exponents = np.frexp(largest)[1]
    exponent = int(exponents[-1])
    lost: list[float] = []
    for slices, spare_bits in _ATTEMPTS:
        if sum(lost) > spare_bits:  # The last attempt shows that this one would fail.
            continue
        sums = _sums_of_products(columns, exponents, slices)
        if not lost and (quick := _in_floats(sums, exponent)):
            yield quick
        along, left, lost = _eliminate(_in_integers(sums), spare_bits)
        if sum(lost) <= spare_bits:
            break
    if len(lost) < len(columns):
        raise DependentColumn(len(lost) - 1)
    yield Projection(along, left, exponent)


def _in_floats(sums: list[np.ndarray], exponent: int) -> Projection | None:
    gram = sum(
        total * 2.0 ** (-depth * _SLICE_BITS)
        for part in sums
        for depth, total in enumerate(part, 2)
    )
    try:
        factor = np.linalg.cholesky(gram)
        # Row i shows how large a combination of the columns gives unit vector i.
        growth = (np.linalg.inv(factor) ** 2 @ np.diagonal(gram)).max()
    except np.linalg.LinAlgError:
        return None
    if not growth <= _WELL_CONDITIONED:
        return None
    last = factor[-1]
    left = (last * last)[::-1].cumsum()[::-1]
    return Projection(last[:-1].tolist(), left.tolist(), exponent, float(growth))


def _in_integers(sums: list[np.ndarray]) -> list[list[int]]:
    gram = np.zeros(sums[0].shape[1:], dtype=object)
    for part in sums:
        for depth, total in enumerate(part.astype(object), 2):
            gram += total * (_UNIT >> depth * _SLICE_BITS)
    return gram.tolist()


def _eliminate(gram: list[list[int]], spare_bits: float) -> tuple[list[float], ...]:
    """Gaussian elimination, with the bits that each column lost.

    It stops at a dependent column, or once more bits are lost than can be spared.
    """
    multipliers: list[list[int]] = []
    pivots: list[int] = []
    lost: list[float] = []
    for index, row in enumerate(gram):
        inner: list[int] = []  # This column's products with the residuals of those before it.
        for entry, earlier in zip(row, multipliers, strict=False):
            inner.append(entry - (sum(map(mul, inner, earlier)) >> _UNIT_BITS))
        multipliers.append([(x << _UNIT_BITS) // p for x, p in zip(inner, pivots, strict=True)])
        taken = (product >> _UNIT_BITS for product in map(mul, inner, multipliers[-1]))
        left = list(accumulate(taken, sub, initial=row[index]))
        if left[-1] << _RANK_BITS <= row[index]:
            lost.append(math.inf)
            break
        pivots.append(left[-1])
        lost.append(math.log2(row[index] / left[-1]))
        if sum(lost) > spare_bits:
            break
    along = [x / _UNIT / math.sqrt(p / _UNIT) for x, p in zip(inner, pivots, strict=False)]
    return along, [max(length, 0) / _UNIT for length in left], lost


def _sums_of_products(columns: np.ndarray, exponents: np.ndarray, count: int) -> list[np.ndarray]:
    """The Gram matrix of the columns scaled to below 1, in parts.

    Each part covers some rows, and its layer i counts in 2^-((i + 2) _SLICE_BITS).
    """
    width, length = columns.shape
    parts = []
    for first in range(0, length, _ROWS_IN_INT64):
        sums = np.zeros((2 * count - 1, width, width), dtype=np.int64)
        for start in range(first, min(first + _ROWS_IN_INT64, length), _ROWS):
            slices = _slices(columns[:, start : start + _ROWS], exponents, count)
            products = np.rint(slices @ slices.T).astype(np.int64)
            for depth, row in enumerate(products.reshape(count, width, count, width)):
                sums[depth : depth + count] += row.swapaxes(0, 1)
        parts.append(sums)
    return parts


def _slices(columns: np.ndarray, exponents: np.ndarray, count: int) -> np.ndarray:
    """The columns' leading bits as whole numbers, then the next ones, and last all that is left."""
    slices = np.empty((count, *columns.shape))
    rest = np.ldexp(columns, _SLICE_BITS - exponents[:, None], out=slices[-1])
    for whole in slices[:-1]:
        rest -= np.rint(rest, out=whole)
        rest *= 2.0**_SLICE_BITS
    if count == _EXACT:  # Dropping bits this small harms less than rounding their products.
        np.rint(rest, out=rest)
    return slices.reshape(-1, columns.shape[1])
