"""Why `haarlab_numerics.symmetry` keeps its level: a bet within an orbit has expectation 1."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import sympy as sp
from flint import fmpq_mpoly

from haarlab.exchangeable import generic
from haarlab.exchangeable.generic import Space
from haarlab.groups.finite import Element
from haarlab.papers import STANDARD
from haarlab.proof import (
    INDICES,
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Identity,
    Trial,
    cited,
    claim,
    derived,
    instances,
    simulation,
)
from haarlab.proof.matrices import Entry
from haarlab.proof.rules import simplify
from haarlab_numerics import symmetry
from haarlab_numerics.networks import EquivariantLayer, Network
from haarlab_numerics.networks.samplers import as_sampler

WHOLE_GROUP = [Space(2, 2), Space(3, 3), Space(4, 4)]
SAMPLED = [(Space(2, 2), 4), (Space(3, 3), 2), (Space(4, 2), 1)]


def _orbit_mean() -> Identity:
    size = sp.Symbol("N", integer=True, positive=True)
    log_q, (i, j, _) = sp.MatrixSymbol("s", size, 1), INDICES

    def mean(term: sp.Expr, index: sp.Symbol) -> sp.Expr:
        return sp.Sum(term, (index, 1, size)) / size

    e_value = sp.exp(Entry(log_q, i)) / mean(sp.exp(Entry(log_q, j)), j)
    return Identity(mean(e_value, i), sp.S.One, Domain(size, log_q))


@derived("exchangeable.e-test.orbit", STANDARD, _orbit_mean)
def orbit(start: Derivation) -> Derivation:
    """Give N candidates any scores q_i = exp(s_i). If each is as likely to be the true one, then
    the true one's score over the mean score has expectation 1."""
    return start.then(simplify(), "the denominator is the same for every candidate")


@claim("exchangeable.e-test.one-round", STANDARD, uses=("exchangeable.e-test.orbit",))
def one_round(trial: Trial) -> Iterator[Evidence]:
    """Shuffle x by a uniform π, and draw y from a sampler that is invariant in law, or that is
    equivariant, with y shuffled back. For every positive score q, q(π, y) over the mean of q(g, y)
    has expectation 1. The mean may run over the whole group, or over π and independent uniform
    permutations."""
    yield instances(
        "the whole group, every score and every sampler with two output values: lengths 2 to 4, "
        "every pattern of ties",
        (
            (f"{space}, {kind}", _mean_is_one(space, equivariant, [space.group.elements[1:]]))
            for space in WHOLE_GROUP
            for kind, equivariant in (("invariant", False), ("equivariant", True))
        ),
    )
    yield instances(
        "the same with sampled rivals: 4 at length 2, 2 at length 3, and 1 at length 4 on two "
        "input values",
        (
            (f"{space}, {count} rivals, {kind}", _mean_is_one(space, equivariant, rivals))
            for space, count in SAMPLED
            for rivals in [list(itertools.product(space.group.elements, repeat=count))]
            for kind, equivariant in (("invariant", False), ("equivariant", True))
        ),
    )


def _mean_is_one(space: Space, equivariant: bool, rivals: Sequence[Sequence[Element]]) -> bool:
    """`rivals` lists equally likely choices of the h that make the rival orders h·π."""
    group = space.group
    pairs = generic.orbits(group, space.pairs(equivariant=equivariant))
    sampler, q = generic.weights(pairs, [[g] for g in group.elements])
    # The expectation is taken for each y apart, so q may depend on y. Gather the terms that share
    # a denominator; the sum of their numerators must be a multiple of it.
    shares: dict[tuple[Element, ...], dict[Element, int]] = {}
    for pi, chosen in itertools.product(group.elements, rivals):
        share = shares.setdefault(tuple(sorted([pi, *(group.product(h, pi) for h in chosen)])), {})
        share[pi] = share.get(pi, 0) + 1
    for (x, y), *_ in pairs:
        chance = {pi: sampler[generic.act(group, pi, (x, y))] for pi in group.elements}
        total: fmpq_mpoly | int = 0
        for orders, share in shares.items():
            numerator = sum(times * chance[pi] * q[pi] for pi, times in share.items())
            quotient, remainder = divmod(len(orders) * numerator, sum(q[g] for g in orders))
            if remainder != 0:
                return False
            total += quotient
        if total != len(rivals) * sum(chance.values()):
            return False
    return True


@one_round.check
def on_the_layers(trial: Trial) -> CrossCheck:
    layer, network = EquivariantLayer.random(trial.rng, 1, 4), Network.random(trial.rng, 1, 1)
    cases: dict[str, tuple[Callable, EquivariantLayer | Network, int]] = {
        "equivariant layer, 4 elements": (symmetry.equivariance_test, layer, 4),
        "equivariant layer, 7 elements": (symmetry.equivariance_test, layer, 7),
        "network, 7 elements": (symmetry.invariance_test, network, 7),
    }
    rows = []
    for label, (test, model, n) in cases.items():
        x, seed = trial.rng.standard_normal(n), int(trial.rng.integers(2**32))
        run = test(as_sampler(model), x, rounds=trial.count(600), stop=False, seed=seed)
        # Each factor has mean 1 given the past, so the usual standard error applies.
        rows.append((label, 1.0, np.exp(np.diff(run.log_e))))
    return simulation("the mean of a round's e-value, with the fitted scores", rows)


@claim("exchangeable.e-test.anytime", STANDARD, uses=("exchangeable.e-test.one-round",))
def anytime(trial: Trial) -> Iterator[Evidence]:
    """If each round's score is fitted on earlier rounds only, the product of the e-values is a
    nonnegative martingale under the symmetry. So it ever reaches 1/α with probability at most α."""
    yield cited("Ville's inequality for nonnegative martingales (Ville 1939)")
