"""Evidence other than a derivation. Each function computes the status of what it is given."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import sympy as sp
from flint import arb

from haarlab.proof.constants import enclosure
from haarlab.proof.crosscheck import CrossCheck, counted
from haarlab.proof.domain import Domain
from haarlab.proof.rule import Condition, improper_places, require, require_convergent
from haarlab.proof.status import Status

_SHOWN_DIGITS = 20
_MARGIN = 1000  # two computations must agree this many times more closely than the sides differ


@dataclass(frozen=True)
class Finding:
    status: Status
    summary: str
    witness: dict[str, str] | None = None
    conditions: tuple[Condition, ...] = ()
    check: CrossCheck | None = None


@dataclass(frozen=True)
class Twice:
    """One number, by two independent converged computations."""

    first: Any
    second: Any


def cited(reference: str) -> Finding:
    """Taken from the literature, and not checked here."""
    return Finding(Status.CITED, f"taken from {reference}")


def proved(what: str, statement: sp.Basic, domain: Domain) -> Finding:
    """An equation or inequality that the kernel's algebra decides on the whole domain.

    Build it with `equals`, `above` or `at_least`, so that SymPy does not decide it first.
    """
    places = improper_places(statement, domain.facts)
    conditions = (require(what, statement, domain.facts), *(require_convergent(*p) for p in places))
    conditions += domain.objections
    if statement is sp.true:
        conditions += (Condition("the statement is one that SymPy has not decided", None, False),)
    shown = all(condition.holds for condition in conditions)
    return Finding(Status.SYMBOLIC if shown else Status.OPEN, what, conditions=conditions)


def instances(what: str, outcomes: Iterable[tuple[str, bool | None]]) -> Finding:
    """Exact checks of listed cases: (label, outcome). False refutes; None is undecided."""
    count, undecided = 0, None
    for label, outcome in outcomes:
        if outcome is None:
            undecided = undecided or label
        elif not outcome:
            return Finding(Status.REFUTED, f"{what}: fails at {label}", {"instance": label})
        count += 1
    if undecided or not count:
        return Finding(Status.OPEN, f"{what}: not decided at {undecided or 'any instance'}")
    return Finding(Status.INSTANCES, f"{what} ({counted(count, 'instance')})")


def numeric(check: CrossCheck) -> Finding:
    """Agreement at listed points. One computation that disagrees refutes nothing."""
    status = Status.NUMERIC if check.passed else Status.OPEN
    return Finding(status, f"{check.what}: {check.detail}", check=check)


def counterexample(
    what: str, point: Mapping[str, Any], left: Any, relation: str, right: Any
) -> Finding:
    """Refute "left relation right" at a point; the relation is "==", "<=" or ">=".

    Each side is exact (int, Fraction, SymPy number), an Arb ball, or computed `Twice`.
    """
    gap = _enclosure(left) - _enclosure(right)
    fails = {"==": gap > 0 or gap < 0, "<=": gap > 0, ">=": gap < 0}[relation]
    witness = {name: str(value) for name, value in point.items()}
    witness |= {"left": _shown(left), "right": _shown(right)}
    if not fails:
        return Finding(Status.OPEN, f"{what}: the proposed witness does not refute it")
    return Finding(Status.REFUTED, what, witness)


def _enclosure(value: Any) -> arb:
    if isinstance(value, arb):
        return value
    if isinstance(value, Twice):
        first, second = arb(str(value.first)), arb(str(value.second))
        return first + arb(0, (_MARGIN * abs(first - second) + abs(first) * 1e-13).upper())
    exact = sp.sympify(value)
    if exact.has(sp.Float):
        raise TypeError("a float refutes nothing: give an exact number, a ball, or Twice")
    return enclosure(exact)


def _shown(value: Any) -> str:
    if isinstance(value, arb):
        return value.str(_SHOWN_DIGITS, radius=False)
    if isinstance(value, Twice):
        first, second = arb(str(value.first)), arb(str(value.second))
        return (first.union(second) * arb(1, 1e-14)).str(_SHOWN_DIGITS, radius=False)
    return str(value)
