"""Where an expression may have a kink, a pole, a step or a peak, read off its structure.

Samples alone cannot find exp(-10^16 (x - 7)^2) on top of a broad bump. Its exponent gives it away.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations

import sympy as sp
from flint import acb, arb, ctx
from sympy.functions.elementary.trigonometric import TrigonometricFunction

from haarlab.numeric.balls import sign
from haarlab.numeric.failures import Undecided
from haarlab.numeric.nodes import Compile, Node, Scope
from haarlab.numeric.places import Place
from haarlab.reading.literal import evaluated

MAX_STEPS = 600
_REMOTE_STEP = 10  # doublings

_MILD_POWERS = (sp.S.Half, *range(-8, 9))
_OUTWARDS = [2.0**k for k in (-60, -40, -25, -15, -10, *range(-7, 13), 15, 20, 25, 30, 40, 60, 90)]
_FAR_OUT = [arb((1, sign * k)) for k in (130, 200, 300, 450, 700, 1000, 1500) for sign in (-1, 1)]
_INWARDS = [2.0**-k for k in (60, 40, 25, 15, 10, 7)] + [(k + 0.37) / 41 for k in range(20)]


class Landmarks:
    """The zeros, in one variable, of the telling parts of an expression.

    With `quick`, parts that hold special functions are not searched, and the others much farther.
    """

    def __init__(
        self, expression: sp.Basic, variable: sp.Symbol, compile: Compile, quick: bool = False
    ) -> None:
        self.variable, self.quick = variable, quick
        self.polynomials: list[list[Node]] = []
        self.others: list[Node] = []
        known = expression.free_symbols
        probes = _probes(expression, variable, known, False)
        factors = (f for probe in probes for f in _factors(probe))
        for factor in dict.fromkeys(factors):
            if not factor.has(variable) or not factor.free_symbols <= known:
                continue
            with suppress(Undecided):  # A derivative may hold a function with no evaluator.
                if coefficients := _coefficients(factor, variable):
                    self.polynomials.append([compile(c) for c in coefficients])
                elif (node := compile(factor)).rigorous and (node.quick or not quick):
                    self.others.append(node)

    def between(self, scope: Scope, lower: Place, upper: Place, remote: int = 0) -> list[Place]:
        """Those strictly inside a range, in ascending order. `remote` is as from `remote_bits`."""
        found = [root for nodes in self.polynomials for root in _roots(nodes, scope)]
        endless = not (lower.finite and upper.finite)
        grid = _grid(lower, upper, remote) if self.others else []
        if self.quick and not (lower.finite or upper.finite):
            grid += [side * distance for distance in _FAR_OUT for side in (-1, 1)]
        for node in self.others:
            if not (endless and _is_periodic(node.expression, self.variable)):
                # Two zeros may hide between grid points, but then an extremum parts them.
                seen = [p.near.mid() for p in found if lower.near < p.near < upper.near]
                found += self._crossings(node, scope, sorted(grid + seen))
        inside = [place for place in found if lower.near < place.near < upper.near]
        distinct: list[Place] = []
        for place in sorted(inside, key=lambda place: place.near.mid()):
            if not distinct or distinct[-1].near < place.near:
                distinct.append(place)
        return distinct

    def _crossings(self, node: Node, scope: Scope, grid: list[arb]) -> Iterator[Place]:
        scope.check_time()
        function = node.function_of(self.variable, scope)
        last, last_sign = arb(0), 0
        for x in grid:
            value = function(acb(x))
            if value.imag.contains(0) and (now := sign(value.real)):
                if now == -last_sign:
                    yield self._zero(node, scope, [last, x])
                last, last_sign = x, now

    def _zero(self, node: Node, scope: Scope, bracket: list[arb]) -> Place:
        def narrow() -> arb:
            """Secant steps, with a bisection whenever they stall. The bracket is kept."""
            function = node.function_of(self.variable, scope)
            a, b = bracket
            fa, fb = function(acb(a)).real.mid(), function(acb(b)).real.mid()
            (p, fp), (q, fq) = (a, fa), (b, fb)
            steps = [4 * (b - a)] * 2
            grain = arb((1, 12 - ctx.prec))
            for _ in range(MAX_STEPS):
                x = (q - fq * (q - p) / (fq - fp)).mid()
                if a < 0 < b:
                    x = arb(0)
                elif abs(x - q) < abs(q) * grain and abs(q - p) < abs(q) / 10**6:
                    break
                elif not (a < x < b and abs(x - q) < steps[-2] / 2):
                    wide = a * b > 0 and not 1e-3 < a / b < 1e3
                    x = (sign(a) * (a * b).sqrt() if wide else (a + b) / 2).mid()
                fx = function(acb(x)).real
                if not sign(fx) or b - a < abs(x) * grain:
                    break
                steps.append(abs(x - q))
                (p, fp), (q, fq) = (q, fq), (x, fx.mid())
                a, b = (x, b) if sign(fx) == sign(fa) else (a, x)
            bracket[:] = a, b
            return arb(x, abs(x) * grain)

        return Place(narrow)


def _grid(lower: Place, upper: Place, remote: int) -> list[arb]:
    a, b = lower.near.mid(), upper.near.mid()
    if lower.finite and upper.finite:
        points = [x for share in _INWARDS for x in (a + (b - a) * share, b - (b - a) * share)]
    else:
        anchors = [end.near.mid() for end in (lower, upper) if end.finite and end.near != 0]
        points = [c + s * d for c in (arb(0), *anchors) for d in _OUTWARDS for s in (-1, 1)]
    if remote:
        origins = [end.near.mid() for end in (lower, upper) if end.finite] or [arb(0)]
        powers = range(-remote - _REMOTE_STEP, remote + 2 * _REMOTE_STEP, _REMOTE_STEP)
        points += [c + arb((s, k)) for c in origins for k in powers for s in (-1, 1)]
    return [x.mid() for x in points if lower.near < x < upper.near]


def _roots(coefficients: list[Node], scope: Scope) -> Iterator[Place]:
    """The real roots of a polynomial of degree 1 or 2."""

    def root(branch: int) -> arb:
        *leading, b, c = (node.value(scope).real for node in coefficients)
        if not leading or leading[0].is_zero():
            return -c / b
        q = -(b + (sign(b) or 1) * (b * b - 4 * leading[0] * c).sqrt()) / 2
        return c / q if branch else q / leading[0]

    for branch in range(len(coefficients) - 1):
        place = Place(lambda branch=branch: root(branch))  # type: ignore[misc]
        if place.finite:
            yield place


def _coefficients(factor: sp.Expr, x: sp.Symbol) -> list[sp.Expr] | None:
    """From the highest power down, if it is a polynomial of degree 1 or 2."""
    if not factor.is_polynomial(x):
        return None
    slope = factor.diff(x)
    curvature = slope.diff(x) if slope.has(x) else sp.S.Zero
    if curvature.has(x):
        return None
    at_zero = [part.subs(x, 0) for part in (slope, factor)]
    return at_zero if curvature == 0 else [curvature / 2, *at_zero]


@cache
def _is_periodic(expression: sp.Basic, x: sp.Symbol) -> bool:
    waves = expression.atoms(TrigonometricFunction, sp.besselj, sp.bessely)
    return any(wave.has(x) for wave in waves)


def _factors(probe: sp.Expr) -> Iterator[sp.Expr]:
    """Simpler expressions that have the probe's zeros and poles between them."""
    if probe.is_Mul or isinstance(probe, sp.Abs | sp.sign):
        for factor in probe.args:
            yield from _factors(factor)
    elif probe.is_Pow:
        yield from _factors(probe.base)
    elif isinstance(probe, sp.log):
        yield from _factors(probe.args[0] - 1)
    elif not isinstance(probe, sp.exp | sp.cosh | sp.gamma | sp.factorial):
        yield probe


