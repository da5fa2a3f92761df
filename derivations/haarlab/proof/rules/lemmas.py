"""Rules that use the identity of another claim. The derivation inherits that claim's status."""

from collections.abc import Mapping
from typing import Any

import sympy as sp

from haarlab.proof.algebra import equal, standard
from haarlab.proof.binders import improper_parts, is_improper, replace
from haarlab.proof.claims import Claim
from haarlab.proof.definedness import differs
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import Entry
from haarlab.proof.rule import (
    Condition,
    Rewrite,
    cores,
    improper_places,
    require,
    require_convergent,
    require_defined,
    rule,
)
from haarlab.proof.rules.rearranging import simplified

Values = Mapping[sp.Basic, Any]


@rule
def by(node: sp.Expr, facts: Facts, lemma: Claim, values: Values | None = None) -> Rewrite | None:
    """Replace the lemma's left side, at these values of its symbols, by its right side.

    An integral may differ from the lemma's by a constant factor. An entry supplies its indices.
    """
    pattern = lemma.identity.left
    if not (type(node) is type(pattern) or (is_improper(node) and improper_parts(pattern))):
        return None
    values = dict(values or {})
    if isinstance(node, Entry):
        indices = zip(pattern.args[1:], node.args[1:], strict=True)
        values |= {symbol: index for symbol, index in indices if symbol.is_Symbol}
    left, right, conditions = _instance(lemma, values, facts)
    if node == left or (not improper_parts(left) and equal(node, left, facts)):
        # A lemma about entries below the diagonal does not apply to the others.
        is_other_entry = isinstance(node, Entry) and not all(c.holds for c in conditions)
        factor = None if is_other_entry else sp.S.One
    elif is_improper(node) and not improper_parts(ratio := standard(node / left, facts)):
        factor = simplified(ratio, facts)
        if not facts.nonzero(left):
            conditions += (require("the divisor is not zero", differs(left), facts),)
    else:
        factor = None
    if factor is None:
        return None
    finite = cores(sp.Tuple(left, right), facts)
    return Rewrite(factor * right, conditions, (lemma.id,), finite, (node, factor * left))


@rule
def by_reverse(
    node: sp.Expr, facts: Facts, lemma: Claim, values: Values | None = None
) -> Rewrite | None:
    """Divide the line by the lemma's right side, and multiply it by the left."""
    left, right, conditions = _instance(lemma, dict(values or {}), facts)
    if improper_parts(sp.Tuple(node, right)):
        return None
    factor = simplified(node / right, facts)
    conditions += (require("the divisor is not zero", differs(right), facts),)
    return Rewrite(
        factor * left, conditions, (lemma.id,), cores(left, facts), (node, factor * right)
    )


def _instance(
    lemma: Claim, values: dict[sp.Basic, Any], facts: Facts
) -> tuple[sp.Expr, sp.Expr, tuple[Condition, ...]]:
    identity = lemma.identity
    values = {old: sp.sympify(new) for old, new in values.items()}
    text = f"in the domain of {lemma.id}"
    conditions = [require(text, need, facts) for need in identity.domain.demands(values)]
    given = sp.Tuple(*values.values())
    conditions += require_defined(given, facts)
    conditions += (require_convergent(*place) for place in improper_places(given, facts))
    left, right = (replace(side, values) for side in (identity.left, identity.written_out))
    return left, right, tuple(conditions)
