"""Definite integrals in one variable. A multiple integral is a nest of them."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

import sympy as sp
from flint import acb, arb, ctx, fmpq

from haarlab.numeric.balls import widened
from haarlab.numeric.extrapolation import extrapolated_sum, period_of
from haarlab.numeric.failures import Divergent, Undecided
from haarlab.numeric.functions import NAN, ZERO
from haarlab.numeric.landmarks import Landmarks
from haarlab.numeric.nodes import Compile, Function, Node, Scope
from haarlab.numeric.places import GUARD_BITS, Place, Sampler
from haarlab.numeric.quadrature import MAX_CELLS, integrate
from haarlab.numeric.rules import GaussLegendre
from haarlab.numeric.scales import has_underflowed, may_mimic_divergence, remote_bits, with_rungs
from haarlab.numeric.waves import Tail, Wave, Window, agreed, waves_of
from haarlab.reading.literal import as_typed, evaluated, literal

MAX_DEGREE = 100


class OverRange(Node):
    """What integrals and sums share: a body, its variable, and two limits."""

    quick = False

    def __init__(self, expression: sp.Expr, compile: Compile) -> None:
        body, (self.variable, *limits) = expression.args
        endless = sp.Tuple(*limits).has(sp.oo, -sp.oo)
        self.rigorous = not (endless or isinstance(expression, sp.Integral))
        self.body, self.lower, self.upper = map(compile, (body, *limits))
        super().__init__(expression, (self.body, self.lower, self.upper))
        self.free = (self.body.free - {self.variable}) | self.lower.free | self.upper.free
        self.compile = compile
        self._last: tuple[object, acb] = (None, NAN)

    @cached_property
    def name(self) -> str:
        return as_typed(evaluated(self.expression))

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.body.expression, self.variable, self.compile)

    @cached_property
    def waves(self) -> list[Wave] | None:
        return waves_of(self.body.expression, self.variable, self.compile)

    def value(self, scope: Scope) -> acb:
        # An inner integral that does not depend on the outer variable is asked for many times.
        given = [scope.values[symbol] for symbol in self.free]
        key = (given, scope.digits, scope.second_opinion, ctx.prec)
        if all(isinstance(value, fmpq) for value in given) and key == self._last[0]:
            return self._last[1]
        try:
            self._last = key, self._between(scope, *(self._limit(n, scope) for n in self.parts[1:]))
        except Divergent as divergence:
            if not str(divergence).startswith("diverges"):
                raise Divergent(str(divergence)) from None
            if may_mimic_divergence(self.body, self.variable, scope):
                raise Undecided("it falls too slowly to tell whether it converges") from None
            raise Divergent(f"{self.name} {divergence}", divergence.sign) from None
        return self._last[1]

    def _between(self, scope: Scope, lower: Place, upper: Place) -> acb:
        raise NotImplementedError

    def _limit(self, node: Node, scope: Scope) -> Place:
        value = node.value(scope)
        if not value.imag.contains(0) or value.real.is_nan() or not value.real.rad().is_finite():
            raise Undecided(f"the limit {node.expression} is not a real number")
        return Place(lambda: node.value(scope).real)

    def _remote_bits(self, scope: Scope) -> int:
        return remote_bits(self.body, self.variable, scope, (self.lower, self.upper))

    def _sampler(self, scope: Scope, bind: Callable[[Scope], Function] | None = None) -> Sampler:
        if not self.body.rigorous:
            scope = replace(scope, in_a_nest=True)
        bind = bind or partial(self.body.function_of, self.variable)
        return Sampler(bind, scope, nested=not self.body.rigorous)

    def _steady_tail(self, tail: Tail, window: Window) -> acb:
        """The integral of what the window drops."""
        if not tail.steady:
            return ZERO

        def bind(scope: Scope) -> Function:
            steady = tail.steady_part(scope)
            return lambda x: steady(x) * window.dropped(x)

        start, end = window.start, window.start + window.length
        cuts = [
            Place.exactly(tail.direction * d, rough=False) for d in (start, (start + end) / 2, end)
        ]
        cuts.append(Place.exactly(tail.direction * arb.pos_inf()))
        last = with_rungs(cuts[2:][:: tail.direction], self._remote_bits(tail.scope))
        ascending = [*cuts[:2], *last[:: tail.direction]][:: tail.direction]
        return integrate(self._sampler(tail.scope, bind), ascending)


class Integral(OverRange):
    def _between(self, scope: Scope, lower: Place, upper: Place) -> acb:
        if lower.near == upper.near or self.lower is self.upper:
            return ZERO
        if lower.near < upper.near:
            return self._ascending(scope, lower, upper)
        if not lower.near > upper.near:
            return NAN
        try:
            return -self._ascending(scope, upper, lower)
        except Divergent as divergence:
            raise Divergent(str(divergence), -divergence.sign) from None

    @cached_property
    def degree(self) -> int | None:
        degree = _degree(self.body.expression, {self.variable: 1})
        return int(degree) if degree <= MAX_DEGREE else None

    def _ascending(self, scope: Scope, lower: Place, upper: Place) -> acb:
        if self.degree is not None and lower.finite and upper.finite:
            cell = GaussLegendre(self._sampler(scope), lower, upper, self.degree)
            return widened(cell.value, cell.error + cell.mass * scope.tolerance / 16)
        remote = self._remote_bits(scope)
        cuts = [lower, *self.landmarks.between(scope, lower, upper, remote), upper]
        if not any(cut.finite for cut in cuts):
            cuts.insert(1, Place.exactly(0))
        total = ZERO
        for direction, end in ((-1, 0), (1, -1)):
            if cuts[end].finite:
                continue
            if self.waves is None:
                found = self._by_periods(scope, cuts[end - direction], direction)
            else:
                tail = Tail(self.waves, self.variable, scope, direction, discrete=False)
                found = self._oscillating(tail, cuts[end - direction])
            if found is not None:
                cuts[end], value = found
                total += value
        total += self._plain(scope, with_rungs(cuts, remote))
        if has_underflowed(total) and not scope.in_a_nest:
            raise Undecided("its integrand is too small to compute at every node")
        return total

    def _plain(self, scope: Scope, cuts: list[Place]) -> acb:
        finder = partial(self.landmarks.between, scope) if self.landmarks.others else None
        return integrate(self._sampler(scope), cuts, finder)

    def _by_periods(self, scope: Scope, last: Place, direction: int) -> tuple[Place, acb] | None:
        """A tail such as that of |sin x| / x^2, as the series of its periods."""
        period = period_of(self.body.expression, self.variable)
        if period is None:
            return None
        fine = scope.finer(scope.digits + 10)  # Extrapolation costs about half of the digits.

        def edge(n: int) -> Place:
            return Place(lambda: direction * n * abs(self.compile(period).value(fine).real))

        def piece(n: int) -> acb:
            a, b = (edge(n), edge(n + 1))[::direction]
            return self._plain(fine, [a, *self.landmarks.between(fine, a, b), b])

        periods_inside = (last.near / edge(1).near).max(arb(0))
        if not periods_inside < 1000:
            return None
        first = int(float(periods_inside)) + 2 + scope.second_opinion
        with ctx.workprec(fine.bits + GUARD_BITS):
            tail = extrapolated_sum(piece, first, scope, self.scale_bits)
        return edge(first), tail

    def _oscillating(self, tail: Tail, last: Place) -> tuple[Place, acb] | None:
        """Where the tail starts, and its integral. None if plain quadrature will do."""
        if not tail.fast:
            return None
        tail.require_decay()
        edge = (tail.direction * last.near).mid()
        stride = tail.window(edge.max(arb(0))).length / 16
        start = (edge.max(arb(0)) + stride).mid()
        near = max(tail.amplitude(start - stride * share) for share in (0, 0.5, 0.9))
        if tail.amplitude(start + 8 * stride) < near * tail.scope.tolerance:
            return None
        shift = 2 if tail.scope.second_opinion else 0
        results = [self._windowed(tail, start, start + stride * k) for k in (shift, shift + 1)]
        return Place.exactly(tail.direction * start), agreed(*results)

    def _windowed(self, tail: Tail, start: arb, window_start: arb) -> acb:
        window = tail.window(window_start.mid())
        end = window.start + window.length
        pieces = math.ceil(max(tail.advances(start, end)) / (1.3 * tail.scope.digits))
        if pieces > MAX_CELLS:
            raise Undecided("its frequencies are too far apart")

        def bind(scope: Scope) -> Function:
            body = self.body.function_of(self.variable, scope)
            return lambda x: body(x) * window.kept(x)

        distances = (start + (end - start) * k / pieces if k else start for k in range(pieces + 1))
        cuts = [Place.exactly(tail.direction * d, rough=False) for d in distances]
        kept = integrate(self._sampler(tail.scope, bind), cuts[:: tail.direction])
        return kept + self._steady_tail(tail, window)


def _degree(part: sp.Basic, degrees: dict[sp.Symbol, float]) -> float:
    """A bound on the degree as a polynomial, given that of some symbols. Infinite if it is none."""
    if not part.has(*degrees):
        return 0
    if isinstance(part, sp.Integral):
        body, *inner, (variable, *limits) = part.args
        reach = (
            math.inf if part.has(sp.oo, -sp.oo) else max(_degree(end, degrees) for end in limits)
        )
        body = literal(sp.Integral, body, *inner) if inner else body
        return _degree(body, degrees | {variable: reach}) + reach
    if part.is_Add or part.is_Mul:
        return (max if part.is_Add else sum)([_degree(argument, degrees) for argument in part.args])
    if part.is_Pow and part.exp.is_Integer and part.exp > 0:
        return _degree(part.base, degrees) * int(part.exp)
    return degrees.get(part, math.inf)
