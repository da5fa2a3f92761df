"""P2 Proposition 5: layers compose. Part (ii) is printed without a hypothesis that it needs."""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from operator import itemgetter

from haarlab.exchangeable import generic
from haarlab.exchangeable.generic import Space
from haarlab.exchangeable.laws import Law, image
from haarlab.groups.finite import Permutations
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, cited, claim, counterexample, instances

PART_1, PART_2 = P2("Proposition 5(i)"), P2("Proposition 5(ii)")
SPACES = (Space(1, 2), Space(2, 3), Space(3, 3), Space(4, 2))
SPACES_IN_WORDS = "X and Y of lengths 2 and 3 on three values, and of lengths 1 and 4 on two"
PAIR, HALF = Permutations(2), Fraction(1, 2)


@claim("exchangeable.transitivity.equivariant", PART_1)
def equivariant_layers_compose(trial: Trial) -> Iterator[Evidence]:
    """If permuting both sequences preserves the laws of (X, Y) and of (Y, Z), and X is independent
    of Z given Y, then permuting all three preserves the law of (X, Y, Z)."""
    yield instances(
        f"every law: {SPACES_IN_WORDS}",
        ((str(space), _chain_is_symmetric(space, equivariant=True)) for space in SPACES),
    )


@claim("exchangeable.transitivity.invariant", PART_2)
def an_invariant_layer_ends_the_chain(trial: Trial) -> Iterator[Evidence]:
    """If (π·X, π·Y) has the law of (X, Y), (π·Y, Z) has the law of (Y, Z), and X is independent
    of Z given Y, then (π·X, π·Y, Z) has the law of (X, Y, Z)."""
    yield instances(
        f"every law: {SPACES_IN_WORDS}",
        ((str(space), _chain_is_symmetric(space, equivariant=False)) for space in SPACES),
    )


def _chain_is_symmetric(space: Space, equivariant: bool) -> bool:
    """Independence given Y means P(x, y, z) = P(x, y) P(y, z) / P(y). Check both parts."""
    first, second = generic.weights(
        generic.orbits(space.group, itertools.product(space.inputs, repeat=2)),
        generic.orbits(space.group, space.pairs(equivariant=equivariant)),
    )
    given_y = generic.by_input(second)
    numerator = {(x, y, z): p * q for (x, y), p in first.items() for z, q in given_y[y].items()}
    denominator = {(y,): sum(row.values()) for y, row in given_y.items()}
    return all(generic.is_symmetric(space.group, part) for part in (numerator, denominator))


@claim(
    "erratum.transitivity",
    PART_2,
    corrected_by="exchangeable.transitivity.invariant",
    remark="Z may look at X directly, past Y. A feed-forward network has no such link, so the "
    "paper's construction stands.",
)
def as_printed(trial: Trial) -> Iterator[Evidence]:
    """If (π·X, π·Y) has the law of (X, Y), and (π·Y, Z) has the law of (Y, Z), then
    (π·X, π·Y, Z) has the law of (X, Y, Z)."""
    law = {(x, (0, 0), x[0]): HALF for x in PAIR.orbit((0, 1))}
    # A witness that misses a hypothesis decides nothing.
    yield instances(
        "the witness meets both hypotheses", [("it", _pairs_are_symmetric(law) or None)]
    )
    outcome = ((0, 1), (0, 0), 0)
    swapped = image(law, lambda each: generic.act(PAIR, (1, 0), each))
    yield counterexample(
        "swapping the two positions changes the probability of one outcome",
        {"X": "uniform on {01, 10}", "Y": "00", "Z": "X_1", "outcome": "X = 01, Y = 00, Z = 0"},
        swapped.get(outcome, 0),
        "==",
        law[outcome],
    )


@claim("exchangeable.needs.chain", PART_1)
def needs_chain(trial: Trial) -> Iterator[Evidence]:
    """Proposition 5(i) fails if X and Z may be dependent given Y. Take X uniform on {01, 10},
    Y = 00 and Z = (X_1, X_1)."""
    law = {(x, (0, 0), (x[0], x[0])): HALF for x in PAIR.orbit((0, 1))}
    yield instances(
        "both pairs are symmetric, and the triple is not",
        [
            ("the pairs", _pairs_are_symmetric(law)),
            ("the triple", not generic.is_symmetric(PAIR, law)),
        ],
    )


def _pairs_are_symmetric(law: Law) -> bool:
    return all(generic.is_symmetric(PAIR, image(law, itemgetter(i, i + 1))) for i in (0, 1))


@claim("exchangeable.general.transitivity", PART_1)
def transitivity_in_general(trial: Trial) -> Iterator[Evidence]:
    """On standard Borel spaces, if permutations preserve the laws of (X, Y) and of (Y, Z), and X
    is independent of Z given Y, then they preserve the law of (X, Y, Z)."""
    yield cited("P2, Proposition 5(i), after Kallenberg (2005), Lemma 7.2(i)")
