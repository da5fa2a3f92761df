"""P1 Theorem 4 on the scale group: what an oracle gains who knows the alternative, σ included.

One observation is N(δσ, σ²). The oracle bets on it against N(0, (1 + δ²) σ²). That ratio is an
e-statistic, so none grows faster: no e-statistic beats the KL divergence from a single null law.
"""

from collections.abc import Iterator

import sympy as sp

from haarlab.laws import normal_density
from haarlab.numeric import Evaluator
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Identity,
    Trial,
    agreement,
    at_least,
    claim,
    derived,
    equals,
    proved,
)
from haarlab.proof.rules import known_integral, simplify
from haarlab.results.checking.points import label

x, delta = sp.symbols("x delta", real=True)
sigma, tau, rho = sp.symbols("sigma tau rho", positive=True)
SPANS = {delta: (0.1, 4), sigma: (0.2, 5), tau: (0.2, 5)}


def normal(mean: sp.Expr, deviation: sp.Expr) -> sp.Expr:
    return normal_density((x - mean) / deviation) / deviation


def oracle_statistic() -> sp.Expr:
    return normal(delta * sigma, sigma) / normal(sp.S.Zero, sigma * sp.sqrt(1 + delta**2))


def null_mean_formula() -> Identity:
    left = sp.Integral(oracle_statistic() * normal(sp.S.Zero, tau), (x, -sp.oo, sp.oo))
    variance = 1 + delta**2
    names = {rho: variance**2 * sigma**2 / (variance * sigma**2 + delta**2 * tau**2)}
    right = sp.sqrt(rho) * sp.exp((1 - rho) / 2)
    return Identity(left, right, Domain(delta, sigma, tau, spans=SPANS), names)


@derived("optimality.relative.oracle-null-mean", P1("Theorem 4"), null_mean_formula)
def null_mean(proof: Derivation) -> Derivation:
    """Under N(0, τ²), the ratio of N(δσ, σ²) to N(0, (1 + δ²) σ²) has the mean √(ρ exp(1 - ρ))."""
    return proof.then(known_integral(), "a Gaussian integral")


@claim("optimality.relative.oracle-valid", P1("Theorem 4"), uses=(null_mean.id,))
def valid(trial: Trial) -> Iterator[Evidence]:
    """The ratio of N(δσ, σ²) to N(0, (1 + δ²) σ²) is an e-statistic: √(ρ exp(1 - ρ)) ≤ 1."""
    mean = null_mean.identity.right
    slope = sp.factor(sp.diff(mean, rho))
    yield proved("the mean rises up to ρ = 1", at_least(slope), Domain(rho, where=[rho <= 1]))
    yield proved("it falls from there", at_least(0, slope), Domain(rho, where=[rho >= 1]))
    yield proved("its peak is 1", equals(mean.subs(rho, 1), 1), Domain())


def growth_formula() -> Identity:
    log_statistic = sp.log(oracle_statistic())
    left = sp.Integral(log_statistic * normal(delta * sigma, sigma), (x, -sp.oo, sp.oo))
    return Identity(left, sp.log(1 + delta**2) / 2, Domain(delta, sigma, spans=SPANS))


@derived(
    "optimality.relative.oracle-growth",
    P1("Theorem 4"),
    growth_formula,
    uses=(valid.id,),
    remark="This is the KL divergence from one null law. By Gibbs' inequality no e-statistic grows "
    "faster, so it is the oracle's growth in eq. 10.",
)
def growth(proof: Derivation) -> Derivation:
    """For one observation from N(δσ, σ²), the ratio of that law to N(0, (1 + δ²) σ²) grows by
    log(1 + δ²)/2, whatever σ is."""
    return proof.then(known_integral(), "the logarithm is a quadratic in x").then(simplify())


@null_mean.check
@growth.check
def by_quadrature(trial: Trial) -> CrossCheck:
    identity, digits = trial.identity, trial.digits(20)
    claimed, found = Evaluator(identity.written_out), Evaluator(identity.left)
    rows = [
        (label(point), claimed(point, digits).value, found(point, digits).value)
        for point in trial.points(6, identity.domain.narrowed(sp.Ne(delta, 0)))
    ]
    return agreement("quadrature", "the integral over x", rows, digits - 1)
