"""Changes of variable that an integrand suggests."""

from collections.abc import Iterator

import sympy as sp

from haarlab.proof.binders import Binder, free, fresh
from haarlab.proof.facts import Facts
from haarlab.proof.limits import limit
from haarlab.proof.normal import normal
from haarlab.proof.rule import Rule
from haarlab.proof.rules import substitute
from haarlab.proof.shapes import LINE, Shape
from haarlab.proof.terms import collect, factored, separate, terms

#: The new variable in terms of the old one, and the old one in terms of the new.
Change = tuple[sp.Expr, sp.Expr]
_NEW = sp.Dummy()


def substitutions(bound: Binder, facts: Facts) -> Iterator[Rule]:
    body = normal(bound.body, facts.inside(bound))
    kinds = (_trigonometric, _reflections, _exponential, _logarithmic, _shifts, _powers)
    for change in (change for kind in kinds for change in kind(body, bound, facts)):
        if rule := _as_rule(change, bound, facts):
            yield rule


def _as_rule(change: Change, bound: Binder, facts: Facts) -> Rule | None:
    (new, old), x = change, bound.variable
    ends = [
        limit(new, x, end, side, facts) for end, side in zip(bound.limits, (1, -1), strict=True)
    ]
    low, high = ends
    if low is None or high is None:
        return None
    if not facts.ordered(low, high):
        low, high = high, low
    is_positive = low != -sp.oo and facts.nonnegative(low)
    like = sp.Symbol("u", positive=True) if is_positive else sp.Symbol("u", real=True)
    u = fresh(like, free(bound.around(bound.body)) | facts.symbols | bound.body.atoms(sp.Symbol))
    return substitute(x, old.xreplace({_NEW: u}), u, (low, high))


def _trigonometric(body: sp.Expr, bound: Binder, facts: Facts) -> Iterator[Change]:
    x, (low, high) = bound.variable, bound.limits
    angles = {f.args[0] for f in body.atoms(sp.sin, sp.cos) if f.has(x)}
    if not angles or low.is_infinite or high.is_infinite:
        return
    rate = min((angle.diff(x) for angle in angles), key=sp.default_sort_key)
    if rate != 1 and not rate.has(x) and len(angles) == 1:
        yield rate * x, _NEW / rate
    elif (low, high) == (0, sp.pi / 2):
        yield sp.tan(x), sp.atan(_NEW)
        yield sp.sin(x), sp.asin(_NEW)
    if rate != 1:
        return
    if (low, high) == (0, sp.pi):
        yield sp.cos(x), sp.acos(_NEW)
    if low in (0, -sp.pi) and facts.nonnegative(sp.pi - high):
        yield sp.tan(x / 2), 2 * sp.atan(_NEW)
    elif low != 0 and (2 * high / sp.pi).is_Integer:
        yield high - x, high - _NEW


def _reflections(body: sp.Expr, bound: Binder, facts: Facts) -> Iterator[Change]:
    x, (low, high) = bound.variable, bound.limits
    if high != sp.oo and (low == -sp.oo or high == 0):
        yield high - x, high - _NEW


def _exponential(body: sp.Expr, bound: Binder, facts: Facts) -> Iterator[Change]:
    x = bound.variable
    # An exponential that stands inside something else, as in exp(-exp(-x)) or 1/(1 + exp(x)).
    outer = body.atoms(sp.exp, sp.log) | {p.base for p in body.atoms(sp.Pow) if p.base.is_Add}
    inner = {e for part in outer for argument in part.args for e in argument.atoms(sp.exp)}
    rates = {factored(e.args[0] / x) for e in inner if e.has(x)}
    for rate in sorted((r for r in rates if not r.has(x)), key=sp.default_sort_key)[:1]:
        is_decaying = bound.limits[0] != -sp.oo and facts.positive(rate)
        k = -rate if is_decaying else rate
        yield sp.exp(k * x), sp.log(_NEW) / k


def _logarithmic(body: sp.Expr, bound: Binder, facts: Facts) -> Iterator[Change]:
    x = bound.variable
    exponents = (separate(e.args[0], x)[1] for e in body.atoms(sp.exp))
    is_deep = any(part.has(sp.log(x)) and part != sp.log(x) for part in exponents)
    is_deep |= bound.limits == (0, 1) and body.has(sp.log(x))
    if is_deep or any(power.base.has(sp.log(x)) for power in body.atoms(sp.Pow)):
        sign = -1 if bound.limits == (0, 1) else 1
        yield sign * sp.log(x), sp.exp(sign * _NEW)


def centres(body: sp.Expr, x: sp.Symbol) -> list[sp.Expr]:
    """The roots of the linear parts of an integrand, and the vertices of the quadratic ones."""
    exponents = [
        sp.Add(*(f.args[0] for f in sp.Mul.make_args(t) if f.func is sp.exp)) for t in terms(body)
    ]
    inner = [f.args[-1] for f in body.atoms(sp.Function) if f.func is not sp.exp]
    found = []
    for part in [*inner, *(p.base for p in body.atoms(sp.Pow)), *exponents]:
        powers = collect(part, x)
        if powers.keys() <= {sp.S.One, x, x**2} and x**2 in powers:
            found.append(factored(-powers.get(x, 0) / (2 * powers[x**2])))
        elif powers.keys() <= {sp.S.One, x} and x in powers and part not in exponents:
            found.append(factored(-powers.get(sp.S.One, 0) / powers[x]))
    return sorted(set(found), key=sp.default_sort_key)


def _shifts(body: sp.Expr, bound: Binder, facts: Facts) -> Iterator[Change]:
    x, low = bound.variable, bound.limits[0]
    origins = [*centres(body, x)[:2]] if bound.limits == LINE else [low]
    for origin in origins:
        if origin != 0 and not origin.is_infinite:
            yield x - origin, _NEW + origin


def _powers(body: sp.Expr, bound: Binder, facts: Facts) -> Iterator[Change]:
    x, inside = bound.variable, facts.inside(bound)
    if not inside.positive(x):
        return
    shape = Shape.of(x, x, bound.limits, facts, inside)
    brackets = [p.base for p in body.atoms(sp.Pow)] + [f.args[-1] for f in body.atoms(sp.Function)]
    monomials = {part for bracket in brackets if bracket != x for part in collect(bracket, x)}
    powers = {p for p in map(shape.power_of_x, monomials) if p is not None}
    if {1 - x, 1 + x} <= set(brackets):
        powers = {sp.Integer(2)}
    for p in sorted(powers - {1}, key=sp.default_sort_key)[:2]:
        if powers != {1, 2}:
            yield x**p, _NEW ** (1 / p)
