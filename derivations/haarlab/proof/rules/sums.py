"""Rules for sums and series."""

import sympy as sp

from haarlab.proof.facts import Facts
from haarlab.proof.rule import Rewrite, require, rule
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.series import look_up_series
from haarlab.proof.shapes import is_established


@rule
def known_sum(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Replace a sum that the table has: one with a rational term, or a rational ratio of terms."""
    known = look_up_series(node, facts)
    if known is None:
        return None
    conditions = tuple(require(known.name, need, facts) for need in known.conditions)
    value = simplified(known.value, facts) if is_established(known, facts) else known.value
    return Rewrite(value, conditions)
