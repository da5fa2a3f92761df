"""The functions that the claims on P1's theory compute with, away from the claims' own points."""

import math

import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, special, stats

import haarlab_numerics as hn
from haarlab.results.checking.comparing import ordering
from haarlab.results.p1.anytime.second_look import f, second_look
from haarlab.results.p1.errata import hotelling_mixture
from haarlab.results.p1.optimality.hotelling_growth import IntegratedPlane, Plane
from haarlab.results.p1.optimality.kl_gap import gap_constant
from haarlab_numerics.errors import DomainError
from haarlab_numerics.oracles.cubature import over_interval
from haarlab_numerics.oracles.growth import direction_law, least_value, t_test_growth
from haarlab_numerics.oracles.kl_gap import kl_gap, kl_gap_uniform_scale
from haarlab_numerics.oracles.max_min import least_kl, max_min_growth

effects = st.floats(-5, 5)


@given(st.integers(2, 1000), effects, effects)
def test_integrated_law_has_the_closed_form_for_its_ratio(n, delta, delta0):
    (cosine, top), (_, bottom) = direction_law(n, delta), direction_law(n, delta0)
    t = cosine * np.sqrt((n - 1) / (1 - cosine**2))
    closed = hn.log_e_t(t, n - 1, n, delta, delta0)
    np.testing.assert_allclose(top - bottom, closed, rtol=1e-10, atol=1e-9)


@given(effects, effects)
def test_growth_of_one_observation_is_that_of_its_sign(effect, delta):
    signs = np.array([1, -1])
    expected = special.ndtr(signs * effect) @ np.log(2 * special.ndtr(signs * delta))
    assert t_test_growth(1, effect, delta) == pytest.approx(expected, rel=1e-11, abs=1e-13)


def test_reference_values():
    assert t_test_growth(1, 1, 1) == pytest.approx(0.255713939633, abs=1e-12)
    assert gap_constant(1) == pytest.approx(0.163702202864, abs=1e-12)
    assert kl_gap_uniform_scale(7) == pytest.approx(0.12280454, abs=1e-8)


@pytest.mark.parametrize("delta", [0.1, 1, -2, 4])
def test_gap_at_both_ends(delta):
    """A narrow prior is a known scale, under which the KL divergence is δ²/2."""
    known_scale = delta**2 / 2 - t_test_growth(1, delta, delta)
    assert kl_gap(1e-4, delta) == pytest.approx(known_scale, rel=1e-5)
    assert 200 * kl_gap(200, delta) == pytest.approx(gap_constant(delta), rel=1e-8)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 20), st.integers(1, 4), st.integers(1, 4))
def test_the_two_optimisers_meet(seed, size, alternatives, nulls):
    rng = np.random.default_rng(seed)
    q, p = (rng.dirichlet(np.full(size, 2), count) for count in (alternatives, nulls))
    best = max_min_growth(q, p)
    assert (p @ best.statistic).max() <= 1 + 1e-15
    assert best.growth == pytest.approx(least_kl(q, p).kl, abs=1e-6)


def test_simple_hypotheses_give_the_likelihood_ratio():
    q, p = np.array([0.7, 0.2, 0.1]), np.array([0.2, 0.3, 0.5])
    assert max_min_growth(q, p).statistic == pytest.approx(q / p, rel=1e-5)


@pytest.mark.parametrize(("x", "kappa"), [(0.3, 0.5), (-2, 3), (1, 200), (6, 40), (0, 2)])
def test_f_against_adaptive_quadrature(x, kappa):
    def integrand(y):
        t = (x + y) / abs(x - y)
        return math.exp(hn.log_e_t_gaussian(t, 1, 2, kappa)) * stats.norm.pdf(y)

    found = sum(integrate.quad(integrand, *ends, epsrel=1e-11)[0] for ends in ((-12, x), (x, 12)))
    assert f(x, kappa) == pytest.approx(found, rel=1e-8)


@pytest.mark.parametrize("kappa", [0.1, 1, 30, 1e6])
def test_second_look_pays_for_every_prior(kappa):
    look = second_look(kappa, digits=30)
    assert look.stopped_mean > 1
    assert min(ball.rel_accuracy_bits() for ball in vars(look).values()) > 30 * math.log2(10)


def test_hotelling_moments_for_every_n():
    n, b = sp.Symbol("n", positive=True), hotelling_mixture.b
    moments = hotelling_mixture.forced_moments(n + 1)  # so that n - 1 is known to be positive
    mixed = hotelling_mixture.mixed_coefficient(n + 1, 1, 2).xreplace(moments)
    excess = (mixed - hotelling_mixture.hotelling_coefficient(n + 1, 2)).subs(n, n - 1)
    assert sp.cancel(moments[b].subs(n, n - 1) - n / (2 * (n - 1))) == 0
    assert sp.cancel(excess - n * (n - 2) / (12 * (n + 1))) == 0


@pytest.mark.parametrize(("n", "gamma"), [(3, 0.5), (6, 1)])
def test_plane_ratios_have_mean_one_by_both_routes(n, gamma):
    plane, integrated = Plane(n, gamma), IntegratedPlane(n, gamma)
    assert plane.ratio(0.3) == pytest.approx(integrated.ratio(0.3), rel=1e-11)
    assert plane.hotelling() == pytest.approx(integrated.hotelling(), rel=1e-11)
    assert plane.null_mean(plane.ratio(0.3)) == pytest.approx(1, rel=1e-12)


def test_least_value_inside_and_at_an_end():
    assert least_value(lambda b: math.cosh(b - 0.3)) == pytest.approx(1, abs=1e-14)
    assert least_value(lambda b: -math.exp(b)) == -math.e


@pytest.mark.parametrize("rows", [[], [("equal", 1, 1)], [("nan", math.nan, 1)], [("over", 2, 1)]])
def test_ordering_fails(rows):
    assert not ordering("quadrature", "an order", rows).passed


@pytest.mark.parametrize(
    "call",
    [
        lambda: kl_gap(0),
        lambda: kl_gap(math.nan),
        lambda: kl_gap(1, delta=9),
        lambda: kl_gap_uniform_scale(-1),
        lambda: t_test_growth(0, 1, 1),
        lambda: t_test_growth(2.5, 1, 1),
        lambda: t_test_growth(5, math.nan, 1),
        lambda: t_test_growth(10**6, 1, 1),
        lambda: f(math.inf),
        lambda: second_look(kappa=0),
        lambda: max_min_growth([0.5, 0.6], [0.5, 0.5]),
        lambda: least_kl([0.5, 0.5], [0.2, 0.3, 0.5]),
        lambda: least_kl([1, 0], [0.5, 0.5]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(DomainError):
        call()


@pytest.mark.parametrize("power", [-0.95, -0.5, 0, 6.5])
def test_quadrature_on_the_half_line_takes_a_power_at_zero(power):
    with np.errstate(all="ignore"):
        found = over_interval(lambda x: x**power * np.exp(-x), 0, math.inf)
    assert found == pytest.approx(math.gamma(power + 1), rel=1e-12)
