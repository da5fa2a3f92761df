from dataclasses import replace
from decimal import Decimal
from itertools import product

import mpmath
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab.models import crosschecks
from haarlab.models.cases import cases
from haarlab.models.model import read_model
from haarlab.models.modules import quadrature_source
from haarlab.models.setting import Setting
from haarlab.numeric import evaluate
from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.models.value import rounded
from haarlab_numerics.oracles.exact_haar import (
    CAUCHY,
    LAPLACE,
    NORMAL,
    PAIRS,
    exact_log_e,
    model_of,
)


def quadrature(**model):
    return quadrature_source(read_model({"support": "real", **model})).load()


@pytest.fixture(scope="module")
def pairs():
    return {pair: quadrature(**model_of(pair)) for pair in PAIRS}


def assert_right(value, exact, digits=10):
    exact = Decimal(str(exact))
    assert abs(Decimal(value.text) - exact) <= value.error < max(1, abs(exact)) / 10**digits


@pytest.mark.parametrize("pair", PAIRS)
@settings(max_examples=12, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**6), size=st.integers(2, 12), power=st.integers(-3, 30))
def test_clusters_and_outliers_of_any_magnitude(pairs, pair, seed, size, power):
    rng, n = np.random.default_rng(seed), 3 if pair.startswith("normal or Cauchy") else size
    data = list(rng.normal(size=n) * 10.0 ** rng.uniform(min(power, 0), max(power, 0), n))
    assert_right(pairs[pair]([data], {}), exact_log_e(pair, data))


@pytest.mark.parametrize(
    ("pair", "n"),
    [("normal or Laplace, location", 3000), ("normal or Laplace, location-scale", 150)],
)
def test_many_kinks(pairs, pair, n):
    data = list(np.random.default_rng(0).laplace(size=n) + 1e6)
    assert_right(pairs[pair]([data], {}), exact_log_e(pair, data))


def test_two_narrow_peaks_far_apart(pairs):
    pair = "Laplace or Cauchy, location"
    data = list(np.random.default_rng(0).normal(size=120) + 1e9 * (np.arange(120) % 2))
    assert_right(pairs[pair]([data], {}), exact_log_e(pair, data), digits=13)


def log_mixture_integral(group, data, components):
    """A sum over the ways to deal the data out to normal components, each in closed form."""
    x, terms = np.array([mpmath.mpf(each) for each in data]), []
    for dealt in product(components, repeat=len(x)):
        weight, mean, spread = np.array([list(map(mpmath.mpf, each)) for each in dealt]).T
        precisions, factor = spread**-2, np.prod(weight / spread) / (2 * mpmath.pi) ** (len(x) / 2)
        u, v, k = x, mean, len(x)
        if "location" in group:
            u, v = (each - precisions @ each / sum(precisions) for each in (u, v))
            factor, k = factor * mpmath.sqrt(2 * mpmath.pi / sum(precisions)), k - 1
        a, b, c = precisions @ (u * u), precisions @ (u * v), precisions @ (v * v)
        if "scale" in group:
            factor *= mpmath.gamma(k) * mpmath.pcfd(-k, -b / mpmath.sqrt(a)) / mpmath.sqrt(a) ** k
            terms.append(factor * mpmath.exp(b * b / (4 * a) - c / 2))
        else:
            terms.append(factor * mpmath.exp(b - (a + c) / 2))
    return mpmath.log(sum(terms))


@pytest.mark.parametrize(
    ("group", "weight", "mean", "spread", "data"),
    [
        ("location", "0.5", 120, 1, [0.1, -0.4, 0.9]),
        ("location", "0.001", 0, "0.00001", [0.1, -0.4, 0.9]),
        ("location", "1e-15", 50, "0.01", [0, 50, 50.005]),
        ("scale", "0.5", 0, "1e9", [0.1, -0.4, 0.9, 2]),
        ("scale", "0.001", 60, "0.1", [1, 1.001, 1.002]),
        ("location-scale", "0.5", 40, 1, [0, 0.01, 1]),
    ],
)
def test_no_peak_of_a_mixture_is_missed(group, weight, mean, spread, data):
    other = f"exp(-((x-{mean})/{spread})^2/2)/({spread}*sqrt(2*pi))"
    mixture = f"(1-{weight})*{NORMAL} + {weight}*{other}"
    value = quadrature(group=group, null=NORMAL, alternative=mixture)([data], {})
    with mpmath.workdps(40):
        components = [(1 - mpmath.mpf(weight), 0, 1), (weight, mean, spread)]
        logs = [log_mixture_integral(group, data, each) for each in (components, [(1, 0, 1)])]
        assert_right(value, logs[0] - logs[1], digits=9)


