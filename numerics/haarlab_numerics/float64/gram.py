"""Gram-Schmidt on a data matrix, by three methods, each slower and more accurate than the last.

All factor the Gram matrix, which in plain float64 loses twice the digits that the columns share.
The later two cut each column into slices of a few bits, whose products BLAS adds up without
rounding, and so know the matrix to as many bits as they need.
"""

import math
from collections.abc import Iterator, Mapping
from decimal import Decimal, localcontext
from typing import NamedTuple

import numpy as np

from haarlab_numerics.arrays import finite_array
from haarlab_numerics.float64 import elimination

# Two slices multiply to 40 bits, and 2^12 such products add to less than 2^53.
_SLICE_BITS, _ROWS = 20, 2**12
_ALL_SLICES = 6
# The last of those drops as much of an entry as float64 would of a number this large.
_UNSEEN = 2.0 ** (53 - _ALL_SLICES * _SLICE_BITS)

# The errors of a sum by BLAS and of a pairwise one, in units of a kernel's. Equal terms, whose
# errors do not cancel, come near them.
_BLAS_ERROR, _PAIRWISE_ERROR = 4.0, 0.3
_PLAIN_SQUARES = (1e-24, 1e24)  # Columns of this size need no scaling.
# The most growth for the plain factor, and for one step of refinement from it.
_PLAIN_GROWTH, _REFINED_GROWTH = 2.0**10, 2.0**40
_SHRUNK = 2.0**-14


class Projection(NamedTuple):
    """A last column against the orthonormalised columns before it, in units of 2^exponent.

    Errors are given as the size of a term whose rounding would cause them.
    """

    along: np.ndarray  # Its coordinate along each.
    left: np.ndarray  # Its squared length before each is taken off it, and after the last.
    exponent: int
    along_errors: np.ndarray
    left_error: float  # Relative to `left`.


class DependentColumn(Exception):
    """The column with this index is, to within rounding, a combination of those before it."""

    def __init__(self, index: int) -> None:
        self.index = index


def projections(**blocks: np.ndarray) -> Iterator[Projection]:
    """From each method that suits the data. Only the last of all their columns may be dependent."""
    if plain := _plain(blocks):
        yield plain
    columns = _columns({name: finite_array(block, name) for name, block in blocks.items()})
    exponents = _scale_down(columns)
    if refined := _refined(columns, int(exponents[-1])):
        yield refined
    yield _in_decimals(columns, int(exponents[-1]))


def _columns(blocks: Mapping[str, np.ndarray], rows: slice = slice(None)) -> np.ndarray:
    """The blocks' columns, one a row."""
    parts = [block[rows].T for block in blocks.values()]
    return np.concatenate(parts, out=np.empty((sum(map(len, parts)), parts[0].shape[1])))


def _scale_down(columns: np.ndarray) -> np.ndarray:
    """Divide each in place by the power of two that brings it below 1, and return the exponents."""
    exponents = np.frexp(np.maximum(columns.max(axis=1), -columns.min(axis=1)))[1]
    np.ldexp(columns, -exponents[:, None], out=columns)
    return exponents


def _squares_left(coordinates: np.ndarray) -> np.ndarray:
    return (coordinates * coordinates)[::-1].cumsum()[::-1]


def _plain(blocks: Mapping[str, np.ndarray]) -> Projection | None:
    gram = _plain_gram(blocks, 0, max(map(len, blocks.values())))
    squares = gram.diagonal().tolist()
    if not all(_PLAIN_SQUARES[0] < square < _PLAIN_SQUARES[1] for square in squares):
        return None
    # Errors grow by as much as the pivots respond to a change of the diagonal.
    both = np.array([gram, gram])
    both.reshape(2, -1)[1, :: len(gram) + 1] *= 1 - _SHRUNK
    try:
        factors = np.linalg.cholesky(both)
    except np.linalg.LinAlgError:
        return None
    pivots, shrunk = factors.diagonal(0, 1, 2)
    growth = (1 - min((shrunk / pivots).tolist()) ** 2) / _SHRUNK
    if growth > _PLAIN_GROWTH:
        return None
    along, error = factors[0, -1, :-1], _BLAS_ERROR * growth
    along_error = error * math.hypot(*along.tolist())
    along_error += _PAIRWISE_ERROR * math.sqrt(growth * squares[-1])
    left = _squares_left(factors[0, -1])
    return Projection(along, left, 0, np.full(len(along), along_error), error)


