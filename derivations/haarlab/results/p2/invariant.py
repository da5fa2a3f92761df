"""P2 Theorem 3: an invariant output is a function of noise and the empirical measure."""

from collections.abc import Iterator

from haarlab.exchangeable import (
    ConditionalLaw,
    InvariantRepresentation,
    empirical_measure,
    generic,
    invariant_representation,
)
from haarlab.exchangeable.generic import SPACES, SPACES_IN_WORDS, Space
from haarlab.exchangeable.laws import differences
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, cited, claim, instances

SOURCE = P2("Theorem 3")


@claim(
    "exchangeable.invariant",
    SOURCE,
    uses=("exchangeable.invariant-law",),
    remark="What is checked is equality of the joint laws. The paper's almost sure equality "
    "follows on a probability space that is large enough to carry η.",
)
def invariant(trial: Trial) -> Iterator[Evidence]:
    """For an exchangeable X on a finite space, the law of Y given X is invariant if and only if
    (X, Y) has the law of (X, f(η, M)) for some f, where M is the empirical measure of X and η is
    uniform and independent of X."""
    yield instances(
        f"every invariant law has such an f: {SPACES_IN_WORDS}",
        ((str(space), _has_representation(space)) for space in SPACES),
    )
    yield instances(
        "every such f gives an invariant law, on the same spaces",
        ((str(space), _representation_is_invariant(space)) for space in SPACES),
    )


def _has_representation(space: Space) -> bool:
    table = generic.rows(space.group.orbits(space.inputs), range(space.outputs))
    f = invariant_representation(table)
    return isinstance(f, InvariantRepresentation) and not any(
        differences(f.law(x), row) for x, row in table.items()
    )


def _representation_is_invariant(space: Space) -> bool:
    # Whatever f is, f(η, M) has some law for each M.
    table = generic.rows(generic.level_sets(empirical_measure, space.inputs), range(space.outputs))
    return ConditionalLaw(table).asymmetry(equivariant=False) is None


@claim("exchangeable.general.invariant", SOURCE)
def invariant_in_general(trial: Trial) -> Iterator[Evidence]:
    """For an exchangeable X of any finite length on a standard Borel space, the law of Y given X
    is invariant if and only if Y = f(η, M) almost surely, for a measurable f."""
    yield cited("P2, Theorem 3")
