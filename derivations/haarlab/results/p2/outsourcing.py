"""P2 Proposition 6: noise outsourcing through a statistic."""

from collections.abc import Iterator
from operator import itemgetter

from sympy.utilities.iterables import multiset_partitions

from haarlab.exchangeable import generic
from haarlab.exchangeable.generic import Classes
from haarlab.exchangeable.laws import Law, image
from haarlab.exchangeable.representations import StepFunction
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, cited, claim, instances

SOURCE = P2("Proposition 6")
INPUTS, OUTPUTS = range(5), range(3)


@claim("exchangeable.outsourcing", SOURCE)
def outsourcing(trial: Trial) -> Iterator[Evidence]:
    """On finite spaces, Z is independent of W given a statistic S(W) if and only if (W, Z) has the
    law of (W, f(η, S(W))) for some f, where η is uniform and independent of W."""
    # A statistic matters only through its level sets.
    statistics = list(multiset_partitions(list(INPUTS)))
    yield instances(
        "every such law has an f: every statistic of 5 values of W, with 3 values of Z",
        ((f"level sets {levels}", _has_representation(levels)) for levels in statistics),
    )
    yield instances(
        "every f makes Z independent of W given S, on the same spaces",
        ((f"level sets {levels}", _representation_separates(levels)) for levels in statistics),
    )


def _has_representation(levels: Classes) -> bool:
    law = _factorised(levels)
    for level in levels:
        # Both sides are multiplied by P(S = s), which is the length of the step function.
        f = StepFunction.with_law(image({o: law[o] for o in law if o[0] in level}, itemgetter(1)))
        for w in level:
            of_w = sum(law[w, z] for z in OUTPUTS)
            if any(law[w, z] * f.cuts[-1] != of_w * f.law()[z] for z in OUTPUTS):
                return False
    return True


def _representation_separates(levels: Classes) -> bool:
    level_of = {w: index for index, level in enumerate(levels) for w in level}
    return generic.are_independent(
        _factorised(levels), itemgetter(0), itemgetter(1), lambda outcome: level_of[outcome[0]]
    )


def _factorised(levels: Classes) -> Law:
    """u(w) v(S(w), z): the general law with Z independent of W given S, and that of any f."""
    u, v = generic.weights(
        [[w] for w in INPUTS], [[(w, z) for w in level] for level in levels for z in OUTPUTS]
    )
    return {(w, z): u[w] * mass for (w, z), mass in v.items()}


@claim("exchangeable.general.outsourcing", SOURCE)
def outsourcing_in_general(trial: Trial) -> Iterator[Evidence]:
    """On standard Borel spaces, Z is independent of W given S(W) if and only if Z = f(η, S(W))
    almost surely, for a measurable f."""
    yield cited("P2, Proposition 6")
