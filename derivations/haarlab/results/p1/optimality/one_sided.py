"""The one-sided t-test of P1 Example 1, and its monotone likelihood ratio."""

import itertools
from collections.abc import Iterator

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Trial,
    agreement,
    at_least,
    cited,
    claim,
    equals,
    instances,
    numeric,
    proved,
)
from haarlab.proof.rules import known_integral
from haarlab.results.checking.comparing import is_below, ordering
from haarlab.results.checking.points import fraction
from haarlab.results.p1 import chi
from haarlab.results.p1.chi import a, k, r
from haarlab.results.p1.optimality.composite import corollary_8
from haarlab.results.p1.optimality.finite_groups import GROWTH_DIGITS
from haarlab.results.p1.t_tests import t_test
from haarlab_numerics.oracles.growth import direction_law, gauss, t_test_growth
from haarlab_numerics.oracles.max_min import least_kl

c = sp.Symbol("c", positive=True)


@claim(
    "composite.one-sided", P1("Example 1"), uses=(corollary_8.id, "composite.one-sided.monotone")
)
def one_sided(trial: Trial) -> Iterator[Evidence]:
    """The t-statistic has a monotone likelihood ratio in δ. So for δ ≤ δ₀ against δ ≥ δ₁, the ratio
    at the two boundary values is GROW."""
    yield cited("P1, Section 3.3, with Grünwald, de Heide and Koolen, Safe testing, Proposition 3")


def moment(j: int, mgf: sp.Expr) -> sp.Expr:
    """I_j = ∫ r^(k+j-1) exp(a r - r²/2) dr, from a form of the moment generating function."""
    return (2 ** (k / 2 - 1) * sp.gamma(k / 2) * mgf).subs(k, k + j)


def spread(moments: list[sp.Expr]) -> sp.Expr:
    """The same integral of (r - c)² (r + c)."""
    return moments[3] - c * moments[2] - c**2 * moments[1] + c**3 * moments[0]


@claim(
    "composite.one-sided.monotone",
    P1("Example 1"),
    uses=(chi.mgf.id, chi.mgf_1f1.id),
    remark="This gives the t-test its monotone likelihood ratio. The log ratio of δ₁ to δ₀ is "
    "L(k, δ₁ u) - L(k, δ₀ u) plus a constant, where u rises with t, and u times its slope in u is "
    "the difference of a ∂L/∂a between a = δ₁ u and a = δ₀ u.",
)
def monotone(trial: Trial) -> Iterator[Evidence]:
    """For every k, a ∂L/∂a never falls as a grows: its slope is the mean of (R - c)² (R + c) under
    the tilted chi law, whose mean is c."""
    domain, tilted = Domain(k, a, c), r ** (k - 1) * sp.exp(a * r - r**2 / 2)
    square = sp.Integral((r - c) ** 2 * (r + c) * tilted, (r, 0, sp.oo))
    yield proved("the integrand is not negative", at_least(square), domain)
    in_l = [moment(j, chi.mgf.identity.right) for j in range(4)]
    proof = Derivation.start(square, domain).then(known_integral(), "four tilted moments I_j")
    yield proof.conclude(spread(in_l))

    # Both relations hold for every k, and so for every j.
    i0, i1, i2 = (moment(j, chi.mgf_1f1.identity.right) for j in range(3))
    yield proved("∂I₀/∂a = I₁", equals(sp.diff(i0, a), i1), domain)
    yield proved("a I₁ = I₂ - k I₀", equals(a * i1, i2 - k * i0), domain)

    moments = list(sp.symbols("I:4", positive=True))
    rising = (moments[2] - k * moments[0]) / moments[0]  # a ∂L/∂a = a I₁/I₀
    slope = sum(sp.diff(rising, now) * following for now, following in itertools.pairwise(moments))
    mean = spread(moments).subs(c, moments[1] / moments[0]) / moments[0]
    yield proved("so the slope is that mean", equals(slope, mean), Domain(k, *moments))


@monotone.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows, step = [], sp.Rational(1, 10**12)
    for order, tilt in itertools.product((1, 4, 30), (-6, -1, 0, 2)):
        radius, weights = gauss(0, 20, 200)
        law = weights * radius ** (order - 1) * np.exp(radius * (tilt - radius / 2))
        centre = np.average(radius, weights=law)
        found = np.average((radius - centre) ** 2 * (radius + centre), weights=law)
        below, here, beyond = (
            sp.Float(hn.mp.log_chi_mgf(order, fraction(tilt + shift), digits=50), 50)
            for shift in (-step, 0 * step, step)
        )
        slope = (beyond - below) / (2 * step) + tilt * (beyond - 2 * here + below) / step**2
        rows.append((f"k = {order}, a = {tilt}", float(slope), found))
    return agreement("quadrature", "that mean, against differences of L", rows, 10)


@claim("composite.one-sided.monotone.grid", P1("Example 1"), uses=(t_test.haar_integral.id,))
def on_a_grid(trial: Trial) -> Iterator[Evidence]:
    """For δ₁ > δ₀, the t-test's likelihood ratio rises with t, along a grid from -∞ to ∞."""
    grid = (-np.inf, -100, -10, -3, -1, -0.25, 0, 0.25, 1, 3, 10, 100, np.inf)
    effects, outcomes = (-2, -0.25, 0, 0.5, 3), []
    for n, (delta0, delta) in itertools.product((2, 7, 300), itertools.pairwise(effects)):
        path = [hn.ball.log_e_t(t, n - 1, n, delta, delta0, digits=30) for t in grid]
        outcomes += [
            (f"n = {n}, δ₁ = {delta}, δ₀ = {delta0}, t = {t}", is_below(*pair))
            for t, pair in zip(grid, itertools.pairwise(path), strict=False)
        ]
    yield instances("each enclosure lies below the next", outcomes)


@claim("composite.one-sided.boundary", P1("Example 1"))
def boundary(trial: Trial) -> Iterator[Evidence]:
    """The ratio at the boundary values has a mean below 1 where δ < δ₀, and grows faster where
    δ > δ₁. No mixtures over a grid of effect sizes are closer than the two boundary laws."""
    inequalities, least = [], []
    for n, delta0, delta in ((1, 0.0, 0.5), (3, -0.2, 0.4), (12, 0.1, 0.5)):
        name, steps = f"n = {n}, δ₀ = {delta0}, δ₁ = {delta}", (0, 0.05, 0.3, 1)
        nulls = np.exp([direction_law(n, delta0 - step)[1] for step in steps])
        alternatives = np.exp([direction_law(n, delta + step)[1] for step in steps])
        statistic, divergence = alternatives[0] / nulls[0], t_test_growth(n, delta, delta, delta0)
        inequalities += [(name, mean, 1) for mean in nulls[1:] @ statistic]
        inequalities += [(name, divergence, rate) for rate in alternatives[1:] @ np.log(statistic)]
        least.append((name, divergence, least_kl(alternatives, nulls).kl))
    yield numeric(ordering("quadrature", "null means and growth rates", inequalities))
    yield numeric(agreement("optimiser", "the least KL divergence", least, GROWTH_DIGITS))
