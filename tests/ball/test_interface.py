"""Arguments, rounding, limits, and what a call leaves behind."""

import inspect
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Context, Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from flint import arb, ctx, fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab import ledger
from haarlab_numerics import ball, mp
from haarlab_numerics.ball import gram, precision
from haarlab_numerics.ball.exact import exact
from haarlab_numerics.catalog import FUNCTIONS
from haarlab_numerics.errors import DomainError, PrecisionError

ROWS = [[1, 2], [2, 0], [-1, 1]]


@pytest.mark.parametrize("module", [ball, mp])
@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_signatures_follow_the_catalog(module, function):
    parameters = inspect.signature(getattr(module, function.name)).parameters.values()
    found = [(p.name, None if p.default is p.empty else p.default) for p in parameters]
    assert found == [(a.name, a.default) for a in function.arguments] + [("digits", 50)]


def test_the_catalog_names_claims_of_the_ledger():
    assert {function.claim for function in FUNCTIONS.values()} <= ledger.claims().keys()
    assert "variance = scale^2" in FUNCTIONS["log_e_t_moment"].formula


@pytest.mark.parametrize(
    "given_as",
    [
        *(-0.375, "-0.375", " -3/8 ", "−.375", "-375E-3", "-1.5 / 4", Fraction(-3, 8)),
        *(Decimal("-0.375"), np.float32(-0.375), np.longdouble(-0.375), np.array(-0.375)),
        *(mpmath.mpf(-0.375), arb(-0.375), fmpq(-3, 8)),
    ],
    ids=repr,
)
def test_every_spelling_of_a_number(given_as):
    assert exact(given_as, "a") == fmpq(-3, 8)


def test_arguments_are_not_rounded():
    assert exact(np.int64(2**62 + 1), "a") == 2**62 + 1
    assert exact(mpmath.mpf(2**200 + 1, prec=300), "a") == 2**200 + 1
    assert not ball.log_chi_mgf(3, "0.1").overlaps(ball.log_chi_mgf(3, 0.1))


@pytest.mark.parametrize(
    "a",
    [
        *(math.nan, math.inf, "nan", "", "1,5", "1/0", "pi", None, 1j, [1], np.ones(2), arb(1, 1)),
        *("1e999999999", "1e-1001", "9" * 5000, Decimal("1e999999999"), mpmath.mpf("1e99999999")),
        *(np.ma.masked, np.ma.array(2.0, mask=True), mpmath.pi),
        pytest.param(1 << 10**6, id="huge"),
    ],
    ids=lambda a: repr(a)[:20],
)
def test_bad_numbers_get_the_domain(a):
    with pytest.raises(DomainError, match="k > 0; a real") as caught:
        ball.log_chi_mgf(3, a)
    assert len(str(caught.value)) < 200


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("log_chi_mgf", (0, 1), "k cannot be 0"),
        ("log_e_t", (1, -1, 2, 1), "df cannot be -1"),
        ("log_e_t", (0, 0, 1, 1), "both be 0"),
        ("log_e_t_cauchy", (1, 2, 3, 1, "up"), "two-sided, greater, less"),
        ("log_e_hotelling", (1, 2, 2, 1), "n must be above d"),
        ("log_e_lower_triangular", ([[1, 2]], 1), "rank-deficient"),
        ("log_e_lower_triangular", ([["0.1", "0.3"], ["0.2", "0.6"]], 0), "rank-deficient"),
        ("log_e_lower_triangular", ([[0, 1], [0, 2], [0, 5]], 1), "column 1"),
        ("log_e_lower_triangular", ([[1, 2], [3]], 1), "equal length"),
        ("log_e_lower_triangular", ([[1, math.nan], [3.0, 1]], 1), "not a number"),
        ("log_e_lower_triangular", (np.array([1, np.inf]), 1), "finite"),
        ("log_e_lower_triangular", (np.ma.masked_equal([1, 2], 2), 1), "masked"),
        ("log_e_lower_triangular", (ROWS, [1, 2, 3]), "one entry for each"),
        ("log_e_lower_triangular", (np.eye(300), 1), "at most 200 columns"),
        ("log_e_regression", ([1, 2, 4], [1, 0, 1], [[1, 2]] * 3, 1), "z is rank-deficient"),
        ("log_e_regression", ([3, 3, 3], [1, 0, 1], [1, 1, 1], 1), "fits y exactly"),
        ("log_e_regression", ([1, 2, 4], [1, 0], [1, 1, 1], 1), "do not fit together"),
    ],
)
def test_points_outside_the_domain(name, arguments, cause):
    with pytest.raises(DomainError, match=cause):
        getattr(mp, name)(*arguments)


