"""Each kind of check on P1's theory fails when an error is planted in what it checks."""

import dataclasses
from fractions import Fraction
from functools import cached_property

import pytest
import sympy as sp

import haarlab_numerics as hn
from haarlab import ledger
from haarlab.groups.location_scale import LocationScale
from haarlab.groups.scale import Scale
from haarlab.proof import Status
from haarlab.proof.verdict import examine
from haarlab.results.p1 import choice_of_group, finite_problems, framework
from haarlab.results.p1.anytime import second_look
from haarlab.results.p1.errata import choice_of_group as two_groups
from haarlab.results.p1.errata import hotelling_mixture, kappa_variance, relative_grow, wishart
from haarlab.results.p1.finite_problems import Problem, ratio
from haarlab.results.p1.optimality import composite, hotelling_growth, kl_gap, lemmas, one_sided


def status(id):
    return examine(ledger.claims()[id]).own_status


def plant_property(monkeypatch, name, compute):
    planted = cached_property(compute)
    planted.__set_name__(Problem, name)
    monkeypatch.setattr(Problem, name, planted)


def plant_statistic(monkeypatch, change):
    right = Problem.statistic.func
    plant_property(monkeypatch, "statistic", lambda problem: change(problem, right(problem)))


def raw_ratio(problem, _):
    identity = problem.group.identity
    return ratio(problem.alternatives[identity], problem.nulls[identity])


def a_little_more(problem, statistic):
    return {x: value * Fraction(1001, 1000) ** problem.n for x, value in statistic.items()}


@pytest.mark.parametrize("change", [raw_ratio, a_little_more])
@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("optimality.grow.haar-average", Status.REFUTED),
        ("optimality.grow.finite", Status.REFUTED),
        ("optimality.grow.optimiser", Status.OPEN),
        ("optimality.relative-grow.optimiser", Status.OPEN),
        ("composite.priors.finite", Status.REFUTED),
        ("sufficiency.ratio.finite", Status.REFUTED),
        ("anytime.martingale.finite", Status.REFUTED),
    ],
)
def test_wrong_statistic(monkeypatch, change, id, expected):
    plant_statistic(monkeypatch, change)
    assert status(id) is expected


def test_inflated_statistic_breaks_optional_stopping(monkeypatch):
    plant_statistic(monkeypatch, a_little_more)
    assert status("anytime.ville.finite") is Status.REFUTED


@pytest.mark.parametrize(
    "id",
    [
        "framework.assumption.finite",
        "optimality.relative.moved-prior",
        "optimality.relative.optimiser",
        "optimality.grow.information-bound",
        "optimality.kl.inner-bound.instances",
    ],
)
def test_model_that_is_not_invariant(monkeypatch, id):
    family = Problem.family

    def skewed(problem):
        laws = family(problem, problem.alternative)
        first = problem.samples[0]
        spike = {x: Fraction(x == first) for x in problem.samples}
        weights = {0: Fraction(1, 10), 1: Fraction(9, 10)}
        laws[max(laws)] = finite_problems.mixture({0: laws[max(laws)], 1: spike}, weights)
        return laws

    plant_property(monkeypatch, "alternatives", skewed)
    assert status(id) in (Status.REFUTED, Status.OPEN)


@pytest.mark.parametrize("id", ["sufficiency.stein.finite", "sufficiency.kl.finite"])
def test_sorted_sample_is_not_sufficient_for_dependent_data(monkeypatch, id):
    def dependent(problem):
        laws = Problem.family(problem, problem.alternative)
        return {g: {x: p * (1 + (x[0] == x[1])) for x, p in laws[g].items()} for g in laws}

    plant_property(monkeypatch, "alternatives", dependent)
    assert status(id) is Status.REFUTED


def test_groups_that_describe_other_hypotheses(monkeypatch):
    monkeypatch.setattr(choice_of_group, "_fixed_by", lambda group, flip, law: law)
    assert status("choice-of-group.finite") is Status.REFUTED


@pytest.mark.parametrize("id", ["composite.reduction.finite", "composite.grow.finite"])
def test_reduction_that_drops_a_law(monkeypatch, id):
    cases = composite._composites

    def fewer(trial):
        for case in cases(trial):
            yield dataclasses.replace(case, reduced=tuple(laws[:1] for laws in case.reduced))

    monkeypatch.setattr(composite, "_composites", fewer)
    assert status(id) is Status.OPEN


