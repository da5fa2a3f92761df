import json
import math
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import haarlab_numerics as hn
from haarlab.codegen import ARB, MPMATH
from haarlab.models import crosschecks, simulation
from haarlab.models.cases import cases
from haarlab.models.model import read_model
from haarlab.models.modules import closed_form_source, quadrature_source
from haarlab.models.reduction import reduce
from haarlab.models.setting import Setting
from haarlab.proof import Status, above, holds
from haarlab.proof.matrices import Entry, NonzeroEntries, PositiveEntries
from haarlab.reading.names import spelt_out
from haarlab_numerics.errors import DomainError
from haarlab_numerics.oracles.exact_haar import NORMAL

EXPECTED = (Path(__file__).parents[1] / "data/models/expected.jsonl").read_text().splitlines()
X, Y = [0.5, 1.25, 2, 3.5], [0.7, 1.9, 0.2]


@pytest.fixture(scope="module")
def evaluators(reduced):
    names = ("t-test", "two-sample-t-test", "variance-ratio", "exponential-or-gamma")
    return {name: closed_form_source(*reduced(name)).load() for name in names}


def test_each_family_gets_the_closed_form_that_it_has(family):
    model = read_model({key: value for key, value in family.items() if key != "closed"})
    setting = Setting(model)
    reduction = reduce(setting)
    assert (reduction is not None) == family["closed"]
    if reduction:
        assert reduction.proof.status is Status.SYMBOLIC
        data = [[-0.75, *X] if model.support == "real" else X, Y][: model.samples]
        values = {spelt_out(name): "0.7" for name in model.kinds}
        exact = closed_form_source(setting, reduction).load()(data, values, 25)
        found = quadrature_source(model).load()(data, values)
        assert abs(Decimal(exact.text) - Decimal(found.text)) <= found.error < 1e-11
        portable = closed_form_source(setting, reduction, MPMATH).load()(data, values, 25)
        assert Decimal(portable.text) == Decimal(exact.text)


@pytest.mark.parametrize("case", list(map(json.loads, EXPECTED)), ids=lambda case: case["model"])
def test_reference_values(case, reduced):
    setting, reduction = reduced(case["model"].removesuffix(".toml"))
    assert (reduction is not None) == case["closed_form"]
    source = (
        closed_form_source(setting, reduction) if reduction else quadrature_source(setting.model)
    )
    value = source.load()([case["data"]], case["set"])
    assert float(value) == pytest.approx(float(case["log_e"]), abs=1e-12)


def test_two_samples_give_the_t_test_and_the_f_test(evaluators):
    t = stats.ttest_ind(X, Y).statistic
    found = evaluators["two-sample-t-test"]([X, Y], {"d": 0.5})
    assert float(found) == pytest.approx(hn.log_e_t(t, 5, 12 / 7, 0.5), rel=1e-13)
    f, law = np.var(X, ddof=1) / np.var(Y, ddof=1), stats.f(3, 2)
    found = evaluators["variance-ratio"]([X, Y], {"r": 3})
    assert float(found) == pytest.approx(law.logpdf(f / 3) - math.log(3) - law.logpdf(f), rel=1e-12)


@pytest.mark.parametrize("target", [ARB, MPMATH], ids=["arb", "mpmath"])
def test_cancellation_costs_no_digit(reduced, target):
    # Two observations under the null shape 1 have log e = (c - 1) (log(3/16) + 2) + O((c - 1)²).
    evaluator = closed_form_source(*reduced("exponential-or-gamma"), target).load()
    assert float(evaluator([[1, 3]], {"c": 1})) == 0
    found = evaluator([[1, 3]], {"c": 1 + Fraction(1, 10**60)})
    assert float(found) == pytest.approx((math.log(3 / 16) + 2) * 1e-60, rel=1e-13, abs=0)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(power=st.integers(-400, 400), shift=st.integers(-(10**50), 10**50))
def test_the_group_leaves_every_digit_alone(evaluators, power, shift):
    moved = [[Fraction(x) * Fraction(10) ** power + shift for x in each] for each in (X, Y)]
    evaluator = evaluators["two-sample-t-test"]
    assert evaluator(moved, {"d": -3}, 40).text == evaluator([X, Y], {"d": -3}, 40).text


@pytest.mark.parametrize(
    ("name", "data", "values", "words"),
    [
        ("t-test", [[0, 0]], {"d": 1}, "diverges"),
        ("two-sample-t-test", [[2, 2], [2]], {"d": 1}, "diverges"),
        ("variance-ratio", [[1], [2]], {"r": 2}, "diverges"),
        ("variance-ratio", [X], {"r": 2}, "2 sample"),
        ("exponential-or-gamma", [[1, -2]], {"c": 2}, "outside the support"),
        ("exponential-or-gamma", [X], {"c": 0}, "declared positive"),
        ("t-test", [[1, "inf"]], {"d": 1}, "finite"),
    ],
)
def test_data_and_parameters_are_checked(evaluators, name, data, values, words):
    with pytest.raises(DomainError, match=words):
        evaluators[name](data, values)


@pytest.mark.parametrize("fault", ["none", "factor", "sign", "size"])
def test_both_cross_checks_see_a_planted_error(reduced, fault):
    setting, reduction = reduced("t-test")
    (n,), (d,), right = setting.sizes, setting.model.parameters, reduction.identity.right
    wrong = {
        "none": right,
        "factor": right * sp.Rational(11, 10),
        "sign": right.subs(d, -d),
        "size": right.subs(n, n + 1),
    }[fault]
    planted = replace(reduction, identity=replace(reduction.identity, right=wrong))
    every = cases(setting.model, quadrature_source(setting.model).load())
    quadrature = crosschecks.against_quadrature(closed_form_source(setting, planted).load(), every)
    log_e = simulation.closed_form_in_floats(setting, planted)
    simulated = simulation.by_simulation(log_e, every, (1, 4), 400_000)
    assert quadrature.rows
    assert [quadrature.passed, simulated.passed] == [fault == "none"] * 2
    assert reduction.proof.conclude(planted.identity.written_out).status is (
        Status.SYMBOLIC if fault == "none" else Status.OPEN
    )


@pytest.mark.parametrize("factor", ["1", "1.1"])
def test_the_simulation_has_power_where_the_hypotheses_barely_overlap(factor):
    shifted = NORMAL.replace("x^2", "(x-20)^2")
    model = read_model(
        {"group": "location", "support": "real", "null": NORMAL, "alternative": [shifted, NORMAL]}
    )

    def log_e(_, data):
        return (10 * (data[0] - data[1]) - 100)[:, 0] + math.log(float(factor))

    check = simulation.by_simulation(
        log_e, cases(model, quadrature_source(model).load()), [1], 400_000
    )
    assert "would see" in check.detail
    assert check.passed == (factor == "1")


def test_the_kernel_knows_the_signs_of_entries(reduced):
    facts = reduced("t-test")[0].domain().facts
    kinds = (PositiveEntries, NonzeroEntries, sp.MatrixSymbol)
    entries = [Entry(kind("x", 3, 1), 2) for kind in kinds]
    assert [holds(above(entry), facts) for entry in entries] == [True, False, False]
    assert [facts.nonzero(entry) for entry in entries] == [True, True, False]
