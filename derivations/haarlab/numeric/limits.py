"""Derivatives and limits by differences, for what has no closed derivative."""

import math
from functools import cache

import sympy as sp
from flint import acb, arb, ctx, fmpq

from haarlab.numeric.balls import fraction, log2, size, widened
from haarlab.numeric.failures import Divergent, Undecided, Undefined
from haarlab.numeric.functions import ZERO
from haarlab.numeric.nodes import Compile, Node, Scope
from haarlab.numeric.scales import remote_bits

MAX_ORDER = 50
ACCURACY = 4


@cache
def _weights(order: int) -> list[fmpq]:
    """Of the one-sided difference on 0, 1, 2, ... whose error is of the order ACCURACY."""
    rows = sp.finite_diff_weights(order, list(range(order + ACCURACY)), 0)
    return [fraction(weight) for weight in rows[order][-1]]


class Derivative(Node):
    """Differences from the left and from the right. At a kink they differ, and there is no value.

    Nothing is differentiated under an integral sign, as that can change the answer.
    """

    rigorous = quick = False

    def __init__(self, expression: sp.Expr, compile: Compile) -> None:
        body, (self.variable, order) = expression.args
        super().__init__(expression, [compile(part) for part in (body, order, self.variable)])

    def value(self, scope: Scope) -> acb:
        scope.check_time()
        body, count, variable = self.parts
        whole = count.value(scope).real.unique_fmpz()
        if whole is None or not 0 <= whole <= MAX_ORDER:
            raise Undecided(f"the order of a derivative must be from 0 to {MAX_ORDER}")
        order = int(whole)
        step_bits = scope.bits // ACCURACY + (11 if scope.second_opinion else 6)
        lost_bits = order * (step_bits + 2) + 8
        inner = scope.finer(math.ceil(lost_bits / math.log2(10)))
        with ctx.workprec(ctx.prec + lost_bits):
            x = variable.value(scope)
            step = arb((1, min(log2(size(x)), 0) - step_bits))
            function = body.function_of(self.variable, inner)
            at = cache(lambda k: function(x + k * step))
            left, right = (
                sum((weight * at(side * k) for k, weight in enumerate(_weights(order))), ZERO)
                / (side * step) ** order
                for side in (-1, 1)
            )
            # Both sides have the same leading error, so a longer step is needed to see it.
            longer = sum((w * at(2 * k) for k, w in enumerate(_weights(order))), ZERO)
            error = size(longer / (2 * step) ** order - right)
        if size(left - right) > 1000 * (error + left.rad() + right.rad()):
            kink = size(left - right) > 1e-6 * (size(left) + size(right))
            raise (Undefined if kink else Undecided)(f"{body.expression} has no derivative")
        return widened(left.union(right), error)


class Limit(Node):
    """The value very near the limit point, if going much nearer does not change it."""

    rigorous = quick = False

    def __init__(self, expression: sp.Limit, compile: Compile) -> None:
        body, self.variable, target, side = expression.args
        self.sides = [sign for sign, mark in ((1, "+"), (-1, "-")) if mark in str(side)]
        super().__init__(expression, [compile(body), compile(target)])
        self.free = (self.parts[0].free - {self.variable}) | self.parts[1].free

    def value(self, scope: Scope) -> acb:
        body = self.parts[0]
        nearness = scope.bits * (5 if scope.second_opinion else 4) + self.scale_bits
        nearness += remote_bits(body, self.variable, scope)
        # A slow approach, as of log(x) / x^0.01, is followed further where that is cheap.
        for further in (1, 1024) if body.quick else (1,):
            with ctx.workprec(ctx.prec + 12 * nearness):
                first, *later = values = self._approach(scope, nearness * further)
            if further == 1 and abs(later[-1]) > 2**nearness * (abs(first) + 1):
                sign = int(float(later[-1].real.mid().sgn()))
                raise Divergent(f"{self.expression} diverges", sign)
            error = max(size(value - first) for value in later)
            # A small drift that does not slow down, as in 1e-300 log(x), may add up to anything.
            drifts = abs(later[-1] - later[-1 - len(self.sides)]) > error / 8
            tolerance = scope.tolerance * (1 + size(first))
            is_sharp = further == 1 or all(value.rad() < tolerance for value in values)
            if error < tolerance and is_sharp and not drifts:
                return widened(later[-1], 2 * error)
        raise Undecided(f"{self.expression} does not settle")

    def _approach(self, scope: Scope, nearness: int) -> list[acb]:
        body, target = self.parts
        point = target.value(scope).real
        # The odd factors keep a periodic function from showing the same value each time.
        gaps = [arb((1, -nearness * k)) * arb(k + 1).log() for k in (1, 2, 3)]
        if point.is_finite():
            points = [point + side * gap for gap in gaps for side in self.sides]
        else:
            points = [point.sgn() / gap for gap in gaps]
        return [body.value(scope.where(self.variable, acb(x))) for x in points]
