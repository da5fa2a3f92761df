"""Deciding equations and inequalities exactly. True is a proof; False only means "not shown"."""

from collections.abc import Iterable
from dataclasses import replace as changed
from functools import lru_cache, partial

import sympy as sp

from haarlab.proof.alignments import alignments, visible
from haarlab.proof.binders import improper_parts, with_standard_names
from haarlab.proof.definedness import requirements
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import Definite
from haarlab.proof.normal import is_evident, matrix_algebra, normal
from haarlab.proof.signs import ALLOWED, NEGATIVE, POSITIVE, times
from haarlab.proof.terms import distribute, factors, terms
from haarlab.proof.tidy import size

_MOST_ALIGNMENTS = 64
_MOST_GROWTH = 500  # nodes that recurrences may add before the attempt is given up


def assume(facts: Facts, statements: Iterable[sp.Basic]) -> Facts:
    """Add statements to the facts, as written and in normal form."""
    for statement in statements:
        if isinstance(statement, Definite):
            facts = changed(facts, definite=facts.definite | {statement.args[0]})
        elif statement is not sp.true:
            difference, signs = statement.lhs - statement.rhs, ALLOWED[statement.rel_op]
            core, core_signs = sp.S.One, signs
            for base, power in factors(normal(difference, facts)):
                if facts.signs(base**power) in (POSITIVE, NEGATIVE):
                    core_signs = times(core_signs, facts.signs(base**power))
                else:
                    core *= base**power
            facts = facts.with_sign(difference, signs)
            facts = facts.with_sign(core, core_signs) if core != 1 else facts
    return facts


@lru_cache(maxsize=1 << 14)
def holds(statement: sp.Basic, facts: Facts) -> bool:
    """Whether a statement about defined expressions follows from the facts."""
    relation = statement.rel_op if statement.is_Relational else None
    if relation != "==" and is_evident(statement, facts):
        return True
    return relation in ("==", ">=", "<=") and equal(statement.lhs, statement.rhs, facts)


def unmet_requirements(expression: sp.Basic, facts: Facts) -> list[sp.Basic]:
    """What the expression needs in order to be defined, and the facts do not give."""
    needs = dict.fromkeys(requirements(expression, facts))
    return list(dict.fromkeys(need for need, at in needs if not holds(need, at)))


def equal(left: sp.Expr, right: sp.Expr, facts: Facts | None = None) -> bool:
    """Whether two expressions agree wherever both are defined and the facts hold."""
    facts = facts or Facts()
    left, right = sp.sympify(left), sp.sympify(right)
    if left == right:
        return True
    if left.is_Matrix:
        fits = all(equal(*sizes, facts) for sizes in zip(left.shape, right.shape, strict=True))
        return fits and not matrix_algebra(facts).reduced(sp.MatAdd(left, -right))
    difference = standard(left - right, facts)
    largest = _MOST_GROWTH + 3 * size(difference)
    for _ in range(_MOST_ALIGNMENTS):
        if _vanishes(difference):
            return True
        alignment = next(alignments(difference, facts, partial(equal, facts=facts)), None)
        if alignment is None:
            return difference.has(sp.sin, sp.cos) and _vanishes(_by_euler(difference))
        difference = normal(_replace_visible(difference, *alignment), facts)
        if size(difference) > largest:
            break
    return False


def standard(expression: sp.Expr, facts: Facts) -> sp.Expr:
    """The normal form, with variables of integration renamed so that equal integrals match."""
    expression = normal(expression, facts)
    if not improper_parts(expression):
        return expression
    return normal(with_standard_names(expression, discrete=False), facts)


def _vanishes(expression: sp.Expr) -> bool:
    # Terms can only cancel if their exponentials agree.
    groups: dict[sp.Expr, sp.Expr] = {}
    for term in terms(_numerator(expression)):
        growth, rest = sp.sift(sp.Mul.make_args(term), lambda f: f.func is sp.exp, binary=True)
        exponent = sp.Add(*(factor.args[0] for factor in growth))
        exponent = next((known for known in groups if _numerator(known - exponent) == 0), exponent)
        groups[exponent] = groups.get(exponent, sp.S.Zero) + sp.Mul(*rest)
    return all(_numerator(total) == 0 for total in groups.values())


def _numerator(expression: sp.Expr) -> sp.Expr:
    # The expression times its denominators, which are not zero where it is defined.
    while True:
        depths: dict[sp.Expr, sp.Expr] = {}
        for term in terms(expression):
            for base, power in (factor.as_base_exp() for factor in sp.Mul.make_args(term)):
                if base.is_Add and power.is_Rational and power < 0:
                    depths[base] = max(depths.get(base, 0), sp.ceiling(-power))
        if not depths:
            return distribute(expression)
        multipliers = [base**depth for base, depth in depths.items()]
        expression = sp.Add(*(sp.Mul(term, *multipliers) for term in terms(expression)))


def _replace_visible(node: sp.Basic, old: sp.Basic, new: sp.Expr) -> sp.Expr:
    if node != old and old in visible(node):
        return node.func(*(_replace_visible(part, old, new) for part in node.args))
    return new if node == old else node


def _by_euler(node: sp.Expr) -> sp.Expr:
    """Sines and cosines as complex exponentials, where only arithmetic stands above them."""
    if isinstance(node, sp.sin | sp.cos):
        turn = sp.Mul(*(sp.exp(sp.I * term) for term in terms(node.args[0])))
        return (turn + 1 / turn) / 2 if isinstance(node, sp.cos) else (1 / turn - turn) * sp.I / 2
    if node.is_Add or node.is_Mul or (node.is_Pow and node.exp.is_Integer):
        return node.func(*map(_by_euler, node.args))
    return node
