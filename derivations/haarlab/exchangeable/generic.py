"""Laws with unknown probabilities, so that one polynomial identity covers every law on a space.

An outcome of a joint law is a tuple of variables. A group moves the variables that are tuples,
and leaves the others where they are.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from haarlab.exchangeable.laws import Law, image
from haarlab.groups.finite import Element, FiniteGroup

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


def flat(table: dict[Any, Law]) -> Law:
    """{x: {y: p}} as {(x, y): p}."""
    return {(x, y): mass for x, row in table.items() for y, mass in row.items()}


def symmetry(group: FiniteGroup, law: Law) -> tuple[Law, Law]:
    """Two tables that are equal exactly if the group preserves the joint law."""
    moved = {g: image(law, partial(act, group, g)) for g in group.generators or [group.identity]}
    return flat(moved), flat(dict.fromkeys(moved, law))


def independence(
    law: Law, first: Statistic, second: Statistic, given: Statistic
) -> tuple[Law, Law]:
    """P(a, b, c) P(c) and P(a, c) P(b, c): equal exactly if A and B are independent given C.

    Nothing is divided, so conditions of probability 0 are covered too.
    """
    left, right = {}, {}
    for outcomes in level_sets(given, law):
        c = given(outcomes[0])
        part = image({o: law[o] for o in outcomes}, lambda o: (first(o), second(o)))
        total = sum(part.values())
        of_second = image(part, lambda pair: pair[1])
        for a, p in image(part, lambda pair: pair[0]).items():
            for b, q in of_second.items():
                left[a, b, c], right[a, b, c] = part.get((a, b), 0) * total, p * q
    return left, right
