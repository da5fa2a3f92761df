"""The finite groups, on every tuple of up to three entries from {-2, -1, 0, 1, 2}, exactly."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product

from haarlab.groups.finite import CommonSign, Cycles, FiniteGroup, Permutations, Point, Signs
from haarlab.papers import P1
from haarlab.proof import Evidence, Finding, Trial, claim, instances

SOURCE = P1("Section 3.1")
KINDS = (Permutations, Cycles, Signs, CommonSign)


def _for_each_group(what: str, test: Callable[[FiniteGroup, list[Point]], bool]) -> Finding:
    groups = [kind(n) for kind in KINDS for n in (1, 2, 3)]
    # The values give ties and zeros, where the action is not free.
    outcomes = ((str(g), test(g, list(product(range(-2, 3), repeat=g.n)))) for g in groups)
    return instances(what, outcomes)


@claim("group.finite.action", SOURCE)
def action(trial: Trial) -> Iterator[Evidence]:
    """Permutations, cycles and signs are groups, and act on tuples."""

    def is_group(group: FiniteGroup, _: list[Point]) -> bool:
        times, unit = group.product, group.identity
        return all(
            times(g, h) in group.elements
            and times(times(g, h), k) == times(g, times(h, k))
            and times(unit, g) == g
            and times(group.inverse(g), g) == unit
            for g, h, k in product(group.elements, repeat=3)
        )

    def acts(group: FiniteGroup, points: list[Point]) -> bool:
        return all(group.act(group.identity, x) == x for x in points) and all(
            group.act(g, group.act(h, x)) == group.act(group.product(g, h), x)
            for g, h, x in product(group.elements, group.elements, points)
        )

    yield _for_each_group("the group laws", is_group)
    yield _for_each_group("g (h x) = (g h) x, and the identity moves nothing", acts)


@claim("group.finite.model", SOURCE)
def model(trial: Trial) -> Iterator[Evidence]:
    """The model whose mass at g is p(g⁻¹x) is invariant: if X has the law at h, g X has the law at
    g h. The masses p are all different, so this holds for every p."""

    def is_invariant(group: FiniteGroup, points: list[Point]) -> bool:
        mass = {x: place + 1 for place, x in enumerate(points)}
        laws = {
            g: {x: mass[group.act(group.inverse(g), x)] for x in points} for g in group.elements
        }
        return all(
            {group.act(g, x): p for x, p in laws[h].items()} == laws[group.product(g, h)]
            for g, h in product(group.elements, repeat=2)
        )

    yield _for_each_group("the law of g X", is_invariant)


@claim("group.finite.haar", SOURCE)
def haar(trial: Trial) -> Iterator[Evidence]:
    """The counting measure is a left and a right Haar measure, so the modular function is 1."""

    def keeps_counts(group: FiniteGroup, _: list[Point]) -> bool:
        return all(
            Counter(group.product(h, g) for g in group.elements)
            == Counter(group.product(g, h) for g in group.elements)
            == Counter(group.elements)
            for h in group.elements
        )

    yield _for_each_group("multiplication on either side permutes the group", keeps_counts)


@claim("group.finite.maximal-invariant", SOURCE)
def maximal_invariant(trial: Trial) -> Iterator[Evidence]:
    """Two tuples have the same maximal invariant exactly if an element takes one to the other."""

    def labels_orbits(group: FiniteGroup, points: list[Point]) -> bool:
        m = {x: group.maximal_invariant(x) for x in points}
        return all(
            {y for y in points if m[y] == m[x]} == {group.act(g, x) for g in group.elements}
            for x in points
        )

    yield _for_each_group("its level sets are the orbits", labels_orbits)
