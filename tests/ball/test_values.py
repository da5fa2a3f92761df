"""Balls contain values that were computed another way."""

import json
import math
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest
from flint import arb, ctx
from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab_numerics import ball
from haarlab_numerics.generated import closed_forms_arb, closed_forms_mpmath

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data" / "values.jsonl").read_text().splitlines()
]
mp = mpmath.mp.clone()
mp.dps = 45


def sizes(low, high):
    return st.floats(math.log10(low), math.log10(high)).map(lambda power: 10**power)


def signed(low, high):
    return st.builds(math.copysign, sizes(low, high), st.sampled_from([-1, 1]))


def assert_encloses(function, *arguments, reference, digits=25):
    """The reference has some 10 digits more than the ball, so a bound that is too low shows."""
    found = function(*arguments, digits=digits)
    with ctx.workprec(400):
        assert found.rad() < abs(found.mid()) * arb(10) ** -digits
        assert found.overlaps(arb(mp.nstr(reference, 45)) * arb(1, 10.0 ** -(digits + 10)))


def log_chi_mgf_by_quadrature(k, a):
    k, a = mp.mpf(k), mp.mpf(a)
    with mp.workdps(70):
        top = (a + mp.sqrt(a * a + 4 * k)) / 2
        width = 1 / mp.sqrt(k + top * top)

        def exponent(v):
            x = top * mp.exp(v * width)
            return k * mp.log(x) + a * x - x * x / 2

        height = exponent(0)
        cuts = [-(3**j) for j in range(7, 0, -1)] + [0, 2, 5, 10, 20]
        area = mp.quad(lambda v: mp.exp(exponent(v) - height), cuts, method="gauss-legendre")
        return height + mp.log(area * width) - (k / 2 - 1) * mp.log(2) - mp.loggamma(k / 2)


def test_recorded_values():
    assert {case["function"] for case in CASES} == {f for f in ball.__all__ if "log" in f}
    with ctx.workprec(400):
        for case in CASES:
            found = getattr(ball, case["function"])(**case["args"])
            recorded = Decimal(case["value"])
            last_place = arb(10) ** recorded.as_tuple().exponent
            assert found.overlaps(arb(case["value"]) + arb(0, last_place)), case
            assert found.is_zero() or found.rad() < abs(found.mid()) * arb("1e-50"), case


@pytest.mark.parametrize(
    ("k", "a", "value"),
    [
        (1000, -10, "-292.46793862439226652"),
        (37, "-13.1", "-49.956260246746879502"),
        (121, "-1.86", "-19.579057222187155132"),
        (1000, "-3.16", "-97.448790337612491510"),
    ],
)
def test_points_that_libraries_get_wrong(k, a, value):
    assert ball.decimal("log_chi_mgf", {"k": k, "a": a}, 20) == value


def test_known_e_values():
    def e(log_e, digits):
        with ctx.workprec(200):
            return ball.to_decimal(log_e.exp(), digits)

    rows, delta = [[1, 2], [2, 0], [-1, 1]], [Fraction(1, 2), 1]
    assert e(ball.log_e_lower_triangular(rows, delta), 20) == "2.8320069919885439081"
    assert e(ball.log_e_lower_triangular([1, 2], 1), 17) == "3.1374136310379214"
    assert e(ball.log_e_t(-10, 299, 300, 0.5), 6) == "1.20892e-47"
    assert e(ball.log_e_t_cauchy(-10, 99, 100, 0.5**0.5, "greater"), 10) == "0.01253988963"
    # Student's sleep data, as the R package BayesFactor gives them.
    for side, value in (("two-sided", "17.25888"), ("less", "34.41694"), ("greater", "0.1008246")):
        assert e(ball.log_e_t_cauchy("-4.06212768338", 9, 10, 0.5**0.5, side), 7) == value


@settings(max_examples=30)
@given(sizes(0.5, 1e9), signed(1e-6, 1e6))
def test_chi_against_quadrature(k, a):
    assert_encloses(ball.log_chi_mgf, k, a, reference=log_chi_mgf_by_quadrature(k, a))


@settings(max_examples=300)
@given(sizes(0.5, 2000), signed(0.3, 60), st.sampled_from([1, 15, 50]))
def test_chi_across_the_seams_between_methods(k, a, digits):
    with ctx.workprec(4000 + int(2 * a * a)):
        series = closed_forms_arb.chi_mgf_1f1(arb(k), arb(a)).log() if a * k**0.5 > -900 else None
    found = ball.log_chi_mgf(k, a, digits=digits)
    assert found.contains(ball.log_chi_mgf(k, a, digits=120) if series is None else series)


@settings(max_examples=100)
@given(sizes(0.5, 1e9), signed(1e-300, 1e6))
def test_chi_recurrence(k, a):
    """Integration by parts ties k, k + 1 and k + 2."""
    k = Fraction(k)
    with ctx.workprec(400):
        m0, m1, m2 = (ball.log_chi_mgf(k + j, a).exp() for j in range(3))
        size = arb(float(k))
        mean = arb(2).sqrt() * ((size + 1) / 2).gamma() / (size / 2).gamma()
        assert (size * m2).overlaps(size * m0 + a * mean * m1)


