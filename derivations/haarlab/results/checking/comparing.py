"""Inequalities as evidence: decided in balls, or seen in floats."""

from collections.abc import Iterable

from flint import arb

from haarlab.proof import CrossCheck
from haarlab.proof.crosscheck import Comparison


def is_below(small: arb, large: arb) -> bool | None:
    """Whether small ≤ large. None if the balls overlap, which decides nothing."""
    return True if small <= large else False if small > large else None


def normal_cdf(x: arb) -> arb:
    return (-x / arb(2).sqrt()).erfc() / 2


def ordering(method: str, what: str, rows: Iterable[tuple[str, float, float]]) -> CrossCheck:
    """Check that small < large in each (label, small, large). It fails on no rows, and on NaN."""
    compared = tuple(Comparison(label, float(small), float(large)) for label, small, large in rows)
    if not compared:
        return CrossCheck(method, what, False, "no usable point")
    broken = [row for row in compared if not row.claimed < row.found]
    shown = broken[0] if broken else min(compared, key=lambda row: row.found - row.claimed)
    place = "fails" if broken else f"{len(compared)} inequalities; the closest is"
    detail = f"{place} at {shown.label}: {shown.claimed:.9g} against {shown.found:.9g}"
    return CrossCheck(method, what, not broken, detail, compared)
