"""P2 Proposition 8: under any finite group, a symmetric pair comes from an equivariant function."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from haarlab.exchangeable import EquivariantRepresentation, equivariant_representation, generic
from haarlab.exchangeable.laws import Law, differences, sequences
from haarlab.exchangeable.representations import StepFunction
from haarlab.groups.finite import Cycles, FiniteGroup, Permutations, Point, Signs
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, cited, claim, instances

SOURCE = P2("Proposition 8")
GROUPS = [kind(n) for kind in (Permutations, Cycles, Signs) for n in (1, 2, 3, 4)]
VALUES = (-1, 0, 1)


@claim("exchangeable.finite-group", SOURCE)
def finite_group(trial: Trial) -> Iterator[Evidence]:
    """Let a finite group act on finite spaces, and let whatever fixes X also fix Y. Then the group
    preserves the law of (X, Y) if and only if it preserves that of X, and (X, Y) has the law of
    (X, f(η, X)) for some f with f(η, g·x) = g·f(η, x)."""
    yield instances(
        "every symmetric law has such an f: permutations, cycles and signs of lengths 1 to 4, on "
        "the values -1, 0 and 1",
        ((str(group), _has_representation(group)) for group in GROUPS),
    )
    yield instances(
        "every such f gives a symmetric law, on the same spaces",
        ((str(group), _representation_is_symmetric(group)) for group in GROUPS),
    )


def _has_representation(group: FiniteGroup) -> bool:
    points = sequences(VALUES, group.n)
    fixers = {x: set(group.stabiliser(x)) for x in points}
    allowed = ((x, y) for x, y in itertools.product(points, repeat=2) if fixers[x] <= fixers[y])
    (law,) = generic.weights(generic.orbits(group, allowed))
    rows = generic.by_input(law)
    # Choose f at one point of each orbit. The group carries it to the others, and two ways of
    # getting to the same point must agree.
    for start, *_ in group.orbits(points):
        chosen, f = StepFunction.with_law(rows[start]), dict[Point, StepFunction]()
        for g in group.elements:
            x = group.act(g, start)
            carried = StepFunction(chosen.cuts, tuple(group.act(g, y) for y in chosen.values))
            if f.setdefault(x, carried) != carried or differences(carried.law(), rows[x]):
                return False
    return True


def _representation_is_symmetric(group: FiniteGroup) -> bool:
    """For each η, f is an equivariant map on each orbit, so the law mixes their graphs."""
    points = sequences(VALUES, group.n)
    starts = [orbit[0] for orbit in group.orbits(points)]
    maps = [graph for x in starts for y in points if (graph := equivariant_map(group, x, y))]
    law: Law = {}
    for graph, weight in zip(maps, generic.unknowns(len(maps)), strict=True):
        for pair in graph.items():
            law[pair] = law.get(pair, 0) + weight
    return bool(maps) and generic.is_symmetric(group, law)


def equivariant_map(group: FiniteGroup, x: Point, y: Point) -> dict[Point, Point] | None:
    """The equivariant map on the orbit of x that sends x to y, if there is one."""
    graph: dict[Point, Point] = {}
    for g in group.elements:
        moved = group.act(g, y)
        if graph.setdefault(group.act(g, x), moved) != moved:
            return None
    return graph


@claim("exchangeable.needs.stabilisers", SOURCE)
def needs_stabilisers(trial: Trial) -> Iterator[Evidence]:
    """Proposition 8 fails without its condition on stabilisers. Take X = 00 and two independent
    fair coins as Y. The law is symmetric, and Theorem 4 represents it, but no equivariant
    f(η, X) ever gives Y = 01."""
    pair, tie = Permutations(2), (0, 0)
    coins = dict.fromkeys(sequences(2, 2), Fraction(1, 4))
    g = equivariant_representation({tie: coins})
    yield instances(
        "a symmetric law gives Y = 01 a probability that no equivariant f can",
        [
            ("symmetric", generic.is_symmetric(pair, {(tie, y): p for y, p in coins.items()})),
            ("Theorem 4 applies", isinstance(g, EquivariantRepresentation)),
            ("no equivariant map sends 00 to 01", equivariant_map(pair, tie, (0, 1)) is None),
        ],
    )


@claim("exchangeable.general.finite-group", SOURCE)
def finite_group_in_general(trial: Trial) -> Iterator[Evidence]:
    """Let a finite group act on Borel spaces, and let whatever fixes X also fix Y. Then it
    preserves the law of (X, Y) if and only if it preserves that of X, and g·Y = f(η, g·X) almost
    surely for every g, with a measurable f."""
    yield cited("P2, Proposition 8, after Kallenberg (2005), Proposition 7.9")
