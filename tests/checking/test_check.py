import json
import time
from pathlib import Path

import pytest
import sympy as sp
from click.testing import CliRunner

from haarlab.checking import check, check_file, judge
from haarlab.checking.claims import chain_of
from haarlab.checking.proving import ProofLine, attempt_proof
from haarlab.checking.search import search
from haarlab.cli import main
from haarlab.errors import InputError
from haarlab.report.as_written import as_written

EXAMPLES = Path(__file__).parents[2] / "examples"
REAL = {"x": "real"}


def equation(left, right, symbols=REAL, where=()):
    return chain_of("claim", [left, right], symbols, where).equations()[0]


def test_the_first_failing_step_is_named_with_both_values():
    result = check("(x+1)^2", "x^2 + 2*x + 1", "x^2 + 1", "x", symbols=REAL)
    assert [str(step.status) for step in result.steps] == ["symbolic", "refuted", "refuted"]
    assert result.as_json()["failed_step"] == 2
    assert result.witness == {"x": "1.5", "left": "6.25", "right": "3.25"}
    assert not result


@pytest.mark.parametrize(
    ("left", "right", "hint"),
    [
        ("Integral(exp(-t^2), (t, -oo, oo))", "sqrt(pi)/2", "off by the factor 2"),
        ("Derivative(exp(x^2), x)", "exp(x^2)", "off by the factor 2*x"),
        ("cos(x)^2", "-sin(x)^2", "off by the term 1"),
        ("Abs(x)", "-x", "holds for x ≤ 0 only"),
        ("Abs(x - 10^6)", "10^6 - x", "holds for x ≤ 1000000 only"),
        ("Sum(x^j, (j, 0, oo))", "1/(1 - x)", "holds for -1 < x < 1 only"),
        ("Integral(exp(x*t - t), (t, 0, oo))", "1/(1 - x)", "holds for x < 1 only"),
        ("pi", "3.14159265358979323846", "off by a relative 8.4e-22"),
    ],
)
def test_repair_hints(left, right, hint):
    assert hint in search(equation(left, right), 60).hint


@pytest.mark.parametrize(
    ("left", "right"),
    [("1 + 10^-5000", "1"), ("erf(20)", "1"), ("1 + exp(-10^6*(x - 37.123)^2)", "1")],
)
def test_faint_errors(left, right):
    assert search(equation(left, right), 60).status == "refuted"


@pytest.mark.parametrize(
    ("left", "right", "where", "words"),
    [
        ("x/x", "1", [], "At x = 0"),
        ("(10*x - 73)/(10*x - 73)", "1", [], "At x = 7.3"),
        ("Derivative(Abs(x), x)", "sign(x)", [], "no derivative"),
        ("Integral(1/t, (t, 0, 1))", "Integral(1/t, (t, 0, 1))", [], "diverges"),
        ("x", "x + 1", ["1 < x < 0"], "may be empty"),
    ],
)
def test_what_has_no_meaning_does_not_pass(left, right, where, words):
    found = search(equation(left, right, where=where), 60)
    assert (found.status, found.objects) == ("open", True)
    assert words in found.reason


@pytest.mark.parametrize(
    ("left", "right", "proved"),
    [
        ("(x^2 - 2)/(x^2 - 2)", "1", False),
        ("0*Integral(1/t, (t, 0, 1))", "0", False),
        ("exp(log(x))", "x", False),
        ("(x^2 + 2)/(x^2 + 2)", "1", True),
    ],
)
def test_what_sympy_cancels_must_have_had_a_value(left, right, proved):
    assert bool(attempt_proof(equation(left, right))) is proved


def test_agreement_on_one_side_of_a_landmark_is_not_enough():
    """Beyond 1000 the sum has too many terms, so nothing is known there."""
    left = "Sum(1, (j, 1, 1 + 10^9*Max(n - 1000, 0)))"
    found = search(equation(left, "1", {"n": "positive integer"}), 60)
    assert found.status == "open"
    assert "n = 1001" in found.reason


def test_a_closed_derivative_has_no_false_pole():
    symbols = {"n": "positive integer", "x": "real"}
    assert search(equation("Derivative(x^n, x)", "n*x^(n-1)", symbols), 60).status == "numeric"


def test_a_huge_number_does_not_stop_a_message():
    found = search(equation("Integral(10^5000/t, (t, 0, 1))", "1"), 60)
    assert "diverges at 0" in found.reason


def test_a_narrow_domain_is_found():
    where = ["100 < a < 100.001", "a < b < a + 0.00001"]
    assert search(equation("Abs(b-a)", "b-a", {"a": "real", "b": "real"}, where), 60).points


