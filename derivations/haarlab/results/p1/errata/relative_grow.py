"""P1 Corollary 8 calls T* relatively GROW. With a composite alternative it need not be.

The witness is the t-test with one observation, whose maximal invariant is the sign.
"""

from collections.abc import Iterator
from fractions import Fraction

from flint import arb
from scipy import optimize, stats

from haarlab.numeric import evaluate
from haarlab.numeric.evaluation import precision
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Evidence,
    Trial,
    agreement,
    cited,
    claim,
    counterexample,
    instances,
)
from haarlab.results.checking.comparing import is_below, normal_cdf
from haarlab.results.p1.optimality import oracle_growth
from haarlab_numerics.oracles.growth import gauss, t_test_growth

EFFECTS = (Fraction(1, 2), Fraction(2))
RIVAL = Fraction(1)
_BITS = 128


def chance_of_plus(effect: Fraction) -> arb:
    return normal_cdf(arb(effect.numerator) / effect.denominator)


def sign_growth(effect: Fraction, delta: Fraction) -> arb:
    """E log T for the ratio of δ against 0, when the true effect size is `effect`."""
    plus, minus = (
        chance_of_plus(sign * effect) * (2 * chance_of_plus(sign * delta)).log() for sign in (1, -1)
    )
    return plus + minus


def worst_regret(delta: Fraction, knows_scale: bool) -> arb:
    """Against the oracle of eq. 10, who knows δ and σ, or against one who knows δ alone."""

    def benchmark(effect: Fraction) -> arb:
        if not knows_scale:
            return sign_growth(effect, effect)
        return evaluate(
            oracle_growth.growth.identity.right, {oracle_growth.delta: effect}
        ).ball.real

    with precision(_BITS):
        first, second = (benchmark(effect) - sign_growth(effect, delta) for effect in EFFECTS)
        return first.max(second)


@claim(
    "erratum.relative-grow",
    P1("Corollary 8"),
    uses=(oracle_growth.growth.id, "framework.assumption", "optimality.kl.moment-raw"),
    corrected_by="composite.grow",
    remark=(
        "Theorem 4 makes the oracle's growth constant in g, but it still varies with δ. We read "
        "the infimum in eq. 10 as running over δ too, as the hypotheses of eq. 16 do. The witness "
        "holds too if the oracle is told δ and not σ. That T* is GROW in the absolute sense "
        "stands, and so does Corollary 9: T* is relatively GROW for the two closest mixtures."
    ),
)
def as_printed(trial: Trial) -> Iterator[Evidence]:
    """For composite hypotheses on δ, the ratio T* of the two mixtures that are closest in KL
    divergence is relatively GROW: no e-statistic has a smaller worst-case regret."""
    near, far = EFFECTS
    # A witness that misses a hypothesis decides nothing, hence None in place of False.
    with precision(_BITS):
        is_closest = is_below(sign_growth(near, near), sign_growth(far, near)) or None
    yield instances(
        f"T* is the ratio at δ = {near}: it grows faster at δ = {far}, so no mixture is closer",
        [("eq. 18", is_closest)],
    )
    yield cited("P1, eq. 24: no e-statistic grows by more than the KL divergence to a null law")
    told_delta = [worst_regret(delta, knows_scale=False) for delta in (near, RIVAL)]
    yield instances(
        "T* has the larger worst regret against an oracle who is told δ alone",
        [("in balls", is_below(*reversed(told_delta)) or None)],
    )
    point = {"n": 1, "Δ₀": "{0}", "Δ₁": f"{{{near}, {far}}}", "the rival's δ": RIVAL}
    point["if the oracle is told δ alone"] = " against ".join(
        regret.str(12, radius=False) for regret in told_delta
    )
    yield counterexample(
        "against the oracle of eq. 10, T* (left) has a larger worst regret than a rival",
        point,
        worst_regret(near, knows_scale=True),
        "<=",
        worst_regret(RIVAL, knows_scale=True),
    )


def _least_kl_to_a_null(effect: float) -> float:
    x, weights = gauss(effect - 12, effect + 12, 120)

    def divergence(deviation: float) -> float:
        log_ratio = stats.norm.logpdf(x, effect) - stats.norm.logpdf(x, 0, deviation)
        return weights @ (stats.norm.pdf(x, effect) * log_ratio)

    return optimize.minimize_scalar(divergence, bounds=(0.1, 10), options={"xatol": 1e-9}).fun


@as_printed.check
def by_quadrature(trial: Trial) -> CrossCheck:
    effects, rows = [float(effect) for effect in EFFECTS], []
    for knows_scale in (True, False):
        best = {
            e: _least_kl_to_a_null(e) if knows_scale else t_test_growth(1, e, e) for e in effects
        }
        for delta in (EFFECTS[0], RIVAL):
            found = max(best[e] - t_test_growth(1, e, float(delta)) for e in effects)
            rows.append((f"δ = {delta}", float(worst_regret(delta, knows_scale)), found))
    return agreement("quadrature", "both oracles' regrets, from the normal density", rows, 10)