def test_two_peaks_that_the_formula_does_not_show():
    # With one observation, every law has the Haar integral 1.
    folded = "exp(-(abs(x)-60)^2/2)/(sqrt(2*pi)*erfc(-60/sqrt(2)))"
    assert_right(quadrature(group="location", null=NORMAL, alternative=folded)([[3]], {}), 0)


def test_the_error_covers_a_tail_beyond_the_floats():
    log_cauchy = "1/(pi*x*(1+log(x)^2))"
    evaluator = quadrature(
        group="scale", support="positive", null="exp(-x)", alternative=log_cauchy
    )
    with mpmath.workdps(30):
        exact = mpmath.log(2 / (mpmath.pi * (mpmath.log(6) ** 2 + 4)) * 49 / 6)
    assert_right(evaluator([[1, 6]], {}), exact, digits=7)


def test_too_many_ties_or_zeros_diverge(pairs):
    with pytest.raises(DomainError, match="alternative diverges"):
        pairs["normal or Cauchy, location-scale"]([[1, 1, 2]], {})
    with pytest.raises(DomainError, match="null diverges"):
        quadrature(group="scale", null=CAUCHY, alternative=LAPLACE)([[0, 1]], {})


def test_an_underflow_gives_no_number():
    # Past x = 745 this incomplete gamma function is 0 in float64, and the mass lies further out.
    model = {
        "support": "positive",
        "null": "exp(-x)",
        "alternative": "uppergamma(4/3, x)/gamma(7/3)",
    }
    with pytest.raises(PrecisionError):
        quadrature(group="scale", **model)([[1] * 1000 + [10**6]], {})


def test_a_rounded_parameter_costs_digits_but_makes_none_wrong():
    model = {"null": LAPLACE, "alternative": "(1-k^2)*exp(-abs(x)+k*x)/2", "symbols": {"k": "real"}}
    value = quadrature(group="scale", **model)([[1, -1]], {"k": "0.999999999"})
    with mpmath.workdps(40):
        assert_right(value, 2 * mpmath.log(1 - mpmath.mpf("0.999999999") ** 2), digits=5)


@pytest.mark.parametrize(
    "density",
    [
        "exp(-x)/(1+exp(-x))^2",
        "exp(-x^2/2)*(1+erf(3*x))/sqrt(2*pi)",
        "exp(-x^2/2)*(2-erfc(x))/sqrt(2*pi)",
        "exp(-x^2/2)*(1-tanh(x))/sqrt(2*pi)",
        "2*exp(-abs(x))/3-exp(-4*abs(x))*2/3",
        "(x^2-x+1)*exp(-x^2/2)/sqrt(8*pi)",
        "2*x/(pi^2*sinh(x))",
        "sech(x)/pi",
        "besselk(0, abs(x))/pi",
        "Piecewise((1/4, -1 < x < 1), (1/(4*x^2), True))",
    ],
)
def test_log_densities_hold_far_into_the_tails(density):
    model = read_model(
        {"group": "scale", "support": "real", "null": NORMAL, "alternative": density}
    )
    (law,) = quadrature_source(model).load().laws([])[1]
    for x in (-1000, -30, -1e-12, 0.5, 30, 1000):
        written = model.density(density).replace(sp.erfc, lambda z: 1 - sp.erf(z))
        written = written.replace(lambda e: e.is_Add and e.has(sp.erf), _by_erfc)
        exact = evaluate(written, {model.x: x}, 100).ball.real.log()
        with np.errstate(all="ignore"):
            assert law.log_density(np.array([x], float))[0] == pytest.approx(
                float(exact), rel=1e-13
            )


def _by_erfc(one_plus_erf):
    return sp.erfc(-(one_plus_erf - 1).args[0], evaluate=False)


@pytest.mark.parametrize("group", ["location", "location-scale"])
def test_the_second_quadrature_sees_a_planted_error(group):
    model = read_model({"group": group, "support": "real", "null": NORMAL, "alternative": LAPLACE})
    planted = replace(model, alternative=(f"0.9999*{LAPLACE} + 0.0001*{NORMAL}",))
    for each in (model, planted):
        every = cases(model, quadrature_source(each).load())
        check = crosschecks.against_second_quadrature(Setting(model), every, 20)
        assert (len(check.rows), check.passed) == (3, each is model)


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [("1.23456789", "3e-5", "1.2346"), ("1.23456789", "6e-5", "1.235"), ("-1e-9", "1e-4", "0.000")],
)
def test_no_doubtful_digit_is_shown(value, error, text):
    assert rounded(Decimal(value), Decimal(error), 15).text == text
