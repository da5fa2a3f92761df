"""`haarlab.show`, and the pictures of a verdict."""

import html
from dataclasses import replace

import matplotlib.pyplot as plt
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

import haarlab
from haarlab.course import plots
from haarlab.course.rounding import correct_digits
from haarlab.errors import InputError
from haarlab.proof.verdict import examine
from haarlab.report.markdown import escaped
from haarlab.report.mathml import mathml
from haarlab.report.notebook import ShownClaim
from haarlab.results.p1.anytime.two_observations import two_observations

ID = two_observations.id


def test_it_shows_every_line_and_has_a_short_repr():
    shown = haarlab.show(ID)
    assert repr(shown) == f"{ID} (P1 Appendix C.1): symbolic"
    assert "Status: symbolic" in str(shown)
    for step in shown.verdict.evidence[0].steps:
        assert f"<i>{step.rule}</i>" in shown._repr_markdown_()
    assert "<summary><b>(1)" in haarlab.show(ID, fold=[1])._repr_markdown_()
    assert "(0)" not in haarlab.show(ID, steps=False)._repr_markdown_()


def test_an_index_in_a_statement_is_lowered():
    verdict = replace(haarlab.show(ID).verdict, statement="T_(n+1), Γ_d and log_chi_mgf")
    assert "T<sub>n+1</sub>, Γ<sub>d</sub> and log&#95;chi" in ShownClaim(verdict)._repr_markdown_()


def test_mathml_keeps_text_as_text_and_spaces_it():
    found = mathml(r"a < \text{<b>} \log x / \Gamma")
    assert "<b>" not in found and "&lt;" in found and "&amp;" not in found
    assert found.count("margin-left") == 2 and 'lspace="0"' in found and '"normal">Γ' in found


@pytest.mark.parametrize("id", ["optimality.grow.finite", "erratum.kappa-variance"])
def test_it_agrees_with_the_ledger_on_claims_that_use_others(id):
    shown, verified = haarlab.show(id).verdict, haarlab.verify(id)[id]
    assert (shown.status, shown.reason, shown.witness) == (
        verified.status,
        verified.reason,
        verified.witness,
    )


def test_a_planted_error_is_in_plain_sight():
    identity = two_observations.identity
    wrong = replace(identity, right=identity.right * sp.Rational(11, 10))
    shown = ShownClaim(examine(replace(two_observations, state=lambda: wrong)))
    assert repr(shown).endswith("open, FAILED")
    assert "<details open>" in shown._repr_markdown_() and "✗" in shown._repr_markdown_()


@pytest.mark.parametrize(
    ("id", "message"), [("chi", "several claims"), ("chi.mfg", "Did you mean"), (3, "is text")]
)
def test_a_bad_id_is_explained(id, message):
    with pytest.raises(InputError, match=message):
        haarlab.show(id)


@given(st.text("ab1 #;\\`*_[]<>&$|~"))
def test_escaped_text_holds_no_markup_and_reads_the_same(text):
    assert html.unescape(escaped(text)) == text
    assert not set(escaped(text)) & set("\\`*_[]<>$|~")


def test_the_plots_draw_the_rows_of_the_cross_checks():
    verdict = haarlab.show(ID).verdict
    rows = {check.method: check.rows for check in verdict.checks}
    plots.quadrature(verdict)
    assert [bar.get_width() for bar in plt.gca().patches] == [r.digits for r in rows["quadrature"]]
    plots.simulation(verdict)
    assert list(plt.gca().lines[1].get_xdata()) == [row.z for row in rows["simulation"]]
    plt.close("all")
    with pytest.raises(InputError, match="no cross-check"):
        plots.quadrature(haarlab.show("wijsman").verdict)


def test_correct_digits_gives_nothing_for_nan():
    found = correct_digits([2.0, 2.002, float("nan"), 50.0], [2] * 4)
    assert found == pytest.approx([16, 3, 0, 0])
