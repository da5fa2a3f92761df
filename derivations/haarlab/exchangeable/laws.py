"""A law on a finite space is a dict from outcomes to exact masses. Absent outcomes have mass 0.

A mass is a fraction, or a polynomial in unknown probabilities (see `generic`).
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from flint import fmpq_mpoly

from haarlab.errors import InputError
from haarlab.groups.finite import Permutations, Point

Mass = Any
Law = dict[Any, Mass]

MAX_DIGITS = 1000


def as_law(table: object, name: str) -> Law:
    """Read a user's table exactly. A float means the decimal that it prints as."""
    if not isinstance(table, Mapping):
        raise InputError(f"{name} must be a dict from outcomes to probabilities.")
    law = {outcome: _as_mass(mass, name) for outcome, mass in table.items()}
    try:
        total = sum(law.values())
    except TypeError, ValueError:
        raise InputError(f"{name} mixes unknowns with fractions or with other unknowns.") from None
    if total != 1:
        nearly = isinstance(total, Fraction) and abs(total - 1) < 1e-2
        hint = " Write rounded probabilities exactly, such as '1/3'." if nearly else ""
        raise InputError(f"{name} sums to {total}, not 1.{hint}")
    return {outcome: mass for outcome, mass in law.items() if mass != 0}


def _as_mass(value: object, name: str) -> Mass:
    if isinstance(value, fmpq_mpoly):
        return value
    try:
        text = str(int(value) if isinstance(value, bool) else value)
        if abs(int(text.lower().partition("e")[2] or 0)) > MAX_DIGITS:
            raise ValueError
        mass = Fraction(text)
    except ValueError, ZeroDivisionError:
        raise InputError(f"{name} holds {value!r}, which is not a probability.") from None
    if mass < 0:
        raise InputError(f"{name} holds the negative probability {value}.")
    return mass


def sequences(values: int | Sequence[Any], n: int) -> list[Point]:
    """All tuples of length n over some values, or over 0, ..., values - 1."""
    return list(itertools.product(range(values) if isinstance(values, int) else values, repeat=n))


def image(law: Law, statistic: Callable[[Any], Any]) -> Law:
    """The law of a function of the outcome."""
    result: Law = {}
    for outcome, mass in law.items():
        value = statistic(outcome)
        result[value] = result.get(value, 0) + mass
    return result


def independent(laws: Iterable[Law]) -> Law:
    """The law of a tuple of independent entries."""
    joint: Law = {(): 1}
    for law in laws:
        joint = {(*head, y): p * q for head, p in joint.items() for y, q in law.items()}
    return joint


def differences(first: Law, second: Law) -> Law:
    """first - second, at the outcomes where they differ. Empty exactly if the laws are equal."""
    gaps = ((key, first.get(key, 0) - second.get(key, 0)) for key in first | second)
    return {key: gap for key, gap in gaps if gap != 0}


def empirical_measure(x: Iterable[Any]) -> Point:
    """P2 eq. 4, written as the sorted tuple of its atoms. Takes a sequence or a dict of counts."""
    try:
        counts = Counter(x)
        atoms = tuple(counts.elements())
    except TypeError:
        raise InputError(f"{x!r} is neither a sequence of values nor a dict of counts.") from None
    if not atoms or min(counts.values()) < 0:
        raise InputError("A sequence needs at least one element, and no negative count.")
    with suppress(TypeError):
        measure = Permutations(len(atoms)).maximal_invariant(atoms)
        # Sets and NaN sort without an error, but not into one order.
        if all(first <= second for first, second in itertools.pairwise(measure)):
            return measure
    raise InputError(f"The elements of {atoms!r} cannot be sorted: use numbers, or strings.")


def urn_law(x: Iterable[Any]) -> Law:
    """P2 eq. 8: the law of the elements of x, drawn one by one without replacement."""
    atoms = empirical_measure(x)
    orbit = Permutations(len(atoms)).orbit(atoms)
    ties = math.prod(map(math.factorial, Counter(atoms).values()))
    return dict.fromkeys(orbit, Fraction(ties, math.factorial(len(atoms))))
