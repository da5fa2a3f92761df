"""The Cholesky factor A of I + M M′, entry by entry, for every d."""

import sympy as sp

from haarlab.proof import INDICES, Derivation, Domain, Identity, derived
from haarlab.proof.brute_force import brute_force
from haarlab.proof.matrices import Cholesky, Entry, vector
from haarlab.proof.rule import Rule
from haarlab.proof.rules import by, cholesky_entries, simplify, solve_triangular, telescope
from haarlab.results.p1.lower_triangular.triangular_group import SOURCE, A, d

i, j, summed = INDICES
M = vector("M", d)


def factor() -> sp.MatrixExpr:
    return Cholesky(sp.Identity(d) + M * M.T)


def s(index: sp.Expr) -> sp.Expr:
    return 1 + sp.Sum(Entry(M, summed) ** 2, (summed, 1, index))


def diagonal(row: sp.Expr) -> sp.Expr:
    return sp.sqrt(s(row) / s(row - 1))


def solution(row: sp.Expr) -> sp.Expr:
    return Entry(M, row) / sp.sqrt(s(row - 1) * s(row))


def below(row: sp.Expr, column: sp.Expr) -> sp.Expr:
    return Entry(M, row) * solution(column)


def _telescoping() -> list[Rule]:
    """Each sum that arises is one of differences of 1/s."""
    return [simplify(), telescope(lambda index: -1 / s(index))]


def _entry_of(left: sp.Expr, right: sp.Expr, *indices: sp.Symbol) -> Identity:
    where = [i >= 1, i <= d] if indices == (i,) else [j >= 1, j < i, i <= d]
    domain = Domain(d, *indices, M, where=where, spans=dict.fromkeys(indices, (1, 4)))
    return Identity(left, right, domain, names={A: factor()})


@derived(
    "lower-triangular.marginal.factor-diagonal",
    SOURCE,
    lambda: _entry_of(Entry(factor(), i, i), diagonal(i), i),
)
def factor_diagonal(proof: Derivation) -> Derivation:
    """With s_i = 1 + M_1² + … + M_i², the factor A of I + M M′ has A_ii = √(s_i / s_(i-1))."""
    return proof.then(cholesky_entries(diagonal, below, _telescoping()), "the factor is unique")


@derived(
    "lower-triangular.marginal.factor-below",
    SOURCE,
    lambda: _entry_of(Entry(factor(), i, j), below(i, j), i, j),
)
def factor_below(proof: Derivation) -> Derivation:
    """Below the diagonal, A_ij = M_i M_j / √(s_(j-1) s_j)."""
    return proof.then(cholesky_entries(diagonal, below, _telescoping()), "the factor is unique")


@derived(
    "lower-triangular.marginal.factor-solve",
    SOURCE,
    lambda: _entry_of(Entry(sp.Inverse(factor()) * M, i), solution(i), i),
)
def factor_solve(proof: Derivation) -> Derivation:
    """The vector A⁻¹M has the entries M_i / √(s_(i-1) s_i)."""
    steps = [by(factor_diagonal), by(factor_below), *_telescoping()]
    return proof.then(solve_triangular(solution, steps), "the solution is unique")


for _claim in (factor_diagonal, factor_below, factor_solve):
    _claim.check(brute_force(d))