def _probes(part: sp.Basic, x: sp.Symbol, known: set, in_sum: bool) -> Iterator[sp.Expr]:
    """Expressions whose zeros are landmarks of `part`. `in_sum` if something could mask it."""
    if not part.has(x):
        return
    if isinstance(part, sp.Integral):
        # An inner integral has a kink where a landmark of its integrand crosses a limit.
        inner, *ends = part.limits[0]
        for probe in _probes(part.function, x, known, in_sum):
            for end in ends:
                if probe.has(inner) and not end.has(sp.oo, -sp.oo):
                    yield probe.subs(inner, evaluated(end))
    for argument in part.args:
        yield from _probes(argument, x, known, in_sum or part.is_Add)
    if part.is_Mul and in_sum and sum(factor.has(x) for factor in part.args) > 1:
        yield from _slope(part, x, known)  # Its peak may hide under the other terms.
    if part.is_Mul:
        for term in _multiplied_out(part, x):
            yield from _slope(term, x, known)
    for telling in _telling(part):
        if telling.has(x):
            telling = evaluated(telling)
            yield from _slope(telling, x, known)
            if in_sum or not isinstance(part, sp.exp):
                yield telling


def _multiplied_out(product: sp.Mul, x: sp.Symbol) -> Iterator[sp.Expr]:
    """The steep terms of a product with a sum in it: exp(-x) (1 + x^9999/9999!) has two peaks."""
    factors = [factor for factor in product.args if factor.has(x)]
    for factor in factors if len(factors) > 1 else ():
        others = [other for other in factors if other is not factor]
        for term in factor.args if factor.is_Add else ():
            powers = (p for p in term.atoms(sp.Pow) if p.exp not in _MILD_POWERS)
            if any(p.has(x) for p in (*powers, *term.atoms(sp.exp, sp.cosh, sp.sinh))):
                yield sp.Mul(term, *others, evaluate=False)


def _slope(expression: sp.Expr, x: sp.Symbol, known: set) -> Iterator[sp.Expr]:
    costly = expression.has(sp.Integral, sp.Sum, sp.Product, sp.Derivative, sp.Piecewise)
    if not costly and expression.free_symbols <= known:
        yield evaluated(expression).diff(x)


def _telling(part: sp.Basic) -> list[sp.Expr]:
    arguments = list(part.args)
    if isinstance(part, sp.Rel | sp.Max | sp.Min):
        return [sp.Add(a, -evaluated(b), evaluate=False) for a, b in combinations(arguments, 2)]
    if part.is_Pow:
        plain = part.exp.is_Integer and 0 <= part.exp <= 8 and not part.base.is_Add
        return [] if plain else arguments
    if isinstance(part, sp.tan | sp.sec):
        return [sp.cos(arguments[0], evaluate=False)]
    if isinstance(part, sp.cot | sp.csc):
        return [sp.sin(arguments[0], evaluate=False)]
    if isinstance(part, sp.floor | sp.ceiling | sp.frac):
        stairs = evaluated(arguments[0])  # The first steps are found however far out they are.
        return [sp.sin(sp.pi * stairs, evaluate=False), stairs - 1, stairs + 1]
    if isinstance(part, sp.binomial):
        return [*arguments, evaluated(arguments[0]) - 2 * evaluated(arguments[1])]
    if isinstance(part, sp.asin | sp.acos | sp.atanh | sp.acosh):
        return [evaluated(arguments[0]) + shift for shift in (-1, 1)]
    if isinstance(part, sp.Function) and not isinstance(part, sp.sin | sp.cos | sp.Piecewise):
        return arguments
    return []
