"""Rules of plain algebra."""

from collections.abc import Callable

import sympy as sp

from haarlab.proof.algebra import equal
from haarlab.proof.binders import as_formula, binder, is_improper
from haarlab.proof.definedness import equals
from haarlab.proof.facts import Facts
from haarlab.proof.normal import normal
from haarlab.proof.rule import Rewrite, require, require_defined, rule
from haarlab.proof.signs import ZERO
from haarlab.proof.terms import factored
from haarlab.proof.tidy import size, tidy


def simplified(expression: sp.Expr, facts: Facts) -> sp.Expr:
    """An equal expression that is easy to read."""
    form = normal(expression, facts)
    readable = min(tidy(form), tidy(factored(form)), key=size)
    return readable if equal(readable, form, facts) else form


@rule
def simplify(node: sp.Expr, facts: Facts) -> Rewrite:
    """Collect powers, split finite sums, multiply out matrices, and take constants outside."""
    return Rewrite(simplified(node, facts))


@rule
def telescope(node: sp.Expr, facts: Facts, total: Callable[[sp.Expr], sp.Expr]) -> Rewrite | None:
    """A finite sum whose term at i is total(i) - total(i - 1)."""
    bound = binder(node)
    if not bound or bound.kind is not sp.Sum or is_improper(node):
        return None
    index, (low, high) = sp.Dummy("r", integer=True), bound.limits
    bound = bound.renamed(index)
    formula = as_formula(total, index)
    is_difference = equals(bound.body, formula(index) - formula(index - 1))
    condition = require("each term is a difference", is_difference, facts.inside(bound))
    if not condition.holds:
        return None
    # With no terms, nothing has shown that the total is defined where it starts.
    at_start = require_defined(formula(index), facts.with_sign(index - low + 1, ZERO))
    conditions = (condition, *(at_start if facts.may_be_empty(bound) else ()))
    return Rewrite(formula(high) - formula(low - 1), conditions)
