"""The known integrals. An integrand is matched by its shape, not by how it is written."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import sympy as sp

from haarlab.proof.algebra import holds
from haarlab.proof.binders import binder, improper_parts
from haarlab.proof.definedness import above
from haarlab.proof.facts import Facts
from haarlab.proof.functions import log_chi_mgf
from haarlab.proof.normal import normal
from haarlab.proof.terms import collect, factored, separate


@dataclass(frozen=True)
class Shape:
    """The integral of Π base^power · exp(Σ coefficient · monomial) over the limits."""

    x: sp.Symbol
    limits: tuple[sp.Expr, ...]
    powers: dict[sp.Expr, sp.Expr]
    exponent: dict[sp.Expr, sp.Expr]

    @property
    def degree(self) -> sp.Expr:
        """s, where the integrand holds x^(s - 1)."""
        return self.powers.get(self.x, sp.S.Zero) + 1

    @property
    def other_bases(self) -> list[sp.Expr]:
        return [base for base in self.powers if base != self.x]

    def power_of_x(self, monomial: sp.Expr) -> sp.Expr | None:
        base, power = monomial.as_base_exp()
        return power if base == self.x and power.is_Rational else None


@dataclass(frozen=True)
class Known:
    """The value of an integral, if the conditions hold. They include its absolute convergence."""

    name: str
    value: sp.Expr
    conditions: tuple[sp.Basic, ...]


HALF_LINE, LINE = (0, sp.oo), (-sp.oo, sp.oo)


def _gamma(shape: Shape) -> Iterator[Known]:
    """x^(s-1) exp(-b x^p) on the half-line."""
    if shape.limits == HALF_LINE and not shape.other_bases and len(shape.exponent) == 1:
        ((monomial, coefficient),) = shape.exponent.items()
        if p := shape.power_of_x(monomial):
            order, rate = shape.degree / p, -coefficient
            value = sp.gamma(order) * rate**-order / abs(p)
            yield Known("gamma integral", value, (above(order), above(rate)))


def _gaussian(shape: Shape) -> Iterator[Known]:
    """x^m exp(-b x² + a x) on the line, for a whole m."""
    x, order = shape.x, shape.degree - 1
    is_quadratic = x**2 in shape.exponent and shape.exponent.keys() <= {x, x**2}
    is_moment = not shape.other_bases and order.is_Integer and order >= 0
    if shape.limits == LINE and is_quadratic and is_moment:
        a, b = sp.Dummy(real=True), sp.Dummy(positive=True)
        moment = sp.diff(sp.sqrt(sp.pi / b) * sp.exp(a**2 / (4 * b)), a, order)
        values = {a: shape.exponent.get(x, sp.S.Zero), b: -shape.exponent[x**2]}
        yield Known("Gaussian integral", moment.xreplace(values), (above(values[b]),))


def _chi_moment(shape: Shape) -> Iterator[Known]:
    """x^(k-1) exp(-b x² + a x) on the half-line: after a change of scale, the definition of L."""
    x, k = shape.x, shape.degree
    if shape.limits == HALF_LINE and not shape.other_bases and shape.exponent.keys() == {x, x**2}:
        a, b = shape.exponent[x], -shape.exponent[x**2]
        value = sp.gamma(k / 2) * b ** (-k / 2) / 2 * sp.exp(log_chi_mgf(k, a / sp.sqrt(2 * b)))
        yield Known("chi moment integral", value, (above(k), above(b)))


def _beta(shape: Shape) -> Iterator[Known]:
    """x^(s-1) (u + v x^p)^c on the half-line, or from 0 to the root of the bracket."""
    if shape.limits[0] != 0 or shape.exponent or len(shape.other_bases) != 1:
        return
    (base,) = shape.other_bases
    parts = collect(base, shape.x)
    u = parts.pop(sp.S.One, None)
    if u is None or len(parts) != 1 or not (p := shape.power_of_x(*parts)):
        return
    (v,), c, a, end = parts.values(), shape.powers[base], shape.degree / p, shape.limits[1]
    if end == sp.oo:
        value = u**c * (u / v) ** a * sp.beta(a, -c - a) / abs(p)
        yield Known("beta integral", value, (above(u), above(v), above(a), above(-c - a)))
    elif p > 0:
        at_end = sp.Eq(u + v * end**p, 0, evaluate=False)
        value = u**c * end**shape.degree * sp.beta(a, c + 1) / p
        yield Known("beta integral", value, (above(u), above(end), at_end, above(a), above(c + 1)))


ENTRIES: list[Callable[[Shape], Iterator[Known]]] = [_gamma, _gaussian, _chi_moment, _beta]


def look_up(integral: sp.Basic, facts: Facts) -> Known | None:
    """The value of a scalar integral whose every term is in the table."""
    bound = binder(integral)
    if not bound or bound.kind is not sp.Integral or improper_parts(bound.body):
        return None
    body = normal(bound.body, facts.inside(bound))
    # Multiplying out would break up a bracket such as (1 - x)², so try the product first.
    constant, varying = separate(body, bound.variable)
    candidates = []
    for parts in ({varying: constant}, collect(body, bound.variable)):
        found = [_match(_shape(part, bound.variable, bound.limits), facts) for part in parts]
        if len(matches := [known for known in found if known]) == len(parts):
            value = sp.Add(*(c * k.value for c, k in zip(parts.values(), matches, strict=True)))
            conditions = dict.fromkeys(need for known in matches for need in known.conditions)
            name = " and ".join(dict.fromkeys(known.name for known in matches))
            candidates.append(Known(name, value, tuple(conditions)))
    return _best(candidates, facts)


def is_established(known: Known | None, facts: Facts) -> bool:
    return known is not None and all(holds(need, facts) for need in known.conditions)


def _match(shape: Shape, facts: Facts) -> Known | None:
    return _best([known for entry in ENTRIES for known in entry(shape)], facts)


def _best(candidates: list[Known], facts: Facts) -> Known | None:
    # With no entry established, return one anyway, so that its unmet condition is shown.
    established = (known for known in candidates if is_established(known, facts))
    return next(established, candidates[0] if candidates else None)


def _shape(term: sp.Expr, x: sp.Symbol, limits: tuple[sp.Expr, ...]) -> Shape:
    powers: dict[sp.Expr, sp.Expr] = {}
    exponent: dict[sp.Expr, sp.Expr] = {}
    for factor in () if term == 1 else sp.Mul.make_args(term):
        if isinstance(factor, sp.exp):
            amount, part = separate(factor.args[0], x)
            into, key = (powers, part.args[0]) if isinstance(part, sp.log) else (exponent, part)
        else:
            base, amount = factor.as_base_exp()
            into, key = powers, base
            if amount.has(x):
                key, amount = factor, sp.S.One
        into[key] = into.get(key, sp.S.Zero) + amount
    return Shape(x, limits, powers, {part: factored(c) for part, c in exponent.items()})
