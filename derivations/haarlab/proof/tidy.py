"""Turn a normal form into something to read. Not trusted: its output is checked by `equal`."""

from collections import defaultdict

import sympy as sp

from haarlab.proof.binders import INDICES, binder, free, fresh, with_standard_names
from haarlab.proof.terms import factored, terms

_Logs = dict[sp.Expr, sp.Expr]


def tidy(node: sp.Expr) -> sp.Expr:
    """Gather exponentials back into powers, products and one exponential a term."""
    return with_standard_names(_tidy(node), discrete=True)


def size(expression: sp.Basic) -> int:
    return sum(1 for _ in sp.preorder_traversal(expression))


def _tidy(node: sp.Expr) -> sp.Expr:
    if node.is_Atom or node.is_Matrix:
        return node
    if bound := binder(node):
        return bound.around(_tidy(bound.body))
    if node.is_Mul or isinstance(node, sp.exp):
        return _product(sp.Mul.make_args(node))
    if isinstance(node, sp.Add | sp.Pow | sp.Function):
        return node.func(*map(_tidy, node.args))
    return node


def _shorter(expression: sp.Expr) -> sp.Expr:
    return min(expression, factored(expression), key=size)


def _product(factors: tuple[sp.Expr, ...]) -> sp.Expr:
    growth, others = sp.sift(factors, lambda f: isinstance(f, sp.exp), binary=True)
    exponent = sp.Add(*(factor.args[0] for factor in growth))
    powers: _Logs = defaultdict(lambda: sp.S.Zero)
    products: dict[tuple[sp.Expr, ...], sp.Expr] = defaultdict(lambda: sp.S.Zero)
    index, rest = fresh(INDICES[0], free(exponent), "_t"), sp.S.Zero
    for term in terms(exponent):
        parts = sp.Mul.make_args(term)
        logs = [part for part in parts if isinstance(part, sp.log)]
        sums = [part for part in parts if isinstance(part, sp.Sum) and part.has(sp.log)]
        if len(logs) == 1:
            powers[logs[0].args[0]] += term / logs[0]
        elif len(sums) == 1 and (bound := binder(sums[0])):
            products[bound.limits] += term / sums[0] * bound.renamed(index).body
        else:
            rest += term
    plain = sp.S.One
    for factor in others:
        base, power = factor.as_base_exp()
        if base in powers:
            powers[base] += power
        else:
            plain *= factor
    plain = _shorter(plain)
    return sp.Mul(
        *map(_tidy, sp.Mul.make_args(plain)),
        *(_tidy(base) ** _shorter(power) for base, power in powers.items()),
        *(
            sp.Product(_product((sp.exp(body, evaluate=False),)), (index, *limits))
            for limits, body in products.items()
        ),
        sp.exp(_shorter(rest)),
    )
