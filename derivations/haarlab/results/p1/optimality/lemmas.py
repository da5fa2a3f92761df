"""P1 Lemmas 2, 3 and 4, which carry the proof of Theorem 2.

A sample is (h, m): a group element, and its orbit. On the scale group with one observation, h is
|x| and m is the sign.
"""

import itertools
from collections.abc import Iterator, Mapping
from fractions import Fraction

import sympy as sp
from flint import arb

from haarlab.groups.finite import Element, FiniteGroup
from haarlab.groups.scale import Scale
from haarlab.numeric.evaluation import precision
from haarlab.papers import P1
from haarlab.proof import Domain, Evidence, Trial, above, cited, claim, equals, instances, proved
from haarlab.results.checking.comparing import is_below, normal_cdf
from haarlab.results.p1.finite_problems import (
    Law,
    Problem,
    Sample,
    ball,
    free_problems,
    random_law,
)

PROOFS = "P1, Appendix D.1"
_BITS = 256
EFFECTS = (-2, -0.5, 0.5, 2)  # δ times the sign of the observation


@claim("optimality.kl.growing-sets", P1("Lemma 2"))
def lemma_2(trial: Trial) -> Iterator[Evidence]:
    """An amenable group has compact symmetric neighbourhoods J, K and L of the identity that each
    grow to cover it, while the right Haar measure of J over that of J K L tends to 1."""
    yield cited(PROOFS)


@claim("optimality.kl.growing-sets.scale", P1("Lemma 2"))
def intervals(trial: Trial) -> Iterator[Evidence]:
    """On the scale group, let J be |log σ| ≤ i², and let K and L be |log σ| ≤ i. Then the measure
    of J over that of J K L lies between 1 - 2/i and 1."""
    group, i = Scale(), sp.Symbol("i", integer=True, positive=True)
    (sigma,) = group.element()
    primitive = sp.log(sigma)
    is_haar = equals(sp.diff(primitive, sigma), group.right_haar((sigma,)))
    yield proved("log σ is a primitive of the Haar density", is_haar, Domain(sigma))

    def measure(end: sp.Expr) -> sp.Expr:
        return primitive.subs(sigma, end) - primitive.subs(sigma, group.inverse((end,))[0])

    (end,) = group.compose((sp.exp(i**2),), group.compose((sp.exp(i),), (sp.exp(i),)))
    share = sp.expand_log(measure(sp.exp(i**2)) / measure(end))
    yield proved("the ratio is below 1", above(sp.factor(1 - share)), Domain(i))
    yield proved("it is above 1 - 2/i", above(sp.factor(share - 1 + 2 / i)), Domain(i))


@claim("optimality.kl.inner-bound", P1("Lemma 3"))
def lemma_3(trial: Trial) -> Iterator[Evidence]:
    """Let N and L be compact, and L symmetric. At any h in N, the ratio of the conditional
    densities given m, each integrated over N L, is at most 1/P(H ∈ L | m)."""
    yield cited(PROOFS)


def _given_orbit(problem: Problem, family: Mapping[Element, Law], m: Sample) -> dict[Element, Law]:
    """For each g, the law of H given M = m."""
    mass, elements = problem.reduced(family)[m], problem.group.elements
    return {g: {h: family[g][problem.act(h, m)] / mass for h in elements} for g in elements}


def _conditional_laws(trial: Trial) -> Iterator[tuple[str, FiniteGroup, Mapping, Mapping]]:
    for problem in free_problems(trial.rng):
        for m in sorted(set(problem.invariant.values()))[: trial.count(1)]:
            q, p = (_given_orbit(problem, f, m) for f in (problem.alternatives, problem.nulls))
            yield f"{problem}, m = {m}", problem.group, q, p


def _subsets(group: FiniteGroup, most: int) -> list[tuple[Element, ...]]:
    sizes = range(1, most + 1)
    return [chosen for size in sizes for chosen in itertools.combinations(group.elements, size)]


