"""Verdicts as documents: one self-contained HTML page, or LaTeX for a handout.

The templates escape every text. Only the filters here produce markup.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import jinja2
import sympy as sp
from markupsafe import Markup
from pylatexenc.latexencode import UnicodeToLatexEncoder

from haarlab.papers import ERRATA_CAVEAT, PAPERS
from haarlab.proof import Derivation, Status, Verdict
from haarlab.proof.domain import kind_of
from haarlab.report.graph import dependency_graphs
from haarlab.report.mathml import mathml
from haarlab.report.outline import further_checks, grounds, outline
from haarlab.report.typeset import pieces
from haarlab.results.contents import by_chapter, main_claims


def ledger_page(verdicts: Sequence[Verdict]) -> str:
    """HTML that needs no network and no script: the formulas are MathML."""
    environment = _environment(autoescape=True)
    environment.filters["math"] = _mathml
    counts = Counter(verdict.status for verdict in verdicts)
    chapters, known = by_chapter(verdicts), {verdict.id: verdict for verdict in verdicts}
    return environment.get_template("ledger.html").render(
        verdicts=verdicts,
        counts=counts,
        chapters=chapters,
        main=main_claims(verdicts),
        graphs={title: dependency_graphs(members, known) for title, members in chapters.items()},
    )


def ledger_document(verdicts: Sequence[Verdict]) -> str:
    """A LaTeX document that pdflatex compiles."""
    delimiters = {"variable_start_string": "<<", "variable_end_string": ">>"}
    delimiters |= {"block_start_string": "<%", "block_end_string": "%>"}
    delimiters |= {"comment_start_string": "<#", "comment_end_string": "#>"}
    environment = _environment(finalize=_escaped_for_latex, **delimiters)
    environment.filters["math"] = _inline_latex
    return environment.get_template("ledger.tex").render(verdicts=verdicts)


def _environment(**options: Any) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("haarlab.report"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **options,
    )
    environment.globals |= {"outline": outline, "kind_of": kind_of, "statuses": list(Status)}
    environment.globals |= {"papers": PAPERS, "errata_caveat": ERRATA_CAVEAT}
    environment.globals |= {"grounds": grounds, "further_checks": further_checks}
    environment.tests["derivation"] = lambda item: isinstance(item, Derivation)
    return environment


@cache  # many formulas recur, as conditions and as lemmas
def _mathml(formula: Any) -> Markup:
    parts = (
        mathml(rf"\displaystyle {piece}") for piece in pieces(sp.sympify(formula, strict=True))
    )
    return Markup(" ".join(parts))


def _inline_latex(formula: Any) -> Markup:
    parts = pieces(sp.sympify(formula, strict=True))
    return Markup(" ".join(rf"\piece{{{piece}}}" for piece in parts))


def _escaped_for_latex(value: Any) -> str:
    if isinstance(value, Markup):
        return value
    return _ENCODER.unicode_to_latex(str(value))


def _unusual_character(character: str) -> str:
    kind, _, code = unicodedata.decomposition(character).partition(" ")
    if kind in ("<sub>", "<super>"):
        command = "textsubscript" if kind == "<sub>" else "textsuperscript"
        return rf"\{command}{{{_ENCODER.unicode_to_latex(chr(int(code, 16)))}}}"
    signs = {"′": "'", "‖": r"\|", "⟨": r"\langle", "⟩": r"\rangle", "⫫": r"\perp\!\!\!\perp"}
    if character == "\N{COMBINING MACRON}":  # over the letter before it
        return r"\llap{\={}}"
    if character in signs:
        return rf"\ensuremath{{{{}}{signs[character]}}}"
    return f"[U+{ord(character):04X}]"


_ENCODER = UnicodeToLatexEncoder(unknown_char_policy=_unusual_character, unknown_char_warning=False)
