"""No evidence earns more than it shows: thresholds, margins and what a verdict reports."""

import pickle

import mpmath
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
    claim,
    counterexample,
    derived,
    equals,
    log_agreement,
    numeric,
    proved,
    rules,
    simulation,
)
from haarlab.proof.verdict import examine, inherit, unfinished

x, y = sp.symbols("x y", real=True)


def made(id, *evidence, **details):
    return claim(id, STANDARD, **details)(lambda trial: evidence)


def draws(mean, error):
    """Ten thousand draws with this mean and, to four digits, this standard error."""
    return [mean - 100 * error, mean + 100 * error] * 5000


def test_an_identity_inherits_from_the_lemmas_that_its_rules_use():
    integral = sp.Integral(sp.exp(-x), (x, 0, sp.oo))
    state = lambda: Identity(integral, sp.Integer(2), Domain())  # noqa: E731
    false = derived("false", STANDARD, state)(lambda proof: proof.then(rules.known_integral()))
    resting = derived("resting", STANDARD, state)(lambda proof: proof.then(rules.by(false)))
    verdicts = inherit({each.id: examine(each) for each in (false, resting)})
    assert verdicts["resting"].own_status is Status.SYMBOLIC
    assert verdicts["resting"].status is verdicts["false"].status is Status.OPEN


def test_a_derivation_cannot_change_its_facts_alone():
    state = derived("a", STANDARD, lambda: Identity(abs(x), x, Domain(x)))
    with pytest.raises(ValueError, match="does not start"):
        examine(state(lambda _: Derivation.start(abs(x), Domain(x, where=[x > 0]))))


def test_the_weakest_of_several_dependencies_counts():
    claims = [made(status, Finding(Status(status), "")) for status in ("cited", "numeric")]
    claims.append(made("a", Finding(Status.SYMBOLIC, ""), uses=("cited", "numeric")))
    assert inherit({each.id: examine(each) for each in claims})["a"].status is Status.CITED


def test_an_unfinished_claim_is_open():
    assert unfinished(made("a", Finding(Status.SYMBOLIC, "")), "").status is Status.OPEN


def test_a_failed_check_within_the_evidence_fails_the_claim():
    good, bad = (numeric(agreement("q", "", [("", 1, found)], 5)) for found in (1, 2))
    assert examine(made("a", good, bad)).failed
    assert not examine(made("a", good)).failed


def test_a_verdict_reports_its_worst_checks():
    checked = made("a", Finding(Status.SYMBOLIC, ""))
    for gap, z in ((1e-12, 1), (1e-7, -3)):
        checked.check(lambda _, gap=gap: agreement("q", "", [("", 1, 1), ("", 1, 1 + gap)], 5))
        checked.check(lambda _, z=z: simulation("", [("", 1, draws(1 + z / 1000, 0.001))]))
    verdict = examine(checked)
    assert (verdict.digits, verdict.z) == pytest.approx((7, -3), rel=1e-3)


def test_only_a_refuted_claim_has_a_witness():
    refuting = counterexample("", {"x": 1}, 1, "==", 2)
    assert examine(made("a", refuting)).witness["x"] == "1"
    assert examine(made("a", refuting, uses=("missing",))).witness is None


def test_a_statement_is_proved_only_where_both_sides_are_defined():
    for statement in (above(1 / x**2), above(1, -1 / x**2), equals(sp.log(x), sp.log(x))):
        assert proved("", statement, Domain(x)).status is Status.OPEN


def test_a_condition_keeps_its_outcome_between_processes():
    conditions = Derivation.start(sp.log(x) + sp.floor(y), Domain(x, y)).unmet
    assert [each.holds for each in pickle.loads(pickle.dumps(conditions))] == [False, False]


@pytest.mark.parametrize(
    ("left", "relation", "right"),
    [
        (arb(1), "==", arb(1)),
        (arb(1), "<=", arb(1)),
        (arb(1), ">=", arb(1)),
        (arb(1.5, 0.6), "<=", 1),
        (arb(0.5, 0.6), ">=", 1),
        (Twice(1.5, 1.499), "<=", 1),
        (Twice(1e6 + 1e-8, 1e6 + 1e-8), "<=", 10**6),
    ],
)
def test_sides_that_may_touch_refute_nothing(left, relation, right):
    assert counterexample("", {}, left, relation, right).status is Status.OPEN


@pytest.mark.parametrize(
    ("compare", "claimed", "found", "digits"),
    [
        (agreement, 0.5, 0.5, 16),
        (agreement, mpmath.mpf(0.5), 0.5, 16),
        (agreement, 0.5, mpmath.mpf(0.5), 16),
        (agreement, 1, -1, 0),
        (agreement, mpmath.inf, 1, 0),
        (agreement, mpmath.nan, 1, 0),
        (agreement, 1000, 999, 3),
        (log_agreement, 0.001, 0, 3),
        (log_agreement, 1000, 999, 3),
    ],
)
def test_the_digits_of_an_agreement(compare, claimed, found, digits):
    check = compare("q", "", [("", claimed, found)], digits + 0.1)
    assert check.digits == pytest.approx(digits)
    assert not check.passed


@pytest.mark.parametrize(
    ("claimed", "z", "error", "passed"),
    [
        (10, -4.4, 0.1, True),
        (10, -4.6, 0.1, False),
        (10, 4.6, 0.1, False),
        (10, 0, 0.12, False),
        (-10, 0, 0.12, False),
        (0, 0, 0.001, False),
        (10, 0, 0, False),
        (10, float("nan"), 0.1, False),
    ],
)
def test_the_thresholds_of_a_simulation(claimed, z, error, passed):
    rows = [("", 1, draws(1, 0.001)), ("", claimed, draws(claimed + z * error, error))]
    assert simulation("", rows).passed == passed
