"""Data sets reduced, without rounding, to what their e-statistics depend on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from haarlab_numerics.ball.exact import exact, is_infinite
from haarlab_numerics.errors import DomainError, PrecisionError

# Products of two pieces, summed over a block, stay below 2^53: float64 multiplies them exactly.
_PIECE_BITS = 16
_BLOCK_ROWS = 2**13
_FLOAT_BITS = 53
# Exact elimination takes time of about the fifth power of the number of columns.
MAX_COLUMNS = 200
_MOST_PIECES = 4000
_MOST_BITS = 36_000  # Of a common denominator, or of a determinant of the most columns.
_TOO_VARIED = "The data span too many digits for exact arithmetic on this many columns."


def columns(given: Any, name: str) -> np.ndarray:
    """A matrix of float64 if that holds the entries exactly, else of fmpq. A vector is a column."""
    array = np.asarray(given, dtype=None if isinstance(given, np.ndarray) else object)
    if np.ma.is_masked(given):
        raise DomainError(f"{name} has masked entries.")
    kinds = set(map(type, array.ravel())) if array.dtype == object else {array.dtype.type}
    if array.ndim > 2 or kinds & {list, tuple, np.ndarray}:
        raise DomainError(f"{name} must be a vector, or a matrix with rows of equal length.")
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if _fits_float64(array, kinds):
        array = array.astype(float, copy=False)
        finite = bool(np.isfinite(array).all())
    else:
        entries = [exact(entry, f"An entry of {name}") for entry in array.flat]
        array = np.array(entries, dtype=object).reshape(array.shape)
        finite = not any(map(is_infinite, entries))
    if not finite:
        raise DomainError(f"{name} must be finite, but it holds NaN or an infinity.")
    return array


def _fits_float64(array: np.ndarray, kinds: set[type]) -> bool:
    others = kinds - {float, np.float64, np.float32, np.float16}
    if not all(issubclass(kind, int | np.integer | np.bool_) for kind in others):
        return False
    with np.errstate(invalid="ignore"):
        return not others or bool(np.all((array > -(2**_FLOAT_BITS)) & (array < 2**_FLOAT_BITS)))


def rationals(array: np.ndarray) -> list[fmpq]:
    """The entries of what `columns` returned, row by row."""
    if array.dtype == object:
        return list(array.flat)
    return [fmpq(*entry.as_integer_ratio()) for entry in array.ravel().tolist()]


def residual_products(blocks: Sequence[np.ndarray]) -> list[list[fmpq]]:
    """Gram-Schmidt on the blocks' columns, side by side.

    Row i holds the inner products of columns i, i + 1, ... with the residual of column i on the
    earlier ones. So it starts with that residual's squared norm. The rows stop before the first
    column that depends on the earlier ones.
    """
    data = [column for block in blocks for column in block.T]
    if len(data) > MAX_COLUMNS + 2:
        raise DomainError(f"Exact arithmetic takes at most {MAX_COLUMNS} columns.")
    floats = all(block.dtype == float for block in blocks)
    whole, scale = (_gram_of_floats if floats else _gram_of_rationals)(data).numer_denom()
    bits = sum(whole[i, i].bit_length() for i in range(len(data)))
    if bits**2 * len(data) ** 3 > _MOST_BITS**2 * MAX_COLUMNS**3:
        raise PrecisionError(_TOO_VARIED)
    # Fraction-free elimination leaves each row multiplied by the pivot before it.
    rows, pivot = [], fmpz(1)
    for i, row in enumerate(whole.fflu()[3].tolist()):
        if row[i] == 0:
            break
        rows.append([fmpq(entry, pivot * scale) for entry in row[i:]])
        pivot = row[i]
    return rows


def _gram_of_rationals(data: Sequence[np.ndarray]) -> fmpq_mat:
    entries = [rationals(column) for column in data]
    common = fmpz(1)
    for denominator in {entry.q for column in entries for entry in column}:
        common = common.lcm(denominator)
        if common.bit_length() > _MOST_BITS:
            raise PrecisionError("The data's fractions have no common denominator of usable size.")
    matrix = fmpq_mat(entries)
    return matrix * matrix.transpose()


def _gram_of_floats(data: Sequence[np.ndarray]) -> fmpq_mat:
    """Cut each column into whole pieces of a few bits, and let BLAS multiply those."""
    places = [(j, power) for j, column in enumerate(data) for power in _powers(column)]
    if len(places) > _MOST_PIECES:
        raise PrecisionError(_TOO_VARIED)
    products = np.zeros((len(places), len(places)), dtype=np.int64)
    for start in range(0, len(data[0]), _BLOCK_ROWS):
        left = np.array([column[start : start + _BLOCK_ROWS] for column in data])
        pieces = np.empty((len(places), left.shape[1]))
        with np.errstate(under="ignore"):
            for piece, (j, power) in zip(pieces, places, strict=True):
                np.trunc(np.ldexp(left[j], -power), out=piece)
                left[j] -= np.ldexp(piece, power)
        products += (pieces @ pieces.T).astype(np.int64)
    weights = fmpq_mat(len(data), len(places))
    for place, (j, power) in enumerate(places):
        weights[j, place] = fmpq(2) ** power
    return weights * fmpq_mat(fmpz_mat(products.tolist())) * weights.transpose()


def _powers(column: np.ndarray) -> range:
    """The powers of two that the pieces count in, from the column's top bit to its last."""
    exponents = np.frexp(column[column != 0] if column.any() else column)[1]
    top, bottom = int(exponents.max()), int(exponents.min()) - _FLOAT_BITS
    return range(top - _PIECE_BITS, bottom - _PIECE_BITS, -_PIECE_BITS)
