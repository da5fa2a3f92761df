"""Deep Sets (Zaheer et al. 2017) as the case of P2's theorems in which the noise is ignored."""

from collections.abc import Iterator

import sympy as sp

from haarlab.exchangeable import InvariantRepresentation, generic, invariant_representation
from haarlab.exchangeable.generic import SPACES, SPACES_IN_WORDS, Space
from haarlab.groups.finite import Permutations, Point
from haarlab.papers import P2
from haarlab.proof import Evidence, Trial, claim, instances


@claim(
    "exchangeable.deep-sets.invariant",
    P2("after Theorem 3"),
    uses=("exchangeable.invariant",),
)
def sum_decomposition(trial: Trial) -> Iterator[Evidence]:
    """A function of a finite sequence is invariant if and only if it is ρ(Σ φ(x_i)) for some ρ
    and φ. The f of Theorem 3 for it does not depend on η."""
    parts = {
        f"every invariant function is ρ(Σ (n + 1)^x_i): {SPACES_IN_WORDS}": _is_function_of_sum,
        "the sum is invariant for every φ, on the same spaces": _sum_is_invariant,
        "the constructed f has a single step, on the same spaces": _ignores_the_noise,
    }
    for what, holds_on in parts.items():
        yield instances(what, ((str(space), holds_on(space)) for space in SPACES))


def _is_function_of_sum(space: Space) -> bool:
    (function,) = generic.weights(space.group.orbits(space.inputs))
    rho = {pooled(x): value for x, value in function.items()}
    return all(rho[pooled(x)] == value for x, value in function.items())


def pooled(x: Point) -> int:
    """Σ φ(x_i), whose digits in base n + 1 are the counts of the values."""
    return sum((len(x) + 1) ** value for value in x)


def _sum_is_invariant(space: Space) -> bool:
    phi = generic.unknowns(space.values)
    return generic.is_symmetric(space.group, {(x,): sum(phi[a] for a in x) for x in space.inputs})


def _ignores_the_noise(space: Space) -> bool:
    # Every invariant function factors through the one that names the orbit.
    name = {x: k for k, orbit in enumerate(space.group.orbits(space.inputs)) for x in orbit}
    f = invariant_representation({x: {k: 1} for x, k in name.items()})
    return isinstance(f, InvariantRepresentation) and all(
        len(piece.values) == 1 for piece in f.pieces.values()
    )


@claim("exchangeable.deep-sets.equivariant", P2("after Theorem 4"))
def linear_layer(trial: Trial) -> Iterator[Evidence]:
    """A linear map of a sequence is equivariant if and only if it is y_i = λ x_i + γ Σ x_j: a
    g(x_i, M) without noise."""
    yield instances(
        "the matrices that commute with all permutations, solved for: lengths 1 to 5",
        ((f"n = {n}", _commuting_matrices_are_tied(n)) for n in range(1, 6)),
    )


def _commuting_matrices_are_tied(n: int) -> bool:
    group, weight = Permutations(n), sp.Matrix(n, n, sp.symbols(f"w:{n * n}"))
    swaps = [sp.eye(n)[list(g), :] for g in (group.identity, *group.generators)]
    equations = [entry for swap in swaps for entry in swap * weight - weight * swap]
    system, _ = sp.linear_eq_to_matrix(equations, list(weight))
    solved = sp.Matrix.hstack(*system.nullspace())
    stated = sp.Matrix.hstack(sp.eye(n).vec(), sp.ones(n).vec())
    return solved.rank() == stated.rank() == solved.row_join(stated).rank()
