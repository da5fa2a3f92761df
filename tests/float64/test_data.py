"""The evaluators of raw data, against hn.ball, which works in exact arithmetic."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize

import haarlab_numerics as hn
from haarlab_numerics.float64 import gram

pytestmark = pytest.mark.filterwarnings("error")

means = st.sampled_from([0, 3, 1e4, 1e8, 1e12])
scales = st.sampled_from([1, 1e-200, 1e200])


def check(name, *arguments):
    wanted = float(getattr(hn.ball, name)(*arguments, digits=20))
    assert getattr(hn, name)(*arguments) == pytest.approx(wanted, rel=1e-12, abs=1e-12)


@given(st.integers(0, 999), st.integers(1, 4), st.integers(0, 30), means, scales)
def test_lower_triangular(seed, d, spare, mean, scale):
    rng = np.random.default_rng(seed)
    x = rng.normal(mean, size=(d + spare, d)) * scale
    check("log_e_lower_triangular", x, rng.normal(size=d), rng.normal(size=d) * (seed % 2))


@given(st.integers(0, 999), st.integers(0, 3), st.integers(1, 30), means, scales)
def test_regression(seed, d, spare, mean, scale):
    rng = np.random.default_rng(seed)
    y, x, *others = rng.normal(mean, size=(2 + d, d + spare))
    z = np.column_stack([np.ones(d + spare), *others])[:, :d]
    check("log_e_regression", y / scale, x * scale, z, 0.7 / scale, seed % 2 / scale)


def test_an_effect_as_large_as_the_data_show():
    x = np.random.default_rng(0).normal(1e8, size=20)
    check("log_e_lower_triangular", x, [1e8])


@pytest.mark.parametrize("gap", [1e-1, 1e-2, 1e-4, 1e-6])
def test_collinearity_that_compounds(gap):
    a, b, c, e = np.random.default_rng(1).normal(0.3, size=(4, 40))
    x = np.column_stack([a, a + gap * b, b + gap * c, e])
    check("log_e_lower_triangular", x, [0.3, -0.5, 0.8, 0.1])


@pytest.mark.parametrize(("d", "gap"), [(8, 1e-7), (50, 0.1)])
def test_a_chain_of_small_residuals_is_dependence(d, gap):
    """No residual is small beside its own column, but they multiply, and so would our errors."""
    x = (gap * np.eye(d + 5, d) + np.eye(d + 5, d, 1)) * np.random.default_rng(0).uniform(1, 2, d)
    check("log_e_lower_triangular", x[:, : int(-12 / np.log10(gap)) + 1], 0.3)
    with pytest.raises(hn.DomainError, match="to within rounding"):
        hn.log_e_lower_triangular(x, 0.3)


@pytest.mark.parametrize("mean", [0, 30, 1e3, 1e5])
def test_each_method_owns_up_to_its_error(mean):
    """Sorted, repeated values are the worst case for a sum."""
    x = mean + np.random.default_rng(4).choice([-0.69, 0.71], (5000, 3))
    x[:, 0].sort()
    *quick, exact = gram.projections(x=x, ones=np.ones((5000, 1)))
    assert quick
    for found in quick:
        along = np.ldexp(exact.along, exact.exponent - found.exponent)
        assert all(abs(found.along - along) < 7e-16 * (found.along_errors + abs(along)))


def test_more_rows_than_one_exact_sum_holds():
    rows = np.random.default_rng(2).normal(1e8, size=(8, 1))
    n = 8 * 700
    t = (rows - 1e8).mean() + 1e8
    t *= (n - 1) ** 0.5 / (rows - 1e8).std()
    found = hn.log_e_lower_triangular(np.tile(rows, (700, 1)), 1e8)
    assert found == pytest.approx(hn.log_e_t(t, n - 1, n, 1e8), rel=1e-13)


def test_a_constant_column_leaves_nothing_for_later_ones():
    check("log_e_lower_triangular", [[2, 1], [2, 5], [2, -3]], [0.5, 1.0])
    assert hn.log_e_regression([1, 4, 2], [3, 3, 3], [1, 1, 1], 0.5) == 0


def test_effects_broadcast_and_nan_stays_in_its_place():
    x = [[1, 2], [2, 0], [-1, 1]]
    found = hn.log_e_lower_triangular(x, [[0.5, 1], [0, 0], [np.nan, 1]])
    np.testing.assert_allclose(found, [np.log(2.8320069919885439081), 0, np.nan], atol=1e-15)
    assert hn.log_e_regression([1, 4, 2], [3, 1, 0], [1, 1, 1], [0.5, 1]).shape == (2,)


column = np.array([0.3, 1.7, -2.2, 0.9])
other = np.array([1.0, 0.1, 0.7, 3.0])


@pytest.mark.parametrize(
    ("x", "delta", "cause"),
    [
        (np.column_stack([column, 2 * column]), 1, "rank-deficient: its column 2"),
        (np.column_stack([column, other, 0.1 * column + other / 3]), 1, "its column 3"),
        (np.zeros((3, 1)), 1, "column 1 is zero"),
        (np.ones((1, 2)), 1, "rank-deficient: it is 1 by 2"),
        ([], 1, "rank-deficient"),
        ([1, np.nan], 1, "NaN"),
        (np.eye(3), [1, 2], "3 entries"),
        (np.ones((2, 2, 2)), 1, "3 axes"),
    ],
)
def test_lower_triangular_names_the_cause(x, delta, cause):
    with pytest.raises(hn.DomainError, match=cause):
        hn.log_e_lower_triangular(x, delta)


@pytest.mark.parametrize(
    ("y", "z", "cause"),
    [
        (other, np.column_stack([column, column]), "z is rank-deficient"),
        (0.1 * column, column, "z fits y"),
        (other, np.eye(4), "only 4 rows"),
        (other[:3], column, "as long as z"),
        (other * np.inf, column, "y holds"),
    ],
)
def test_regression_names_the_cause(y, z, cause):
    with pytest.raises(hn.DomainError, match=cause):
        hn.log_e_regression(y, [1, 2, 4, 3], z, 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_where_the_evidence_changes_sides(seed):
    """Terms of 1e5 add up to nearly 0, so rounding the projection would cost 1e-11."""
    x = np.random.default_rng(seed).normal([0.5, 1], size=(50_000, 2))
    effect = np.array([0.5, 1]) * optimize.brentq(
        lambda size: hn.log_e_lower_triangular(x, [0.5 * size, size]), 1, 4, xtol=1e-7
    )
    check("log_e_lower_triangular", x, effect)
    assert hn.log_e_lower_triangular(x, [effect, 0 * effect]).tolist() == [
        hn.log_e_lower_triangular(x, effect),
        0,
    ]


def test_many_columns_by_each_method():
    x = np.random.default_rng(3).integers(-99, 99, size=(200, 60)).astype(float)
    shear = np.column_stack([np.zeros(200), np.tile(x[:, :1], 59)])
    found = [hn.log_e_lower_triangular(x + size * shear, 0.1) for size in (0, 100, 1e4, 1e9)]
    assert found == pytest.approx([float(hn.ball.log_e_lower_triangular(x, 0.1))] * 4, rel=1e-12)


def test_an_effect_that_magnifies_the_last_bits():
    check("log_e_regression", [1, 2, 4, 3], [1, 1e-50, 2e-50, 0], [1, 0, 0, 0], 1e50)
    assert hn.log_e_regression([1, 2, 4], [1e300, 0, 5e300], [1, 1, 1], 1e10) == -np.inf


def test_shapes_that_the_balls_take_too():
    check("log_e_regression", [1, 2, 4], [1, 0, 5], [], 0.5)
    check("log_e_lower_triangular", [[1, 2], [2, 0], [-1, 1]], [0.5])
