"""What it takes for a formula to have a real value. The rest of the kernel presumes that it has.

Convergence is not asked here: `derivation` asks it of every integral that it keeps or cancels.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

import sympy as sp

from haarlab.proof.binders import Binder, binder, children, free, improper_parts, is_improper
from haarlab.proof.facts import Facts
from haarlab.proof.functions import Magnitude, hyp1f1, hyp2f1, hyperu, incomplete_beta, log_chi_mgf
from haarlab.proof.matrices import (
    Cholesky,
    Definite,
    Det,
    Entry,
    Inner,
    Jacobian,
    PositiveDefinite,
    Triangular,
)


class Understood(sp.Basic):
    """The statement that the kernel knows what its argument means. It is never proved."""


class Differentiable(sp.Basic):
    """The statement that an integral is smooth in a symbol. Only `require_defined` can prove it."""


class Invertible(sp.Basic):
    """The statement that a matrix has an inverse."""


def above(left: sp.Expr, right: sp.Expr = 0) -> sp.Basic:
    """left > right, kept as written even where SymPy could decide it."""
    return sp.Gt(left, right, evaluate=False)


def at_least(left: sp.Expr, right: sp.Expr = 0) -> sp.Basic:
    return sp.Ge(left, right, evaluate=False)


def differs(left: sp.Expr, right: sp.Expr = 0) -> sp.Basic:
    return sp.Ne(left, right, evaluate=False)


def equals(left: sp.Expr, right: sp.Expr = 0) -> sp.Basic:
    return sp.Eq(left, right, evaluate=False)


_ALWAYS_DEFINED = (
    *(sp.Add, sp.Mul, sp.Rational, sp.NumberSymbol, sp.exp, sp.Abs, sp.erf, sp.erfc),
    *(sp.sin, sp.cos, sp.atan, sp.sinh, sp.cosh, sp.tanh, sp.asinh, sp.sech, sp.erfi),
    *(sp.Max, sp.Min),
    *(sp.MatrixSymbol, sp.Identity, sp.ZeroMatrix, sp.OneMatrix, sp.Transpose, sp.core.symbol.Str),
    *(Inner, sp.Tuple),
)


def _whole(*numbers: sp.Expr) -> list[sp.Basic]:
    return [Understood(number) for number in numbers if not number.is_integer]


def _same_sizes(*pairs: tuple[sp.Expr, sp.Expr]) -> list[sp.Basic]:
    # SymPy compares the sizes of matrices only where they are numbers.
    return [equals(one, other) for one, other in pairs if one != other]


def _of_one_shape(first: sp.MatrixExpr, *others: sp.MatrixExpr) -> list[sp.Basic]:
    return _same_sizes(*(pair for m in others for pair in zip(first.shape, m.shape, strict=True)))


def _of_matrix_product(*factors: sp.Expr) -> list[sp.Basic]:
    neighbours = pairwise(factor for factor in factors if factor.is_Matrix)
    return _same_sizes(*((left.cols, right.rows) for left, right in neighbours))


def _of_bessel(order: sp.Expr, z: sp.Expr) -> list[sp.Basic]:
    return [] if order.is_integer and order.is_nonnegative else [above(z)]


def _of_beta_range(a: sp.Expr, b: sp.Expr, *ends: sp.Expr) -> list[sp.Basic]:
    return [above(a), above(b), *(need for x in ends for need in (at_least(x), at_least(1, x)))]


# Where each function is real and continuous. A part of that set will do.
_DEFINED_IF: dict[type, Callable[..., list[sp.Basic]]] = {
    sp.log: lambda x: [above(x)],
    **dict.fromkeys((sp.gamma, sp.loggamma, sp.digamma, sp.trigamma), lambda x: [above(x)]),
    sp.beta: lambda a, b: [above(a), above(b)],
    hyp1f1: lambda a, b, z: [above(b)],
    hyp2f1: lambda a, b, c, z: [above(c), above(c, a + b) if z == 1 else above(1, z)],
    hyperu: lambda a, b, z: [at_least(z) if (1 - b).is_positive else above(z)],
    log_chi_mgf: lambda k, a: [above(k)],
    **dict.fromkeys((incomplete_beta, sp.betainc, sp.betainc_regularized), _of_beta_range),
    **dict.fromkeys((sp.tan, sp.sec), lambda x: [differs(sp.cos(x))]),
    **dict.fromkeys((sp.cot, sp.csc), lambda x: [differs(sp.sin(x))]),
    **dict.fromkeys((sp.coth, sp.csch, sp.sign, sp.Ei), lambda x: [differs(x)]),
    **dict.fromkeys((sp.asin, sp.acos), lambda x: [at_least(1 - x**2)]),
    sp.atanh: lambda x: [above(1 - x**2)],
    sp.acosh: lambda x: [at_least(x, 1)],
    sp.factorial: lambda n: [above(n, -1)],
    sp.factorial2: lambda n: [at_least(n, -1), *_whole(n)],
    sp.catalan: lambda n: [at_least(n)],
    sp.harmonic: lambda n, order=sp.S.One: [above(n, -1), above(order), *_whole(order)],
    sp.polygamma: lambda order, x: [above(x), at_least(order), *_whole(order)],
    sp.zeta: lambda s, a=sp.S.One: [above(s, 1), above(a)],
    sp.lowergamma: lambda a, z: [above(a), at_least(z)],
    sp.uppergamma: lambda a, z: [at_least(z) if a.is_positive else above(z)],
    sp.expint: lambda order, z: [above(z)],
    sp.besselk: lambda order, z: [above(z)],
    **dict.fromkeys((sp.besseli, sp.besselj), _of_bessel),
    **dict.fromkeys((sp.MatAdd, Jacobian), _of_one_shape),
    **dict.fromkeys((Triangular, PositiveDefinite), lambda name, *shape: _same_sizes(shape)),
    sp.MatMul: _of_matrix_product,
    Det: lambda matrix: _same_sizes(matrix.shape),
    Cholesky: lambda matrix: [Definite(matrix), *_same_sizes(matrix.shape)],
    sp.Inverse: lambda matrix, power: [Invertible(matrix)],
    Entry: lambda matrix, i, j: [
        *(at_least(i, 1), at_least(matrix.rows, i), at_least(j, 1), at_least(matrix.cols, j)),
        *(Understood(index) for index in (i, j) if not index.is_integer),
    ],
}


def requirements(node: sp.Basic, facts: Facts) -> Iterator[tuple[sp.Basic, Facts]]:
    """Each statement that the formula needs, with the facts at the place that needs it."""
    if bound := binder(node):
        yield from _of_binder(bound, facts)
        return
    if isinstance(node, sp.Derivative):
        yield from _of_derivative(node, facts)
        return
    for statement in _of_node(node, facts):
        yield statement, facts
    for child in children(node):
        yield from requirements(child, facts)


def smoothness(node: sp.Basic, x: sp.Symbol, facts: Facts) -> Iterator[tuple[sp.Basic, Facts]]:
    """What a defined formula needs besides, to have all its derivatives in x near the point."""
    if x not in free(node):
        return
    if bound := binder(node):
        if is_improper(node):
            yield Differentiable(node, x), facts
            return
        if x in free(sp.Tuple(*bound.limits)):
            yield Understood(node), facts
        yield from smoothness(bound.body, x, facts.inside(bound))
        return
    if isinstance(node, sp.Derivative):
        yield from smoothness(node.expr, x, facts)
        return
    if isinstance(node, sp.Max | sp.Min | sp.MatrixExpr):
        yield Understood(node), facts
    if isinstance(node, sp.Abs):
        yield differs(*node.args), facts
    # Each other function is analytic strictly inside the set where it is defined.
    for need in _of_node(node, facts):
        if x in free(need):
            yield (above(*need.args) if isinstance(need, sp.Ge) else need), facts
    for child in node.args:
        yield from smoothness(child, x, facts)


def derivative(expression: sp.Expr, x: sp.Symbol) -> sp.Expr:
    """The derivative of a smooth expression."""
    # SymPy differentiates |u| as a complex function unless it can see that u is real.
    masked = expression.replace(sp.Abs, Magnitude)
    return sp.diff(masked, x).replace(Magnitude, sp.Abs)


def _of_derivative(node: sp.Derivative, facts: Facts) -> Iterator[tuple[sp.Basic, Facts]]:
    yield from requirements(node.expr, facts)
    is_simple = len(set(node.variables if node.derivative_count.is_Integer else ())) == 1
    if improper_parts(node) and (not is_simple or node.expr.has(sp.Derivative, sp.Sum, sp.Product)):
        yield Understood(node), facts
    for x, order in node.variable_count:
        if not (x.is_Symbol and x.is_real and order.is_integer) or x.is_rational:
            yield Understood(node), facts
            continue
        yield at_least(order), facts
        if x.is_nonnegative or x.is_nonpositive:  # SymPy has simplified for one side of 0 only.
            yield differs(x), facts
        yield from smoothness(node.expr, x, facts)


def assumptions_about(symbol: sp.Symbol, value: sp.Expr) -> Iterator[sp.Basic]:
    """What a value must satisfy to stand for a symbol."""
    if symbol.is_nonnegative:
        yield (above if symbol.is_positive else at_least)(value)
    if symbol.is_nonpositive:
        yield (above if symbol.is_negative else at_least)(0, value)
    if symbol.is_nonzero and not (symbol.is_positive or symbol.is_negative):
        yield differs(value)
    # Whatever the symbol has besides a sign, such as being whole or prime, SymPy must see itself.
    signs = ("positive", "negative", "nonnegative", "nonpositive", "nonzero")
    signed = sp.Symbol("_", real=True, **{s: True for s in signs if getattr(symbol, f"is_{s}")})
    besides = symbol.assumptions0.items() - signed.assumptions0.items()
    if any(getattr(value, f"is_{kind}") != truth for kind, truth in besides):
        yield Understood(value)


def _of_node(node: sp.Basic, facts: Facts) -> list[sp.Basic]:
    # Given a constant integral, SymPy would choose the branch of these by quadrature.
    if isinstance(node, sp.Abs | sp.sign | sp.Max | sp.Min) and improper_parts(node):
        return [Understood(node)]
    if type(node) in _DEFINED_IF:
        return _DEFINED_IF[type(node)](*node.args)
    if isinstance(node, sp.binomial | sp.RisingFactorial | sp.FallingFactorial):
        return _of_product(node, facts)
    if isinstance(node, sp.Pow):
        base, power = node.args
        if power.is_integer:
            return [] if facts.nonnegative(power) else [differs(base)]
        may_be_zero = facts.positive(power) and not improper_parts(base)
        return [at_least(base) if may_be_zero else above(base)]
    if isinstance(node, _ALWAYS_DEFINED) or (node.is_Symbol and node.is_real):
        return []
    return [Understood(node)]


def _of_product(node: sp.Expr, facts: Facts) -> list[sp.Basic]:
    # A polynomial in x for a whole count; otherwise a ratio of gamma functions.
    x, count = node.args
    if count.is_integer and facts.nonnegative(count):
        return []
    if isinstance(node, sp.RisingFactorial):
        return [above(x), above(x + count)]
    if isinstance(node, sp.FallingFactorial):
        return [above(x, -1), above(x - count, -1)]
    return [above(x, -1), *([] if count.is_integer else [above(count, -1), above(x - count, -1)])]


def _of_binder(bound: Binder, facts: Facts) -> Iterator[tuple[sp.Basic, Facts]]:
    yield from requirements(bound.body, facts.inside(bound))
    if not bound.limits:
        return
    variable, (low, high) = bound.variable, bound.limits
    finite = [limit for limit in bound.limits if limit not in (sp.oo, -sp.oo)]
    for limit in finite:
        yield from requirements(limit, facts)
        if improper_parts(limit):  # A rule could drop it without showing that it converges.
            yield Understood(limit), facts
    if (
        not variable.is_real
        or variable in free(sp.Tuple(low, high))
        or (low == high and not finite)
    ):
        yield Understood(variable), facts
    if bound.is_discrete:
        if low == sp.oo or high == -sp.oo or not all(limit.is_integer for limit in finite):
            yield Understood(sp.Tuple(low, high)), facts
        elif len(finite) == 2:
            yield at_least(high, low - 1), facts
    # SymPy simplifies by a variable's assumptions, so its range must bear them out.
    plain = sp.Dummy(variable.name, real=True, integer=bound.is_discrete or None)
    for statement in assumptions_about(variable, plain):
        yield statement, facts.inside(bound._replace(variable=plain))
