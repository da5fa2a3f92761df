"""Inequalities between a model's parameters, decided in mpmath."""

from collections.abc import Iterable

import mpmath

from haarlab_numerics.models.design import Rational
from haarlab_numerics.models.generated import Generated


def as_mpf(number: Rational, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    return mp.mpf(int(number.numerator)) / int(number.denominator)


def length_in_digits(numbers: Iterable[Rational]) -> int:
    """Of the longest numerator or denominator."""
    parts = (int(part) for x in numbers for part in (x.numerator, x.denominator))
    return max(map(int.bit_length, parts), default=0) // 3 + 1


def satisfied(side: Generated, relation: str, *values: Rational) -> bool:
    """Whether `side` is ">", ">=" or "!=" zero. What shrinks as the precision grows is zero."""
    mp, found = mpmath.mp.clone(), []
    for factor in (1, 2):
        mp.dps = factor * (50 + 4 * length_in_digits(values))
        try:
            found.append(side(*(as_mpf(value, mp) for value in values), mp=mp))
        except ValueError, ZeroDivisionError:  # a pole
            return False
    rough, fine = found
    if fine.imag or not mp.isfinite(fine):
        return False
    if abs(fine) <= 2 * abs(fine - rough):
        return relation == ">="
    return relation == "!=" or fine.real > 0
