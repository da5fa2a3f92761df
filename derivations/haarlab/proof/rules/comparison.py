"""Convergence by comparison, for an integral that a derivation ends with."""

import sympy as sp

from haarlab.proof.algebra import unmet_requirements
from haarlab.proof.binders import binder, improper_parts, replace
from haarlab.proof.facts import Facts
from haarlab.proof.rule import Condition, Rewrite, cores, rule
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.table import HALF_LINE, is_established, look_up


@rule
def bounded_factor(node: sp.Expr, facts: Facts, weight: sp.Expr) -> Rewrite | None:
    """Show that an integral over the half-line converges, and leave it as it is.

    The integrand must be a weight that the table integrates, times a factor that is continuous on
    the closed half-line and at infinity. Such a factor is bounded.
    """
    bound = binder(node)
    if not bound or bound.kind is not sp.Integral or bound.limits != HALF_LINE:
        return None
    if improper_parts(sp.Tuple(bound.body, weight)):
        return None
    x, outside = bound.variable, facts.without(bound.variable)
    inner, closed = sp.Dummy(positive=True), sp.Dummy(nonnegative=True)

    def is_continuous_at_zero(argument: sp.Expr) -> bool:
        # The kernel calls a formula defined only where it is continuous.
        factor = simplified(replace(bound.body / weight, {x: argument}), outside)
        return not unmet_requirements(replace(factor, {inner: closed}), outside)

    has_mass = is_established(look_up(bound.around(weight), facts), facts)
    is_weight = has_mass and facts.inside(bound).positive(weight)
    conditions = (
        Condition("is positive, with a finite integral", weight, is_weight),
        Condition("the other factor is continuous from 0 on", None, is_continuous_at_zero(inner)),
        Condition("and at infinity", None, is_continuous_at_zero(1 / inner)),
    )
    return Rewrite(node, conditions, finite=cores(node, facts))
