"""Growth optimality on finite groups: P1 Theorems 1 and 4, Corollaries 3 and 5, eqs. 11 to 13.

The general statements are cited. Beneath each stand its instances: exact ones, and ones in which
an optimiser that knows no group solves the max-min problem.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from haarlab.papers import P1
from haarlab.proof import Evidence, Trial, agreement, cited, claim, instances, numeric
from haarlab.results.checking.comparing import is_below
from haarlab.results.p1.finite_problems import (
    Problem,
    as_matrix,
    growth,
    kl,
    mean,
    mixture,
    problems,
    random_law,
    ratio,
    uniform,
)
from haarlab.results.p1.optimality.kl_gap import theorem_2
from haarlab_numerics.oracles.max_min import least_kl, max_min_growth

# Near its optimum a growth rate is flat, so the optimiser finds half as many digits of T.
GROWTH_DIGITS, STATISTIC_DIGITS = 9, 5


def _problems(trial: Trial) -> list[Problem]:
    return problems(trial.rng, trial.count(1))


def _matrices(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    alternatives = as_matrix(problem.alternatives.values(), problem.samples)
    return alternatives, as_matrix(problem.nulls.values(), problem.samples)


def _against_statistic(problem: Problem, found: np.ndarray) -> list[tuple[str, float, float]]:
    pairs = zip(problem.samples, found, strict=True)
    return [(f"{problem}, at {x}", float(problem.statistic[x]), value) for x, value in pairs]


@claim("optimality.duality", P1("Theorem 1"))
def theorem_1(trial: Trial) -> Iterator[Evidence]:
    """If some statistic attains the least KL divergence between mixtures of the two hypotheses,
    that divergence is the best worst-case growth, and the ratio of the two mixtures is GROW."""
    yield cited("Grünwald, de Heide and Koolen, Safe testing, Theorem 1, as P1 restates it")


@claim("optimality.duality.finite", P1("eq. 12"))
def duality(trial: Trial) -> Iterator[Evidence]:
    """On a finite space, the best worst-case growth equals the least KL divergence between
    mixtures. This holds for invariant hypotheses, and for hypotheses without any symmetry."""
    cases = [(str(problem), *_matrices(problem)) for problem in _problems(trial)]
    for size in range(6, 6 + trial.count(3)):
        laws = as_matrix([random_law(range(size), trial.rng) for _ in range(5)], range(size))
        cases.append((f"no symmetry, {size} points", laws[:3], laws[3:]))
    rows = [(name, least_kl(q, p).kl, max_min_growth(q, p).growth) for name, q, p in cases]
    yield numeric(agreement("optimiser", "each side, solved by itself", rows, GROWTH_DIGITS))


@claim("optimality.grow", P1("Corollary 3"), uses=(theorem_1.id, theorem_2.id))
def corollary_3(trial: Trial) -> Iterator[Evidence]:
    """Under the assumptions of Theorem 2, the likelihood ratio of a maximal invariant is GROW among
    all e-statistics, invariant or not."""
    yield cited("P1, where it follows from Theorems 1 and 2")


@claim("optimality.grow.haar-average", P1("eq. 11"))
def haar_average(trial: Trial) -> Iterator[Evidence]:
    """On a finite group, the likelihood ratio T of the maximal invariant is the ratio of the two
    likelihoods, each averaged over the group. Ties do no harm."""

    def holds(problem: Problem) -> bool:
        haar = uniform(problem.group.elements)
        top, bottom = mixture(problem.alternatives, haar), mixture(problem.nulls, haar)
        return ratio(top, bottom) == problem.statistic

    yield instances("equal at every sample", [(str(p), holds(p)) for p in _problems(trial)])


@claim("optimality.grow.information-bound", P1("eq. 13"))
def information_bound(trial: Trial) -> Iterator[Evidence]:
    """On a finite group, no two priors bring the mixtures closer in KL divergence than the two laws
    of the maximal invariant are. Two uniform priors bring them that close."""
    bounded, attained = [], []
    for problem in _problems(trial):
        elements, least = problem.group.elements, problem.invariant_kl
        priors = [uniform(elements), *(random_law(elements, trial.rng) for _ in range(3))]
        at_haar, *others = (
            kl(mixture(problem.alternatives, one), mixture(problem.nulls, other))
            for one, other in itertools.product(priors, repeat=2)
        )
        attained.append((str(problem), at_haar.same_as(least)))
        bounded += [(str(problem), least == o or is_below(least.ball, o.ball)) for o in others]
    yield instances("uniform priors attain the bound, term by term", attained)
    yield instances("no other priors fall below it, in balls", bounded)


@claim(
    "optimality.grow.finite",
    P1("eq. 12"),
    uses=(haar_average.id,),
    remark="By Gibbs' inequality no e-statistic has a worst-case growth above the KL divergence of "
    "any two mixtures. So these equalities settle both sides of eq. 12, over all priors.",
)
def saddle_point(trial: Trial) -> Iterator[Evidence]:
    """On a finite group, T has the mean 1 under every null law. Under every alternative, its growth
    is the KL divergence of the two uniform mixtures."""
    valid, growing = [], []
    for problem in _problems(trial):
        haar, statistic = uniform(problem.group.elements), problem.statistic
        ceiling = kl(mixture(problem.alternatives, haar), mixture(problem.nulls, haar))
        for g in problem.group.elements:
            name = f"{problem}, g = {g}"
            valid.append((name, mean(problem.nulls[g], statistic) == 1))
            growing.append((name, growth(problem.alternatives[g], statistic).same_as(ceiling)))
    yield instances("the null mean is 1", valid)
    yield instances("the growth is that divergence, term by term", growing)


@claim("optimality.grow.optimiser", P1("Corollary 3"))
def found_by_optimiser(trial: Trial) -> Iterator[Evidence]:
    """A search over all e-statistics of the raw data for the best worst-case growth ends at T."""
    growths, values = [], []
    for problem in _problems(trial):
        best = max_min_growth(*_matrices(problem))
        growths.append((str(problem), float(problem.invariant_kl.ball), best.growth))
        values += _against_statistic(problem, best.statistic)
    yield numeric(agreement("optimiser", "the best growth", growths, GROWTH_DIGITS))
    yield numeric(agreement("optimiser", "the best statistic", values, STATISTIC_DIGITS))


@claim(
    "optimality.relative",
    P1("Theorem 4"),
    remark="In the last step of the proof, the divergence is from Q_h; the preprint has Q_g.",
)
def theorem_4(trial: Trial) -> Iterator[Evidence]:
    """In an invariant problem with finite KL divergences, an oracle who knows g has the same best
    growth for every g. So an e-statistic is GROW just when it is relatively GROW."""
    yield cited("P1, Section 6.1")


@claim("optimality.relative.moved-prior", P1("eq. 25"))
def moved_prior(trial: Trial) -> Iterator[Evidence]:
    """On a finite group, Q_g is as far from the null mixture under a prior as Q_h is from the null
    mixture under that prior moved by h g⁻¹."""
    outcomes = []
    for problem in _problems(trial):
        group, prior = problem.group, random_law(problem.group.elements, trial.rng)
        mixed = mixture(problem.nulls, prior)
        for g, h in itertools.product(group.elements, repeat=2):
            shift = group.product(h, group.inverse(g))
            moved = {group.product(shift, each): weight for each, weight in prior.items()}
            after = kl(problem.alternatives[h], mixture(problem.nulls, moved))
            before = kl(problem.alternatives[g], mixed)
            outcomes.append((f"{problem}, g = {g}, h = {h}", before.same_as(after)))
    yield instances("the divergences agree, term by term", outcomes)


@claim("optimality.relative.optimiser", P1("Theorem 4"))
def constant_oracle(trial: Trial) -> Iterator[Evidence]:
    """On a finite group, a search for the oracle's best growth gives one value for all g."""
    rows = []
    for problem in _problems(trial):
        alternatives, nulls = _matrices(problem)
        first, *others = (max_min_growth(q, nulls).growth for q in alternatives)
        rows += [(str(problem), first, other) for other in others]
    yield numeric(agreement("optimiser", "each g against the first", rows, GROWTH_DIGITS))


@claim("optimality.relative-grow", P1("Corollary 5"), uses=(corollary_3.id, theorem_4.id))
def corollary_5(trial: Trial) -> Iterator[Evidence]:
    """Under the assumptions of Theorem 2, the likelihood ratio of a maximal invariant is relatively
    GROW as well."""
    yield cited("P1, where it follows from Corollary 3 and Theorem 4")


@claim("optimality.relative-grow.optimiser", P1("Corollary 5"))
def least_regret(trial: Trial) -> Iterator[Evidence]:
    """On a finite group, a search for the least worst-case regret against the oracle ends at T."""
    rows = []
    for problem in _problems(trial):
        alternatives, nulls = _matrices(problem)
        oracle = [max_min_growth(q, nulls).growth for q in alternatives]
        rows += _against_statistic(problem, max_min_growth(alternatives, nulls, oracle).statistic)
    yield numeric(agreement("optimiser", "the best statistic", rows, STATISTIC_DIGITS))
