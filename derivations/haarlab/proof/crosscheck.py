"""Cross-checks: a second axis beside the status. They compare numbers and prove nothing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import mpmath
import numpy as np
from numpy.typing import ArrayLike

Z_LIMIT = 4.5
# A simulation counts only if an error of this relative size would exceed the limit.
VISIBLE_ERROR = 0.05
_MOST_DIGITS = 99


@dataclass(frozen=True)
class Comparison:
    """One point of a cross-check. `error` is the standard error of a simulation."""

    label: str
    claimed: float
    found: float
    digits: float | None = None
    error: float | None = None

    @property
    def z(self) -> float | None:
        return (self.found - self.claimed) / self.error if self.error else None


@dataclass(frozen=True)
class CrossCheck:
    method: str
    what: str
    passed: bool
    detail: str
    rows: tuple[Comparison, ...] = ()
    digits: float | None = None  # at the worst point
    z: float | None = None  # the one farthest from 0


def agreement(
    method: str, what: str, rows: Iterable[tuple[str, Any, Any]], digits: float
) -> CrossCheck:
    """Compare (label, claimed, found) by relative error. It fails on no rows, and on NaN."""
    return _compare(method, what, rows, digits, least_scale=0)


def log_agreement(
    method: str, what: str, rows: Iterable[tuple[str, Any, Any]], digits: float
) -> CrossCheck:
    """The same for logarithms, whose error is measured against `max(1, |value|)`."""
    return _compare(method, what, rows, digits, least_scale=1)


def simulation(what: str, rows: Iterable[tuple[str, float, ArrayLike]]) -> CrossCheck:
    """Compare (label, claimed mean, independent draws). A weak simulation fails, and says so."""
    compared = []
    for label, claimed, draws in rows:
        values = np.asarray(draws, dtype=float)
        error = float(values.std(ddof=1) / math.sqrt(values.size))
        compared.append(Comparison(label, float(claimed), float(values.mean()), error=error))
    if not compared or not all(row.z is not None and math.isfinite(row.z) for row in compared):
        return CrossCheck("simulation", what, False, "no usable draws", tuple(compared))
    z = max((row.z or 0.0 for row in compared), key=abs)
    visible = max(
        Z_LIMIT * (r.error or 0.0) / abs(r.claimed) if r.claimed else math.inf for r in compared
    )
    detail = f"{counted(len(compared), 'mean')}, worst z = {z:.2f}; "
    detail += f"would see an error of {visible:.2%}"
    if visible > VISIBLE_ERROR:
        detail = f"too weak to see an error of {VISIBLE_ERROR:.0%}: {detail}"
    passed = abs(z) <= Z_LIMIT and visible <= VISIBLE_ERROR
    return CrossCheck("simulation", what, passed, detail, tuple(compared), z=z)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _compare(
    method: str, what: str, rows: Iterable[tuple[str, Any, Any]], wanted: float, least_scale: int
) -> CrossCheck:
    compared = [
        Comparison(label, float(claimed), float(found), _digits(claimed, found, least_scale))
        for label, claimed, found in rows
    ]
    if not compared:
        return CrossCheck(method, what, False, "no usable point")
    worst = min(compared, key=lambda row: row.digits or 0.0)
    digits = worst.digits or 0.0
    detail = f"{counted(len(compared), 'point')}, at least {counted(math.floor(digits), 'digit')}"
    detail += f" ({wanted:g} required)"
    if digits < wanted:
        detail += f"; at {worst.label}: {worst.claimed:.15g} against {worst.found:.15g}"
    return CrossCheck(method, what, digits >= wanted, detail, tuple(compared), digits=digits)


def _digits(claimed: Any, found: Any, least_scale: int) -> float:
    # Equal floats agree to the digits that floats have, and no further.
    most = 16 if isinstance(claimed, float) or isinstance(found, float) else _MOST_DIGITS
    with mpmath.workdps(_MOST_DIGITS + 10):
        claimed, found = mpmath.mpmathify(claimed), mpmath.mpmathify(found)
        if not (mpmath.isfinite(claimed) and mpmath.isfinite(found)):
            return 0.0
        if claimed == found:
            return float(most)
        error = abs(claimed - found) / max(abs(claimed), abs(found), least_scale)
        return min(float(most), max(0.0, float(-mpmath.log10(error))))