@pytest.mark.parametrize(("k", "a"), [(0.5, -66), (450, -80), (3000, 60), (2000, 1e-300)])
def test_a_thousand_digits(k, a):
    with ctx.workprec(30000):
        series = closed_forms_arb.chi_mgf_1f1(arb(k), arb(a)).log()
    found = ball.log_chi_mgf(k, a, digits=1000)
    assert found.rel_accuracy_bits() > 3322
    assert found.contains(series)


@settings(max_examples=40)
@given(sizes(1e-3, 1e4), st.integers(1, 3000), st.integers(1, 300), sizes(1e-3, 3))
def test_hotelling_against_the_plain_series(t2, m, d, gamma):
    n = m + d
    z = mp.mpf(gamma) * n * t2 / (n - 1 + mp.mpf(t2)) / 2
    term = total = mp.mpf(1)
    j = 0
    while term > total * mp.eps:
        term *= z * (n + 2 * j) / ((d + 2 * j) * (j + 1))
        total, j = total + term, j + 1
    reference = mp.log(total) - n * mp.mpf(gamma) / 2
    assert_encloses(ball.log_e_hotelling, t2, n, d, gamma, reference=reference)


@given(signed(1e-3, 1e6), sizes(1, 1e9), sizes(1e-4, 10))
def test_hotelling_in_one_dimension_is_the_two_sided_t_test(t, df, delta):
    t, n, delta = Fraction(t), Fraction(df) + 1, Fraction(delta)
    assert ball.log_e_hotelling(t * t, n, 1, delta**2).overlaps(
        ball.log_e_t_two_sided(t, n - 1, n, delta)
    )


DENSITIES = {
    "gaussian": mp.npdf,
    "moment": lambda x: x * x * mp.npdf(x),
    "cauchy": lambda x: 1 / (mp.pi * (1 + x * x)),
}


@pytest.mark.parametrize("prior", DENSITIES)
@pytest.mark.parametrize(
    ("t", "df", "n_eff", "scale"),
    [(-2.5, 7.5, 4, 0.7), (7, 10**9, 10**9, 1e-4), (1, 0, 1, 1), (-12, 400, 401, 0.1)],
)
def test_priors_against_their_defining_integral(prior, t, df, n_eff, scale):
    heavy_tail = prior == "cauchy" and df == 0  # Along t, it reaches beyond the cuts.
    sides = ("less",) if heavy_tail else ("less", "greater", "two-sided")
    point = {"t": t, "df": df, "n_eff": n_eff}

    def ratio(mu):
        delta = mu / mp.sqrt(n_eff)
        log_e = mp.mpf(ball.decimal("log_e_t", point | {"delta": delta}, 32))
        return mp.exp(log_e) * DENSITIES[prior](delta / scale) / (scale * mp.sqrt(n_eff))

    with mp.workdps(30):
        cuts = [0, 1, 3, 8, 16, 30, 60]
        less = mp.quad(lambda mu: ratio(-mu), cuts, method="gauss-legendre")
        greater = mp.quad(ratio, cuts, method="gauss-legendre")
        factors = {"less": 2 * less, "greater": 2 * greater, "two-sided": less + greater}
    for side in sides:
        function = getattr(ball, f"log_e_t_{prior}")
        if df == 0 and side == "two-sided":
            assert function(t, df, n_eff, scale).is_zero()
            assert abs(factors[side] - 1) < 1e-25
        else:
            reference = mp.log(factors[side])
            assert_encloses(function, t, df, n_eff, scale, side, reference=reference, digits=12)


@settings(max_examples=25)
@given(sizes(1e-2, 60), sizes(0.1, 3000), sizes(1e-2, 10))
def test_one_sided_normal_prior_against_mpmath(t, df, scale):
    with mp.workdps(60):
        u = -closed_forms_mpmath.t_direction(t, df, mp)
        reference = closed_forms_mpmath.log_e_t_gaussian_against(u, df, 9, mp.mpf(scale) ** 2, mp)
    assert_encloses(ball.log_e_t_gaussian, t, df, 9, scale, "less", reference=reference)


@pytest.mark.parametrize("side", ["two-sided", "greater", "less"])
@pytest.mark.parametrize("prior", DENSITIES)
def test_infinite_t_is_the_limit(prior, side):
    function = getattr(ball, f"log_e_t_{prior}")
    assert function(math.inf, 0.5, 2, 1, side).contains(function(1e300, 0.5, 2, 1, side, digits=90))


def test_infinite_values():
    assert float(ball.log_e_t_cauchy(math.inf, 1, 2, 1)) == math.inf
    assert float(ball.log_e_t_cauchy("-inf", 5, 6, 1, "less")) == math.inf
    assert ball.log_e_t_cauchy("-inf", 5, 6, 1, "greater") < 0
    assert ball.decimal("nct_logpdf", {"t": "inf", "df": 3, "nc": 1}) == "-inf"


