"""Deciding equations and inequalities exactly. True is a proof; False only means "not shown"."""

from collections.abc import Iterable, Iterator
from dataclasses import replace as changed
from functools import lru_cache
from itertools import permutations

import sympy as sp

from haarlab.proof.binders import binder, improper_parts, is_improper, replace, with_standard_names
from haarlab.proof.definedness import Invertible, requirements
from haarlab.proof.facts import ALLOWED, NEGATIVE, POSITIVE, Facts, times
from haarlab.proof.matrices import Definite
from haarlab.proof.normal import matrix_algebra, normal
from haarlab.proof.terms import distribute, factors, terms

_MOST_ALIGNMENTS = 64
_LONGEST_SHIFT = 16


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
    if isinstance(statement, Definite):
        return matrix_algebra(facts).is_definite(statement.args[0])
    if isinstance(statement, Invertible):
        return matrix_algebra(facts).is_invertible(statement.args[0])
    if not statement.is_Relational:
        return statement is sp.true
    allowed = ALLOWED[statement.rel_op]
    if statement.rel_op == "==":
        return equal(statement.lhs, statement.rhs, facts)
    return (
        facts.entail(statement)
        or facts.signs(normal(statement.lhs - statement.rhs, facts)) <= allowed
        or (0 in allowed and equal(statement.lhs, statement.rhs, facts))
    )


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
        return not matrix_algebra(facts).reduced(sp.MatAdd(left, -right))
    difference = standard(left - right, facts)
    for _ in range(_MOST_ALIGNMENTS):
        if _vanishes(difference):
            return True
        alignment = next(_alignments(difference, facts), None)
        if alignment is None:
            break
        difference = normal(_replace_visible(difference, *alignment), facts)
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


def _visible(node: sp.Basic) -> Iterator[sp.Basic]:
    yield node
    if isinstance(node, sp.Add | sp.Mul | sp.Pow | sp.Function):
        for part in node.args:
            yield from _visible(part)


def _replace_visible(node: sp.Basic, old: sp.Basic, new: sp.Expr) -> sp.Expr:
    if node != old and old in _visible(node):
        return node.func(*(_replace_visible(part, old, new) for part in node.args))
    return new if node == old else node


def _alignments(expression: sp.Expr, facts: Facts) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    """(atom, an equal expression in another atom), for atoms that only look unrelated."""
    atoms = {x for x in _visible(expression) if x.is_Function or isinstance(x, sp.Sum)}
    atoms = {x for x in atoms if not isinstance(x, sp.exp | sp.log | sp.Piecewise)}
    ordered = sorted(atoms, key=sp.default_sort_key)
    pairs = [(one, other) for one, other in permutations(ordered, 2) if one.func == other.func]
    for one, other in pairs:
        if isinstance(one, sp.Sum):
            yield from _longer_sum(one, other)
        elif isinstance(one, sp.gamma):
            z, shift = one.args[0], distribute(other.args[0] - one.args[0])
            if shift.is_Integer and 0 < shift <= _LONGEST_SHIFT:
                yield one, other / sp.Mul(*(z + step for step in range(shift)))
        elif len(one.args) == len(other.args) and all(
            equal(a, b, facts) for a, b in zip(one.args, other.args, strict=True)
        ):
            yield one, other
    for one, other in pairs:
        z = one.args[0] / 2
        is_doubled = distribute(2 * (other.args[0] - z)).is_Integer and not z.is_number
        if isinstance(one, sp.gamma) and is_doubled:  # Legendre's duplication formula
            yield one, 2 ** (2 * z - 1) * sp.gamma(z) * sp.gamma(z + sp.S.Half) / sp.sqrt(sp.pi)


def _longer_sum(one: sp.Sum, other: sp.Sum) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    longer, shorter = binder(one), binder(other)
    if longer and shorter and not is_improper(one) and not is_improper(other):
        (low, high), extra = longer.limits, longer.limits[1] - shorter.limits[1]
        same_terms = (shorter.variable, shorter.body) == (longer.variable, longer.body)
        if (
            same_terms
            and low == shorter.limits[0]
            and extra.is_Integer
            and 0 < extra <= _LONGEST_SHIFT
        ):
            last = (replace(longer.body, {longer.variable: high - k}) for k in range(extra))
            yield one, other + sp.Add(*last)
