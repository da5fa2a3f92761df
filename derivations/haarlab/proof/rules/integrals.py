"""Rules for integrals over one real variable."""

import sympy as sp

from haarlab.proof.algebra import equal, unmet_requirements
from haarlab.proof.binders import Binder, binder, free, improper_parts, replace
from haarlab.proof.definedness import above, at_least, derivative, equals
from haarlab.proof.facts import Facts
from haarlab.proof.limits import limit
from haarlab.proof.rule import (
    Condition,
    Rewrite,
    carried_over,
    require,
    require_defined,
    require_smooth,
    rule,
)
from haarlab.proof.rules.calculus import require_a_range
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.table import is_established, look_up


def whole_range(variable: sp.Symbol) -> tuple[sp.Expr, sp.Expr]:
    """The interval that a symbol's assumptions allow."""
    low = sp.S.Zero if variable.is_nonnegative else -sp.oo
    return low, sp.S.Zero if variable.is_nonpositive else sp.oo


@rule
def known_integral(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Replace an integral that the table has, term by term."""
    known = look_up(node, facts)
    if known is None:
        return None
    conditions = tuple(require(known.name, need, facts) for need in known.conditions)
    if not is_established(known, facts):
        return Rewrite(known.value, conditions)
    conditions += require_defined(known.value, facts)
    return Rewrite(simplified(known.value, facts), conditions)


@rule
def substitute(
    node: sp.Expr,
    facts: Facts,
    old: sp.Symbol,
    image: sp.Expr,
    new: sp.Symbol,
    limits: tuple[sp.Expr, sp.Expr] | None = None,
) -> Rewrite | None:
    """Put old = image(new), as `new` runs through `limits`, or through all that it may be."""
    bound = binder(node)
    if not bound or bound.kind is not sp.Integral or bound.variable != old:
        return None
    low, high = map(sp.sympify, limits or whole_range(new))
    target = Binder(sp.Integral, image, new, (low, high))
    inside, slope = facts.inside(target), derivative(image, new)
    direction = -1 if inside.positive(-slope) else 1
    ends = [limit(image, new, low, 1, facts), limit(image, new, high, -1, facts)]
    ends = [sp.Dummy("unknown") if end is None else end for end in ends]
    conditions = [
        Condition(
            "is a new variable", new, new not in free(node) and old not in free(image) - {new}
        ),
        Condition("the new limits are in order", sp.Tuple(low, high), facts.ordered(low, high)),
        *require_defined(target.around(image), facts),
        *require_a_range(target, facts),
        *require_smooth(image, new, inside),
        require("the substitution is monotone", above(direction * slope), inside),
        *(
            Condition("the limits correspond", equals(end, goal), _same_end(end, goal, facts))
            for end, goal in zip(ends[::direction], bound.limits, strict=True)
        ),
    ]
    body = replace(bound.body, {old: image}) * direction * slope
    shown = (c for c in conditions if not c.holds or c.formula is None or c.formula.is_Relational)
    carried = carried_over(bound.body, {old: image}, body)
    return Rewrite(target.around(body), tuple(shown), carried=carried)


def _same_end(found: sp.Expr, wanted: sp.Expr, facts: Facts) -> bool:
    if sp.Tuple(found, wanted).has(sp.oo, -sp.oo):
        return found == wanted
    return not unmet_requirements(found, facts) and equal(found, wanted, facts)


@rule
def exchange_integrals(node: sp.Expr, facts: Facts, outer: sp.Basic) -> Rewrite | None:
    """Tonelli: move the integral over `outer` inside the integral or sum that its body holds."""
    first = binder(node)
    if not first or first.kind is sp.Product or first.variable != outer:
        return None
    nested = [part for part in sp.Mul.make_args(first.body) if part in improper_parts(part)]
    second = binder(nested[0]) if len(nested) == 1 else None
    if not second or second.kind is sp.Product:
        return None
    weight = sp.Mul(*(part for part in sp.Mul.make_args(first.body) if part != nested[0]))
    if second.variable in free(sp.Tuple(weight, outer, *first.limits)):
        return None
    body, limits = weight * second.body, sp.Tuple(second.variable, *second.limits)
    in_order = all(facts.ordered(*each.limits) for each in (first, second) if each.limits)
    conditions = (
        Condition("the region is a rectangle", None, outer not in free(limits) and in_order),
        require("Tonelli's theorem", at_least(body), facts.inside(first).inside(second)),
    )
    # Where the weight is zero, the inner integral may diverge unseen.
    is_seen = facts.inside(first).nonzero(weight)
    carried = carried_over(second.body, {}, body) | {nested[0]} if is_seen else frozenset()
    return Rewrite(second.around(first.around(body)), conditions, carried=carried)
