import re
import subprocess

import pytest
import sympy as sp

from haarlab import ledger
from haarlab.proof import Finding, Source, Status, claim
from haarlab.proof.verdict import examine
from haarlab.report.pages import ledger_document, ledger_page
from haarlab.report.typeset import formula_latex, pieces

HOSTILE = r"<script>alert(1)</script> \input{x} 50% & $ # _ ^ ~ δ₀ ≤ ‖x‖²"


def hostile_verdict():
    def gather(trial):
        yield Finding(Status.REFUTED, HOSTILE, {HOSTILE: HOSTILE})

    gather.__doc__ = HOSTILE
    return examine(claim("a_b", Source("P1", HOSTILE), remark=HOSTILE)(gather))


@pytest.fixture(scope="module")
def verdicts():
    return [*ledger.verify().values(), hostile_verdict()]


def test_text_is_escaped():
    assert "<script>" not in ledger_page([hostile_verdict()])
    assert r"\input" not in ledger_document([hostile_verdict()])


def test_a_long_formula_comes_in_pieces_that_keep_its_brackets():
    long_sum = sp.Add(*sp.symbols("a:z"))
    cut = pieces(sp.Symbol("alpha") - sp.exp(long_sum) * (long_sum + 1))
    assert len(cut) > 2
    assert "".join(cut).count(r"\Big(") == "".join(cut).count(r"\Big)") == 2


def test_integrals_stand_beside_fractions_with_their_signs_and_brackets():
    x, y = sp.symbols("x y")
    top, bottom = (sp.Integral(f, (x, 0, 1)) for f in (x, y))
    ratio = rf"{formula_latex(top)} \Big/ {formula_latex(bottom)}"
    assert formula_latex(top / bottom / y) == rf"\frac{{1}}{{y}} {ratio}"
    assert formula_latex(1 / bottom) == rf"\frac{{1}}{{{formula_latex(bottom)}}}"
    wide = [sp.Integral(sp.Add(*sp.symbols(names)), (x, 0, 1)) for names in ("a:m", "n:z")]
    assert pieces(wide[0] / wide[1]) == [formula_latex(wide[0]), rf"\Big/ {formula_latex(wide[1])}"]
    assert formula_latex(-top / bottom) == f"- {ratio}"
    assert formula_latex(y - (x + 1) * sp.exp(x)) == r"y - \left(x + 1\right) e^{x}"


@pytest.mark.docs
def test_every_claim_compiles_as_latex_within_the_margins(verdicts, tmp_path):
    document = ledger_document(verdicts)
    assert "[U+" not in document
    (tmp_path / "ledger.tex").write_text(document)
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "ledger.tex"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert ran.returncode == 0, ran.stdout[-1500:]
    assert not re.findall(r"Overfull \\hbox.*", ran.stdout)


@pytest.mark.docs
def test_the_page_in_a_browser(verdicts, tmp_path, browser):
    page = tmp_path / "ledger.html"
    page.write_text(ledger_page(verdicts), encoding="utf-8")
    tab = browser.open(page)
    assert tab.locator(".graphs a:not(.guest)").count() == len(verdicts)
    assert tab.locator("section").count() == len(verdicts)
    assert tab.locator(".edge").count() == sum(len(verdict.uses) for verdict in verdicts)
    assert tab.locator("math").count() > 500
    fills = tab.evaluate(
        "[...document.querySelectorAll('rect:not(.own)')].map(r => getComputedStyle(r).fill)"
    )
    assert len(set(fills)) == len({verdict.status for verdict in verdicts})
    assert browser.faults(tab) == []
