"""Changes of a matrix variable whose Jacobian matrix is triangular, at every size."""

from collections.abc import Iterator
from itertools import product as all_pairs
from typing import NamedTuple

import sympy as sp

from haarlab.proof.binders import INDICES, free, fresh, replace
from haarlab.proof.definedness import equals
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import Entry, Jacobian, MatrixIntegral, PositiveDefinite, Triangular
from haarlab.proof.normal import matrix_algebra
from haarlab.proof.rule import Condition, Rewrite, carried_over, require_defined, rule
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.words import Letter, Word, gram_root, is_lower, product, transpose

# Whether one entry depends on another is settled by the order of their four indices,
# and indices from 1 to 4 show every order.
_ORDER_TYPES = range(4)


class _Term(NamedTuple):
    """coefficient · left · dX · right, or the same with dX'."""

    coefficient: sp.Expr
    left: Word
    transposed: bool
    right: Word


@rule
def triangular_jacobian(node: sp.Expr, facts: Facts) -> Rewrite | None:
    """Evaluate a Jacobian as the product of its diagonal, in an order that makes it triangular."""
    value = _jacobian(node.args[0], node.args[1], facts) if isinstance(node, Jacobian) else None
    return None if value is None else Rewrite(value, (_is_triangular(node, value),))


@rule
def substitute_matrix(
    node: sp.Expr, facts: Facts, old: sp.MatrixSymbol, image: sp.MatrixExpr, new: sp.MatrixSymbol
) -> Rewrite | None:
    """Put old = image(new) in a matrix integral."""
    if not isinstance(node, MatrixIntegral) or node.args[1] != old:
        return None
    inside = facts.without(new)
    value = _jacobian(image, new, inside)
    if value is None or new in free(node) or old in free(image) - {new}:
        return None
    onto = _is_onto(old, image, new, inside)
    conditions = (
        Condition("one to one and onto", sp.Eq(old, image, evaluate=False), onto),
        _is_triangular(Jacobian(image, new), value),
        *require_defined(image, inside),
    )
    body = replace(node.args[0], {old: image})
    after = MatrixIntegral(body * value, new)
    by_definition = MatrixIntegral(body * Jacobian(image, new), new)
    carried = carried_over(node.args[0], {old: image}, body * value)
    return Rewrite(after, conditions, pointwise=(by_definition, after), carried=carried)


def _is_triangular(jacobian: Jacobian, value: sp.Expr) -> Condition:
    # `_jacobian` gives a value only after it has found the order.
    return Condition("triangular Jacobian", equals(jacobian, value), True)


def _jacobian(image: sp.MatrixExpr, variable: sp.MatrixSymbol, facts: Facts) -> sp.Expr | None:
    if image.shape != variable.shape or isinstance(variable, PositiveDefinite):
        return None
    terms = list(_differential(image, variable, facts))
    if not terms or None in terms or not _has_triangular_order(terms, variable):
        return None
    rows, columns = variable.shape
    i = fresh(INDICES[0], free(image) | facts.symbols)
    j = fresh(INDICES[0], free(image) | facts.symbols | {i})

    def own_derivative(row: sp.Expr, column: sp.Expr) -> sp.Expr:
        total = sp.S.Zero
        for term in filter(None, terms):
            first, last = (
                ((row, column),) * 2 if term.transposed else ((row, row), (column, column))
            )
            left, right = product(term.left, rows), product(term.right, columns)
            total += term.coefficient * Entry(left, *first) * Entry(right, *last)
        return sp.Abs(total, evaluate=False)

    if isinstance(variable, Triangular):
        of_row = own_derivative(i, i) * sp.Product(own_derivative(i, j), (j, 1, i - 1))
    else:
        of_row = sp.Product(own_derivative(i, j), (j, 1, columns))
    return simplified(sp.Product(of_row, (i, 1, rows)), facts)


def _differential(
    image: sp.MatrixExpr, variable: sp.MatrixSymbol, facts: Facts
) -> Iterator[_Term | None]:
    """The terms of d(image); None for one that is not between triangular matrices."""
    for word, coefficient in matrix_algebra(facts).expand(image).items():
        if variable in free(coefficient):
            yield None
        for place, letter in enumerate(word):
            if letter.matrix != variable:
                yield from [None] if variable in free(letter.matrix) else []
                continue
            twice = (letter,) if letter.inverted else ()  # d(X⁻¹) = -X⁻¹ dX X⁻¹
            left, right = word[:place] + twice, twice + word[place + 1 :]
            sides_fit = all(is_lower(side) or is_lower(transpose(side)) for side in (left, right))
            fits = sides_fit and (not letter.transposed or isinstance(variable, Triangular))
            yield (
                _Term(coefficient * (-1) ** len(twice), left, letter.transposed, right)
                if fits
                else None
            )


def _has_triangular_order(terms: list[_Term | None], variable: sp.MatrixSymbol) -> bool:
    places = list(all_pairs(_ORDER_TYPES, repeat=2))
    if isinstance(variable, Triangular):
        places = [(row, column) for row, column in places if column <= row]

    def may_be_nonzero(word: Word, row: int, column: int) -> bool:
        return (row >= column or not is_lower(word)) and (
            row <= column or not is_lower(transpose(word))
        )

    links = [
        (out, into)
        for out, into in all_pairs(places, repeat=2)
        for term in filter(None, terms)
        if may_be_nonzero(term.left, out[0], into[term.transposed])
        and may_be_nonzero(term.right, into[not term.transposed], out[1])
    ]
    orders = [
        lambda place, first=first, s=s, t=t: (s * place[first], t * place[not first])
        for first, s, t in all_pairs((False, True), (1, -1), (1, -1))
    ]
    return any(all(key(into) <= key(out) for out, into in links) for key in orders)


def _is_onto(
    old: sp.MatrixSymbol, image: sp.MatrixExpr, new: sp.MatrixSymbol, facts: Facts
) -> bool:
    words = matrix_algebra(facts).expand(image)
    varying = [word for word in words if any(letter.matrix == new for letter in word)]
    if len(varying) != 1 or image.shape != old.shape:
        return False
    word: Word | None = varying[0]
    coefficient = words[varying[0]]
    if type(old) is sp.MatrixSymbol and type(new) is sp.MatrixSymbol:  # an affine map
        others = [letter for letter in varying[0] if letter != Letter(new)]
        is_linear = len(others) == len(varying[0]) - 1 and all(x.is_invertible for x in others)
        return is_linear and facts.nonzero(coefficient)
    if isinstance(old, PositiveDefinite):  # each has exactly one Cholesky factor
        word = gram_root(varying[0])
    elif not isinstance(old, Triangular):
        return False
    # What is left is a product in the group, in which the new variable stands once.
    return (
        word is not None
        and isinstance(new, Triangular)
        and len(words) == 1
        and is_lower(word)
        and facts.positive(coefficient)
        and [letter.matrix for letter in word].count(new) == 1
    )
