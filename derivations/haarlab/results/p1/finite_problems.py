"""Invariant testing problems on finite spaces, in exact arithmetic.

An observation is a tuple that a finite group acts on. A sample is a tuple of independent
observations, and the group moves them all alike.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from flint import arb, fmpq

from haarlab.groups.finite import CommonSign, Cycles, Element, FiniteGroup, Permutations, Signs

Sample = tuple[tuple[Any, ...], ...]
Law = Mapping[Any, Fraction]
Statistic = Mapping[Any, Fraction]


@dataclass(frozen=True)
class Logs:
    """A sum of weight · log(argument), held exactly. Equal terms make equal sums."""

    weights: Mapping[Fraction, Fraction]

    @property
    def ball(self) -> arb:
        return sum((ball(w) * ball(x).log() for x, w in self.weights.items()), arb(0))

    def same_as(self, other: Logs) -> bool | None:
        """None where the terms differ and the sums are too close to tell apart."""
        if self == other:
            return True
        return None if self.ball.overlaps(other.ball) else False


def ball(number: Fraction) -> arb:
    return arb(fmpq(number.numerator, number.denominator))


def mean(law: Law, statistic: Statistic) -> Fraction:
    return sum((chance * statistic[x] for x, chance in law.items()), Fraction(0))


def image(law: Law, statistic: Callable[[Any], Hashable]) -> Law:
    """The law of a statistic."""
    mass: dict[Any, Fraction] = defaultdict(Fraction)
    for x, chance in law.items():
        mass[statistic(x)] += chance
    return dict(mass)


def growth(law: Law, statistic: Statistic) -> Logs:
    """E log T."""
    return Logs(image(law, statistic.__getitem__))


def ratio(top: Law, bottom: Law) -> Statistic:
    return {x: top[x] / bottom[x] for x in bottom}


def kl(top: Law, bottom: Law) -> Logs:
    return growth(top, ratio(top, bottom))


def mixture(laws: Mapping[Any, Law], prior: Law) -> Law:
    outcomes = next(iter(laws.values()))
    return {x: sum((w * laws[g][x] for g, w in prior.items()), Fraction(0)) for x in outcomes}


def uniform(outcomes: Sequence[Any]) -> Law:
    return dict.fromkeys(outcomes, Fraction(1, len(outcomes)))


def random_law(outcomes: Sequence[Any], rng: np.random.Generator) -> Law:
    """Rational, and positive everywhere."""
    counts = [int(count) for count in rng.integers(1, 30, len(outcomes))]
    return {x: Fraction(count, sum(counts)) for x, count in zip(outcomes, counts, strict=True)}


def as_matrix(laws: Iterable[Law], outcomes: Sequence[Any]) -> np.ndarray:
    """A row of floats for each law, as the optimisers take them."""
    return np.array([[float(law[x]) for x in outcomes] for law in laws])


@dataclass(frozen=True)
class Problem:
    """{P_g} against {Q_g}, from the laws of one observation at the group's identity."""

    group: FiniteGroup
    null: Law
    alternative: Law
    n: int = 1

    def __str__(self) -> str:
        return f"{type(self.group).__name__}({self.group.n}), {len(self.null)} points, n = {self.n}"

    def of_size(self, n: int) -> Problem:
        return replace(self, n=n)

    @cached_property
    def samples(self) -> list[Sample]:
        return list(itertools.product(self.null, repeat=self.n))

    def act(self, g: Element, sample: Sample) -> Sample:
        return tuple(self.group.act(g, x) for x in sample)

    @cached_property
    def invariant(self) -> dict[Sample, Sample]:
        """The maximal invariant of each sample: the least sample of its orbit."""
        return {x: min(self.act(g, x) for g in self.group.elements) for x in self.samples}

    def family(self, law: Law) -> dict[Element, Law]:
        """For each g, the law of g·X, where the observations in X have the given one."""
        joint = {x: math.prod((law[each] for each in x), start=Fraction(1)) for x in self.samples}
        return {g: {self.act(g, x): p for x, p in joint.items()} for g in self.group.elements}

    @cached_property
    def nulls(self) -> dict[Element, Law]:
        return self.family(self.null)

    @cached_property
    def alternatives(self) -> dict[Element, Law]:
        return self.family(self.alternative)

    def reduced(self, family: Mapping[Element, Law]) -> Law:
        """The law of the maximal invariant."""
        return image(family[self.group.identity], self.invariant.__getitem__)

    @cached_property
    def statistic(self) -> Statistic:
        """T, the likelihood ratio of the maximal invariant, at each sample."""
        of_orbit = ratio(self.reduced(self.alternatives), self.reduced(self.nulls))
        return {x: of_orbit[m] for x, m in self.invariant.items()}

    @cached_property
    def invariant_kl(self) -> Logs:
        return kl(self.reduced(self.alternatives), self.reduced(self.nulls))


def random_problem(group: FiniteGroup, points: Iterable[Any], rng: np.random.Generator) -> Problem:
    """Random laws on the orbits of these points."""
    outcomes = [x for orbit in group.orbits(points) for x in orbit]
    return Problem(group, random_law(outcomes, rng), random_law(outcomes, rng))


def free_problems(rng: np.random.Generator) -> list[Problem]:
    """One problem for each kind of group. The actions are free, as Assumption 1 asks."""
    return [
        random_problem(CommonSign(1), [(1,), (2,), (3,)], rng),
        random_problem(Signs(2), [(1, 1), (1, 2), (2, 1)], rng),
        random_problem(Cycles(4), [(0, 0, 0, 1), (0, 0, 1, 1), (0, 1, 1, 1)], rng),
        random_problem(Permutations(3), itertools.combinations(range(4), 3), rng),
    ]


def problems(rng: np.random.Generator, rounds: int = 1) -> list[Problem]:
    """The free problems, one with ties, and one with two observations."""
    found = []
    for _ in range(rounds):
        free = free_problems(rng)
        with_ties = random_problem(Permutations(3), itertools.product(range(3), repeat=3), rng)
        found += [*free, with_ties, free[0].of_size(2)]
    return found
