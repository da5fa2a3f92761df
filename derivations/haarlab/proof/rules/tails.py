"""Integrals from a point to infinity that lead to the incomplete beta function."""

import sympy as sp

from haarlab.proof.binders import binder, free, improper_parts
from haarlab.proof.definedness import above, at_least
from haarlab.proof.facts import Facts
from haarlab.proof.functions import incomplete_beta
from haarlab.proof.normal import normal
from haarlab.proof.rule import Rewrite, require, require_defined, rule
from haarlab.proof.terms import collect, factored


@rule
def student_tail(node: sp.Expr, facts: Facts, power: sp.Expr) -> Rewrite | None:
    """A polynomial in x, times (1 + x²)^(-power), from a point of known sign to infinity."""
    bound = binder(node)
    if not bound or bound.kind is not sp.Integral or improper_parts(bound.body):
        return None
    x, (start, end), power = bound.variable, bound.limits, sp.sympify(power)
    if end != sp.oo or start.is_infinite or x in free(power):
        return None
    polynomial = collect(factored(normal(bound.body * (1 + x**2) ** power, facts.inside(bound))), x)
    degrees = {part: _degree(part, x) for part in polynomial}
    if None in degrees.values():
        return None
    top, is_ahead = max(filter(None, degrees.values()), default=0), facts.nonnegative(start)
    lowest = power - top // 2

    def tail(m: int, c: sp.Expr) -> sp.Expr:
        """The integral of x^m (1 + x²)^(-c), in terms of that with m = 0 and the lowest c."""
        if m > 0:  # by parts
            rest = (m - 1) * tail(m - 2, c - 1) if m > 1 else 0
            return (start ** (m - 1) * (1 + start**2) ** (1 - c) + rest) / (2 * (c - 1))
        if sp.expand(c - lowest) != 0:
            return tail(0, c - 1) - tail(2, c)
        share = incomplete_beta(c - sp.S.Half, sp.S.Half, 1 / (1 + start**2))  # DLMF 8.17.1
        return sp.beta(c - sp.S.Half, sp.S.Half) / 2 * (share if is_ahead else 2 - share)

    conditions = (
        require("the integral converges", above(2 * power, top + 1), facts),
        require("the start has a known sign", at_least(start if is_ahead else -start), facts),
        *require_defined(sp.Tuple(*polynomial.values()), facts),
    )
    terms = (polynomial[part] * tail(m or 0, power) for part, m in degrees.items())
    return Rewrite(sp.Add(*terms), conditions)


def _degree(monomial: sp.Expr, x: sp.Symbol) -> int | None:
    base, power = monomial.as_base_exp()
    if monomial == 1:
        return 0
    return int(power) if base == x and power.is_Integer and power > 0 else None
