"""Users' arguments as NumPy arrays, or a short error that says why not."""

import math
from typing import Any

import numpy as np

from haarlab_numerics.errors import DomainError


def real_array(value: Any, name: str) -> np.ndarray:
    """An array of real numbers, with NaN for masked ones. Numeric arrays are not copied."""
    try:
        if isinstance(value, np.ma.MaskedArray) and value.dtype.kind in "biuf":
            return np.ma.filled(value.astype(float), math.nan)
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return array
        if array.dtype.kind == "O" and value is not None:
            return array.astype(float)
    except TypeError, ValueError, OverflowError:
        pass
    raise DomainError(f"{name} must be a real number, or a rectangular array of them.")


def finite_array(value: Any, name: str) -> np.ndarray:
    """As `real_array`, for data: every entry must be there, and finite."""
    array = real_array(value, name)
    if not (finite := np.isfinite(array)).all():
        place = f" at {np.argwhere(~finite)[0].tolist()}" if array.ndim else ""
        raise DomainError(f"{name} holds a NaN, an infinity or a masked entry{place}.")
    return array
