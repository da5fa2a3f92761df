from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from flint import arb

from haarlab.papers import STANDARD
from haarlab.proof import (
    Derivation,
    Domain,
    Finding,
    Identity,
    Status,
    Twice,
    above,
    agreement,
    cited,
    claim,
    counterexample,
    derived,
    equals,
    instances,
    log_agreement,
    numeric,
    proved,
    simulation,
)
from haarlab.proof.verdict import examine, inherit

x = sp.Symbol("x", real=True)


def made(id, *statuses, **details):
    return claim(id, STANDARD, **details)(lambda trial: [Finding(Status(s), s) for s in statuses])


def settled(*claims):
    return inherit({each.id: examine(each) for each in claims})


def test_a_claim_has_its_weakest_evidence_and_no_evidence_is_open():
    assert examine(made("a", "symbolic", "cited", "numeric")).status is Status.CITED
    assert examine(made("a")).status is Status.OPEN


@pytest.mark.parametrize(
    ("own", "used", "inherited"),
    [
        ("symbolic", "symbolic", "symbolic"),
        ("symbolic", "cited", "cited"),
        ("numeric", "instances", "numeric"),
        ("symbolic", "open", "open"),
        ("symbolic", "refuted", "open"),
        ("refuted", "open", "open"),
        ("refuted", "cited", "refuted"),
    ],
)
def test_status_is_inherited_through_a_chain(own, used, inherited):
    claims = made("a", own, uses=("b",)), made("b", "symbolic", uses=("c",)), made("c", used)
    assert settled(*claims)["a"].status == inherited


def test_the_reason_names_the_weak_link():
    verdicts = settled(made("a", "symbolic", uses=("b",)), made("b", "cited"))
    assert verdicts["a"].reason == "uses b, which is cited"


def test_a_circle_or_a_missing_or_unseen_claim_proves_nothing():
    a, b, c = (made(id, "symbolic", uses=(used,)) for id, used in ("ab", "ba", "cz"))
    assert {verdict.status for verdict in settled(a, b, c).values()} == {Status.OPEN}
    assert examine(a).status is Status.OPEN


@pytest.mark.parametrize(
    ("statuses", "corrected_by", "failed"),
    [
        (["refuted"], None, True),
        (["refuted"], "b", False),
        (["symbolic"], "b", True),
        (["open"], None, False),
    ],
)
def test_an_erratum_must_be_refuted_and_nothing_else_may_be(statuses, corrected_by, failed):
    assert examine(made("a", *statuses, corrected_by=corrected_by)).failed is failed


def test_an_erratum_whose_hypotheses_are_undecided_is_open():
    assert examine(made("a", "refuted", "open", corrected_by="b")).status is Status.OPEN


@pytest.mark.parametrize("check", [lambda t: agreement("q", "", [("", 1, 2)], 5), lambda t: 1 / 0])
def test_a_cross_check_that_fails_or_crashes_withdraws_the_status(check):
    checked = made("a", "symbolic")
    checked.check(check)
    assert examine(checked).failed
    assert examine(checked).status is Status.OPEN


def test_a_derivation_cannot_swap_its_start_or_its_domain():
    for start, domain in ((abs(x), Domain(x)), (x, Domain(x, where=[x > 0]))):
        state = derived("a", STANDARD, lambda: Identity(x, abs(x), Domain(x)))
        with pytest.raises(ValueError, match="does not start"):
            examine(state(lambda _, s=start, d=domain: Derivation.start(s, d)))


def test_findings():
    assert cited("a book").status is Status.CITED
    assert proved("", above(x**2 + 1), Domain(x)).status is Status.SYMBOLIC
    assert proved("", above(x), Domain(x)).status is Status.OPEN
    endless = sp.Integral(sp.exp(x), (x, 0, sp.oo))
    assert proved("", equals(endless, endless), Domain()).status is Status.OPEN
    assert instances("", [("a", True)]).status is Status.INSTANCES
    assert (
        instances("", []).status is instances("", [("a", None), ("b", True)]).status is Status.OPEN
    )
    assert instances("", [("a", None), ("b", False)]).witness == {"instance": "b"}
    assert numeric(agreement("q", "", [("", 1, 1)], 5)).status is Status.NUMERIC
    assert numeric(agreement("q", "", [("", 1, 2)], 5)).status is Status.OPEN


@pytest.mark.parametrize(
    ("left", "relation", "right", "refuted"),
    [
        (3, "==", sp.sqrt(5), True),
        (sp.sqrt(5), "==", 3, True),
        (Fraction(1, 3), "==", sp.Rational(1, 3), False),
        (arb(1, 0.1), "==", arb(1.15, 0.1), False),
        (arb("nan"), "==", 1, False),
        (2, "<=", 1, True),
        (1, "<=", 2, False),
        (1, ">=", 2, True),
        (2, ">=", 1, False),
        (Twice(1.5, 1.500000001), "<=", 1, True),
        (Twice(1.5, 1.51), "<=", 1, False),
        (Twice(1.0 + 1e-15, 1.0 + 1e-15), "==", 1, False),
    ],
)
def test_a_witness_must_separate_the_sides(left, relation, right, refuted):
    finding = counterexample("", {"x": 1}, left, relation, right)
    assert finding.status is (Status.REFUTED if refuted else Status.OPEN)


def test_a_float_refutes_nothing():
    with pytest.raises(TypeError):
        counterexample("", {}, 0.5, "==", 1)


def test_agreement_is_relative_and_needs_a_finite_point():
    assert not agreement("q", "", [("", 1e-80, 2e-80)], 5).passed
    assert not agreement("q", "", [], 5).passed
    assert not agreement("q", "", [("", 1.0, 1.0), ("", np.inf, np.inf)], 5).passed
    assert not agreement("q", "", [("", 1.0, np.nan)], 5).passed
    assert agreement("q", "", [("", 1.0, 1.0 + 1e-8)], 5).digits == pytest.approx(8)
    assert log_agreement("q", "", [("", 1e-80, 2e-80)], 5).passed


def test_a_simulation_sees_a_bias_and_admits_weakness():
    draws = np.random.default_rng(0).exponential(size=100_000)
    assert simulation("", [("", 1, draws)]).passed
    assert not simulation("", [("", 1, draws), ("", 1.03, draws)]).passed
    assert not simulation("", []).passed
    weak = simulation("", [("", 1, draws[:100])])
    assert not weak.passed
    assert "too weak" in weak.detail
