"""The triangular factor of a data matrix, right to rounding however collinear the columns are.

A QR factorisation in float64 loses eight digits on data of mean 1e8 and spread 1. Here each column
is cut into slices of a few bits, whose products BLAS adds up without any rounding. The Gram matrix
is then known exactly, and is factored in Python's integers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# Two slices multiply to 40 bits, and 2^12 such products add to less than 2^53.
_SLICE_BITS, _ROWS = 20, 2**12
# Bits below these, counted from a column's largest entry, are too small to matter to data that
# pass the test of rank.
_SLICES = 6
_UNIT = 2 ** (2 * _SLICES * _SLICE_BITS)
# A column is dependent if its residual is shorter than 2^-51 of it: the size of its own rounding.
_RANK_BITS = 51


class Projection(NamedTuple):
    """A last column against the orthonormalised columns before it, in units of 2^exponent."""

    along: np.ndarray  # Its coordinate along each.
    left: np.ndarray  # Its squared length before each is taken off it, and after the last.
    exponent: int


class DependentColumn(Exception):
    """The column with this index is, to within rounding, a combination of those before it."""

    def __init__(self, index: int) -> None:
        self.index = index


def project_last(blocks: Sequence[np.ndarray]) -> Projection:
    """Gram-Schmidt on finite matrices set side by side. Only the last column may be dependent."""
    sizes = [np.maximum(block.max(axis=0), -block.min(axis=0)) for block in blocks]
    exponents = np.frexp(np.concatenate(sizes))[1]
    gram = _exact_gram(blocks, exponents)
    lengths = gram.diagonal().copy()
    along, left = [], [_real(gram[-1, -1])]
    for index in range(len(gram) - 1):
        pivot, row = gram[index, index], gram[index, index + 1 :]
        if pivot << 2 * _RANK_BITS <= lengths[index]:
            raise DependentColumn(index)
        gram[index + 1 :, index + 1 :] -= np.outer(row, row) // pivot
        along.append(_real(row[-1]) / np.sqrt(_real(pivot)))
        left.append(_real(max(gram[-1, -1], 0)))
    return Projection(np.array(along), np.array(left), int(exponents[-1]))


def _real(units: int) -> np.longdouble:
    """In long double, because the e-statistic of a large sample may cancel a few digits."""
    return np.longdouble(units) / float(_UNIT)


def _exact_gram(blocks: Sequence[np.ndarray], exponents: np.ndarray) -> np.ndarray:
    """The Gram matrix of the columns scaled to below 1, as integer multiples of 1 / _UNIT."""
    width = len(exponents)
    gram = np.zeros((width, width), dtype=object)
    # int64 holds the sums over this many rows.
    for first in range(0, len(blocks[0]), 2**7 * _ROWS):
        sums = np.zeros((2 * _SLICES - 1, width, width), dtype=np.int64)
        for start in range(first, min(first + 2**7 * _ROWS, len(blocks[0])), _ROWS):
            columns = np.vstack([block[start : start + _ROWS].T for block in blocks])
            slices = _slices(np.ldexp(columns, _SLICE_BITS - exponents[:, None], order="C"))
            products = (slices @ slices.T).astype(np.int64).reshape(-1, width, len(slices))
            for depth, row in enumerate(products):
                sums[depth : depth + len(products)] += row.reshape(width, -1, width).swapaxes(0, 1)
        for depth, total in enumerate(sums[::-1]):
            gram += total.astype(object) << depth * _SLICE_BITS
    return gram


def _slices(rest: np.ndarray) -> np.ndarray:
    """Whole numbers of at most _SLICE_BITS bits: the rows' leading digits, then the next ones."""
    slices = np.empty((_SLICES, *rest.shape))
    used = 0
    while used == 0 or (used < _SLICES and rest.any()):
        rest -= np.rint(rest, out=slices[used])
        rest *= 2.0**_SLICE_BITS
        used += 1
    return slices[:used].reshape(-1, rest.shape[1])
