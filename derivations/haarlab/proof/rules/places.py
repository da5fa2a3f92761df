"""Choosing where a rule applies."""

import sympy as sp

from haarlab.proof.rule import Rule


def at(part: sp.Expr, inner: Rule) -> Rule:
    """The same rule, applied only where the line holds this very subexpression."""
    return Rule(
        inner.name, lambda node, facts: inner.rewrite(node, facts) if node == part else None
    )