def prove_anything(equation):
    return (ProofLine("wishful thinking", sp.S.One),)


def never_finish(*arguments, **options):
    time.sleep(1000)


def test_a_wrong_proof_cannot_make_a_claim_symbolic(monkeypatch):
    monkeypatch.setattr(judge, "attempt_proof", prove_anything)
    assert check("Abs(x)", "x", symbols=REAL).status == "refuted"


def test_a_prover_that_hangs_costs_no_verdict(monkeypatch):
    monkeypatch.setattr(judge, "attempt_proof", never_finish)
    monkeypatch.setattr(judge, "FIRST_SHARE", 0.01)
    assert check("x + x", "2*x", symbols=REAL).status == "numeric"


def test_a_search_that_hangs_is_open(monkeypatch):
    monkeypatch.setattr(judge, "search", never_finish)
    result = check("x", "2*x", symbols=REAL, seconds=0.4)
    assert result.status == "open"
    assert "time limit" in repr(result)


def test_sympy_objects_bring_their_symbols():
    p, t, u = sp.Symbol("p", positive=True), sp.Symbol("t"), sp.Symbol("u")
    assert check(sp.Integral(t**p, (t, 0, 1)), "1/(p + 1)")
    assert check(sp.Abs(u - 0.1), u - sp.Rational(1, 10), where=u > 1)
    assert not check(sp.sqrt(u**2), u)
    with pytest.raises(InputError, match="different assumptions"):
        check(p, "p", symbols={"p": "real"})
    with pytest.raises(InputError, match="no definition"):
        check(sp.Function("f")(u), 0)


def test_html_is_escaped():
    html = check("x", "2*x", symbols=REAL, name="<script>")._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html


def test_the_examples():
    assert check_file(EXAMPLES / "claims.toml")["gamma-mean"].status == "symbolic"
    run = CliRunner().invoke(main, ["check", str(EXAMPLES / "claims_with_slips.toml"), "--json"])
    results = json.loads(run.output)["results"]
    assert run.exit_code == 1
    assert [(r["status"], r["checks"][-1]["passed"]) for r in results] == [("refuted", False)] * 3
    assert results[2]["witness"] == {"left": "diverges", "right": "0"}


@pytest.mark.parametrize(
    ("text", "exit_code", "words"),
    [
        ('[[claim]]\nsteps = ["1/10", 0.1]', 0, "1 symbolic"),
        ('[[claim]]\nsteps = ["1/0", "1/0"]', 3, "undefined"),
        ('[[claim]]\nname = "a"\nsteps = ["1", "gama(2)"]', 2, "claim 'a', expression 2, char"),
        ('[[claim]]\nwehre = []\nsteps = ["1", "1"]', 2, "Did you mean 'where'"),
        ('[[claims]]\nsteps = ["1", "1"]', 2, "Did you mean 'claim'"),
        ('[[claim]]\nsteps = ["1"]', 2, "needs 2 to"),
        ('[[claim]]\nname = "a"\nsteps = ["1", "1"]\n' * 2, 2, "Two claims have the name"),
        ("", 2, "no claim"),
    ],
)
def test_exit_statuses(tmp_path, text, exit_code, words):
    (tmp_path / "claims.toml").write_text(text)
    run = CliRunner().invoke(main, ["check", str(tmp_path / "claims.toml")])
    assert run.exit_code == exit_code
    assert words in run.output


def test_the_normal_density_and_distribution_function_are_known():
    result = check("Integral(t*φ(t), (t, x, oo))", "phi(x)", "Derivative(Φ(x), x)", symbols=REAL)
    assert (result.status, result.failed_step) == ("symbolic", None)
    assert result.reason.startswith("Proved by")


def test_every_unreadable_claim_is_reported_at_once(tmp_path):
    path = tmp_path / "claims.toml"
    path.write_text("".join(f'[[claim]]\nsteps = ["{text}", "1"]\n' for text in ("2x", "1", "y")))
    with pytest.raises(InputError, match=r"(?s)claim-1.*operator.*claim-3.*not declared"):
        check_file(path)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("x/x*exp(x)", r"\frac{x e^{x}}{x}"),
        ("2*3^x - (1 - x) - (-x)", r"2 \cdot {3}^{x} - \left(1 - x\right) - \left(- x\right)"),
        ("-(x + 1)", r"- \left(x + 1\right)"),
        ("(-2)^x*1e-30", r"{\left(-2\right)}^{x} \cdot {10}^{-30}"),
        ("Sum(k, (k, 1, 3))*x", r"\left(\sum_{k=1}^{3} k\right) x"),
    ],
)
def test_a_notebook_shows_what_was_typed(text, latex):
    assert as_written(equation(text, "1").left) == latex
