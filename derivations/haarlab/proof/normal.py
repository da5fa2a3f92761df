"""The normal form of a real expression. It equals the expression wherever that is defined.

Powers and products of positive numbers become exponentials of sums of logarithms of irreducible
factors. Finite sums are split by linearity. Constants leave integrals. Nothing here calls SymPy's
`simplify`, `integrate` or `equals`, which can be wrong.
"""

from functools import lru_cache
from typing import Any

import sympy as sp

from haarlab.proof.binders import (
    Binder,
    binder,
    free,
    fresh,
    is_improper,
    replace,
    with_standard_names,
)
from haarlab.proof.constants import has_doubtful_constant
from haarlab.proof.definedness import Invertible, requirements
from haarlab.proof.facts import Facts
from haarlab.proof.functions import Magnitude
from haarlab.proof.matrices import Definite, Det, Entry, Inner
from haarlab.proof.signs import ALLOWED, NEGATIVE, NONNEGATIVE, NONPOSITIVE
from haarlab.proof.spelling import spelt_out
from haarlab.proof.terms import collect, distribute, factored, factors, separate, terms
from haarlab.proof.words import MatrixAlgebra

_WRITTEN_OUT = 32  # a sum or product of at most so many terms is written out
_SCRATCH_INDEX = sp.Symbol("_s", integer=True)


def matrix_algebra(facts: Facts) -> MatrixAlgebra:
    return MatrixAlgebra(facts, lambda coefficient: normal(coefficient, facts))


@lru_cache(maxsize=1 << 16)
def normal(node: sp.Basic, facts: Facts) -> Any:
    if node.is_Atom:
        return node
    if isinstance(node, sp.MatrixExpr):
        return matrix_algebra(facts).normal(node)
    if bound := binder(node):
        return (
            sp.Mul(*constant_and_core(bound, facts)) if is_improper(node) else _finite(bound, facts)
        )
    if (spelt := spelt_out(node, facts)) is not None:
        return normal(spelt, facts)
    match node:
        case Inner():
            return matrix_algebra(facts).inner(*node.args)
        case Det():
            return matrix_algebra(facts).det(*node.args)
        case Entry(args=(matrix, row, column)):
            return matrix_algebra(facts).entry(matrix, distribute(row), distribute(column))
        case sp.Add() | sp.Mul():
            return node.func(*(normal(part, facts) for part in node.args))
        case sp.Pow(base=base, exp=power):
            return _power(base, normal(power, facts), facts)
        case sp.exp(args=(argument,)):
            return _exp(normal(argument, facts))
        case sp.log(args=(argument,)):
            return _log(normal(argument, facts), facts)
        case sp.loggamma(args=(argument,)):
            return normal(sp.log(sp.gamma(argument)), facts)
        case sp.beta(args=(a, b)):
            return normal(sp.gamma(a) * sp.gamma(b) / sp.gamma(a + b), facts)
        case sp.Abs(args=(argument,)):
            parts = factors(normal(argument, facts))
            return sp.Mul(*(_magnitude(base, facts) ** power for base, power in parts))
        case sp.Function() if all(isinstance(part, sp.Expr) for part in node.args):
            return node.func(*(_argument(normal(part, facts)) for part in node.args))
    return node


def logarithm(expression: sp.Expr, facts: Facts) -> sp.Expr:
    """The normal form of the logarithm of a positive expression."""
    return _log(normal(expression, facts), facts)


def is_evident(statement: sp.Basic, facts: Facts) -> bool:
    """Whether a statement about defined expressions follows from the facts by signs alone."""
    if isinstance(statement, Definite):
        return matrix_algebra(facts).is_definite(statement.args[0])
    if isinstance(statement, Invertible):
        return matrix_algebra(facts).is_invertible(statement.args[0])
    if not statement.is_Relational:
        return statement is sp.true
    return (
        facts.entail(statement)
        or facts.signs(normal(statement.lhs - statement.rhs, facts)) <= ALLOWED[statement.rel_op]
    )


def _is_defined(expression: sp.Expr, facts: Facts) -> bool:
    return all(is_evident(*need) for need in requirements(expression, facts))


def _may_leave(constant: sp.Expr, bound: Binder, facts: Facts) -> bool:
    # The sum of 1/n for i = 1 to n is not n/n, since at n = 0 it is 0.
    return constant.is_Atom or not facts.may_be_empty(bound) or _is_defined(constant, facts)


def _argument(expression: sp.Expr) -> sp.Expr:
    has_fraction = any(p.base.is_Add and p.exp.is_negative for p in expression.atoms(sp.Pow))
    return factored(expression) if has_fraction else distribute(expression)


def _magnitude(expression: sp.Expr, facts: Facts) -> sp.Expr:
    signs = facts.signs(expression)
    if signs <= NONNEGATIVE:
        return expression
    if signs <= NONPOSITIVE:
        return -expression
    return (Magnitude if has_doubtful_constant(expression) else sp.Abs)(expression)


def _exp(exponent: sp.Expr) -> sp.Expr:
    return sp.Mul(*map(sp.exp, terms(exponent)))


