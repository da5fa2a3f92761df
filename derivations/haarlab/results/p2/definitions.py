"""P2 Definitions 1 and 2: a symmetry of the conditional law is a symmetry of the joint law."""

from collections.abc import Iterator

from haarlab.exchangeable import generic
from haarlab.exchangeable.generic import SPACES, SPACES_IN_WORDS, Space
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, claim, instances


@claim("exchangeable.invariant-law", P2("Definition 1"))
def invariant_law(trial: Trial) -> Iterator[Evidence]:
    """X is exchangeable and the law of Y given X is invariant if and only if (π·X, Y) has the
    law of (X, Y) for every permutation π."""
    yield from _both_directions(equivariant=False)


@claim("exchangeable.equivariant-law", P2("Definition 2"))
def equivariant_law(trial: Trial) -> Iterator[Evidence]:
    """X is exchangeable and the law of the sequence Y given X is equivariant if and only if
    (π·X, π·Y) has the law of (X, Y) for every permutation π."""
    yield from _both_directions(equivariant=True)


def _both_directions(equivariant: bool) -> Iterator[Evidence]:
    yield instances(
        f"conditional to joint, for every law: {SPACES_IN_WORDS}",
        ((str(space), _joint_is_symmetric(space, equivariant)) for space in SPACES),
    )
    yield instances(
        "joint to conditional, for every law on the same spaces",
        ((str(space), _factors_are_symmetric(space, equivariant)) for space in SPACES),
    )


def _joint_is_symmetric(space: Space, equivariant: bool) -> bool:
    pairs = generic.orbits(space.group, space.pairs(equivariant=equivariant))
    of_x, given_x = generic.weights(space.group.orbits(space.inputs), pairs)
    return generic.is_symmetric(space.group, {(x, y): of_x[x] * p for (x, y), p in given_x.items()})


def _factors_are_symmetric(space: Space, equivariant: bool) -> bool:
    """P(y | x) is P(x, y) / P(x), so it is enough to show that P(x) is symmetric too."""
    (joint,) = generic.weights(generic.orbits(space.group, space.pairs(equivariant=equivariant)))
    of_x = {(x,): sum(row.values()) for x, row in generic.by_input(joint).items()}
    return generic.is_symmetric(space.group, of_x)
