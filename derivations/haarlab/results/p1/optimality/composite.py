"""Hypotheses that stay composite in the effect size: P1 Proposition 7, Corollaries 8 and 9."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from haarlab.papers import P1
from haarlab.proof import Evidence, Trial, agreement, cited, claim, instances, numeric
from haarlab.results.p1.finite_problems import (
    Problem,
    as_matrix,
    free_problems,
    mixture,
    random_law,
    ratio,
)
from haarlab.results.p1.optimality.finite_groups import (
    GROWTH_DIGITS,
    STATISTIC_DIGITS,
    corollary_3,
    theorem_1,
    theorem_4,
)
from haarlab.results.p1.optimality.kl_gap import theorem_2
from haarlab_numerics.oracles.max_min import least_kl, max_min_growth


@dataclass(frozen=True)
class Composite:
    """Two invariant families under each hypothesis: one for each value of δ."""

    name: str
    raw: tuple[np.ndarray, np.ndarray]  # alternatives and nulls, a row for each (δ, g)
    reduced: tuple[np.ndarray, np.ndarray]  # the laws of the maximal invariant, a row for each δ
    orbit: list[int]  # the column of `reduced` for each column of `raw`


def _composites(trial: Trial) -> Iterator[Composite]:
    for _ in range(trial.count(1)):
        for problem in free_problems(trial.rng):
            problem = problem.of_size(2) if problem.group.order == 2 else problem
            orbits, points = sorted(set(problem.invariant.values())), list(problem.null)
            families = [problem.family(random_law(points, trial.rng)) for _ in range(4)]
            raw = np.array([as_matrix(family.values(), problem.samples) for family in families])
            reduced = as_matrix(map(problem.reduced, families), orbits)
            # Where the hypotheses overlap, the answer is 1 and tests nothing. So tilt them apart.
            orbit = [orbits.index(problem.invariant[x]) for x in problem.samples]
            tilt = np.ones_like(reduced)
            tilt[:2, 0] = 12
            tilt /= (tilt * reduced).sum(axis=1, keepdims=True)
            raw, reduced = raw * tilt[:, None, orbit], reduced * tilt
            yield Composite(
                str(problem),
                (np.vstack(raw[:2]), np.vstack(raw[2:])),
                (reduced[:2], reduced[2:]),
                orbit,
            )


@claim(
    "composite.reduction",
    P1("Proposition 7"),
    uses=(theorem_2.id,),
    remark="On the right of the last display, the null mixture is under Π₀; the preprint has Π₁.",
)
def proposition_7(trial: Trial) -> Iterator[Evidence]:
    """Let two priors on δ minimise the KL divergence between mixed laws of the maximal invariant,
    and let their mixtures meet the assumptions of Theorem 2. Then priors on g and δ together do no
    better on the raw data."""
    yield cited("P1, Section 6.1")


@claim("composite.reduction.finite", P1("Proposition 7"))
def reduction(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, the least KL divergence over priors on g and δ, for the raw data, is the
    least over priors on δ, for the maximal invariant."""
    rows = [(c.name, least_kl(*c.reduced).kl, least_kl(*c.raw).kl) for c in _composites(trial)]
    yield numeric(agreement("optimiser", "each minimum, found by itself", rows, GROWTH_DIGITS))


@claim(
    "composite.grow",
    P1("Corollary 8"),
    uses=(theorem_1.id, proposition_7.id),
    remark="The preprint calls T* relatively GROW too: see erratum.relative-grow.",
)
def corollary_8(trial: Trial) -> Iterator[Evidence]:
    """Under the assumptions of Proposition 7, the ratio T* of the two closest mixed laws of the
    maximal invariant is GROW, in the absolute sense, for the composite hypotheses."""
    yield cited("P1, where it follows from Proposition 7 and Theorem 1")


@claim("composite.grow.finite", P1("Corollary 8"))
def found_by_optimiser(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, a search over all e-statistics of the raw data for the best worst-case
    growth, over g and δ, ends at T*."""
    growths, values = [], []
    for case in _composites(trial):
        closest, best = least_kl(*case.reduced), max_min_growth(*case.raw)
        growths.append((case.name, closest.kl, best.growth))
        pairs = zip(closest.statistic[case.orbit], best.statistic, strict=True)
        values += [(case.name, *pair) for pair in pairs]
    yield numeric(agreement("optimiser", "the best growth", growths, GROWTH_DIGITS))
    yield numeric(agreement("optimiser", "the best statistic", values, STATISTIC_DIGITS))


@claim(
    "composite.priors",
    P1("Corollary 9"),
    uses=(corollary_3.id, theorem_4.id),
    remark="The example that follows it in the preprint calls it Proposition 9.",
)
def corollary_9(trial: Trial) -> Iterator[Evidence]:
    """Fix a prior on δ under each hypothesis. If the mixtures meet the assumptions of Corollary 3,
    the Bayes factor of the maximal invariant (eq. 19) is GROW and relatively GROW for them."""
    yield cited("P1, Section 3.3")


@claim("composite.priors.finite", P1("Corollary 9"))
def fixed_priors(trial: Trial) -> Iterator[Evidence]:
    """On finite groups, eq. 19 is the likelihood ratio of the maximal invariant for the mixed
    models, and a search for their best worst-case growth, or least regret, ends at it."""
    equal, values = [], []
    for base in free_problems(trial.rng):
        mixed, reduced = [], []
        for _ in ("null", "alternative"):
            laws = {effect: random_law(list(base.null), trial.rng) for effect in range(3)}
            prior = random_law(list(laws), trial.rng)
            mixed.append(mixture(laws, prior))
            reduced.append(mixture({e: base.reduced(base.family(laws[e])) for e in laws}, prior))
        problem, bayes = Problem(base.group, mixed[0], mixed[1]), ratio(reduced[1], reduced[0])
        at_samples = {x: bayes[m] for x, m in problem.invariant.items()}
        equal.append((str(problem), at_samples == problem.statistic))
        q, p = (
            as_matrix(f.values(), problem.samples) for f in (problem.alternatives, problem.nulls)
        )
        for benchmarks in (np.zeros(len(q)), [max_min_growth(law, p).growth for law in q]):
            pairs = zip(problem.samples, max_min_growth(q, p, benchmarks).statistic, strict=True)
            values += [(str(problem), float(at_samples[x]), found) for x, found in pairs]
    yield instances("eq. 19 is that ratio at every sample", equal)
    yield numeric(agreement("optimiser", "the best statistic", values, STATISTIC_DIGITS))
