"""The value of an expression at a point, with the working precision raised as far as needed."""

import math
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import mpmath
import sympy as sp
from flint import acb, arb, ctx

from haarlab.numeric.balls import bound_text, fraction
from haarlab.numeric.compiler import Compiler
from haarlab.numeric.failures import OutOfTime, Undecided, Undefined
from haarlab.numeric.nodes import Call, Cases, Node, Scope
from haarlab.numeric.places import GUARD_BITS
from haarlab.reading.literal import evaluated
from haarlab_numerics.ball.precision import turn

# Where one of these has no finite ball at any precision, it has a pole. Elsewhere Arb may
# merely have given up.
_WITH_POLES = (
    *(sp.Pow, sp.log, sp.tan, sp.cot, sp.sec, sp.csc, sp.coth, sp.csch, sp.atanh),
    *(sp.gamma, sp.loggamma, sp.factorial, sp.digamma, sp.trigamma, sp.zeta),
)


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Arb's precision belongs to the whole process, so threads take turns with it."""
    with turn, ctx.workprec(bits):
        yield


@dataclass(frozen=True)
class Estimate:
    """A ball around a value. If `rigorous` it is an enclosure; if not, the radius is estimated."""

    ball: acb
    rigorous: bool

    @property
    def digits(self) -> int:
        """The significant digits that the ball fixes: none if it holds zero but is not zero."""
        return max(0, int(min(self.ball.rel_accuracy_bits(), 10**6) * math.log10(2)))

    @property
    def value(self) -> Any:
        """The midpoint with all its bits: an mpmath mpf, or an mpc if it is not real."""
        real, imaginary = _midpoint(self.ball.real), _midpoint(self.ball.imag)
        if self.ball.imag.contains(0):
            return mpmath.mp.make_mpf(real)
        return mpmath.mp.make_mpc((real, imaginary))

    def text(self, digits: int) -> str:
        """At most so many digits, and none that the ball does not fix."""
        real, imaginary = self.ball.real, self.ball.imag
        if imaginary.contains(0):
            return _decimal(real, digits)
        sign = "+" if imaginary > 0 else "-"
        with precision(4 * digits + 64):
            return f"{_decimal(real, digits)} {sign} {_decimal(abs(imaginary), digits)}*I"


def _midpoint(ball: arb) -> tuple[int, ...]:
    """Exactly, as mpmath holds a number."""
    return mpmath.libmp.from_man_exp(*map(int, ball.mid().man_exp()))


def _decimal(ball: arb, digits: int) -> str:
    """The most digits to which both ends round alike."""
    with precision(4 * digits + 64):
        ends = [_midpoint(end) for end in (ball.lower(), ball.upper())]
        for count in range(digits, 0, -1):
            low, high = (mpmath.libmp.to_str(end, count) for end in ends)
            if low == high:
                return re.sub(r"\.0(?=e|$)", "", low)  # mpmath pads one digit to two.
        if ball.contains(0):
            return f"0 ± {bound_text(ball)}"
        return f"{_decimal(ball.mid(), 1)} ± {bound_text(ball - arb(_decimal(ball.mid(), 1)))}"


class Evaluator:
    """An expression compiled once, to be evaluated at many points."""

    def __init__(self, expression: sp.Basic, compiler: Compiler | None = None) -> None:
        self.root = (compiler or Compiler())(expression)

    def __call__(
        self,
        point: Mapping[sp.Symbol, Any],
        digits: int = 30,
        *,
        seconds: float = math.inf,
        second_opinion: bool = False,
        insist: bool = True,
    ) -> Estimate:
        """The value at a point of exact numbers. Raises a NoValue if there is none.

        With `insist`, work goes on when terms cancel, until the ball has `digits` digits or the
        effort passes a bound. So read `Estimate.digits`: a zero never gets any.
        """
        values = {symbol: fraction(point[symbol]) for symbol in self.root.free}
        deadline = time.process_time() + seconds
        most = 16 * digits + 1000 if self.root.rigorous else 4 * digits
        working, best = digits + 1, None
        while True:
            scope = Scope(values, working, deadline, second_opinion)
            with precision(scope.bits + GUARD_BITS):
                try:
                    found = Estimate(self.root.value(scope), self.root.rigorous)
                except Undecided:
                    if best is None:
                        raise
                    return best
                best = found if found.ball.is_finite() else best
                if best and (best.digits >= digits or not insist or working >= most):
                    return best
                if working >= most:
                    raise _diagnosis(self.root, scope)
            if best and time.process_time() > deadline:
                return best
            if time.process_time() > deadline:
                raise OutOfTime("the time allowed for it ran out")
            shortfall = digits - best.digits + 2 if best and best.digits else working
            working = min(most, working + max(shortfall, working // 4))


def evaluate(
    expression: sp.Basic,
    point: Mapping[sp.Symbol, Any] | None = None,
    digits: int = 30,
    *,
    seconds: float = 60,
) -> Estimate:
    """The value of an expression, which may hold integrals, sums, products and derivatives.

    `point` gives each free symbol an int, float, Fraction, decimal text or SymPy rational, taken
    exactly. Raises Divergent, Undefined or Undecided in place of a doubtful number.
    """
    return Evaluator(expression)(point or {}, digits, seconds=seconds)


def _at_pole(node: Node, scope: Scope) -> bool:
    """No ball tells 1 - tanh(10^5) from 0, so with large numbers exact arithmetic must see it."""
    if _is_below(50, node, scope):
        return True
    point = {symbol: sp.Rational(str(scope.values[symbol])) for symbol in node.free}
    moderate = node.rigorous and all(abs(part.value(scope)) < 1e30 for part in node.parts)
    return moderate and evaluated(node.expression.subs(point)).has(sp.zoo, sp.nan, sp.oo, -sp.oo)


def _is_below(bound: int, node: Node, scope: Scope) -> bool:
    return all(abs(p.value(scope)) < bound and _is_below(bound, p, scope) for p in node.used(scope))


def _diagnosis(node: Node, scope: Scope) -> Undefined | Undecided:
    """Name the innermost part that has no finite value."""
    parts = list(node.used(scope))
    for part in parts:
        if not part.value(scope).is_finite():
            return _diagnosis(part, scope)
    if (
        isinstance(node, Call)
        and isinstance(node.expression, _WITH_POLES)
        and _at_pole(node, scope)
    ):
        return Undefined(f"{node.expression} is undefined")
    if isinstance(node, Cases) and not parts:
        return Undefined(f"no case of {node.expression} applies")
    return Undecided(f"no value was found for {node.expression}")
