"""A SymPy expression to a tree of nodes. Nothing is simplified on the way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import sympy as sp
from flint import acb

from haarlab.numeric.balls import fraction
from haarlab.numeric.failures import Undecided
from haarlab.numeric.functions import CONSTANTS, FUNCTIONS, RECIPROCALS, ZERO, hypergeometric
from haarlab.numeric.integrals import Integral
from haarlab.numeric.limits import Derivative, Limit
from haarlab.numeric.nodes import Call, Cases, Constant, Jump, Node, Variable
from haarlab.numeric.sums import Product, Sum
from haarlab.proof.functions import log_chi_mgf
from haarlab.reading.literal import evaluated, literal

_OPERATORS = (sp.Integral, sp.Sum, sp.Product, sp.Limit)
_NOT_SMOOTH = (
    *(sp.Abs, sp.sign, sp.Heaviside, sp.Max, sp.Min, sp.Piecewise, sp.floor, sp.ceiling, sp.frac),
    *(sp.re, sp.im, sp.conjugate, *_OPERATORS),
)


class Compiler:
    """Call it on an expression. Equal parts share one node."""

    def __init__(self) -> None:
        self._nodes: dict[sp.Basic, Node] = {}

    def __call__(self, expression: sp.Basic) -> Node:
        if expression not in self._nodes:
            self._nodes[expression] = self._node(expression)
        return self._nodes[expression]

    def _node(self, part: sp.Basic) -> Node:
        if part.is_Symbol:
            return Variable(part)
        if part in CONSTANTS:
            return Constant(part, CONSTANTS[part])
        if part.is_Number:
            exact = fraction(part)
            return Constant(part, lambda: acb(exact))
        if isinstance(part, sp.Function) and part.args in ((sp.oo,), (-sp.oo,)):
            limit = evaluated(part)  # As of erf(oo). sin(oo) gives an interval.
            return self(limit if limit.is_number and limit.is_finite and limit != part else sp.nan)
        if (node := self._reciprocal(part)) is not None:
            return node
        match part:
            case sp.Integral() | sp.Sum() | sp.Product():
                return self._over_ranges(part)
            case sp.Derivative():
                return self._derivative(part)
            case sp.Limit():
                return Limit(part, self)
            case sp.Piecewise():
                return Cases(part, [self(piece) for pair in part.args for piece in pair.args])
            case sp.hyper():
                parts = [self(piece) for piece in (*part.ap, *part.bq, part.argument)]
                return Call(part, hypergeometric(len(part.ap)), parts)
            case sp.frac():
                whole = literal(sp.floor, *part.args)
                return Call(part, FUNCTIONS[sp.frac], [self(part.args[0]), self(whole)])
            case log_chi_mgf():
                return self(_chi_definition(*part.args))
        if part.func not in FUNCTIONS:
            raise Undecided(f"there is no numerical method for {part.func}")
        kind = Jump if isinstance(part, sp.floor | sp.ceiling | sp.sign | sp.Heaviside) else Call
        return kind(part, FUNCTIONS[part.func], [self(argument) for argument in part.args])

    def _reciprocal(self, power: sp.Basic) -> Node | None:
        if not (power.is_Pow and power.exp.is_Integer and power.exp < 0):
            return None
        base, exponent = power.args
        if base.is_Mul and base.has(*RECIPROCALS):
            return self(literal(sp.Mul, *(literal(sp.Pow, f, exponent) for f in base.args)))
        if base.func not in RECIPROCALS:
            return None
        once = Call(power, RECIPROCALS[base.func], [self(base.args[0])])
        return once if exponent == -1 else Call(power, FUNCTIONS[sp.Pow], [once, self(-exponent)])

    def _over_ranges(self, part: sp.Expr) -> Node:
        body, *inner, outer = part.args
        if len(outer) != 3:
            raise Undecided(f"{part} has no limits")
        if inner:
            body = literal(part.func, body, *inner)
        if isinstance(part, sp.Product):
            return Product(literal(sp.Product, body, outer), self)
        if isinstance(part, sp.Sum):
            return Sum(literal(sp.Sum, body, outer), self)
        if isinstance(body, sp.Integral):
            body = _separated(body, outer[0])
        if (turned := _with_wild_end_at_infinity(body, *outer)) is not None:
            return self(turned)
        return Integral(literal(sp.Integral, body, outer), self)

    def _derivative(self, part: sp.Derivative) -> Node:
        body, *inner, (variable, order) = part.args
        if not body.has(*_NOT_SMOOTH) and all(n.is_Integer for _, n in part.args[1:]):
            closed = _differentiated(body, part.args[1:])
            if not closed.has(sp.Derivative, sp.Subs):
                with suppress(Undecided):
                    # Where the function has no value, its derivative has none.
                    parts = [self(closed), self(body)]
                    return Call(part, lambda slope, value: slope + ZERO * value, parts)
        if inner:
            body = literal(sp.Derivative, body, *inner)
        return Derivative(literal(sp.Derivative, body, sp.Tuple(variable, order)), self)


def _differentiated(body: sp.Expr, orders: Sequence[sp.Tuple]) -> sp.Expr:
    # Real stand-ins, since SymPy takes sin(pi n) to be constant in a whole number n.
    real = {x: sp.Dummy(x.name, real=True) for x, _ in orders if x.is_integer}
    slope = evaluated(body.xreplace(real)).diff(*((real.get(x, x), n) for x, n in orders))
    # SymPy leaves n x^n / x, which fails at 0.
    return sp.powsimp(slope).xreplace({stand_in: x for x, stand_in in real.items()})


def _with_wild_end_at_infinity(
    body: sp.Expr, x: sp.Symbol, lower: sp.Expr, upper: sp.Expr
) -> sp.Expr | None:
    """An end where the integrand oscillates like sin(1/x) becomes an oscillating tail."""
    phases = [evaluated(wave.args[0]) for wave in body.atoms(sp.sin, sp.cos) if wave.has(x)]
    for end, other, orientation in ((lower, upper, 1), (upper, lower, -1)):
        if end.has(sp.oo, -sp.oo) or end.has(x) or body.has(*_OPERATORS):
            continue
        wild = (p for p in phases if not p.has(sp.log) and p.subs(x, evaluated(end)).has(sp.zoo))
        if next(wild, None) is None:
            continue
        if other.has(sp.oo, -sp.oo):
            middle = evaluated(end) + orientation
            ranges = (sp.Tuple(x, lower, middle), sp.Tuple(x, middle, upper))
            return literal(sp.Add, *(literal(sp.Integral, body, span) for span in ranges))
        y, length = sp.Dummy(x.name, positive=True), evaluated(other) - evaluated(end)
        turned = evaluated(body).subs(x, evaluated(end) + length / y) * orientation * length / y**2
        return sp.Integral(turned, (y, 1, sp.oo))
    return None


def _separated(inner: sp.Integral, outer: sp.Symbol) -> sp.Expr:
    """Move the factors that hold only the outer variable out of an inner integral.

    Only factors that cannot vanish on an interval move, so no divergence appears or goes.
    """
    outside: list[sp.Expr] = []
    inside: list[sp.Expr] = []
    for factor in _factors(inner.function, outer, inner.variables):
        movable = factor.has(outer) and not factor.has(*inner.variables, *_NOT_SMOOTH)
        (outside if movable else inside).append(factor)
    if not outside:
        return inner
    rest = literal(sp.Mul, *inside) if inside else sp.S.One
    return literal(sp.Mul, *outside, literal(sp.Integral, rest, *inner.limits))


def _factors(product: sp.Expr, outer: sp.Symbol, bound: list[sp.Symbol]) -> Iterator[sp.Expr]:
    if product.is_Mul:
        for factor in product.args:
            yield from _factors(factor, outer, bound)
        return
    if isinstance(product, sp.exp):
        exponent = sp.expand_mul(evaluated(product.args[0]), deep=False)
        parts = exponent.as_independent(*bound, as_Add=True)
        if not parts[1].has(outer):
            yield from (literal(sp.exp, part) for part in parts)
            return
    yield product


def _chi_definition(k: sp.Expr, a: sp.Expr) -> sp.Expr:
    r = sp.Dummy("r", real=True)
    integral = sp.Integral(r ** (k - 1) * sp.exp(a * r - r**2 / 2), (r, 0, sp.oo))
    return sp.log(integral / (2 ** (k / 2 - 1) * sp.gamma(k / 2)))
