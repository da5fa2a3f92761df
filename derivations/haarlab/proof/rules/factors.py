"""Rules that rest on uniqueness: of the Cholesky factor, and of a triangular system's solution."""

from collections.abc import Callable, Sequence

import sympy as sp

from haarlab.proof.algebra import assume, equal
from haarlab.proof.binders import as_formula
from haarlab.proof.definedness import above, equals
from haarlab.proof.derivation import Derivation
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import Cholesky, Entry
from haarlab.proof.normal import matrix_algebra
from haarlab.proof.rule import Condition, Rewrite, Rule, require, require_defined, rule
from haarlab.proof.status import Status
from haarlab.proof.words import invert, is_lower, product


@rule
def same_factor(node: sp.Expr, facts: Facts, factor: sp.MatrixExpr) -> Rewrite | None:
    """Replace chol(E) by a product B of positive triangular matrices with B B' = E."""
    if not isinstance(node, Cholesky) or node.shape != factor.shape:
        return None
    square = sp.MatMul(factor, sp.Transpose(factor))
    if not equal(node.args[0], square, facts):
        return None
    words = matrix_algebra(facts).expand(factor)
    is_factor = len(words) == 1 and all(is_lower(w) and facts.positive(c) for w, c in words.items())
    conditions = (
        Condition("lower triangular with a positive diagonal", factor, is_factor),
        Condition("it is a factor", sp.Eq(square, node.args[0], evaluate=False), True),
    )
    return Rewrite(factor, conditions)


@rule
def cholesky_entries(
    node: sp.Expr,
    facts: Facts,
    diagonal: Callable[[sp.Expr], sp.Expr],
    below: Callable[[sp.Expr, sp.Expr], sp.Expr],
    steps: Sequence[Rule],
) -> Rewrite | None:
    """Replace an entry of chol(E) by that of a candidate A. `steps` must turn A A' into E."""
    if not isinstance(node, Entry) or not isinstance(node.args[0], Cholesky):
        return None
    (factor, row, column), (p, q, r) = node.args, _indices()
    diagonal, below = as_formula(diagonal, p), as_formula(below, p, q)
    if row != column and not facts.positive(row - column):
        return None
    in_row = assume(facts, [p >= 1, p <= factor.rows])
    in_entry = assume(in_row, [q >= 1, q < p])
    square = factor.args[0]
    on_diagonal = sp.Sum(below(p, r) ** 2, (r, 1, p - 1)) + diagonal(p) ** 2
    under_it = sp.Sum(below(p, r) * below(q, r), (r, 1, q - 1)) + below(p, q) * diagonal(q)
    conditions = (
        require("the diagonal is positive", above(diagonal(p)), in_row),
        *require_defined(below(p, q), in_entry),
        _derived("A A' on the diagonal", on_diagonal, Entry(square, p, p), in_row, steps),
        _derived("A A' below it", under_it, Entry(square, p, q), in_entry, steps),
    )
    return Rewrite(diagonal(row) if row == column else below(row, column), conditions)


@rule
def solve_triangular(
    node: sp.Expr, facts: Facts, solution: Callable[[sp.Expr], sp.Expr], steps: Sequence[Rule]
) -> Rewrite | None:
    """Replace an entry of A⁻¹ v by that of a candidate y. `steps` must turn A y into v."""
    if not isinstance(node, Entry) or node.args[0].cols != 1:
        return None
    words, size = matrix_algebra(facts).expand(node.args[0]), node.args[0].rows
    word = next(iter(words), ())
    if words != {word: 1} or len(word) < 2 or not (word[0].inverted and is_lower(word[:1])):
        return None
    p, _, r = _indices()
    solution, factor = as_formula(solution, p), product(invert(word[:1]), size)
    in_row = assume(facts, [p >= 1, p <= size])
    image = sp.Sum(Entry(factor, p, r) * solution(r), (r, 1, p - 1)) + Entry(
        factor, p, p
    ) * solution(p)
    condition = _derived(
        "it solves each row", image, Entry(product(word[1:], size), p), in_row, steps
    )
    return Rewrite(solution(node.args[1]), (condition,))


def _indices() -> tuple[sp.Dummy, ...]:
    return sp.symbols("p q r", integer=True, cls=sp.Dummy)


def _derived(
    text: str, start: sp.Expr, goal: sp.Expr, facts: Facts, steps: Sequence[Rule]
) -> Condition:
    proof = Derivation.start(start, facts)
    for step in steps:
        proof = proof.then(step)
    proof = proof.conclude(goal)
    return Condition(text, equals(start, goal), proof.status is Status.SYMBOLIC, proof)
