"""Rules for integrals over one real variable."""

import sympy as sp

from haarlab.proof.algebra import equal, unmet_requirements
from haarlab.proof.binders import Binder, binder, free, improper_parts, replace
from haarlab.proof.definedness import above, at_least, equals
from haarlab.proof.facts import ZERO, Facts
from haarlab.proof.rule import Condition, Rewrite, require, require_defined, rule
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.table import is_established, look_up
from haarlab.proof.terms import separate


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
    value = simplified(known.value, facts) if is_established(known, facts) else known.value
    return Rewrite(value, conditions)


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
    inside, slope = facts.inside(target), sp.diff(image, new)
    direction = -1 if inside.positive(-slope) else 1
    ends = [_limit(image, new, low, "+", facts), _limit(image, new, high, "-", facts)]
    conditions = [
        Condition(
            "is a new variable", new, new not in free(node) and old not in free(image) - {new}
        ),
        Condition("the new limits are in order", sp.Tuple(low, high), facts.ordered(low, high)),
        *require_defined(target.around(image), facts),
        require("the substitution is monotone", above(direction * slope), inside),
        *(
            Condition("the limits correspond", equals(end, limit), _same_end(end, limit, facts))
            for end, limit in zip(ends[::direction], bound.limits, strict=True)
        ),
    ]
    body = replace(bound.body, {old: image}) * direction * slope
    shown = (c for c in conditions if not c.holds or c.formula is None or c.formula.is_Relational)
    return Rewrite(target.around(body), tuple(shown))


def _limit(image: sp.Expr, variable: sp.Symbol, end: sp.Expr, side: str, facts: Facts) -> sp.Expr:
    """The one-sided limit; a symbol that equals nothing, if it is not found."""
    plain = sp.Dummy(real=True)  # the variable's own assumptions may exclude the end
    if end not in (sp.oo, -sp.oo):
        at_end = facts.with_sign(plain - end, ZERO)
        if not unmet_requirements(replace(image, {variable: plain}), at_end):
            return replace(image, {variable: end})
    if image.is_Mul and (parts := separate(image, variable))[0] != 1:
        inner, signs = _limit(parts[1], variable, end, side, facts), facts.signs(parts[0])
        return (min(signs) if inner.is_infinite and signs in ({1}, {-1}) else parts[0]) * inner
    if image.is_Add and (shift := sp.Add(*(x for x in image.args if variable not in free(x)))) != 0:
        inner = _limit(image - shift, variable, end, side, facts)
        return inner if inner.is_infinite else inner + shift
    # SymPy takes a parameter of unknown sign to be generic, which is no proof.
    if all(s == variable or (s.is_Symbol and s.is_nonzero) for s in free(image)):
        try:
            return sp.limit(image, variable, end, side)
        except (NotImplementedError, ValueError, sp.PoleError):
            pass
    return sp.Dummy("unknown")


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
    body, limits = weight * second.body, sp.Tuple(*second.limits)
    in_order = all(facts.ordered(*each.limits) for each in (first, second) if each.limits)
    conditions = (
        Condition("the region is a rectangle", None, outer not in free(limits) and in_order),
        require("Tonelli's theorem", at_least(body), facts.inside(first).inside(second)),
    )
    return Rewrite(second.around(first.around(body)), conditions)
