"""Looking up an integral. An integrand is matched by its shape, not by how it is written."""

from collections.abc import Iterator
from functools import lru_cache

import sympy as sp

from haarlab.proof.binders import Binder, binder, improper_parts
from haarlab.proof.facts import Facts
from haarlab.proof.hypergeometric import with_special_values
from haarlab.proof.integral_entries import ELEMENTARY
from haarlab.proof.normal import normal
from haarlab.proof.shapes import HALF_LINE, Known, Shape, best, is_established
from haarlab.proof.terms import collect, factored, separate
from haarlab.proof.transforms import TRANSFORMS

__all__ = ["HALF_LINE", "is_established", "look_up"]

ENTRIES = (*ELEMENTARY, *TRANSFORMS)


@lru_cache(maxsize=1 << 12)
def look_up(integral: sp.Basic, facts: Facts) -> Known | None:
    """The value of a scalar integral whose every term is in the table."""
    bound = binder(integral)
    if not bound or bound.kind is not sp.Integral or improper_parts(bound.body):
        return None
    return best(_candidates(bound, facts), facts)


def _candidates(bound: Binder, facts: Facts) -> Iterator[Known]:
    x, inside = bound.variable, facts.inside(bound)
    for parts in _as_terms(normal(bound.body, inside), x):
        matches = []
        for part in parts:
            shape = Shape.of(part, x, bound.limits, facts.without(x), inside)
            if not (known := best((k for entry in ENTRIES for k in entry(shape)), facts)):
                break
            if is_established(known, facts):
                known = known._replace(value=with_special_values(known.value, facts))
            matches.append(known)
        else:
            value = sp.Add(*(c * k.value for c, k in zip(parts.values(), matches, strict=True)))
            conditions = dict.fromkeys(need for known in matches for need in known.conditions)
            name = " and ".join(dict.fromkeys(known.name for known in matches))
            yield Known(name, value, tuple(conditions))


def _as_terms(body: sp.Expr, x: sp.Symbol) -> Iterator[dict[sp.Expr, sp.Expr]]:
    # Multiplying out would break up a bracket such as (1 - x)², so try the product first.
    constant, varying = separate(body, x)
    yield {varying: constant}
    yield collect(body, x)
    constant, varying = separate(factored(body), x)
    yield {varying: constant}