@pytest.mark.parametrize("digits", [0, -1, 10**9, 2.5, "50", True])
@pytest.mark.parametrize("module", [ball, mp])
def test_bad_digits(module, digits):
    with pytest.raises(DomainError, match="digits"):
        module.log_chi_mgf(3, 1, digits=digits)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("log_chi_mgf", ("0.7", 0)),
        ("log_e_t", (2, 5, 6, "0.1", "0.1")),
        ("log_e_t", (0, 5, 6, "0.1", "-0.1")),
        ("log_e_t_two_sided", (2, 0, 1, 1)),
        ("log_e_t_gaussian", (2, 0, 1, 1)),
        ("log_e_t_gaussian", (2, 1, 15, 1)),
        ("log_e_t_moment", (2, 0, 1, 1)),
        ("log_e_t_cauchy", ("inf", 0, 1, 1)),
        ("log_e_hotelling", (2, 5, 2, 0)),
        ("log_e_lower_triangular", (ROWS, ["0.1", 2], ["0.1", 2])),
        ("log_e_lower_triangular", ([[1, 2], [-1, 1], [0, -3]], ["0.1", 2], [2, "0.1"])),
        ("log_e_regression", ([1, 2, 4], [2, 2, 2], [1, 1, 1], 1)),
    ],
)
def test_exact_zeros(name, arguments):
    assert getattr(ball, name)(*arguments).is_zero()
    assert getattr(mp, name)(*arguments) == 0


def test_a_zero_by_coincidence_has_an_absolute_radius_and_no_digits():
    # At df = 1 this e-statistic is sqrt(rho) / (1 - sqrt(q)). Here rho = 1/9 and q = 4/9.
    point = (1, 1, 8, 1, "greater")
    found = ball.log_e_t_gaussian(*point)
    assert found.contains(0)
    assert found.rad() < arb("1e-2000")
    with pytest.raises(PrecisionError, match="separated from 0"):
        mp.log_e_t_gaussian(*point)


def test_a_near_zero_is_not_called_zero():
    assert 0 < abs(mp.log_e_t_gaussian(2, 1, 15, 1 + Fraction(1, 10**200))) < 1e-199
    assert 0 < abs(mp.log_e_t_moment("inf", "1e-200", 3, 1)) < 1e-199


@pytest.mark.parametrize("arguments", [(3, "1e51", 4, 1), (3, 9, 10, "1e-501")])
def test_the_cauchy_prior_states_its_limits(arguments):
    with pytest.raises(PrecisionError, match="df up to 1e50"):
        ball.log_e_t_cauchy(*arguments)


def test_the_catalog_gives_the_claims_domains():
    assert FUNCTIONS["log_e_t_two_sided"].domain == (
        "t real or infinite; df >= 0; n_eff > 0; delta real; df + |t| > 0"
    )


@settings(max_examples=300)
@given(st.floats(0.5, 300), st.floats(-30, 30), st.integers(1, 60))
def test_printed_digits_are_correctly_rounded(k, a, digits):
    long = ball.log_chi_mgf(k, a, digits=150).mid().str(150, radius=False)
    expected = Context(digits).create_decimal(long)
    assert Decimal(ball.decimal("log_chi_mgf", {"k": k, "a": a}, digits)) == expected
    assert Decimal(mpmath.nstr(mp.log_chi_mgf(k, a, digits=digits), digits)) == expected


