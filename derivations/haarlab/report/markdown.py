"""Verdicts as Markdown that Jupyter, GitHub and the site all typeset.

A formula is a run of inline pieces, so that a long one wraps.
"""

import re
import textwrap
from collections.abc import Container, Iterable, Iterator
from typing import Any

import sympy as sp

from haarlab.papers import ERRATA_CAVEAT
from haarlab.proof import Derivation, Finding, Identity, Verdict
from haarlab.proof.domain import kind_of
from haarlab.proof.rule import Condition
from haarlab.report.outline import further_checks, grounds, outline
from haarlab.report.text import check_text
from haarlab.report.typeset import pieces


def escaped(text: object) -> str:
    """Text that Markdown leaves as it is. Entities, since Jupyter takes \\[ for mathematics."""
    return re.sub(r"[\\`*_\[\]<>&$|~{}]", lambda sign: f"&#{ord(sign[0])};", str(text))


def _prose(text: str) -> str:
    """The same, with the indices of T_n and T_(n+1) lowered."""
    index = r"(?<=\b\w)&#95;(?:\(([^()]+)\)|(\w{1,2})\b)"
    return re.sub(index, r"<sub>\1\2</sub>", escaped(text))


def formula_markdown(formula: Any, lead: str = "") -> str:
    """`lead` is LaTeX that stays on one line with the start of the formula."""
    first, *rest = pieces(sp.sympify(formula, strict=True))
    return " ".join(rf"$\displaystyle {piece.strip()}$" for piece in (f"{lead} {first}", *rest))


def verdict_markdown(verdict: Verdict, steps: bool = True, fold: Container[int] = ()) -> str:
    """Without `steps`, derivations and cross-checks are left out. Lines in `fold` start closed."""
    return "\n\n".join(filter(None, _paragraphs(verdict, steps, fold)))


def _paragraphs(verdict: Verdict, steps: bool, fold: Container[int]) -> Iterator[str]:
    status = f"{verdict.status}{', FAILED' if verdict.failed else ''}"
    yield f"**{escaped(verdict.id)}** ({escaped(verdict.source)}) · **{status}**"
    yield f"{'*As printed:* ' if verdict.corrected_by else ''}{_prose(verdict.statement)}"
    if identity := verdict.identity:
        yield from _setting(identity)
        if not steps:
            yield f"The closed form is {formula_markdown(identity.right)}."
    for item in verdict.evidence:
        if isinstance(item, Finding):
            yield from _finding(item)
        elif steps:
            yield from _derivation(item, identity, fold)
    if steps and (checks := further_checks(verdict)):
        yield "Cross-checks:"
        yield _bullets(escaped(check_text(check)) for check in checks)
    if verdict.remark:
        yield f"*Remark.* {_prose(verdict.remark)}"
    if verdict.corrected_by:
        yield f"Corrected in {escaped(verdict.corrected_by)}. {ERRATA_CAVEAT}"
    if verdict.uses:
        yield f"Uses {escaped(', '.join(verdict.uses))}."
    if verdict.status is not verdict.own_status or verdict.status == "open":
        yield f"It is {verdict.status}: {escaped(verdict.reason)}."


def _setting(identity: Identity) -> Iterator[str]:
    kinds = [f"{formula_markdown(s)} {escaped(kind_of(s))}" for s in identity.domain.symbols]
    if facts := [*kinds, *map(formula_markdown, identity.domain.where)]:
        yield f"For {'; '.join(facts)}."
    names = [
        formula_markdown(definition, lead=f"{pieces(name)[0]} =")
        for name, definition in identity.names.items()
    ]
    if names:
        yield f"Here {'; '.join(names)}."


def _finding(finding: Finding) -> Iterator[str]:
    yield f"*{finding.status.capitalize()}:* {_prose(finding.summary)}."
    if finding.witness:
        yield f"> {escaped('; '.join(f'{name}: {x}' for name, x in finding.witness.items()))}"
    yield _bullets(map(_condition, grounds(finding)))


def _derivation(
    proof: Derivation, identity: Identity | None, fold: Container[int]
) -> Iterator[str]:
    conditions, previous = [], None
    for line in outline(proof, identity):
        why = f": {_prose(line.why)}" if line.why else ""
        title = f"<b>({line.number})</b> <i>{escaped(line.rule)}</i>{why}"
        formula = f"> {formula_markdown(line.formula, lead='{} =' if line.number else '')}"
        if line.rule == "conclusion" and line.formula == previous:
            yield f"{title}: that is the stated form"
        elif line.number in fold:
            yield from (f"<details><summary>{title}</summary>", formula, "</details>")
        else:
            yield from (title, formula)
        previous = line.formula
        conditions += [f"({line.number}) {_condition(each)}" for each in line.conditions]
    if conditions:
        # What is not shown to hold must not be folded away.
        opening = "<details open>" if proof.unmet else "<details>"
        yield f"{opening}<summary>Side conditions ({len(conditions)})</summary>"
        yield _bullets(conditions)
        yield "</details>"


def _condition(condition: Condition) -> str:
    formula = None if condition.formula is None else formula_markdown(condition.formula)
    mark = "✓" if condition.holds else "✗ not shown:"
    text = f"{mark} {': '.join(filter(None, (escaped(condition.text), formula)))}"
    if condition.proof:
        lines = (
            f"*{escaped(line.rule)}*: {formula_markdown(line.formula)}"
            for line in outline(condition.proof)
        )
        text += "\n" + textwrap.indent(_bullets(lines), "  ")
    return text


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
