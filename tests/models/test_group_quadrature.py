from decimal import Decimal

import mpmath
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab.models import crosschecks
from haarlab.models.model import read_model
from haarlab.models.modules import load, quadrature_module
from haarlab.models.setting import Setting
from haarlab.numeric import evaluate
from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.models.evaluators import rounded
from haarlab_numerics.oracles.exact_haar import (
    CAUCHY,
    LAPLACE,
    NORMAL,
    PAIRS,
    exact_log_e,
    model_of,
)


def quadrature(**model):
    return load(quadrature_module(read_model({"support": "real", **model})))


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
    (law,) = load(quadrature_module(model)).laws([])[1]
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
    source = quadrature_module(model)
    planted = source.replace("-np.log(2)\n", "-np.log(2.0001)\n")
    assert planted != source
    for text in (source, planted):
        cases = crosschecks.cases(model, load(text))
        check = crosschecks.against_second_quadrature(Setting(model), cases, 20)
        assert (len(check.rows), check.passed) == (3, text == source)


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [("1.23456789", "3e-5", "1.2346"), ("1.23456789", "6e-5", "1.235"), ("-1e-9", "1e-4", "0.000")],
)
def test_no_doubtful_digit_is_shown(value, error, text):
    assert rounded(Decimal(value), Decimal(error), 15).text == text
