"""One-sided limits, by comparing orders of growth. A sign that is not proved stops the work.

SymPy's `limit` takes parameters to be generic, which is no proof. Here the variable is replaced so
that T tends to infinity, and each part is written as c · exp(g) to leading order.
"""

from typing import NamedTuple

import sympy as sp

from haarlab.proof.algebra import equal, unmet_requirements
from haarlab.proof.binders import binder, free, replace, subterms
from haarlab.proof.definedness import derivative
from haarlab.proof.facts import Facts
from haarlab.proof.normal import normal
from haarlab.proof.shapes import LINE, Shape
from haarlab.proof.signs import NEGATIVE, POSITIVE, ZERO
from haarlab.proof.terms import collect, distribute, factored, factors, terms

T = sp.Dummy("T", positive=True)
_LOG, _LOG_LOG = sp.Dummy("log", positive=True), sp.Dummy("loglog", positive=True)
_HOSPITAL_DEPTH = 3
_SLOPES_AT_ZERO = {sp.sin: 1, sp.atan: 1, sp.asin: 1, sp.erf: 2 / sp.sqrt(sp.pi)}


class _Bounded(sp.Dummy):
    """Stands for a quantity that stays bounded but may have no limit."""


class _NotFoundError(Exception):
    """The limit may exist, but these means do not show it."""


class _Order(NamedTuple):
    """The expression is (c + o(1)) exp(g). c may be zero; g combines the scales, such as log T."""

    c: sp.Expr
    g: sp.Expr = sp.S.Zero


def limit(
    expression: sp.Expr, x: sp.Symbol, end: sp.Expr, side: int, facts: Facts
) -> sp.Expr | None:
    """The limit, which may be infinite, as x tends to `end` from above (side 1) or below (-1).

    The expression must be defined on that side. The facts are those about the other symbols.
    """
    if _has_binder(expression, x):
        return None
    facts = facts.without(x)
    if end not in (sp.oo, -sp.oo):
        plain = sp.Dummy(real=True)  # the variable's own assumptions may exclude the end
        at_end = facts.with_sign(plain - end, ZERO)
        if not unmet_requirements(replace(expression, {x: plain}), at_end):
            return replace(expression, {x: end})  # It is continuous wherever it is defined.
    try:
        found = _Growth(facts).limit(replace(expression, {x: _approach(end, side)}))
    except _NotFoundError:
        return None
    return found if found in (sp.oo, -sp.oo) or not unmet_requirements(found, facts) else None


def is_integrable_at(body: sp.Expr, x: sp.Symbol, end: sp.Expr, side: int, facts: Facts) -> bool:
    """Whether a continuous function is, in terms of T, at most of the order of T^-p for a p > 1."""
    if _has_binder(body, x):
        return False
    growth, path = _Growth(facts.without(x)), _approach(end, side)
    try:
        g = growth.order(growth.prepared(replace(body, {x: path}) * path.diff(T))).g
        return growth.direction(distribute(g + _LOG).xreplace({_LOG_LOG: sp.S.Zero})) < 0
    except _NotFoundError:
        return False


def _has_binder(expression: sp.Expr, x: sp.Symbol) -> bool:
    inner = (p for p in subterms(expression) if binder(p) or isinstance(p, sp.Derivative))
    return any(x in free(part) for part in inner) or T in free(expression)


def _approach(end: sp.Expr, side: int) -> sp.Expr:
    return T if end == sp.oo else -T if end == -sp.oo else end + side / T


