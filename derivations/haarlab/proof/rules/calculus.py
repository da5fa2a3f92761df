"""The fundamental theorem of calculus, derivatives, and the elementary properties of ranges."""

import sympy as sp

from haarlab.proof.algebra import equal
from haarlab.proof.binders import Binder, binder, free, improper_parts, replace
from haarlab.proof.definedness import at_least, derivative, equals
from haarlab.proof.facts import Facts
from haarlab.proof.limits import is_integrable_at, limit
from haarlab.proof.rule import (
    Condition,
    Rewrite,
    cores,
    require,
    require_defined,
    require_smooth,
    rule,
)
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.signs import ZERO
from haarlab.proof.terms import separate
from haarlab.proof.under_integrals import differentiable_form


def _integral(node: sp.Expr) -> Binder | None:
    bound = binder(node)
    return bound if bound and bound.kind is sp.Integral else None


@rule
def differentiate(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Carry out a derivative. The line is defined only if the function is smooth there."""
    if not isinstance(node, sp.Derivative):
        return None
    forms = {i: differentiable_form(i, node.variables[0], facts) for i in improper_parts(node)}
    if None in forms.values():
        return None
    after = node.expr.xreplace(forms).replace(
        lambda part: isinstance(part, sp.Derivative), _carried_out
    )
    after = _carried_out(sp.Derivative(after, *node.variable_count))
    return None if after.has(sp.Derivative, sp.Subs) else Rewrite(after, carried=frozenset(forms))


def _carried_out(node: sp.Derivative) -> sp.Expr:
    if not all(order.is_Integer for _, order in node.variable_count):
        return node
    result = node.expr
    for variable in node.variables:
        result = derivative(result, variable)
    return result


@rule
def antiderivative(node: sp.Expr, facts: Facts, primitive: sp.Expr) -> Rewrite | None:
    """∫ f = [F] + ∫ (f - F'), for any smooth F with finite limits: this includes parts."""
    bound = _integral(node)
    if not bound or improper_parts(sp.Tuple(bound.body, primitive)):
        return None
    x, (low, high), inside = bound.variable, bound.limits, facts.inside(bound)
    conditions = [*require_defined(primitive, inside), *require_smooth(primitive, x, inside)]
    if conditions:
        return Rewrite(node, tuple(conditions))
    # If the order of the limits is unknown, F is smooth on both sides of each, and either will do.
    side = 1 if facts.ordered(low, high) or not facts.ordered(high, low) else -1
    ends = [limit(primitive, x, low, side, facts), limit(primitive, x, high, -side, facts)]
    first, last = (end if end is not None and not end.is_infinite else None for end in ends)
    if first is None or last is None:
        return Rewrite(node, (Condition("has finite limits at both ends", primitive, False),))
    slope = derivative(primitive, x)
    conditions += [
        Condition("is smooth on the range, with finite limits at both ends", primitive, True),
        *require_defined(slope, inside),
        *require_a_range(bound._replace(body=primitive), facts),
    ]
    is_exact = equal(bound.body, slope, inside)
    rest = sp.S.Zero if is_exact else bound.around(simplified(bound.body - slope, inside))
    return Rewrite(last - first + rest, tuple(conditions))


def require_a_range(bound: Binder, facts: Facts) -> tuple[Condition, ...]:
    """Inside an empty range anything can be proved. So the body must be defined at its ends."""
    if not facts.may_be_empty(bound):
        return ()
    plain = sp.Dummy(real=True)
    body = replace(bound.body, {bound.variable: plain})
    ends = (facts.with_sign(plain - end, ZERO) for end in bound.limits)
    return tuple(unmet for at_end in ends for unmet in require_defined(body, at_end))


@rule
def termwise(node: sp.Expr, facts: Facts, parts: list[sp.Expr]) -> Rewrite | None:
    """Integrate or sum the given parts one by one. They must add up to the body."""
    bound = binder(node)
    if not bound or bound.kind not in (sp.Integral, sp.Sum) or improper_parts(sp.Tuple(*parts)):
        return None
    if improper_parts(bound.body):
        return None
    inside = facts.inside(bound)
    pieces = [separate(part, bound.variable) for part in parts]
    after = sp.Add(*(constant * bound.around(varying) for constant, varying in pieces))
    is_whole = require("the parts add up", equals(bound.body, sp.Add(*parts)), inside)
    return Rewrite(after, (is_whole, *require_defined(sp.Tuple(*parts), inside)))


@rule
def split_range(node: sp.Expr, facts: Facts, point: sp.Expr) -> Rewrite | None:
    """Cut an integral or a sum at a point. For a sum, that may lie before the first term."""
    bound, point = binder(node), sp.sympify(point)
    if not bound or bound.kind not in (sp.Integral, sp.Sum) or point.is_infinite:
        return None
    (low, high), gap = bound.limits, int(bound.is_discrete)

    def piece(start: sp.Expr, end: sp.Expr) -> sp.Expr:
        return bound._replace(limits=(start, end)).around(bound.body)

    inner = frozenset(improper_parts(bound.body))
    # Each new range must be defined as a part of the next line, and must converge.
    if bound.is_discrete and low != -sp.oo and facts.positive(low - point):
        return Rewrite(piece(point, high) - piece(point, low - 1), carried=inner)
    conditions = [
        require("the point is in the range", at_least(later, earlier), facts)
        for earlier, later in ((low, point), (point - gap, high))
        if earlier != -sp.oo and later != sp.oo
    ]
    return Rewrite(piece(low, point - gap) + piece(point, high), tuple(conditions), carried=inner)


@rule
def swap_limits(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Exchange the limits of an integral, and change its sign."""
    bound = _integral(node)
    return bound and Rewrite(-bound._replace(limits=bound.limits[::-1]).around(bound.body))


@rule
def unfold(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """The integral of an even function from 0 to c is half of that from -c to c."""
    bound = _integral(node)
    if not bound or bound.limits[0] != 0 or improper_parts(bound.body):
        return None
    x, end = sp.Symbol(bound.variable.name, real=True), bound.limits[1]
    if x in free(node):
        return None
    whole = bound.renamed(x)._replace(limits=(-end, end))
    is_even = equals(whole.body, replace(whole.body, {x: -x}))
    condition = require("the integrand is even", is_even, facts.inside(whole))
    return Rewrite(whole.around(whole.body) / 2, (condition,))


@rule
def converges(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Show that an integral converges, by its order of growth at each end. It stays as it is."""
    bound = _integral(node)
    if not bound or improper_parts(bound.body) or not facts.ordered(*bound.limits):
        return None
    conditions = tuple(
        Condition(
            "is integrable near",
            end,
            is_integrable_at(bound.body, bound.variable, end, side, facts),
        )
        for end, side in zip(bound.limits, (1, -1), strict=True)
    )
    return Rewrite(node, conditions, finite=cores(node, facts))
