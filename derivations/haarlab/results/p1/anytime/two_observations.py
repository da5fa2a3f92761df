"""The t-test with a normal prior on the effect size, after two observations: P1 Appendix C.1."""

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.laws import normal_density
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    above,
    agreement,
    derived,
    simulation,
)
from haarlab.proof.explicit import value
from haarlab.proof.rules import known_integral, simplify
from haarlab.results.checking.points import label
from haarlab_numerics.oracles.growth import gauss

kappa, r = sp.symbols("kappa r", positive=True)
x1 = sp.Symbol("x1", real=True, nonzero=True)
x2, delta = sp.symbols("x2 delta", real=True)


def bayes_factor(deviation: sp.Expr) -> sp.Expr:
    """Eq. 19, for a normal prior of this standard deviation. The inverse scale is r = 1/σ."""

    def likelihood(effect: sp.Expr) -> sp.Expr:
        return r * normal_density(r * x1 - effect) * normal_density(r * x2 - effect)

    prior = normal_density(delta / deviation) / deviation
    mixed = sp.Integral(prior * likelihood(delta), (delta, -sp.oo, sp.oo))
    return sp.Integral(mixed, (r, 0, sp.oo)) / sp.Integral(likelihood(sp.S.Zero), (r, 0, sp.oo))


def printed_form() -> Identity:
    squares = x1**2 + x2**2
    spread = kappa**2 * (x1 - x2) ** 2 + squares
    # The spread is positive for any x₁ ≠ 0. Once it is multiplied out, the kernel cannot see that.
    domain = Domain(kappa, x1, x2, where=[above(spread)])
    return Identity(bayes_factor(kappa), sp.sqrt(2 * kappa**2 + 1) * squares / spread, domain)


@derived("anytime.two-observations", P1("Appendix C.1"), printed_form)
def two_observations(proof: Derivation) -> Derivation:
    """For a normal prior with standard deviation κ, the e-statistic of two observations is the
    rational function of the data that Appendix C.1 gives."""
    return (
        proof.then(known_integral(), "a Gaussian integral over δ, and the null's gamma integral")
        .then(simplify())
        .then(known_integral(), "a gamma integral over the inverse scale")
        .then(simplify())
    )


def mixed_by_quadrature(first: float, second: float, deviation: float) -> float:
    """The ratio for a fixed effect size, averaged over the prior."""
    z, weights = gauss(-40, 40, 600)
    t = (first + second) / abs(first - second) if first != second else first * float("inf")
    log_e = hn.log_e_t(t, 1, 2, deviation * z)
    return float(weights @ (value(normal_density(delta), {delta: z}) * np.exp(log_e)))


@two_observations.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = []
    for point in trial.points(8, trial.identity.domain.narrowed(spans={kappa: (0.01, 2)})):
        found = mixed_by_quadrature(*(float(point[symbol]) for symbol in (x1, x2, kappa)))
        rows.append((label(point), value(trial.identity.right, point), found))
    return agreement("quadrature", "the ratio of eq. 6, averaged over the prior", rows, 10)


@two_observations.check
def null_expectation(trial: Trial) -> CrossCheck:
    first, second = 3 * trial.rng.standard_normal((2, trial.count(100_000)))
    rows = [
        (f"κ = {k}", 1.0, value(trial.identity.right, {kappa: k, x1: first, x2: second}))
        for k in (0.5, 2, 4)
    ]
    return simulation("null expectation 1", rows)
