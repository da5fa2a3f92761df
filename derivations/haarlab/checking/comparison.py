"""The two sides of an equation at one point."""

import time
from dataclasses import dataclass, replace
from enum import Enum, auto

import sympy as sp
from flint import arb

from haarlab.checking.claims import Equation
from haarlab.checking.points import Point
from haarlab.numeric import Divergent, Estimate, Evaluator, NoValue, Undecided, Undefined
from haarlab.numeric.balls import size
from haarlab.numeric.compiler import Compiler
from haarlab.numeric.evaluation import precision

#: Agreement means at least so many digits.
DIGITS = 24
#: Estimated errors are multiplied by this before they may part two values.
MARGIN = 100

Side = Estimate | NoValue


class Kind(Enum):
    AGREE = auto()
    DIFFER = auto()
    #: One side diverges, and the other has a value.
    DIVERGE = auto()
    #: A side is undefined, or both diverge: there is nothing to compare.
    MEANINGLESS = auto()
    #: The sides seem to differ, but a second computation did not confirm it.
    DOUBTFUL = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Outcome:
    kind: Kind
    point: Point
    left: Side
    right: Side
    #: The digits that agree. None where both sides are zero, or both infinite.
    digits: int | None = None

    @property
    def fails(self) -> bool:
        return self.kind in (Kind.DIFFER, Kind.DIVERGE)


class Comparer:
    def __init__(self, equation: Equation, compiler: Compiler) -> None:
        self.sides = [Evaluator(side, compiler) for side in (equation.left, equation.right)]
        self.rigorous = all(side.root.rigorous for side in self.sides)
        #: The digits to work to. Later ones are for when terms cancel.
        self.ladder: tuple[int, ...] = (50, 200, 800) if self.rigorous else (DIGITS + 1, 50, 100)

    def at(self, point: Point, seconds: float, ladder: tuple[int, ...] = ()) -> Outcome:
        """What one computation of each side shows."""
        deadline = time.process_time() + seconds
        best: Outcome | None = None
        for digits in ladder or self.ladder:
            began = time.process_time()
            outcome = self._once(point, digits, deadline)
            is_zero = outcome.kind is Kind.AGREE and outcome.digits is None
            if outcome.kind is Kind.UNKNOWN and _has_no_value(outcome):
                return best or outcome
            if _has_no_value(outcome) or not (outcome.kind is Kind.UNKNOWN or is_zero):
                return outcome
            # A zero is tried again with twice the digits, unless that is costly.
            second = best is not None and best.kind is Kind.AGREE
            if is_zero and (second or time.process_time() > began + 0.05):
                return outcome
            best = outcome
        assert best is not None
        return best

    def confirmed(self, outcome: Outcome, seconds: float) -> Outcome:
        """A failure stands if enclosures show it, or if a second computation gives the same."""
        if self.rigorous:
            return outcome
        first = (outcome.left, outcome.right)
        deadline = time.process_time() + seconds
        for digits in self.ladder:
            again = self._once(outcome.point, digits + 2, deadline, second_opinion=True)
            if again.kind is outcome.kind and all(
                map(_same, first, (again.left, again.right), strict=True)
            ):
                return outcome
            if _has_no_value(again):
                break
        return replace(outcome, kind=Kind.DOUBTFUL)

    def _once(
        self, point: Point, digits: int, deadline: float, second_opinion: bool = False
    ) -> Outcome:
        left, right = (
            self._side(side, point, digits, deadline, second_opinion) for side in self.sides
        )
        with precision(8 * digits + 200):
            kind, agreeing = self._kind(left, right)
        return Outcome(kind, point, left, right, agreeing)

    def _side(
        self, side: Evaluator, point: Point, digits: int, deadline: float, second_opinion: bool
    ) -> Side:
        expression = side.root.expression
        if expression in (sp.oo, -sp.oo):
            return Divergent(str(expression), 1 if expression is sp.oo else -1)
        if side.root.rigorous and not self.rigorous:
            digits = 2 * digits + 20
        seconds = max(deadline - time.process_time(), 0.05 * side.root.rigorous)
        try:
            return side(point, digits, seconds=seconds, second_opinion=second_opinion, insist=False)
        except NoValue as failure:
            return failure.with_traceback(None)

    def _kind(self, left: Side, right: Side) -> tuple[Kind, int | None]:
        if isinstance(left, Estimate) and isinstance(right, Estimate):
            return _compare(left, right)
        if isinstance(left, Undefined) or isinstance(right, Undefined):
            return Kind.MEANINGLESS, None
        if isinstance(left, Undecided) or isinstance(right, Undecided):
            return Kind.UNKNOWN, None
        if not (isinstance(left, Divergent) and isinstance(right, Divergent)):
            return Kind.DIVERGE, None
        # Divergence to infinity may be what is claimed. Only a bare integral's sign is known.
        expressions = [side.root.expression for side in self.sides]
        infinite = [e in (sp.oo, -sp.oo) for e in expressions]
        bare = [isinstance(e, sp.Integral | sp.Sum | sp.Product | sp.Limit) for e in expressions]
        if (
            any(infinite)
            and all(map(max, infinite, bare, strict=True))
            and left.sign
            and right.sign
        ):
            return (Kind.AGREE if left.sign == right.sign else Kind.DIVERGE), None
        return Kind.MEANINGLESS, None


def _has_no_value(outcome: Outcome) -> bool:
    return isinstance(outcome.left, NoValue) or isinstance(outcome.right, NoValue)


def _compare(left: Estimate, right: Estimate) -> tuple[Kind, int | None]:
    if not left.ball.overlaps(right.ball):
        certain = (left.rigorous and right.rigorous) or not _same(left, right)
        return (Kind.DIFFER if certain else Kind.UNKNOWN), None
    if left.ball.contains(0) and right.ball.contains(0):
        tight = left.ball.rad() + right.ball.rad() < arb(10) ** -DIGITS
        return (Kind.AGREE if tight else Kind.UNKNOWN), None
    digits = min(left.digits, right.digits, 1000)
    return (Kind.AGREE, digits) if digits >= DIGITS else (Kind.UNKNOWN, None)


def _same(first: Side, second: Side) -> bool:
    if isinstance(first, Estimate) and isinstance(second, Estimate):
        gap = size(first.ball.mid() - second.ball.mid())
        return not gap > MARGIN * (first.ball.rad() + second.ball.rad())
    return type(first) is type(second)
