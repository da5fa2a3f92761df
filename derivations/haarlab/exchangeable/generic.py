"""Laws with unknown probabilities, so that one polynomial identity covers every law on a space.

An outcome of a joint law is a tuple of variables. A group moves the variables that are tuples,
and leaves the others where they are.
"""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import itemgetter
from typing import Any

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from haarlab.exchangeable.laws import Law, differences, image, independent, sequences
from haarlab.groups.finite import Element, FiniteGroup, Permutations, Point

Classes = Sequence[Sequence[Any]]
Statistic = Callable[[Any], Any]


def act(group: FiniteGroup, g: Element, outcome: tuple) -> tuple:
    return tuple(group.act(g, part) if isinstance(part, tuple) else part for part in outcome)


def orbits(group: FiniteGroup, outcomes: Iterable[tuple]) -> list[list[tuple]]:
    """The orbits of joint outcomes, found from the action alone."""
    found, seen = [], set()
    for outcome in outcomes:
        if outcome not in seen:
            found.append(list(dict.fromkeys(act(group, g, outcome) for g in group.elements)))
            seen.update(found[-1])
    return found


def level_sets(statistic: Statistic, points: Iterable[Any]) -> list[list[Any]]:
    sets: dict[Any, list[Any]] = {}
    for point in points:
        sets.setdefault(statistic(point), []).append(point)
    return list(sets.values())


def unknowns(count: int) -> tuple[fmpq_mpoly, ...]:
    return fmpq_mpoly_ctx.get(("p", count)).gens()


def weights(*partitions: Classes) -> list[Law]:
    """For each partition, the general measure that is constant on its classes.

    The total is left free: use these in identities that are homogeneous in each measure.
    """
    fresh = iter(unknowns(sum(map(len, partitions))))
    return [
        {point: p for points, p in zip(classes, fresh, strict=False) for point in points}
        for classes in partitions
    ]


def rows(classes: Classes, outcomes: Sequence[Any]) -> dict[Any, Law]:
    """The general table of laws on `outcomes` whose rows are equal within each class."""
    fresh = iter(unknowns(len(classes) * (len(outcomes) - 1)))
    table = {}
    for conditions in classes:
        row = {outcome: next(fresh) for outcome in outcomes[1:]}
        table.update(dict.fromkeys(conditions, {outcomes[0]: 1 - sum(row.values())} | row))
    return table


def by_input(law: Law) -> dict[Any, Law]:
    """{(x, y): p} as {x: {y: p}}. The rows are not normalised."""
    table: dict[Any, Law] = {}
    for (x, y), mass in law.items():
        table.setdefault(x, {})[y] = mass
    return table


def is_symmetric(group: FiniteGroup, law: Law) -> bool:
    """Whether the group preserves the joint law."""
    return not any(differences(image(law, partial(act, group, g)), law) for g in group.generators)


def are_independent(law: Law, first: Statistic, second: Statistic, given: Statistic) -> bool:
    """Whether P(a, b, c) P(c) = P(a, c) P(b, c). Nothing is divided, so P(c) may be 0."""
    for outcomes in level_sets(given, law):
        pairs = image({o: law[o] for o in outcomes}, lambda o: (first(o), second(o)))
        total = sum(pairs.values())
        product = independent(image(pairs, itemgetter(side)) for side in (0, 1))
        if differences({pair: mass * total for pair, mass in pairs.items()}, product):
            return False
    return True


@dataclass(frozen=True)
class Space:
    """Inputs of length `n` over `values` values, and outputs over `outputs` values."""

    n: int
    values: int
    outputs: int = 2

    @cached_property
    def group(self) -> Permutations:
        return Permutations(self.n)

    @cached_property
    def inputs(self) -> list[Point]:
        return sequences(self.values, self.n)

    def pairs(self, *, equivariant: bool) -> list[tuple]:
        """Every (x, y), where y is a sequence if `equivariant`, and otherwise one value."""
        outputs = sequences(self.outputs, self.n) if equivariant else range(self.outputs)
        return list(itertools.product(self.inputs, outputs))

    def __str__(self) -> str:
        return f"n = {self.n}, {self.values} input values, {self.outputs} output values"


# With as many values as positions, the inputs show every pattern of ties, and none.
SPACES = (Space(1, 2, 3), Space(2, 3, 3), Space(3, 3, 3), Space(4, 4, 2), Space(5, 2, 2))
SPACES_IN_WORDS = (
    "lengths 1 to 4 with every pattern of ties, and length 5 on two values; "
    "an output takes three values up to length 3, and then two"
)