@claim("optimality.kl.inner-bound.instances", P1("Lemma 3"))
def inner_bound(trial: Trial) -> Iterator[Evidence]:
    """The bound of Lemma 3 holds on finite groups, for every symmetric L and every N of up to two
    elements. It holds for intervals of the scale group, in the t-test with one observation."""
    outcomes: list[tuple[str, bool | None]] = []
    for name, group, q, p in _conditional_laws(trial):
        symmetric = [s for s in _subsets(group, group.order) if {*map(group.inverse, s)} == {*s}]
        for near, wide in itertools.product(_subsets(group, 2), symmetric):
            both = {group.product(*pair) for pair in itertools.product(near, wide)}
            chance = sum(p[group.identity][h] for h in wide)
            holds = all(
                chance * sum(q[g][h] for g in both) <= sum(p[g][h] for g in both) for h in near
            )
            outcomes.append((f"{name}, N = {near}, L = {wide}", holds))
    yield instances("on finite groups, in fractions", outcomes)

    def between(low: float, high: float, effect: float) -> arb:
        """P(low < log H < high | m). Integrating the density over σ gives such a probability."""
        upper, lower = (normal_cdf(effect - arb(end).exp()) for end in (low, high))
        return (upper - lower) / normal_cdf(arb(effect))

    outcomes, cases = [], itertools.product(EFFECTS, (0.5, 3), (0.25, 1, 2), (-1, 0, 1))
    with precision(_BITS):
        for effect, end_n, end_l, place in cases:
            log_h, end = place * end_n, end_n + end_l
            top, bottom = (between(log_h - end, log_h + end, each) for each in (effect, 0))
            name = f"δ m = {effect}, N to ±{end_n}, L to ±{end_l}, log h = {log_h}"
            outcomes.append((name, is_below(top / bottom, 1 / between(-end_l, end_l, 0))))
    yield instances("on the scale group, in balls", outcomes)


@claim("optimality.kl.posterior-bound", P1("Lemma 4"))
def lemma_4(trial: Trial) -> Iterator[Evidence]:
    """For any prior on the group, the log ratio of the two mixed conditional densities is at most
    the mean of the log ratio at g, under the alternative's posterior."""
    yield cited(PROOFS)


@claim("optimality.kl.posterior-bound.instances", P1("Lemma 4"))
def posterior_bound(trial: Trial) -> Iterator[Evidence]:
    """The bound of Lemma 4 holds on finite groups, and for priors on five scales in the t-test with
    one observation."""

    def bound_holds(prior: Law, q: Mapping[object, arb], p: Mapping[object, arb]) -> bool | None:
        top, bottom = (arb(sum(ball(w) * law[g] for g, w in prior.items())) for law in (q, p))
        posterior_mean = sum(ball(w) * q[g] / top * (q[g] / p[g]).log() for g, w in prior.items())
        return is_below((top / bottom).log(), arb(posterior_mean))

    outcomes = []
    for name, group, q, p in _conditional_laws(trial):
        for h in group.elements:
            at_h = ({g: ball(law[g][h]) for g in law} for law in (q, p))
            prior = random_law(group.elements, trial.rng)
            outcomes.append((f"{name}, h = {h}", bound_holds(prior, *at_h)))
    yield instances("on finite groups, in balls", outcomes)

    def density(h: float, sigma: Fraction, effect: float) -> arb:
        """Of H given m, up to a factor that both hypotheses share."""
        z = h / ball(sigma)
        return z * (-((z - effect) ** 2) / 2).exp() / normal_cdf(arb(effect))

    scales, outcomes = [Fraction(2) ** power for power in range(-2, 3)], []
    for effect, size in itertools.product(EFFECTS, (0.125, 1, 4)):
        at_h = ({sigma: density(size, sigma, each) for sigma in scales} for each in (effect, 0))
        prior = random_law(scales, trial.rng)
        outcomes.append((f"δ m = {effect}, h = {size}", bound_holds(prior, *at_h)))
    yield instances("on the scale group, in balls", outcomes)
