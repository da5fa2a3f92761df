"""The numerical verdict on one equation: look for a point where it fails."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import sympy as sp
from flint import arb

from haarlab.checking.claims import Equation
from haarlab.checking.comparison import DIGITS, Comparer, Kind, Outcome
from haarlab.checking.hints import hint_for
from haarlab.checking.points import Point, Region
from haarlab.checking.wording import at_point, cause, trouble, witness_of, written_point
from haarlab.numeric import Estimate, Undecided
from haarlab.numeric.balls import bound_text
from haarlab.numeric.compiler import Compiler
from haarlab.proof import Status
from haarlab.reading import evaluated
from haarlab.reading.literal import OPERATORS
from haarlab.reading.sizes import digits_of_constants

#: CPU seconds after which no more points of a kind are begun. Essential points have no such bound.
FURTHER_SECONDS = 1.5
REMOTE_SECONDS = 0.25
HINT_SECONDS = 0.4
CLOSER_SECONDS = 0.4
FINE_SECONDS = 8.0
#: Before the prover is asked: for the first point, the essential ones and further ones.
BRIEF_FIRST_SECONDS, BRIEF_SECONDS, BRIEF_FURTHER_SECONDS = 1.0, 0.25, 0.01
MOST_DIGITS = 2000


@dataclass(frozen=True)
class Search:
    """What the search found, in words and plain data."""

    status: Status
    reason: str
    method: str
    witness: dict[str, str] | None = None
    hint: str | None = None
    #: The points where the sides agree, and the digits at the worst of them.
    points: tuple[dict[str, str], ...] = ()
    digits: int | None = None
    #: Whether something was seen that rules a proof out.
    objects: bool = False
    #: Whether the sides are 0 somewhere only to within a bound, where a tiny value could hide.
    has_vague_zeros: bool = False


def search(equation: Equation, seconds: float, brief: bool = False) -> Search:
    """Compare the sides over the domain, for at most about `seconds` of CPU time.

    A `brief` search can refute a step or back a proof up. Its agreement alone is worth too little.
    """
    try:
        return _Searcher(equation, seconds).run(brief)
    except Undecided as failure:
        return Search(Status.OPEN, f"Not decided: {failure}.", "none")
    except (TypeError, ValueError) as refusal:  # How SymPy refuses Max(I, x) or hermite(-1, x).
        reason = f"Not decided: a part of it cannot be worked with ({str(refusal).strip()})."
        return Search(Status.OPEN, reason, "none", objects=True)


class _Searcher:
    def __init__(self, equation: Equation, seconds: float) -> None:
        self.began, self.seconds = time.process_time(), seconds
        compiler = Compiler()
        self.equation = equation
        self.comparer = Comparer(equation, compiler)
        self.region = Region(equation, compiler)
        self.method = "enclosure" if self.comparer.rigorous else "quadrature"
        if not self.comparer.rigorous and not self.region.whole.has(sp.Integral):
            self.method = (
                "summation" if self.region.whole.has(sp.Sum, sp.Product) else "differences"
            )
        self.outcomes: dict[tuple, Outcome] = {}
        self.failure: Outcome | None = None
        self.hint_until = 0.0
        self.cost = 0.0  # Of the first point that was decided.

    @property
    def spent(self) -> float:
        return time.process_time() - self.began

    def run(self, brief: bool) -> Search:
        if self.region.base is None:
            reason = "No point was found that satisfies `where`. The domain may be empty."
            return Search(Status.OPEN, reason, self.method, objects=True)
        first = min(self.seconds / 2, BRIEF_FIRST_SECONDS if brief else self.seconds)
        self._try([self.region.base], self.seconds, patience=first)
        essential: list[Point] = []
        if brief:
            self._try(self.region.essential(), BRIEF_SECONDS, patience=0.05)
            self._try(self.region.further(), BRIEF_FURTHER_SECONDS, patience=0.01)
        else:
            essential = list(self.region.essential())
            self._try(essential, self.seconds, patience=2.0)
            self._try(self.region.further(), min(FURTHER_SECONDS, self.seconds), patience=0.1)
            self._try(self.region.remote(), REMOTE_SECONDS, patience=0.05)
            self._look_closer()
        if self.failure:
            return self._refutation(self.failure)
        if brief:
            return self._agreement([] if self._of_kind(Kind.AGREE) else [self.region.base])
        return self._exact_refutation() or self._agreement(essential)

    def _try(self, points: Iterable[Point], until: float, patience: float) -> None:
        """Compare at the points until the time is spent. After a failure they serve the hint."""
        remaining = iter(points)
        while not self.outcomes or self.spent < (self.hint_until if self.failure else until):
            if (point := next(remaining, None)) is None:
                return
            if tuple(point.values()) in self.outcomes:
                continue
            allowed = max(patience, 4 * self.cost)
            if self.failure:
                allowed = max(0.05, 2 * self.cost)
            before = self.spent
            outcome = self.comparer.at(point, min(allowed, self.seconds - before))
            if not self.cost and outcome.kind is not Kind.UNKNOWN:
                self.cost = self.spent - before
            self._record(outcome)

    def _record(self, outcome: Outcome) -> None:
        if outcome.fails and not self.failure:
            outcome = self.comparer.confirmed(outcome, max(self.seconds - self.spent, 0))
            if outcome.fails:
                self.failure, self.hint_until = outcome, self.spent + HINT_SECONDS
        self.outcomes[tuple(outcome.point.values())] = outcome

    def _look_closer(self) -> None:
        """Many more digits at some points, for an error that is very small."""
        points = [outcome.point for outcome in self._of_kind(Kind.AGREE)]
        needed = min(digits_of_constants(self.region.whole) + 10, MOST_DIGITS)
        if needed > DIGITS + 1:  # A constant such as 1e-80 says how faint an error could be.
            self._compare_again(points[:12], (needed,), FINE_SECONDS)
        if self.comparer.rigorous:
            self._compare_again(points, (1000,), CLOSER_SECONDS)
        else:
            self._compare_again(points[:4], (60, 200, 400), CLOSER_SECONDS)

    def _compare_again(self, points: list[Point], ladder: tuple[int, ...], seconds: float) -> None:
        """Each number of digits is tried at all the points, for as long as that is cheap."""
        until = min(self.spent + seconds, self.seconds)
        for digits in ladder:
            began = self.spent
            for point in points:
                if self.failure or self.spent + self.cost > until:
                    return
                outcome = self.comparer.at(point, until - self.spent, (digits,))
                if outcome.kind is Kind.AGREE:
                    self._record(outcome)
                elif outcome.fails:
                    self.comparer.ladder = (digits,)
                    self.outcomes.clear()  # What agreed to fewer digits says nothing now.
                    self._record(outcome)
                    self._try(self.region.essential(), 0, patience=0.1)
                    return
            if self.spent > began + seconds / 4:
                return

    def _exact_refutation(self) -> Search | None:
        """A difference such as 10^-5000 is beyond the balls, and plain to exact arithmetic."""
        agreeing = self._of_kind(Kind.AGREE)
        if not agreeing or self.region.whole.has(*OPERATORS, sp.Piecewise):
            return None
        point = agreeing[0].point
        difference = evaluated(self.equation.left) - evaluated(self.equation.right)
        gap = difference.xreplace({symbol: sp.Rational(value) for symbol, value in point.items()})
        if not gap.is_Rational or gap == 0:
            return None
        shown = sp.Float(gap, 6)
        reason = f"The sides differ by {shown!s}{at_point(point)}, in exact arithmetic."
        witness = witness_of(agreeing[0]) | {"left - right": str(shown)}
        return Search(Status.REFUTED, reason, "exact", witness, objects=True)

    def _of_kind(self, kind: Kind) -> list[Outcome]:
        return [outcome for outcome in self.outcomes.values() if outcome.kind is kind]

    def _refutation(self, failure: Outcome) -> Search:
        if failure.kind is Kind.DIVERGE:
            reason = f"{trouble(failure)}."
        else:
            how = "their enclosures are disjoint"
            if not self.comparer.rigorous:
                how = "two computations with different nodes agree on that"
            reason = f"The sides differ{at_point(failure.point)}: {how}."
        seconds = min(HINT_SECONDS, self.seconds - self.spent)
        hint = None
        with suppress(TypeError, ValueError):  # SymPy's refusal must not cost the verdict.
            hint = hint_for(self.comparer, self.region, list(self.outcomes.values()), seconds)
        return Search(Status.REFUTED, reason, self.method, witness_of(failure), hint, objects=True)

    def _gap(self, essential: list[Point], agreeing: list[Point]) -> str | None:
        """Why agreement is not enough: undecided points are many, or fill a part of the domain."""
        tried = [self.outcomes.get(tuple(point.values())) for point in essential]
        unknown = [outcome for outcome in tried if outcome and outcome.kind is Kind.UNKNOWN]
        too_many = 3 * len(unknown) > len(tried) - tried.count(None)
        for outcome in unknown:
            if too_many or not self.region.is_covered(outcome.point, agreeing):
                return f"Not decided{at_point(outcome.point)}: {cause(outcome)}."
        untried = [point for point, outcome in zip(essential, tried, strict=True) if not outcome]
        covered = all(self.region.is_covered(point, agreeing) for point in untried)
        if untried and (len(agreeing) < 4 or not covered):
            return "Time ran out before enough points were tried."
        return None

    def _agreement(self, essential: list[Point]) -> Search:
        agreeing = self._of_kind(Kind.AGREE)
        if meaningless := self._of_kind(Kind.MEANINGLESS):
            hint = "The sides agree at other points: exclude this one with `where`."
            reason = f"{trouble(meaningless[0])}."
            return Search(
                Status.OPEN, reason, self.method, None, hint * bool(agreeing) or None, objects=True
            )
        if doubtful := self._of_kind(Kind.DOUBTFUL):
            reason = f"A difference{at_point(doubtful[0].point)} was not confirmed by other nodes."
            return Search(Status.OPEN, reason, self.method, objects=True)
        if gap := self._gap(essential, [outcome.point for outcome in agreeing]):
            return Search(Status.OPEN, gap, self.method)

        measured = [o.digits for o in agreeing if o.digits is not None]
        digits = min(measured, default=None)
        blank = [o for o in agreeing if o.digits is None]
        zeros = [
            o.left.ball.union(o.right.ball)
            for o in blank
            if isinstance(o.left, Estimate) and isinstance(o.right, Estimate)
        ]
        bound = max((zero.abs_upper() for zero in zeros), default=arb(0))
        within = f" to within {bound_text(bound)}" if bound > 0 else ""
        counts = {
            f"agree to {digits} digits": len(measured),
            f"are both 0{within}": len(zeros),
            "are both infinite": len(blank) - len(zeros),
        }
        reason = "The sides " + ", and ".join(
            f"{what} at {count} point{'s' * (count > 1)}" if self.region.symbols else what
            for what, count in counts.items()
            if count
        )
        if skipped := len(self._of_kind(Kind.UNKNOWN)):
            reason += f"; {skipped} more could not be decided"
        return Search(
            Status.NUMERIC,
            f"{reason}.",
            self.method,
            points=tuple(written_point(outcome.point) for outcome in agreeing),
            digits=digits,
            has_vague_zeros=bound > 0,
        )
