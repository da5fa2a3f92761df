"""What it takes for a formula to have a real value. The rest of the kernel presumes that it has.

Convergence is not asked here: `derivation` asks it of every integral that it keeps or cancels.
"""

from collections.abc import Callable, Iterator

import sympy as sp

from haarlab.proof.binders import Binder, binder, children, free
from haarlab.proof.facts import Facts
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, incomplete_beta, log_chi_mgf
from haarlab.proof.matrices import Cholesky, Definite, Det, Entry, Inner, Jacobian


class Understood(sp.Basic):
    """The statement that the kernel knows what its argument means. It is never proved."""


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
    *(sp.sin, sp.cos, sp.atan, sp.sinh, sp.cosh, sp.tanh, sp.asinh),
    *(sp.MatrixSymbol, sp.Identity, sp.ZeroMatrix, sp.OneMatrix, sp.Transpose, sp.core.symbol.Str),
    *(Inner, Det, Jacobian, sp.Tuple),
)

# Where each function is real and continuous. A part of that set will do.
_DEFINED_IF: dict[type, Callable[..., list[sp.Basic]]] = {
    sp.log: lambda x: [above(x)],
    sp.gamma: lambda x: [above(x)],
    sp.loggamma: lambda x: [above(x)],
    sp.beta: lambda a, b: [above(a), above(b)],
    hyp1f1: lambda a, b, z: [above(b)],
    hyp2f1: lambda a, b, c, z: [above(c), above(1, z)],
    hyperu: lambda a, b, z: [at_least(z) if (1 - b).is_positive else above(z)],
    log_chi_mgf: lambda k, a: [above(k)],
    incomplete_beta: lambda a, b, x: [above(a), above(b), at_least(x), at_least(1, x)],
    Cholesky: lambda matrix: [Definite(matrix)],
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
    for statement in _of_node(node, facts):
        yield statement, facts
    for child in children(node):
        yield from requirements(child, facts)


def assumptions_about(symbol: sp.Symbol, value: sp.Expr) -> Iterator[sp.Basic]:
    """What a value must satisfy to stand for a symbol."""
    if symbol.is_positive or symbol.is_negative:
        yield above(value) if symbol.is_positive else above(0, value)
    elif symbol.is_nonnegative or symbol.is_nonpositive:
        yield at_least(value) if symbol.is_nonnegative else at_least(0, value)
    elif symbol.is_nonzero:
        yield differs(value)
    for kind in ("integer", "rational", "even", "odd"):
        if getattr(symbol, f"is_{kind}") and not getattr(value, f"is_{kind}"):
            yield Understood(value)


def _of_node(node: sp.Basic, facts: Facts) -> list[sp.Basic]:
    if type(node) in _DEFINED_IF:
        return _DEFINED_IF[type(node)](*node.args)
    if isinstance(node, sp.Pow):
        base, power = node.args
        if power.is_integer:
            return [] if facts.nonnegative(power) else [differs(base)]
        return [at_least(base) if facts.positive(power) else above(base)]
    if isinstance(node, _ALWAYS_DEFINED) or (node.is_Symbol and node.is_real):
        return []
    return [Understood(node)]


def _of_binder(bound: Binder, facts: Facts) -> Iterator[tuple[sp.Basic, Facts]]:
    yield from requirements(bound.body, facts.inside(bound))
    if not bound.limits:
        return
    variable, (low, high) = bound.variable, bound.limits
    finite = [limit for limit in bound.limits if limit not in (sp.oo, -sp.oo)]
    for limit in finite:
        yield from requirements(limit, facts)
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
