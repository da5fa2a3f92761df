"""The closed forms of regression and the t-test's priors, and the oracles that check them."""

import dataclasses

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from haarlab.proof import Status
from haarlab.proof.explicit import value
from haarlab.proof.verdict import examine
from haarlab.results.p1 import (
    cauchy_prior,
    hotelling,
    noncentral_t,
    regression,
    t_priors,
    two_sample,
)
from haarlab_numerics.oracles import linear_models

quick = settings(max_examples=15, deadline=None, derandomize=True)


@pytest.mark.parametrize(
    "claim",
    [
        *(regression.likelihood_ratio, regression.density, two_sample.two_sample),
        *(noncentral_t.density, hotelling.likelihood_ratio, t_priors.two_sided),
        *(t_priors.gaussian_along, t_priors.moment_against, cauchy_prior.cauchy),
    ],
    ids=lambda claim: claim.id,
)
def test_a_wrong_constant_fails_the_derivation_and_every_method(claim):
    assert examine(claim).own_status is Status.SYMBOLIC
    wrong = dataclasses.replace(claim.identity, right=claim.identity.right * sp.Rational(6, 5))
    verdict = examine(dataclasses.replace(claim, state=lambda: wrong))
    assert verdict.evidence[0].status is Status.OPEN
    assert {c.method for c in verdict.checks if not c.passed} == {"quadrature", "simulation"}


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
    assert float(linear_models.log_noncentral_t(t, df, nc, 15)) == pytest.approx(expected, abs=1e-8)
    ratio = linear_models.log_t_ratio(t, df, nc)
    assert ratio == pytest.approx(expected - stats.t.logpdf(t, df), abs=1e-8)


@quick
@given(st.floats(0.1, 30), st.integers(1, 5), st.integers(1, 20), st.floats(0.01, 2))
def test_the_hotelling_oracle_agrees_with_scipy(t2, d, rest, gamma):
    n = d + rest
    f = t2 * rest / (d * (n - 1))
    expected = np.log(stats.ncf.pdf(f, d, rest, n * gamma) / stats.f.pdf(f, d, rest))
    assert linear_models.log_hotelling_ratio(t2, n, d, gamma) == pytest.approx(expected, abs=1e-8)