def _times(factor, function):
    return lambda *args, **kwargs: factor * function(*args, **kwargs)


def _plus(shift, function):
    return lambda *args, **kwargs: shift + function(*args, **kwargs)


@pytest.mark.parametrize(
    ("id", "owner", "name", "plant"),
    [
        ("optimality.kl.gap", kl_gap, "kl_gap", lambda f: _plus(1e-9, f)),
        ("optimality.kl.uniform-scale", kl_gap, "t_test_growth", lambda f: _plus(1e-8, f)),
        ("optimality.kl.moment-invariant", hn, "log_e_t", lambda f: _times(1 + 1e-8, f)),
        ("optimality.kl.growing-sets.scale", Scale, "right_haar", lambda f: lambda *_: sp.S.One),
        ("hotelling.edges", hn, "log_e_hotelling", lambda f: _plus(1e-8, f)),
        ("t-test.prior-edges", hn, "log_e_t_cauchy", lambda f: _plus(1e-8, f)),
        ("optimality.hotelling", hn, "log_e_hotelling", lambda f: _plus(1e-9, f)),
        ("composite.one-sided.monotone", one_sided, "spread", lambda f: _plus(one_sided.c, f)),
        ("composite.one-sided.boundary", one_sided, "t_test_growth", lambda f: _times(1.001, f)),
        ("anytime.filtration", second_look, "_f", lambda f: lambda x, k: f(x, k + 1e-12)),
        ("anytime.martingale.simulated", hn.process, "t_test", lambda f: _times(1.2, f)),
        ("anytime.ville.simulated", hn.process, "t_test", lambda f: _times(1.2, f)),
        (
            "framework.haar-measures.inversion",
            LocationScale,
            "modular",
            lambda f: lambda _, g: g[0],
        ),
        ("framework.invariant-measure.normal", framework, "density_at", lambda f: _times(2, f)),
    ],
)
def test_wrong_number_is_not_passed(monkeypatch, id, owner, name, plant):
    monkeypatch.setattr(owner, name, plant(getattr(owner, name)))
    assert status(id) is Status.OPEN


def test_falling_ratio_is_refuted(monkeypatch):
    monkeypatch.setattr(hn.ball, "log_e_t", _times(-1, hn.ball.log_e_t))
    assert status("composite.one-sided.monotone.grid") is Status.REFUTED


def test_posterior_bound_needs_a_probability_for_its_prior(monkeypatch):
    """The bound is Jensen's inequality, which signed weights break."""

    def signed(outcomes, rng):
        first, second, *rest = outcomes
        return {first: Fraction(101, 100), second: Fraction(-1, 100), **dict.fromkeys(rest, 0)}

    monkeypatch.setattr(lemmas, "random_law", signed)
    assert status("optimality.kl.posterior-bound.instances") is Status.REFUTED


@pytest.mark.parametrize(
    ("id", "owner", "name", "harmless"),
    [
        ("erratum.kappa-variance", kappa_variance, "KAPPA", sp.S.One),
        ("erratum.relative-grow", relative_grow, "RIVAL", Fraction(1, 4)),
        ("erratum.relative-grow", relative_grow, "EFFECTS", (Fraction(2), Fraction(1, 2))),
        ("erratum.hotelling-mixture", hotelling_mixture, "RIVAL", {0.0: 0.5, 1.0: 0.5}),
        (
            "erratum.hotelling-mixture",
            hotelling_growth.IntegratedPlane,
            "ratio",
            lambda s, b: s.hotelling(),
        ),
        ("erratum.choice-of-group", two_groups, "STRETCHES", (1,)),
        # The two groups would describe different hypotheses.
        ("erratum.choice-of-group", two_groups, "_mirrored", lambda g: g.T),
        ("erratum.wishart-determinant", wishart, "WITNESS", {"d": 1, "m": 2}),
    ],
)
def test_erratum_without_a_true_witness_is_open(monkeypatch, id, owner, name, harmless):
    monkeypatch.setattr(owner, name, harmless)
    assert examine(ledger.claims()[id], checks=False).own_status is Status.OPEN
