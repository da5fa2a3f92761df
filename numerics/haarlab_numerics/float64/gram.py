"""Gram-Schmidt on a data matrix, right to rounding however collinear the columns are.

A QR factorisation in float64 loses eight digits on data of mean 1e8 and spread 1. Here each column
is cut into slices of a few bits, whose products BLAS adds up without rounding. The Gram matrix is
then known to as many bits as it needs, and is factored in Python's integers.
"""

import math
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
_UNIT = 1 << 240  # The Gram matrix counts in 1 / _UNIT, which six slices just fill.


class Projection(NamedTuple):
    """A last column against the orthonormalised columns before it, in units of 2^exponent."""

    along: list[float]  # Its coordinate along each.
    left: list[float]  # Its squared length before each is taken off it, and after the last.
    exponent: int


class DependentColumn(Exception):
    """The column with this index is, to within rounding, a combination of those before it."""

    def __init__(self, index: int) -> None:
        self.index = index


def project_last(columns: np.ndarray, largest: np.ndarray) -> Projection:
    """`columns` holds one column a row, and `largest` their largest absolute values.

    Only the last column may be dependent.
    """
    exponents = np.frexp(largest)[1]
    lost: list[float] = []
    for slices, spare_bits in _ATTEMPTS:
        if sum(lost) <= spare_bits:  # Otherwise the last attempt shows that this one would fail.
            along, left, lost = _eliminate(_gram(columns, exponents, slices))
        if sum(lost) <= spare_bits:
            break
    if len(lost) < len(columns):
        raise DependentColumn(len(lost) - 1)
    return Projection(along, left, int(exponents[-1]))


def _eliminate(gram: list[list[int]]) -> tuple[list[float], list[float], list[float]]:
    """Gaussian elimination up to the first dependent column, with the bits that each one lost."""
    lengths = [row[index] for index, row in enumerate(gram)]
    rows = [row[index:] for index, row in enumerate(gram)]  # The upper triangle is enough.
    along: list[float] = []
    left: list[float] = []
    lost: list[float] = []
    for length in lengths:
        left.append(max(rows[-1][0], 0) / _UNIT)
        top, *rows = rows
        pivot = top[0]
        if pivot << _RANK_BITS <= length:
            return along, left, [*lost, math.inf]
        lost.append(math.log2(length / pivot))
        if rows:
            along.append(top[-1] / _UNIT / math.sqrt(pivot / _UNIT))
        rows = [
            [entry - top[i] * above // pivot for entry, above in zip(row, top[i:], strict=True)]
            for i, row in enumerate(rows, 1)
        ]
    return along, left, lost


def _gram(columns: np.ndarray, exponents: np.ndarray, count: int) -> list[list[int]]:
    """The Gram matrix of the columns scaled to below 1, as integer multiples of 1 / _UNIT."""
    width, length = columns.shape
    gram = np.zeros((width, width), dtype=object)
    for first in range(0, length, _ROWS_IN_INT64):
        sums = np.zeros((2 * count - 1, width, width), dtype=np.int64)
        for start in range(first, min(first + _ROWS_IN_INT64, length), _ROWS):
            slices = _slices(columns[:, start : start + _ROWS], exponents, count)
            products = np.rint(slices @ slices.T).astype(np.int64)
            for depth, row in enumerate(products.reshape(count, width, count, width)):
                sums[depth : depth + count] += row.swapaxes(0, 1)
        for depth, total in enumerate(sums.astype(object), 2):
            gram += total * (_UNIT >> depth * _SLICE_BITS)
    return gram.tolist()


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