class _Growth:
    def __init__(self, facts: Facts, depth: int = _HOSPITAL_DEPTH) -> None:
        self.facts, self.depth = facts.with_sign(T - 1, POSITIVE), depth

    def sign(self, constant: sp.Expr) -> int:
        signs = self.facts.signs(constant) & self.facts.signs(normal(constant, self.facts))
        if signs not in (POSITIVE, NEGATIVE):
            raise _NotFoundError
        return min(signs)

    def prepared(self, expression: sp.Expr) -> sp.Expr:
        """In normal form, with the tails of erf in view, so that leading terms cancel exactly."""
        expression = normal(expression, self.facts)
        for call in expression.atoms(sp.erf):
            if T in free(call) and (far := self.limit(call.args[0])).is_infinite:
                side = 1 if far == sp.oo else -1
                tail = sp.erfc(side * call.args[0], evaluate=False)
                expression = expression.xreplace({call: side * (1 - tail)})
        return expression

    def limit(self, expression: sp.Expr) -> sp.Expr:
        expression = self.prepared(expression)
        try:
            constant, g = self.expansion(expression)
            direction = self.direction(g)
        except _NotFoundError:
            return self.settled(self.order(factored(expression)))
        return direction * sp.oo if direction else constant

    def settled(self, order: _Order) -> sp.Expr:
        direction = self.direction(order.g)
        if direction < 0:
            return sp.S.Zero
        if order.c.has(_Bounded):
            raise _NotFoundError
        return self.sign(order.c) * sp.oo if direction else order.c

    def direction(self, g: sp.Expr) -> int:
        """The sign of the infinite limit of a combination of scales, or 0 if it is zero."""
        parts: dict[sp.Expr, sp.Expr] = {}
        for term in terms(g):
            c, scale = term.as_independent(T, _LOG, _LOG_LOG, as_Add=False)
            parts[scale] = parts.get(scale, 0) + c
        parts = {scale: c for scale, c in parts.items() if not equal(c, 0, self.facts)}
        for scale, c in parts.items():
            if all(other == scale or self.outgrows(scale, other) for other in parts):
                return self.sign(c)
        signs = {self.sign(c) for c in parts.values()}
        if len(signs) > 1:
            raise _NotFoundError
        return min(signs, default=0)

    def outgrows(self, scale: sp.Expr, other: sp.Expr) -> bool:
        if not scale.has(T) or not other.has(T):
            return bool(scale.has(T) or (scale, other) == (_LOG, _LOG_LOG))
        try:
            return self.direction(self.order(scale).g - self.order(other).g) > 0
        except _NotFoundError:
            return False

    def is_scale(self, part: sp.Expr) -> bool:
        """A scale is T^p with p > 0, or exp(k T) with k > 0, or one of the two logarithms."""
        shape = Shape.of(part, T, LINE, self.facts, self.facts)
        if not shape.powers and shape.exponent.keys() == {T}:
            return self.facts.positive(shape.exponent[T])
        p = shape.power_of_x(part)
        return p is not None and self.facts.positive(p)

    def expansion(self, expression: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
        """(c, g), where the expression is c + g + o(1)."""
        constant = g = sp.S.Zero
        for part, coefficient in collect(expression, T).items():
            if self.is_scale(part):
                g += coefficient * part
            elif isinstance(part, sp.log):
                inner = self.order(part.args[0])
                self.require_positive(inner.c)
                constant, g = constant + coefficient * sp.log(inner.c), g + coefficient * inner.g
            elif (value := self.settled(self.order(part))).is_infinite:
                raise _NotFoundError
            else:
                constant += coefficient * value
        return constant, g

    def require_positive(self, constant: sp.Expr) -> None:
        if constant.has(_Bounded) or self.sign(constant) < 0:
            raise _NotFoundError

    def order(self, node: sp.Expr) -> _Order:
        if T not in free(node):
            return _Order(node)
        if node == T:
            return _Order(sp.S.One, _LOG)
        match node:
            case sp.Add():
                return self.of_sum(node)
            case sp.Mul():
                parts = [self.order(part) for part in node.args]
                return _Order(sp.Mul(*(p.c for p in parts)), sp.Add(*(p.g for p in parts)))
            case sp.Pow(base=base, exp=power) if T not in free(power):
                inner = self.order(base)
                if not (power.is_Integer and power > 0):
                    self.require_positive(inner.c**2 if power.is_integer else inner.c)
                return _Order(inner.c**power, inner.g * power)
            case sp.exp(args=(argument,)):
                constant, g = self.expansion(argument)
                return _Order(sp.exp(constant), g)
            case sp.log(args=(argument,)):
                return self.of_logarithm(argument)
            case sp.Abs(args=(argument,)):
                inner = self.order(argument)
                return _Order(abs(inner.c), inner.g)
            case sp.Function():
                return self.of_call(node)
        raise _NotFoundError

    def of_sum(self, node: sp.Expr) -> _Order:
        parts = [self.order(part) for part in terms(node)]
        c, g = parts[0]
        for part in parts[1:]:
            direction = self.direction(part.g - g)
            c, g = part if direction > 0 else (c + part.c, g) if direction == 0 else (c, g)
        if not self.depth or not equal(c, 0, self.facts):
            return _Order(c, g)
        deeper = _Growth(self.facts, self.depth - 1)
        try:
            if len(factors(node)) > 1:
                return deeper.order(factored(node))
            # L'Hôpital's rule, for a function that tends to 0, as does T^-p.
            slope = deeper.order(deeper.prepared(derivative(node, T)))
            p = distribute(-slope.g / _LOG - 1)
            if self.direction(g) <= 0 and not p.has(T, _LOG, _LOG_LOG) and self.sign(p) > 0:
                return _Order(-slope.c / p, -p * _LOG)
        except _NotFoundError:
            pass
        return _Order(sp.S.Zero, g)

    def of_logarithm(self, argument: sp.Expr) -> _Order:
        inner = self.order(argument)
        self.require_positive(inner.c)
        if not self.direction(inner.g):
            return self.order(argument - 1) if inner.c == 1 else _Order(sp.log(inner.c))
        if inner.g.has(T):
            return self.order(inner.g.xreplace({_LOG: sp.log(T), _LOG_LOG: sp.S.Zero}))
        if inner.g.has(_LOG_LOG):
            raise _NotFoundError
        return _Order(distribute(inner.g / _LOG), _LOG_LOG)

    def of_call(self, call: sp.Expr) -> _Order:
        *parameters, z = call.args
        if T in free(sp.Tuple(*parameters)):
            raise _NotFoundError
        try:
            end = self.limit(z)
        except _NotFoundError:
            end = sp.nan
        if end == 0 and call.func in _SLOPES_AT_ZERO:
            return self.order(_SLOPES_AT_ZERO[call.func] * z)
        if end not in (sp.oo, -sp.oo, sp.nan):
            if unmet_requirements(call.func(*parameters, end, evaluate=False), self.facts):
                raise _NotFoundError
            value = call.func(*parameters, end)
            if value == 0 and isinstance(call, sp.sin | sp.cos):
                return self.order(call.func(end + sp.pi / 2) * distribute(z - end))
            return _Order(value)
        side = {sp.oo: 1, -sp.oo: -1}.get(end)
        match call, side:
            case sp.sin() | sp.cos(), _:
                return _Order(_Bounded(real=True))
            case sp.atan(), int():
                return _Order(side * sp.pi / 2)
            case sp.erf(), int():
                return _Order(sp.Integer(side))
            case sp.erfc(), -1:
                return _Order(sp.Integer(2))
            case sp.lowergamma(), 1:
                return _Order(sp.gamma(*parameters))
            case sp.erfc() | sp.uppergamma(), 1:  # DLMF 7.12.1, 8.11.2
                is_erfc = isinstance(call, sp.erfc)
                tail = sp.exp(-(z**2)) / (z * sp.sqrt(sp.pi)) if is_erfc else sp.exp(-z) / z
                return self.order(normal(tail * z ** sp.Add(*parameters), self.facts))
        raise _NotFoundError
