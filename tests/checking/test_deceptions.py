"""Claims built to draw a wrong verdict. Each stands for a kind of mistake."""

import re

import pytest

from haarlab.checking import check
from haarlab.checking import search as searching
from haarlab.checking.claims import chain_of

KINDS = {"x": "real", "p": "positive", "q": "positive", "r": "positive", "n": "positive integer"}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A slow machine must reach the same points."""
    for name in ("FURTHER_SECONDS", "REMOTE_SECONDS"):
        monkeypatch.setattr(searching, name, 20)


def found(left, right, *where):
    (equation,) = chain_of("claim", [left, right], KINDS, where).equations()
    return searching.search(equation, 60)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("floor(log(n)/30)", "0"),
        ("ceiling(frac(n/641))", "1"),
        ("Integral(cos(n*t)*cos(37*t), (t, 0, pi))", "0"),
        ("Max(log(log(1 + p) + 1), 5)", "5"),
        ("Abs(log(p) + 300)", "log(p) + 300"),
        ("Max(0, 1e-4 - (p - 2)^2 - (q - 7)^2 - (r - 11)^2)", "0"),
        ("Integral(exp(-t^2), (t, 0, x)) + 1e-80*Max(-x, 0)", "sqrt(pi)/2*erf(x)"),
        ("Integral(exp(-t), (t, 0, oo))", "1 + 1e-450"),
        ("Integral(1 + 1e-60/(t - cos(t)), (t, 0, 1))", "1"),
        ("Integral(exp(-t) + 1e-50/(t*log(t)), (t, 2, oo))", "exp(-2)"),
        ("Sum(2^(-k) + binomial(20000, k)/2^20000, (k, 1, oo))", "1"),
        ("Limit(exp(-t/10^200), t, oo)", "1"),
        ("Derivative(sin(pi*n), n)", "0"),
    ],
)
def test_what_fails_faintly_or_far_away_is_refuted(left, right):
    assert found(left, right).status == "refuted"


@pytest.mark.parametrize(
    ("left", "right", "where"),
    [
        ("1/(1 - tanh(x))", "(exp(2*x) + 1)/2", []),
        ("log(1 - erf(x))", "log(erfc(x))", []),
        ("Derivative(sin(pi*n), n)", "pi*(-1)^n", []),
        ("erf(oo) + exp(-oo)", "1", []),
        ("Sum(binomial(n, k)*k*(k - 1)*(k - 2), (k, 3, n))", "n*(n - 1)*(n - 2)*2^(n - 3)", []),
        ("Sum((1 - p)^k*log((1 - p)^k), (k, 0, oo))", "(1 - p)*log(1 - p)/p^2", ["p < 1"]),
    ],
)
def test_true_claims_that_look_undefined_or_divergent_agree(left, right, where):
    assert found(left, right, *where).status == "numeric"


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("Limit(1/(1 + 1e-300*log(t)), t, oo)", "0"),
        ("Limit(1/(1 + 1e-300*log(t)), t, oo)", "1"),
        ("Sum(1, (k, 3, n))", "Max(n - 2, 0)"),
        ("Sum(1, (k, 3, n))", "n - 2"),
        ("Product(2, (k, 3, n))", "2^(n - 2)"),
        ("Sum(ceiling(k/2)*(1 - 1e-9)^k, (k, 0, oo))", "oo"),
        ("Sum(ceiling(k/2)*(1 - 1e-70)^k/k^2, (k, 1, oo))", "oo"),
        ("1/(x - 1000)", "1/(x - 1000)"),
    ],
)
def test_what_cannot_be_told_stays_open(left, right):
    assert found(left, right).status == "open"


def test_a_faint_difference_is_shown_in_a_few_digits():
    assert found("pi", "pi + 1e-300").witness["left - right"] == "-1e-300"


@pytest.mark.parametrize(
    "text", ["hermite(-1, x)", "Max(I, x)", "Piecewise((x, x > 0), (-x, True))^2", "sin(oo)"]
)
def test_exotic_input_gets_a_verdict_and_a_page(text):
    result = check(text, "7", symbols=KINDS)
    assert not result
    assert "crashed" not in repr(result)
    assert "<math" in result._repr_html_()


def test_what_sympy_cancels_is_not_worked_out():
    assert check("0*Integral(1/t, (t, 0, 1))", "1").hint is None


def test_the_repair_may_be_the_closed_form():
    result = check("Integral(t^p*exp(-q*t), (t, 0, oo))", "1/(p + q + 5)", symbols=KINDS)
    repaired = result.hint.removeprefix("The left side works out to ").removesuffix(".")
    assert check(repaired, "gamma(p + 1)/q^(p + 1)", symbols=KINDS)


@pytest.mark.parametrize(
    ("left", "right", "where"),
    [
        ("Integral(cos(t*x)*phi(t), (t, -oo, oo))", "0", ["x > 20"]),
        ("Integral(t*phi(t), (t, x, oo))", "Piecewise((phi(x), x > -16), (0, True))", []),
    ],
)
def test_a_value_that_cancels_to_almost_nothing_is_not_zero(left, right, where):
    assert check(left, right, symbols={"x": "real"}, where=where).status == "refuted"


def test_zeros_are_counted_apart_from_agreeing_digits():
    reason = found("Max(x, 0) + sin(x)^2", "(x + Abs(x))/2 + sin(x)^2").reason
    assert re.fullmatch(
        r"The sides agree to \d+ digits at \d+ points, and .* 0 at 1 point.", reason
    )


@pytest.mark.parametrize("slow", ["Limit(log(t)/t^(1/4), t, oo)", "Limit(t^(1/100)*log(t), t, 0)"])
def test_a_slow_limit_is_followed(slow):
    assert found(slow, "0").status == "numeric"
    assert found(slow, "1e-20").status == "refuted"
