"""A derivation as it is shown in any medium, with names for its matrices and sums."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import sympy as sp

from haarlab.proof import CrossCheck, Derivation, Finding, Identity, Verdict
from haarlab.proof.normal import normal
from haarlab.proof.rule import Condition


@dataclass(frozen=True)
class Line:
    number: int
    rule: str
    why: str
    formula: sp.Basic
    conditions: tuple[Condition, ...]


def outline(proof: Derivation, identity: Identity | None = None) -> Iterator[Line]:
    """The lines of a derivation. Conditions that need no reading, such as 1 > 0, are left out."""
    names = _short_names(identity) if identity else {}
    for number, step in enumerate(proof.steps):
        is_stated = identity is not None and step.rule == "conclusion"
        formula = identity.right if identity and is_stated else step.line.xreplace(names)
        conditions = (_shortened(c, names) for c in step.conditions if not _is_trivial(c))
        rule = f"by {', '.join(dict.fromkeys(step.uses))}" if step.uses else step.rule
        yield Line(number, rule, step.why, formula, tuple(conditions))


def grounds(finding: Finding) -> list[Condition]:
    """A finding's conditions, without the words that its summary has said already."""
    return [replace(c, text="") if c.text == finding.summary else c for c in finding.conditions]


def further_checks(verdict: Verdict) -> list[CrossCheck]:
    """The cross-checks, but for those that are shown as the claim's evidence."""
    shown = [item.check for item in verdict.evidence if isinstance(item, Finding)]
    return [check for check in verdict.checks if check not in shown]


def reading_order(total: sp.Expr) -> list[sp.Expr]:
    """The terms, led by a positive one. A Σ goes last, where its reach is plain."""
    terms = sorted(total.as_ordered_terms(), key=lambda term: isinstance(term, sp.Sum))
    leaders = (
        t for t in terms if not (t.could_extract_minus_sign() or t.is_Number or t.has(sp.Sum))
    )
    first = next(leaders, terms[0])
    return [first, *(term for term in terms if term is not first)]


def _short_names(identity: Identity) -> dict[sp.Basic, sp.Basic]:
    names: dict[sp.Basic, sp.Basic] = {}
    for name in identity.names:
        definition = identity.write_out(name)
        if definition.is_Matrix or isinstance(definition, sp.Sum):
            names |= dict.fromkeys((definition, normal(definition, identity.domain.facts)), name)
    return names


def _shortened(condition: Condition, names: dict[sp.Basic, sp.Basic]) -> Condition:
    formula = condition.formula
    if formula is not None and formula.is_Relational:
        formula = formula.func(*(side.xreplace(names) for side in formula.args), evaluate=False)
    elif formula is not None:
        formula = formula.xreplace(names)
    return replace(condition, formula=formula)


def _is_trivial(condition: Condition) -> bool:
    formula = condition.formula
    if not condition.holds or formula is None or not formula.is_Relational:
        return False
    return formula.lhs == formula.rhs or not formula.free_symbols
