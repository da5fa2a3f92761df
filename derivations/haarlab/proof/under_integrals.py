"""Derivatives of integrals: the two cases in which the kernel knows that they exist."""

import sympy as sp

from haarlab.proof.algebra import holds, unmet_requirements
from haarlab.proof.binders import binder, free, improper_parts, replace
from haarlab.proof.definedness import smoothness
from haarlab.proof.facts import Facts
from haarlab.proof.limits import is_integrable_at
from haarlab.proof.signs import NEGATIVE, NONZERO, POSITIVE, ZERO
from haarlab.proof.table import is_established, look_up


def differentiable_form(integral: sp.Expr, x: sp.Symbol, facts: Facts) -> sp.Expr | None:
    """An expression that equals the integral for all nearby x, and is smooth in x.

    It is the table's value, or the integral itself if x stands only in its limits.
    """
    nearby = _on_an_open_set(facts, x)
    if unmet_requirements(integral, nearby):
        return None
    known = look_up(integral, nearby)
    if known and is_established(known, nearby) and _is_smooth(known.value, x, nearby):
        return known.value
    return integral if _has_moving_limits(integral, x, nearby) else None


def _on_an_open_set(facts: Facts, x: sp.Symbol) -> Facts:
    """The facts that stay true when x moves a little."""
    kept = (
        (bound, signs)
        for bound, signs in facts.bounds
        if x not in free(bound)
        or (signs in (POSITIVE, NEGATIVE, NONZERO) and bound.is_rational_function(x))
    )
    return Facts(tuple(kept), facts.definite)


def _is_smooth(expression: sp.Expr, x: sp.Symbol, facts: Facts) -> bool:
    is_defined = not unmet_requirements(expression, facts)
    return is_defined and all(holds(*need) for need in smoothness(expression, x, facts))


def _has_moving_limits(integral: sp.Expr, x: sp.Symbol, facts: Facts) -> bool:
    bound = binder(integral)
    if not bound or bound.kind is not sp.Integral or improper_parts(bound.body):
        return False
    if x in free(bound.body):
        return False
    t, (low, high) = sp.Dummy(real=True), bound.limits
    body = replace(bound.body, {bound.variable: t})
    is_forward = low == -sp.oo or high == sp.oo or facts.positive(high - low)
    for end, side in ((low, 1), (high, -1)):
        is_plain = not end.is_infinite and _is_smooth(body, t, facts.with_sign(t - end, ZERO))
        if x in free(end):
            if not (is_plain and _is_smooth(end, x, facts)):
                return False
        elif not (is_plain or (is_forward and is_integrable_at(body, t, end, side, facts))):
            return False
    return True
