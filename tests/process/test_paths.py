"""Paths against the exact evaluators, which work on each prefix from its raw data."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import haarlab_numerics as hn
from haarlab_numerics import process
from haarlab_numerics.errors import DomainError
from haarlab_numerics.process import factor


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


def exact_regression(y, x, z, n, *effects):
    return float(hn.mp.log_e_regression(y[:n], x[:n], z[:n], *effects, digits=20))


def close(value):
    return pytest.approx(value, rel=2e-13, abs=2e-13)


@pytest.fixture(autouse=True)
def short_blocks(monkeypatch):
    monkeypatch.setattr(factor, "BLOCK_VALUES", 16)


@pytest.mark.parametrize("mean", [0, 0.4, -3, 1e8])
def test_one_sample_path(mean):
    x = mean + normal(40)
    expected = [
        exact_regression(x, np.ones(40), np.ones((40, 0)), n, 0.5, -0.1) for n in range(1, 41)
    ]
    assert process.t_test(x, delta=0.5, delta0=-0.1) == close(expected)


@pytest.mark.parametrize("prior", ["gaussian", "cauchy", "moment"])
@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_priors(prior, alternative):
    x = 0.3 + normal(25)
    path = process.t_test(x, prior=prior, scale=0.7, alternative=alternative)
    for n in (2, 3, 25):
        t = stats.ttest_1samp(x[:n], 0).statistic
        exact = getattr(hn.mp, f"log_e_t_{prior}")(t, n - 1, n, 0.7, alternative, digits=16)
        assert path[n - 1] == pytest.approx(float(exact), rel=1e-11)


@pytest.mark.parametrize("mean", [0, 1e8, 1e12])
def test_regression_keeps_its_digits_under_a_large_mean(mean):
    y, x, w = normal(3, 40) + np.array([[mean], [-mean], [mean / 3]])
    z = np.column_stack([w, np.ones(40)])
    path = process.regression(y, x, z, delta=0.3)
    assert list(path[:2]) == [0, 0]
    assert path[2:] == close([exact_regression(y, x, z, n, 0.3) for n in range(3, 41)])


@pytest.mark.parametrize("mean", [0, 1e8])
def test_lower_triangular_path(mean):
    x, delta, null = mean + normal(40, 3), [0.5, -0.2, 1], [0, 0.1, 0]
    expected = [
        float(hn.mp.log_e_lower_triangular(x[:n, :n], delta[:n], null[:n], digits=20))
        for n in range(1, 41)
    ]
    assert process.lower_triangular(x, delta, null) == close(expected)


def test_a_long_path_does_not_drift(monkeypatch):
    monkeypatch.undo()
    y, first = 1e8 + normal(300_000), normal(300_000, seed=1) > 0
    expected = exact_regression(y, first.astype(float), np.ones((len(y), 1)), len(y), 0.02)
    assert process.two_sample(y, first, delta=0.02)[-1] == pytest.approx(expected, rel=1e-12)


def test_errors_do_not_pile_up_on_rounded_data(monkeypatch):
    monkeypatch.undo()
    x = np.where(normal(10_000, 2) > 0, 0.71, -0.69)
    assert process.lower_triangular(x, 0.01)[-1] == close(
        float(hn.mp.log_e_lower_triangular(x, 0.01))
    )


HARD_DATA = {
    "an outlier first": lambda x, size: x * size ** (np.arange(40) == 0)[:, None],
    "an outlier later": lambda x, size: x * size ** (np.arange(40) == 20)[:, None],
    "a common trend": lambda x, size: x + size * np.arange(40)[:, None],
    "near copies": lambda x, size: x[:, :1] + x / size,
}


@pytest.mark.parametrize("size", [1e4, 1e8, 1e12])
@pytest.mark.parametrize("kind", HARD_DATA)
def test_nearly_dependent_columns_cost_no_digits(kind, size):
    easy = normal(40, 3)
    sets = np.array([easy, HARD_DATA[kind](easy, size)])
    for x, path in zip(sets, process.lower_triangular(sets, 0.4), strict=True):
        for n in (5, 21, 40):
            assert path[n - 1] == close(float(hn.mp.log_e_lower_triangular(x[:n], 0.4, digits=20)))


def test_the_exact_factors_leave_out_the_same_columns():
    a, b, y = np.round(normal(3, 40) + 100, 2)
    columns = [np.ones(40), a, b, np.round(a - b, 2), np.maximum(y, 100.7), y]
    for quick, exact in zip(
        factor.running_factors(columns), factor.exact_factors(columns), strict=True
    ):
        assert np.array_equal(quick.pivots > 0, exact.pivots > 0)
        assert not exact.pivots[3].any()
        np.testing.assert_allclose(quick.last, exact.last, rtol=1e-9, atol=1e-9)


def test_the_first_entry_is_the_likelihood_ratio_of_the_sign():
    up, down = (process.t_test([x], delta=0.8)[0] for x in (3, -0.1))
    assert [up, down] == close([math.log(2 * stats.norm.cdf(d)) for d in (0.8, -0.8)])


def test_two_sample_waits_for_the_second_group():
    y, first = normal(30), np.arange(30) < 20
    path = process.two_sample(y, first, delta=0.6)
    assert not path[:20].any()
    t = stats.ttest_ind(y[:20], y[20:]).statistic
    assert path[-1] == close(float(hn.mp.log_e_t(t, 28, 20 / 3, 0.6)))


def test_a_covariate_counts_only_once_it_adds_rank():
    y, x, a, b = np.round(normal(4, 40) + 100, 2)
    late = a / 10 + 3 * b + (np.arange(40) >= 30)
    z = np.column_stack([np.ones(40), a, b, late])
    path = process.regression(y, x, z, delta=0.5)
    assert path[29] == close(exact_regression(y, x, z[:, :3], 30, 0.5))
    assert path[39] == pytest.approx(exact_regression(y, x, z, 40, 0.5), rel=1e-11)


def test_ties_do_not_reject_under_the_cauchy_prior():
    # The differences are all 1.2, but not as floats.
    x, y = [1.9, 2.0, 3.3, 10.1, 4.0], [0.7, 0.8, 2.1, 8.9, 4.5]
    path = process.paired(x, y, prior="cauchy", scale=0.7)
    assert not path[:4].any()
    assert 0 < path[4] < 2


def test_leading_zeros_say_nothing():
    path = process.t_test([0, 0, 1, 2], delta=1)
    assert list(path[:2]) == [0, 0]
    assert path[3] == close(exact_regression([0, 0, 1, 2], [1] * 4, np.ones((4, 0)), 4, 1))


@given(st.integers(0, 1000), st.integers(-900, 900), st.integers(1, 30))
def test_paths_ignore_the_unit_and_the_future(seed, power, n):
    x = normal(30, seed=seed)
    path = process.t_test(x, delta=0.4)
    assert process.t_test(np.ldexp(x[:n], power), delta=0.4) == close(path[:n])


def test_leading_axes_are_independent_data_sets():
    y, x, z = normal(2, 3, 20), normal(20, seed=1), normal(20, 2, seed=2)
    paths = process.regression(y, x, z, delta=0.5)
    assert paths[1, 2] == close(process.regression(y[1, 2], x, z, delta=0.5))


@pytest.mark.parametrize(
    "paths",
    [
        lambda x: process.t_test(x[..., 0], delta=0.5),
        lambda x: process.two_sample(5 + x[..., 0], [1, 1, 0, 1, 0], delta=0.7),
        lambda x: process.lower_triangular(x @ [[1, 2], [0, 3]], [0.3, 0.4]),
    ],
)
def test_e_has_mean_one_from_the_first_row_also_when_stopped(paths):
    e = np.exp(paths(normal(40_000, 5, 2)))
    # Going on only after good news exposes a path that is 1 where it should not be.
    stopped = np.where(e[:, 0] > 1, e[:, 4], e[:, 0])
    for values in (*e.T, stopped):
        assert abs(values.mean() - 1) <= 4 * values.std() / 200 < 0.04


def test_first_crossing_counts_observations():
    assert process.first_crossing([0, 1, 3, 0]) == 3
    assert process.first_crossing([0, 1, 2.9]) is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: process.t_test([1, np.nan], delta=1), r"x holds a NaN.* at \[1\]"),
        (lambda: process.t_test(np.array([1j, 2]), delta=1), "real number"),
        (lambda: process.paired(normal(2, 5), normal(3, 5), delta=1), "leading axes"),
        (lambda: process.t_test([], delta=1), "at least one"),
        (lambda: process.t_test([1e-200, 1], delta=1), "times its column's first"),
        (lambda: process.t_test([1, 2]), "either delta"),
        (lambda: process.t_test([1, 2], prior="cauchy"), "scale"),
        (lambda: process.t_test([1, 2], delta=-1, alternative="greater"), "positive delta"),
        (lambda: process.paired([1, 2], [1], delta=1), "x has 2, y has 1"),
        (lambda: process.two_sample([1, 2], [1, 2], delta=1), "true or false"),
        (lambda: process.lower_triangular(normal(5, 2), [1, 2, 3]), "each of 2"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(DomainError, match=message):
        call()
