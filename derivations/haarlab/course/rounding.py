"""What rounding does to a formula that is right."""

from collections.abc import Callable, Iterable
from typing import Any

import mpmath
import numpy as np
from numpy.typing import NDArray

FLOAT_DIGITS = 16


def with_digits(digits: int, formula: Callable[..., Any], *arguments: float) -> mpmath.mpf:
    """The log of a generated formula, with each operation rounded to so many digits.

    It is NaN where rounding has left nothing positive.
    """
    with mpmath.workprec(round(digits * np.log2(10))):
        value = formula(*arguments)
        return mpmath.log(value) if value > 0 else mpmath.nan


def correct_digits(logs: Iterable[Any], true: Iterable[Any]) -> NDArray[np.float64]:
    """From 0 to 16 for each logarithm, whose error is measured against max(1, |value|)."""
    with mpmath.workdps(2 * FLOAT_DIGITS):
        pairs = zip(map(mpmath.mpmathify, logs), true, strict=True)
        errors = np.array([float(abs(x - y) / max(1, abs(y))) for x, y in pairs])
    return np.log10(1 / np.nan_to_num(errors, nan=1).clip(10.0**-FLOAT_DIGITS, 1))
