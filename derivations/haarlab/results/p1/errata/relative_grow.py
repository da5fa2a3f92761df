"""P1 Corollary 8 calls T* relatively GROW. With a composite alternative it need not be.

The witness is the t-test with one observation, whose maximal invariant is the sign.
"""

from collections.abc import Iterator
from fractions import Fraction

from flint import arb

from haarlab.numeric import evaluate
from haarlab.numeric.evaluation import precision
from haarlab.papers import P1
from haarlab.proof import CrossCheck, Evidence, Trial, agreement, claim, counterexample, instances
from haarlab.results.checking.comparing import is_below, normal_cdf
from haarlab.results.p1.optimality import oracle_growth
from haarlab_numerics.oracles.growth import t_test_growth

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
    uses=(oracle_growth.growth.id,),
    corrected_by="composite.grow",
    remark=(
        "Theorem 4 makes the oracle's growth constant in g, but it still varies with δ. We read "
        "the infimum in eq. 10 as running over δ too, as the hypotheses of eq. 16 do. That T* is "
        "GROW in the absolute sense stands, and so does Corollary 9."
    ),
)
def as_printed(trial: Trial) -> Iterator[Evidence]:
    """For composite hypotheses on δ, the ratio T* of the two mixtures that are closest in KL
    divergence is relatively GROW: no e-statistic has a smaller worst-case regret."""
    near, far = EFFECTS
    # The KL divergence of a coin from a fair one rises with its bias, so a mixture is no closer.
    chances = [arb(1) / 2, chance_of_plus(near), chance_of_plus(far)]
    # A witness that misses a hypothesis decides nothing, hence None in place of False.
    yield instances(
        f"the closest alternative is δ = {near}, so T* is its ratio",
        [(f"step {i + 1}", is_below(*chances[i : i + 2]) or None) for i in range(2)],
    )
    point = {"n": 1, "Delta0": "{0}", "Delta1": f"{{{near}, {far}}}", "rival's delta": RIVAL}
    for knows_scale, oracle in ((False, "δ alone"), (True, "δ and σ, as in eq. 10")):
        yield counterexample(
            f"T* has a larger worst regret (left) than a rival, if the oracle knows {oracle}",
            point,
            worst_regret(near, knows_scale),
            "<=",
            worst_regret(RIVAL, knows_scale),
        )


@as_printed.check
def by_quadrature(trial: Trial) -> CrossCheck:
    effects, rows = [float(effect) for effect in EFFECTS], []
    for delta in (EFFECTS[0], RIVAL):
        found = max(t_test_growth(1, e, e) - t_test_growth(1, e, float(delta)) for e in effects)
        rows.append((f"δ = {delta}", float(worst_regret(delta, knows_scale=False)), found))
    return agreement("quadrature", "the regrets, from the normal density", rows, 12)
