"""The moment condition of P1 Theorem 2 (eq. 14), for the t-test and ε = 1.

The likelihoods depend on the effect size through z = √n x̄ alone, which is N(√n δ, 1) at σ = 1.
"""

from collections.abc import Iterator

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.laws import normal_density
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Identity,
    Trial,
    agreement,
    claim,
    derived,
    numeric,
    simulation,
)
from haarlab.proof.explicit import value
from haarlab.proof.rules import known_integral, simplify
from haarlab.results.checking.comparing import ordering
from haarlab_numerics.oracles.growth import direction_law

n = sp.Symbol("n", integer=True, positive=True)
z, delta, delta0 = sp.symbols("z delta delta0", real=True)
distance, v = sp.symbols("D v", positive=True)


def second_moment(alternative: sp.Expr, null: sp.Expr) -> sp.Expr:
    return sp.Integral(sp.log(alternative / null) ** 2 * alternative, (z, -sp.oo, sp.oo))


def for_two_effects() -> Identity:
    left = second_moment(*(normal_density(z - sp.sqrt(n) * effect) for effect in (delta, delta0)))
    names = {distance: n * (delta - delta0) ** 2}
    return Identity(left, distance + distance**2 / 4, Domain(n, delta, delta0), names)


@derived("optimality.kl.moment-raw", P1("eq. 14"), for_two_effects)
def raw(proof: Derivation) -> Derivation:
    """In the t-test at σ = 1, the log likelihood ratio of the raw data is that of z = √n x̄. For a
    normal z it has a finite second moment."""
    return proof.then(known_integral(), "moments of a normal law").then(simplify())


def for_a_normal_prior() -> Identity:
    spread = sp.sqrt(1 + n * v)
    left = second_moment(normal_density(z / spread) / spread, normal_density(z))
    right = (n * v) ** 2 / 2 + (n * v - sp.log(1 + n * v)) ** 2 / 4
    return Identity(left, right, Domain(n, v))


@derived(
    "optimality.kl.moment-normal-prior",
    P1("eq. 14"),
    for_a_normal_prior,
    remark="Under a Cauchy prior z has no variance, and this log ratio, which grows like z²/2, has "
    "no mean. P1 therefore does not claim optimality for that prior.",
)
def normal_prior(proof: Derivation) -> Derivation:
    """In the t-test with a normal prior of variance v on the effect size, against a zero effect,
    z = √n x̄ is N(0, 1 + n v), and its log likelihood ratio has a finite second moment."""
    return proof.then(known_integral(), "moments of a normal law").then(simplify())


@raw.check
def over_raw_samples(trial: Trial) -> CrossCheck:
    rows = []
    for size, effect, null in ((1, 1.0, 0.0), (4, 0.3, -0.5)):
        x = trial.rng.normal(effect, size=(trial.count(100_000), size))
        log_ratio = ((x - null) ** 2 - (x - effect) ** 2).sum(axis=1) / 2
        claimed = value(trial.identity.written_out, {n: size, delta: effect, delta0: null})
        rows.append((f"n = {size}", claimed, log_ratio**2))
    return simulation("the squared log ratio of normal samples", rows)


@normal_prior.check
def over_mixed_samples(trial: Trial) -> CrossCheck:
    rows, count = [], trial.count(300_000)
    for size, variance in ((1, 1.0), (3, 0.5)):
        covariance = np.eye(size) + variance
        x = trial.rng.normal(trial.rng.normal(0, variance**0.5, (count, 1)), size=(count, size))
        quadratic = (x @ (np.eye(size) - np.linalg.inv(covariance)) * x).sum(axis=1)
        log_ratio = (quadratic - np.linalg.slogdet(covariance)[1]) / 2
        claimed = value(trial.identity.right, {n: size, v: variance})
        rows.append((f"n = {size}", claimed, log_ratio**2))
    return simulation("the squared log ratio of samples from the mixture", rows)


@claim("optimality.kl.moment-invariant", P1("eq. 14"))
def invariant(trial: Trial) -> Iterator[Evidence]:
    """In the t-test, the log likelihood ratio of the maximal invariant lies between its values at
    t = -∞ and t = ∞, which are finite. So it has every moment."""
    moments, bounded = [], []
    for size, effect, null in ((2, 1.0, 0.0), (5, 0.5, -0.3), (30, 0.8, 0.2)):
        name = f"n = {size}, δ = {effect}, δ₀ = {null}"
        (cosine, top), (_, bottom) = direction_law(size, effect), direction_law(size, null)
        t = np.concatenate([[np.inf], cosine * np.sqrt((size - 1) / (1 - cosine**2)), [-np.inf]])
        high, *closed, low = hn.log_e_t(t, size - 1, size, effect, null)
        moments.append((name, np.exp(top) @ np.square(closed), np.exp(top) @ (top - bottom) ** 2))
        bounded += [(name, low, min(top - bottom)), (name, max(top - bottom), high)]
    yield numeric(ordering("quadrature", "the bounds", bounded))
    yield numeric(agreement("quadrature", "the second moment, by both routes", moments, 11))
