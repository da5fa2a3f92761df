"""The closed forms of regression and the t-test's priors, and the oracles that check them."""

import dataclasses

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from haarlab.proof import Status, replace
from haarlab.proof.explicit import value
from haarlab.proof.functions import incomplete_beta, log_chi_mgf
from haarlab.proof.verdict import examine
from haarlab.results.p1 import hotelling, regression
from haarlab.results.p1.groups import left_haar
from haarlab.results.p1.t_tests import cauchy_prior, noncentral_t, t_priors, two_sample
from haarlab_numerics.oracles import definitions, linear_models

quick = settings(max_examples=15, deadline=None, derandomize=True)


def negated(symbol):
    return lambda form: replace(form, {symbol: -symbol})


def one_more(symbol):
    return lambda form: replace(form, {symbol: symbol + 1})


def other_tail(form):
    return form.xreplace({tail: 2 - tail for tail in form.atoms(incomplete_beta)})


def other_exponential(form):
    return form.xreplace({each: 1 / each for each in form.atoms(sp.exp)})


def other_power(form):
    return form.xreplace({p: 1 / p for p in form.atoms(sp.Pow) if p.exp.has(t_priors.df)})


def fewer_degrees(form):
    return form.replace(log_chi_mgf, lambda k, a: log_chi_mgf(k - 1, a))


DF = one_more(t_priors.df)
SIGN_AND_INDEX = [
    (regression.likelihood_ratio, negated(regression.inner), one_more(regression.k)),
    (regression.density, negated(regression.a), one_more(regression.k)),
    (two_sample.two_sample, negated(two_sample.t), one_more(two_sample.df)),
    (noncentral_t.density, negated(noncentral_t.nc), one_more(noncentral_t.df)),
    (hotelling.likelihood_ratio, other_exponential, one_more(hotelling.d)),
    (t_priors.two_sided, other_exponential, DF),
    (t_priors.gaussian, negated(t_priors.q), DF),
    (t_priors.gaussian_against, other_tail, DF),
    (t_priors.gaussian_along, other_tail, DF),
    (t_priors.moment, negated(t_priors.q), DF),
    (t_priors.moment_against, negated(t_priors.s), DF),
    (t_priors.moment_along, negated(t_priors.s), DF),
    (cauchy_prior.cauchy, other_power, DF),
    (cauchy_prior.cauchy_against, other_tail, DF),
    (cauchy_prior.cauchy_along, other_tail, DF),
    (left_haar.ratio, negated(left_haar.delta), fewer_degrees),
]


@pytest.mark.parametrize(
    ("claim", "error"),
    [
        pytest.param(claim, error, id=f"{claim.id}, {kind}")
        for claim, *errors in SIGN_AND_INDEX
        for kind, error in zip(("sign", "index"), errors, strict=True)
    ],
)
def test_a_planted_error_fails_the_derivation_and_every_method(claim, error):
    wrong = dataclasses.replace(claim.identity, right=error(claim.identity.right))
    verdict = examine(dataclasses.replace(claim, state=lambda: wrong))
    assert verdict.evidence[0].status is Status.OPEN
    assert {c.method for c in verdict.checks if not c.passed} == {"quadrature", "simulation"}


@pytest.mark.parametrize("claim", [row[0] for row in SIGN_AND_INDEX], ids=lambda claim: claim.id)
def test_the_stated_form_is_symbolic(claim):
    assert examine(claim).own_status is Status.SYMBOLIC


@pytest.mark.parametrize(
    ("claim", "t", "published"),
    [
        (cauchy_prior.cauchy, -4.0621277, 17.25888),
        (cauchy_prior.cauchy_along, 4.0621277, 34.41694),
        (cauchy_prior.cauchy_against, -4.0621277, 0.1008246),
    ],
)
def test_the_cauchy_prior_gives_the_bayes_factors_of_the_sleep_data(claim, t, published):
    # The values are those that the R package BayesFactor publishes.
    point = dict(zip(claim.identity.domain.symbols, (t, 9, 10, 0.5**0.5), strict=True))
    assert value(claim.identity.right, point) == pytest.approx(published, rel=1e-6)


@quick
@given(st.floats(-3, 3), st.floats(0.5, 40), st.floats(-2, 2))
def test_the_t_oracles_agree_with_scipy(t, df, nc):
    expected = stats.nct.logpdf(t, df, nc)
    assert float(linear_models.log_noncentral_t(t, df, nc, digits=15)) == pytest.approx(
        expected, abs=1e-8
    )
    ratio = linear_models.log_t_ratio(t, df, nc)
    assert ratio == pytest.approx(expected - stats.t.logpdf(t, df), abs=1e-8)


@quick
@given(st.floats(0.1, 30), st.integers(1, 5), st.integers(1, 20), st.floats(0.01, 2))
def test_the_hotelling_oracle_agrees_with_scipy(t2, d, rest, gamma):
    n = d + rest
    f = t2 * rest / (d * (n - 1))
    expected = np.log(stats.ncf.pdf(f, d, rest, n * gamma) / stats.f.pdf(f, d, rest))
    assert linear_models.log_hotelling_ratio(t2, n, d, gamma) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("slope", [0, 3, -300])
def test_the_triangular_oracle_takes_nearly_dependent_columns(slope):
    sample = np.array([[1, 2], [2, 0], [-1, 1]]) @ np.array([[1.0, slope], [0, 1]])
    top, bottom = (definitions.log_triangular_integral(sample, e) for e in ([0.5, 1], [0, 0]))
    assert np.exp(top - bottom) == pytest.approx(2.8320069919885439081, rel=1e-10)
