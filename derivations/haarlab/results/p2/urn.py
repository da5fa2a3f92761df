"""P2 Proposition 7 and eq. 8: the empirical measure is the maximal invariant, and all Y can see."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from operator import itemgetter

from flint import fmpq

from haarlab.exchangeable import ConditionalLaw, empirical_measure, generic, urn_law
from haarlab.exchangeable.generic import SPACES, SPACES_IN_WORDS, Space
from haarlab.exchangeable.laws import Law, Mass, differences, image
from haarlab.groups.finite import Permutations, Point
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, cited, claim, instances

SOURCE = P2("Proposition 7")


@claim("exchangeable.urn", P2("eq. 8"))
def urn(trial: Trial) -> Iterator[Evidence]:
    """Shuffling x uniformly has the same law as drawing its elements without replacement: the urn
    law. The sequences that it can give are exactly those with the empirical measure of x."""
    yield instances(
        f"every input: {SPACES_IN_WORDS}", ((str(space), _urns_agree(space)) for space in SPACES)
    )


def _urns_agree(space: Space) -> bool:
    uniform = dict.fromkeys(space.group.elements, Fraction(1, space.group.order))
    for same_measure in generic.level_sets(empirical_measure, space.inputs):
        for x in same_measure:
            shuffled = image(uniform, partial(space.group.act, x=x))
            if not shuffled == _drawn(x) == urn_law(x) or shuffled.keys() != set(same_measure):
                return False
    return True


def _drawn(urn: Point) -> Law:
    """Take one ball at random, then empty the rest of the urn in the same way."""
    law: Law = {} if urn else {(): Fraction(1)}
    for ball in set(urn):
        i = urn.index(ball)
        for rest, mass in _drawn(urn[:i] + urn[i + 1 :]).items():
            law[ball, *rest] = mass * urn.count(ball) / len(urn)
    return law


@claim("exchangeable.sufficiency", SOURCE, uses=("exchangeable.urn",))
def sufficiency(trial: Trial) -> Iterator[Evidence]:
    """On a finite space, X is exchangeable if and only if its law given its empirical measure M is
    the urn law. If (π·X, Y) has the law of (X, Y) for all π, then Y is independent of X given M."""
    parts = {
        f"every exchangeable law is a mixture of urn laws: {SPACES_IN_WORDS}": _is_urn_mixture,
        "every mixture of urn laws is exchangeable, on the same spaces": _mixture_is_exchangeable,
        "M separates X from every invariant Y, on the same spaces": _measure_separates,
    }
    for what, holds_on in parts.items():
        yield instances(what, ((str(space), holds_on(space)) for space in SPACES))


def _is_urn_mixture(space: Space) -> bool:
    (law,) = generic.weights(space.group.orbits(space.inputs))
    return not differences(law, _mixture(image(law, empirical_measure)))


def _mixture_is_exchangeable(space: Space) -> bool:
    (of_measure,) = generic.weights(
        [[m] for m in sorted(set(map(empirical_measure, space.inputs)))]
    )
    return generic.is_symmetric(space.group, image(_mixture(of_measure), lambda x: (x,)))


def _measure_separates(space: Space) -> bool:
    (law,) = generic.weights(generic.orbits(space.group, space.pairs(equivariant=False)))
    return _is_separated(law)


def _is_separated(law: Law) -> bool:
    return generic.are_independent(
        law, itemgetter(0), itemgetter(1), lambda outcome: empirical_measure(outcome[0])
    )


def _mixture(of_measure: dict[Point, Mass]) -> Law:
    return {
        x: weight * fmpq(share.numerator, share.denominator)
        for measure, weight in of_measure.items()
        for x, share in urn_law(measure).items()
    }


@claim("exchangeable.needs.exchangeability", SOURCE)
def needs_exchangeability(trial: Trial) -> Iterator[Evidence]:
    """Both symmetries are needed. If X is 01 with probability 2/3 and otherwise 10, a constant Y
    has an invariant law given X, but (π·X, Y) does not have the law of (X, Y). If X is uniform on
    {01, 10} and Y = X_1, then X is exchangeable, but Y is not independent of X given M."""
    pair = Permutations(2)
    constant = ConditionalLaw({x: {0: 1} for x in pair.orbit((0, 1))})
    lopsided = {((0, 1), 0): Fraction(2, 3), ((1, 0), 0): Fraction(1, 3)}
    first = {(x, x[0]): Fraction(1, 2) for x in pair.orbit((0, 1))}
    yield instances(
        "each example has one symmetry, and lacks the conclusion",
        [
            ("a constant is invariant", constant.asymmetry(equivariant=False) is None),
            ("the joint law is not", not generic.is_symmetric(pair, lopsided)),
            ("X is exchangeable", generic.is_symmetric(pair, image(first, lambda o: o[:1]))),
            ("M does not separate", not _is_separated(first)),
        ],
    )


@claim("exchangeable.general.sufficiency", SOURCE)
def sufficiency_in_general(trial: Trial) -> Iterator[Evidence]:
    """On a standard Borel space, X is exchangeable if and only if it has the urn law given M, and
    M then separates X from every Y such that (π·X, Y) has the law of (X, Y)."""
    yield cited("P2, Proposition 7")