def test_cancellation_raises_the_precision():
    # At t = 1 the terms in delta^2 cancel, and -5/2 delta^4 is left.
    arguments = {"t": 1, "df": 5, "n_eff": 6, "delta": "1e-300"}
    assert ball.decimal("log_e_t_two_sided", arguments, 5) == "-2.5000e-1200"


@pytest.mark.parametrize("side", ["", "_against", "_along"])
def test_cauchy_prior_against_the_mixture_of_normals(side):
    normal = getattr(closed_forms_mpmath, f"log_e_t_gaussian{side}")
    u = closed_forms_mpmath.t_direction(-3 if side == "_against" else 3, 4.5, mp)

    def mixed(log_variance):
        variance = mp.exp(log_variance)
        weight = variance * closed_forms_mpmath.cauchy_mixing_density(variance, 0.5, mp)
        return weight * mp.exp(normal(u, 4.5, 6, variance, mp))

    cuts = [-8, -5, -2, 1, 5, 12, 30, 100]
    reference = mp.log(mp.quad(mixed, cuts, method="gauss-legendre"))
    alternative = {"": "two-sided", "_against": "less", "_along": "greater"}[side]
    assert_encloses(
        ball.log_e_t_cauchy, 3, 4.5, 6, 0.5, alternative, reference=reference, digits=30
    )


@pytest.mark.parametrize("side", ["two-sided", "less"])
def test_cauchy_prior_at_many_digits(side):
    """At t = 0, both rules must give exp(s^2 / 2) erfc(s / sqrt 2), here with s^2 = 2."""
    found = ball.log_e_t_cauchy("1e-900", 7, 8, "1/2", side, digits=400)
    with ctx.workprec(2000):
        assert found.contains(1 + arb(1).erfc().log())


def test_where_arb_gains_nothing_from_more_precision():
    assert (
        ball.decimal("log_chi_mgf", {"k": 1e20, "a": 3e20}, 25) == "4.500000000000000000246245e+40"
    )


@pytest.mark.parametrize("digits", [1, 22])
def test_a_huge_tilt_at_few_digits(digits):
    """Arb's power series would need billions of bits here."""
    assert ball.log_chi_mgf(3.25, 2e4, digits=digits) > 2e8 - 1e7
    assert ball.log_e_t("inf", 0, 1, "1e50", digits=digits).overlaps(arb(2).log())


def test_one_observation_that_both_effects_predict():
    """The value is log Φ(300) - log Φ(400), about 1e-19547."""
    reference = mp.log1p(-mp.ncdf(-300)) - mp.log1p(-mp.ncdf(-400))
    assert_encloses(ball.log_e_t, -5, 0, 4, -150, -200, reference=reference)
    assert_encloses(ball.log_e_lower_triangular, [7], 300, 400, reference=reference)
    assert_encloses(ball.log_e_regression, [3], [-2], [], -150, -200, reference=reference)


@pytest.mark.parametrize("digits", [1, 30])
@pytest.mark.parametrize("scale", [1e-2, 1e-12])
def test_a_narrow_half_cauchy_prior(scale, digits):
    """At df = 0 the e-statistic of an effect against t is 2 Φ(-delta)."""

    def integrand(v):
        return 2 * mp.ncdf(-scale * mp.exp(v)) / mp.cosh(v) / mp.pi

    cuts = mp.linspace(-110, mp.log(20 / scale), 50)
    with mp.workdps(60):
        reference = mp.log(mp.quad(integrand, [-150, *cuts], method="gauss-legendre"))
    assert_encloses(ball.log_e_t_cauchy, 1, 0, 1, scale, "less", reference=reference, digits=digits)


@pytest.mark.parametrize("digits", [1, 30])
@pytest.mark.parametrize(("t", "df"), [(30, 400), (7, 5000), (3, 2**70)])
def test_the_series_of_the_incomplete_beta_function(t, df, digits):
    with mp.workdps(90):
        k, rho = mp.mpf(df + 1), mp.mpf(1) / 10
        q = (1 - rho) * t * t / (df + t * t)
        edge, rate = mp.sqrt(q * k / (1 - q)), (k + 1) / 2
        top = mp.log1p(edge**2 / k)
        tail = mp.quad(
            lambda x: mp.exp(rate * (top - mp.log1p((edge + x) ** 2 / k))), [0, 1, 4, 16, 64]
        )
        log_density = mp.loggamma(rate) - mp.loggamma(k / 2) - mp.log(k * mp.pi) / 2 - rate * top
        reference = mp.log(2 * tail) + log_density + mp.log(rho) / 2 - k * mp.log1p(-q) / 2
    assert_encloses(ball.log_e_t_gaussian, t, df, 9, 1, "less", reference=reference, digits=digits)