def _log(positive: sp.Expr, facts: Facts) -> sp.Expr:
    # A positive product is the product of the magnitudes of its factors.
    total = sp.S.Zero
    for base, power in factors(positive):
        if base.is_Rational:
            primes = sp.factorrat(abs(base), limit=1 << 12).items()
            total += power * sp.Add(*(times * sp.log(prime) for prime, times in primes))
        elif isinstance(base, sp.exp):
            total += power * base.args[0]
        elif base.is_Pow and base.exp.is_Rational and not base.exp.is_Integer:
            total += power * base.exp * _log(base.base, facts)
        else:
            total += power * sp.log(_magnitude(base, facts))
    return total


def _power(written: sp.Expr, power: sp.Expr, facts: Facts) -> sp.Expr:
    base = normal(written, facts)
    if power.is_Integer:
        return (base if power > 0 else factored(base)) ** power
    if facts.positive(written) or facts.positive(base):
        return _exp(power * _log(base, facts))
    outside, inside = sp.S.One, sp.S.One
    for factor, times in factors(base):
        if facts.signs(factor) <= NEGATIVE:
            factor, inside = -factor, inside * (-1) ** times
        if facts.positive(factor):
            outside *= _exp(power * times * _log(factor, facts))
        else:
            inside *= factor**times
    rest = inside ** _argument(power)  # SymPy turns the root of a square into Abs
    return outside * (normal(rest, facts) if isinstance(rest, sp.Abs) else rest)


def constant_and_core(bound: Binder, facts: Facts) -> tuple[sp.Expr, sp.Expr]:
    """An integral or a series in normal form: the constant that leaves it, and the rest."""
    body = normal(bound.body, facts.inside(bound))
    bound = bound._replace(limits=tuple(_argument(normal(x, facts)) for x in bound.limits))
    if bound.kind is not sp.Product:
        constant, varying = separate(factored(body) if body.is_Add else body, bound.variable)
        if _may_leave(constant, bound, facts):
            return constant, bound.around(varying)
    return sp.S.One, bound.around(body)


def _finite(bound: Binder, facts: Facts) -> sp.Expr:
    low, high = (_argument(normal(limit, facts)) for limit in bound.limits)
    if (high - low).is_Integer and -1 <= high - low < _WRITTEN_OUT:
        parts = (replace(bound.body, {bound.variable: low + k}) for k in range(high - low + 1))
        return normal((sp.Add if bound.kind is sp.Sum else sp.Mul)(*parts), facts)
    index = fresh(_SCRATCH_INDEX, free(bound.around(bound.body)) | facts.symbols)
    bound = bound.renamed(index)._replace(limits=(low, high))
    inside = facts.inside(bound)
    body = normal(bound.body, inside)
    if bound.kind is sp.Sum:
        return _sum(bound._replace(body=body), facts)
    if inside.positive(bound.body) or inside.positive(body):
        return _exp(_sum(bound._replace(kind=sp.Sum, body=_log(body, inside)), facts))
    return with_standard_names(bound.around(body), discrete=True)


def _sum(bound: Binder, facts: Facts) -> sp.Expr:
    index, total = bound.variable, sp.S.Zero
    for part, coefficient in collect(bound.body, index).items():
        if not _may_leave(coefficient, bound, facts):
            total += with_standard_names(bound.around(coefficient * part), discrete=True)
        elif _is_power_of(part, index):
            total += coefficient * _power_sum(part, index, *bound.limits)
        elif (exchanged := _exchanged(bound._replace(body=part), facts)) is not None:
            total += coefficient * exchanged
        else:
            total += coefficient * with_standard_names(bound.around(part), discrete=True)
    return total


def _is_power_of(part: sp.Expr, index: sp.Symbol) -> bool:
    base, power = part.as_base_exp()
    return part == 1 or bool(base == index and power.is_Integer and power > 0)


def _power_sum(part: sp.Expr, index: sp.Symbol, low: sp.Expr, high: sp.Expr) -> sp.Expr:
    order = 1 if part == 1 else part.as_base_exp()[1] + 1
    polynomial = sp.bernoulli(order, index)  # Faulhaber's formula
    return distribute((polynomial.subs(index, high + 1) - polynomial.subs(index, low)) / order)


def _exchanged(outer: Binder, facts: Facts) -> sp.Expr | None:
    # In a sum over i of sums of h(j) over j < i, or j <= i, count how often each h(j) occurs.
    inner = binder(outer.body)
    low, high = outer.limits
    if not inner or inner.kind is not sp.Sum or outer.variable in free(inner.body):
        return None
    gap = outer.variable - inner.limits[1]
    if inner.limits[0] != low or gap not in (0, 1):
        return None
    whole = inner.renamed(outer.variable)._replace(limits=(low, high))
    # With j < i the new sum has one more term, of weight zero, which must be defined too.
    if not _is_defined(whole.body, facts.inside(whole)):
        return None
    return _sum(whole._replace(body=(high - outer.variable + 1 - gap) * whole.body), facts)
