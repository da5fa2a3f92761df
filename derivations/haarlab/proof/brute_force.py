"""Confirm each step of a derivation at symbolic size with explicit matrices of sizes 1 to 4."""

from collections.abc import Iterator

import numpy as np
import sympy as sp

from haarlab.proof.claims import Checker, Trial
from haarlab.proof.crosscheck import CrossCheck, agreement
from haarlab.proof.derivation import Derivation
from haarlab.proof.domain import Domain, Point
from haarlab.proof.explicit import random_matrix, value

SIZES = (1, 2, 3, 4)


def explicit_points(
    domain: Domain, count: int, seed: int, fixed: Point | None = None
) -> list[Point]:
    """Points of the domain, with a random matrix for each matrix symbol."""
    rng = np.random.default_rng(seed)
    matrices = [symbol for symbol in domain.symbols if symbol.is_Matrix]
    return [
        point | {symbol: random_matrix(symbol, point, rng) for symbol in matrices}
        for point in domain.points(count, seed, fixed)
    ]


def brute_force(size: sp.Symbol) -> Checker:
    """A cross-check of every step. Under a matrix integral it compares integrands at a point."""

    def each_step(trial: Trial) -> CrossCheck:
        what = f"each step with explicit matrices, {size} = {SIZES[0]} to {SIZES[-1]}"
        return agreement("brute force", what, _rows(trial, size), digits=10)

    return each_step


def _rows(trial: Trial, size: sp.Symbol) -> Iterator[tuple[str, float, float]]:
    for proof in trial.evidence:
        if not isinstance(proof, Derivation) or proof.domain is None:
            continue
        for d in SIZES:
            for point in explicit_points(proof.domain, trial.count(2), trial.seed + d, {size: d}):
                for number, step in enumerate(proof.steps):
                    for pair in step.pairs:
                        before, after = (np.ravel(value(x, point, trial.seed)) for x in pair)
                        label = f"{size} = {d}, line {number}"
                        yield from ((label, a, b) for a, b in zip(after, before, strict=True))