def _plain_gram(blocks: Mapping[str, np.ndarray], start: int, stop: int) -> np.ndarray:
    """Halving keeps the sums short, and the rows at hand within the cache."""
    if stop - start > _ROWS:
        middle = (start + stop) // 2
        return _plain_gram(blocks, start, middle) + _plain_gram(blocks, middle, stop)
    columns = _columns(blocks, slice(start, stop))
    gram = columns @ columns.T
    # The last row's errors count the most, and NumPy sums pairwise. LAPACK reads no column of it.
    columns[:-1] *= columns[-1]
    gram[-1, :-1] = columns[:-1].sum(axis=1)
    return gram


def _refined(columns: np.ndarray, exponent: int) -> Projection | None:
    """Correct a rough factor L by that of L⁻¹ G L⁻ᵀ, which is near the identity."""
    try:
        rough = np.linalg.cholesky(columns @ columns.T)
    except np.linalg.LinAlgError:
        return None
    inverse = np.linalg.inv(rough.T).T  # LAPACK swaps no rows of an upper triangle.
    # Row i shows how large a combination of the columns gives unit vector i.
    growth = columns.shape[1] * float((inverse * inverse).sum(axis=1).max())
    if not growth <= _REFINED_GROWTH:
        return None
    count = 2 if growth < 2.0 ** (_SLICE_BITS + 4) else 3
    high, low = _gram_in_two_parts(columns, count)
    scaled = rough.copy()
    units = np.ldexp(1.0, _scale_down(scaled))
    rough_high, rough_low = _gram_in_two_parts(scaled, count) * np.outer(units, units)
    missing = (high - rough_high) + (low - rough_low)
    last = rough[-1] @ np.linalg.cholesky(np.eye(len(rough)) + inverse @ missing @ inverse.T)
    left, error = _squares_left(last), growth * 2.0 ** ((1 - count) * _SLICE_BITS)
    return Projection(last[:-1], left, exponent, error * np.sqrt(left[:-1]), error)


def _gram_in_two_parts(columns: np.ndarray, count: int) -> np.ndarray:
    """A rounded sum of the layers, and the sum of its rounding errors (Knuth's two-sum)."""
    high, low = parts = np.zeros((2, len(columns), len(columns)))
    for depth, layer in _layers(columns, count):
        layer *= 2.0 ** (-depth * _SLICE_BITS)
        total = high + layer
        added = total - high
        low += (high - (total - added)) + (layer - added)
        high[:] = total
    return parts


def _in_decimals(columns: np.ndarray, exponent: int) -> Projection:
    width, length = columns.shape
    whole = np.zeros((width, width), object)
    for depth, layer in _layers(columns, _ALL_SLICES):
        whole += layer.astype(np.int64).astype(object) << (2 * _ALL_SLICES - depth) * _SLICE_BITS
    with localcontext(elimination.DECIMALS):
        gram = whole * Decimal(2) ** (-2 * _ALL_SLICES * _SLICE_BITS)
    factor, independent = elimination.cholesky(gram, np.sqrt(gram.diagonal().astype(float)))
    if not independent[:-1].all():
        raise DependentColumn(int(independent.argmin()))
    last = factor[:, -1]
    last[-1] *= length >= width  # With fewer rows, only rounding is left.
    last[abs(last) < 2.0 ** (-_ALL_SLICES * _SLICE_BITS)] = (
        0  # So it is below the slices' last bit.
    )
    unseen = np.full(width - 1, math.sqrt(length) * _UNSEEN)
    return Projection(last[:-1], _squares_left(last), exponent, unseen, 0.0)


def _layers(columns: np.ndarray, count: int) -> Iterator[tuple[int, np.ndarray]]:
    """Matrices that add up to the Gram matrix, each in units of 2^-(depth _SLICE_BITS)."""
    width, length = columns.shape
    for start in range(0, length, _ROWS):
        slices = _slices(columns[:, start : start + _ROWS], count)
        layers = np.zeros((2 * count - 1, width, width))
        for depth, row in enumerate((slices @ slices.T).reshape(count, width, count, width)):
            layers[depth : depth + count] += row.swapaxes(0, 1)
        yield from enumerate(layers, 2)


def _slices(columns: np.ndarray, count: int) -> np.ndarray:
    """The columns' leading bits as whole numbers, then the next ones, and last all that is left."""
    slices = np.empty((count, *columns.shape))
    rest = np.multiply(columns, 2.0**_SLICE_BITS, out=slices[-1])
    for whole in slices[:-1]:
        rest -= np.rint(rest, out=whole)
        rest *= 2.0**_SLICE_BITS
    if count == _ALL_SLICES:  # Dropping bits this small harms less than rounding their products.
        np.rint(rest, out=rest)
    return slices.reshape(-1, columns.shape[1])
