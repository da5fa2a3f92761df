"""P2 Theorem 4: each equivariant output is a function of its noise, its input and the measure."""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from operator import itemgetter

from haarlab.exchangeable import (
    ConditionalLaw,
    EquivariantRepresentation,
    empirical_measure,
    equivariant_representation,
    generic,
)
from haarlab.exchangeable.generic import SPACES, SPACES_IN_WORDS, Classes, Space
from haarlab.exchangeable.laws import Law, differences, image, independent
from haarlab.groups.finite import Point
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, cited, claim, instances

SOURCE = P2("Theorem 4")


@claim(
    "exchangeable.equivariant",
    SOURCE,
    uses=("exchangeable.equivariant-law",),
    remark="The paper's proof applies Proposition 8, whose condition on stabilisers can fail when "
    "X has ties (exchangeable.needs.stabilisers). The theorem holds with ties all the same. This "
    "refers to a machine-read preprint; later versions were not consulted.",
)
def equivariant(trial: Trial) -> Iterator[Evidence]:
    """For an exchangeable X on a finite space, and Y_1, ..., Y_n independent given X, the law of
    Y given X is equivariant if and only if it is that of Y_i = g(η_i, X_i, M) for some g, where
    the η_i are uniform, and independent of each other and of X."""
    yield instances(
        "under every equivariant law, the law of Y_i given X stays the same when X and i are "
        f"permuted together: {SPACES_IN_WORDS}",
        ((str(space), _marginals_follow_their_position(space)) for space in SPACES),
    )
    yield instances(
        "every product of such laws has such a g, on the same spaces",
        ((str(space), _has_representation(space)) for space in SPACES),
    )
    yield instances(
        "every such g gives an equivariant law, on the same spaces",
        ((str(space), _representation_is_equivariant(space)) for space in SPACES),
    )


def _marginals_follow_their_position(space: Space) -> bool:
    (joint,) = generic.weights(generic.orbits(space.group, space.pairs(equivariant=True)))
    marginals = {
        (x, mark, y): mass
        for x, row in generic.by_input(joint).items()
        for i, mark in enumerate(_marks(space))
        for y, mass in image(row, itemgetter(i)).items()
    }
    return generic.is_symmetric(space.group, marginals)


def _has_representation(space: Space) -> bool:
    table = _products(space, generic.orbits(space.group, _marked_inputs(space)))
    g = equivariant_representation(table)
    return isinstance(g, EquivariantRepresentation) and not any(
        differences(g.law(x), row) for x, row in table.items()
    )


def _representation_is_equivariant(space: Space) -> bool:
    # Whatever g is, g(η, x, M) has some law for each x and M.
    table = _products(space, generic.level_sets(arguments_of_g, _marked_inputs(space)))
    return ConditionalLaw(table).asymmetry(equivariant=True) is None


def arguments_of_g(marked_input: tuple[Point, Point]) -> tuple:
    x, mark = marked_input
    return x[mark.index(True)], empirical_measure(x)


def _marks(space: Space) -> list[Point]:
    """Each position as a tuple with one True, which a permutation moves along with the input."""
    return [tuple(i == j for j in range(space.n)) for i in range(space.n)]


def _marked_inputs(space: Space) -> list[tuple[Point, Point]]:
    return list(itertools.product(space.inputs, _marks(space)))


def _products(space: Space, classes: Classes) -> dict[Point, Law]:
    """The general table of independent entries, with one law for each class of marked inputs."""
    entries, marks = generic.rows(classes, range(space.outputs)), _marks(space)
    return {x: independent(entries[x, mark] for mark in marks) for x in space.inputs}


@claim("exchangeable.needs.independence", SOURCE)
def needs_independence(trial: Trial) -> Iterator[Evidence]:
    """Theorem 4 fails without conditional independence. Let X be uniform on {01, 10}, and let
    Y_1 = Y_2 be one fair coin. This law is equivariant, but no g gives it."""
    coin = {(0, 0): Fraction(1, 2), (1, 1): Fraction(1, 2)}
    table = ConditionalLaw({(0, 1): coin, (1, 0): coin})
    any_g = independent(generic.rows([[0], [1]], range(2)).values())

    def determinant(law: Law) -> object:
        return law.get((0, 0), 0) * law.get((1, 1), 0) - law.get((0, 1), 0) * law.get((1, 0), 0)

    yield instances(
        "P(00) P(11) - P(01) P(10) is 0 under every g, but not under this equivariant law",
        [
            ("the law is equivariant", table.asymmetry(equivariant=True) is None),
            ("every g", determinant(any_g) == 0),
            ("the shared coin", determinant(coin) != 0),
        ],
    )


@claim("exchangeable.general.equivariant", SOURCE)
def equivariant_in_general(trial: Trial) -> Iterator[Evidence]:
    """For an exchangeable X of any finite length on a standard Borel space, and Y_i independent
    given X, the law of Y given X is equivariant if and only if Y_i = g(η_i, X_i, M) almost surely,
    for a measurable g."""
    yield cited("P2, Theorem 4")