@pytest.mark.parametrize(
    ("t", "n_eff", "text"),
    [
        (0, "0.25", "-0.12"),
        (0, "0.27", "-0.14"),
        ("-1e-300", "0.25", "-0.13"),
        ("1e-300", "0.27", "-0.13"),
        (0, "19.99", "-10"),
        (0, 500, "-2.5e+2"),
        (0, "2e-9", "-1.0e-9"),
    ],
)
def test_ties_and_near_ties(t, n_eff, text):
    assert ball.decimal("log_e_t", {"t": t, "df": 3, "n_eff": n_eff, "delta": 1}, 2) == text


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("log_e_t_two_sided", {"t": 0, "df": 3, "n_eff": "0.27", "delta": 1}),
        ("log_e_hotelling", {"t2": 0, "n": 3, "d": 1, "gamma": "0.09"}),
        ("log_e_regression", {"y": [1, -1, 0], "x": ["0.3"] * 3, "z": [], "delta": 1}),
        ("log_e_lower_triangular", {"x": [1, -1, 0], "delta": "0.3"}),
    ],
)
def test_every_rational_value_can_be_a_tie(function, arguments):
    assert ball.decimal(function, arguments, 2) == "-0.14"


def test_a_value_too_near_a_tie_is_not_taken_for_it():
    arguments = {"t": "-1e-1000", "df": 9, "n_eff": 1, "delta": "5e499"}  # Just below -1.25e999.
    with pytest.raises(PrecisionError, match="near a tie"):
        ball.decimal("log_e_t", arguments, 2)
    assert ball.decimal("log_e_t", arguments, 3) == "-1.25e+999"


@pytest.mark.parametrize("wide", [arb(1, 0.01), arb(0, 1e-99), arb.nan(), arb(0, math.inf)])
def test_a_wide_ball_is_not_rounded(wide):
    with pytest.raises(PrecisionError):
        ball.to_decimal(wide, 5)


def test_mp_returns_a_plain_number_with_all_its_bits():
    with mpmath.workdps(5):
        value = mp.log_chi_mgf(1000, -10, digits=20)
    assert type(value) is mpmath.mpf
    assert mpmath.nstr(pickle.loads(pickle.dumps(value)), 20) == "-292.46793862439226652"


def test_threads_agree_and_leave_the_precision_alone():
    calls = [(mp.log_chi_mgf, (10**j, -j)) for j in range(1, 9)]
    calls += [(mp.log_e_t_cauchy, (2, 9, 10, 1, side)) for side in ("two-sided", "less")]
    jobs = [(*call, digits) for digits in (5, 80, 30) for call in calls]

    def run(job):
        return job[0](*job[1], digits=job[2])

    with ctx.workprec(77), mpmath.workdps(7):
        cap = ctx.cap
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(run, jobs * 3)) == list(map(run, jobs)) * 3
        assert (ctx.prec, ctx.cap, mpmath.mp.dps) == (77, cap, 7)


@pytest.mark.parametrize("side", ["two-sided", "less"])
def test_running_out_of_time(monkeypatch, side):
    monkeypatch.setattr(precision, "TIME_LIMIT", -1)
    before = ctx.prec
    with pytest.raises(PrecisionError, match="not finished"):
        ball.log_e_t_cauchy(2, 9, 10, 1, side)
    assert ctx.prec == before


@given(st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1))
def test_the_gram_matrix_of_floats_is_exact(rows):
    fractions = [[Fraction(entry) for entry in row] for row in rows]
    quick, plain = (gram.residual_products([gram.columns(x, "x")]) for x in (rows, fractions))
    assert quick == plain


def test_many_rows():
    x = np.random.default_rng(1).normal(size=50_000)
    whole = [int(entry * 2**200) for entry in x.tolist()]
    assert gram.residual_products([gram.columns(x, "x")]) == [
        [fmpq(sum(entry * entry for entry in whole), 4**200)]
    ]


def test_rank_is_decided_exactly():
    assert ball.log_e_lower_triangular([[1, 1], [1, 1 + 2**-52], [1, 1]], 1).is_finite()
    assert ball.log_e_lower_triangular([[2**60, 1], [2**60 + 1, 1]], 1).is_finite()


@given(st.lists(st.integers(-9, 9), min_size=3, max_size=8).filter(any))
def test_one_column_and_no_covariates_agree(x):
    regression = ball.log_e_regression(x, [1] * len(x), [], "0.3", "-0.1")
    assert regression.overlaps(ball.log_e_lower_triangular(x, "0.3", "-0.1"))


def test_invariance():
    moved = np.array(ROWS) @ np.array([[2, 0], [-7, 3]]).T
    assert ball.log_e_lower_triangular(moved, 1).overlaps(ball.log_e_lower_triangular(ROWS, 1))
