"""Sums, products and integrals bind a variable. This module keeps bound and free apart."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count
from typing import Any, NamedTuple

import sympy as sp

from haarlab.proof.matrices import Jacobian, MatrixIntegral

INDICES = sp.symbols("i j l", integer=True)


class Binder(NamedTuple):
    """The outermost variable of a sum, product or integral. A matrix integral has no limits."""

    kind: type
    body: sp.Expr
    variable: sp.Basic
    limits: tuple[sp.Expr, ...]

    @property
    def is_discrete(self) -> bool:
        return self.kind in (sp.Sum, sp.Product)

    def around(self, body: sp.Expr) -> sp.Expr:
        """The same binder around another body."""
        if self.kind is MatrixIntegral:
            return MatrixIntegral(body, self.variable)
        return self.kind(body, (self.variable, *self.limits))

    def renamed(self, variable: sp.Basic) -> Binder:
        return self._replace(body=replace(self.body, {self.variable: variable}), variable=variable)


@lru_cache(maxsize=1 << 14)
def binder(node: sp.Basic) -> Binder | None:
    """The node as a binder, if it is one."""
    if isinstance(node, MatrixIntegral):
        body, variable = node.args
        return Binder(MatrixIntegral, body, variable, ())
    if isinstance(node, sp.Sum | sp.Product | sp.Integral) and len(node.limits[-1]) == 3:
        *inner, (variable, *limits) = node.limits
        body = node.func(node.function, *inner) if inner else node.function
        return Binder(node.func, body, variable, tuple(limits))
    return None


def is_improper(node: sp.Basic) -> bool:
    """Whether the node is a limit that may fail to exist: an integral, or an endless series."""
    bound = binder(node)
    return bound is not None and not (bound.is_discrete and _are_finite(bound.limits))


def _are_finite(limits: Iterable[sp.Expr]) -> bool:
    return not any(limit.has(sp.oo, -sp.oo) for limit in limits)


def children(node: sp.Basic) -> tuple[sp.Basic, ...]:
    bound = binder(node)
    return (bound.body, *bound.limits) if bound else node.args


def subterms(node: sp.Basic) -> Iterator[sp.Basic]:
    yield node
    for child in children(node):
        yield from subterms(child)


def improper_parts(node: sp.Basic) -> set[sp.Basic]:
    return set(filter(is_improper, subterms(node)))


@lru_cache(maxsize=1 << 16)
def free(node: sp.Basic) -> frozenset[sp.Basic]:
    """The free symbols, with matrices and the symbols in their shapes."""
    if bound := binder(node):
        return (free(bound.body) - {bound.variable}).union(*map(free, bound.limits))
    own = {node} if isinstance(node, sp.Symbol | sp.MatrixSymbol) else ()
    return frozenset(own).union(*map(free, node.args))


def replace(node: sp.Basic, values: Mapping[Any, Any]) -> Any:
    """Put values for free symbols, all at once, renaming a bound variable that would catch one."""
    values = {old: sp.sympify(new) for old, new in values.items() if old in free(node)}
    if not values:
        return node
    if node in values:
        return values[node]
    if bound := binder(node):
        limits = tuple(replace(limit, values) for limit in bound.limits)
        values.pop(bound.variable, None)
        incoming = frozenset().union(*map(free, values.values()))
        if bound.variable in incoming:
            bound = bound.renamed(fresh(bound.variable, incoming | free(bound.body)))
        bound = bound._replace(variable=replace(bound.variable, values), limits=limits)
        return bound.around(replace(bound.body, values))
    _require_replaceable(node, values)
    return node.func(*(replace(argument, values) for argument in node.args))


def as_formula(function: Callable[..., sp.Expr], *dummies: sp.Dummy) -> Callable[..., sp.Expr]:
    """Call a function once, so that it is one formula whatever it is given afterwards."""
    formula = sp.sympify(function(*dummies))
    return lambda *values: replace(formula, dict(zip(dummies, values, strict=True)))


def _require_replaceable(node: sp.Basic, values: Mapping[Any, Any]) -> None:
    # These nodes have a variable of their own, which a plain replacement would disturb.
    if isinstance(node, Jacobian):
        own = {node.args[1]}
    elif isinstance(node, sp.Derivative):
        own = set(node.variables)
    elif isinstance(node, sp.Limit | sp.Subs | sp.Integral):
        own = node.atoms(sp.Symbol)
    else:
        return
    for old, new in values.items():
        others = (value for symbol, value in values.items() if symbol != old)
        is_new = new not in free(sp.Tuple(node, *others))
        is_renaming = old in own and type(new) is type(old) and is_new
        if not is_renaming and (old in own or own & free(new)):
            raise NotImplementedError(f"cannot put {new} for {old} inside {node}")


def fresh(like: sp.Basic, taken: Iterable[sp.Basic], name: str | None = None) -> sp.Basic:
    """A variable of the same kind as `like`, whose name none of `taken` has."""
    used = {symbol.name for symbol in taken}
    stem = name or like.name
    preferred = [index.name for index in INDICES] if like in INDICES and not name else [stem]
    names = chain(preferred, (f"{stem}_{number}" for number in count(1)))
    unused = next(name for name in names if name not in used)
    if isinstance(like, sp.MatrixSymbol):
        return like.func(unused, *like.shape)
    return sp.Symbol(unused, **like.assumptions0)


def with_standard_names(node: sp.Basic, discrete: bool, taken: frozenset = frozenset()) -> Any:
    """Name the indices (or else the variables of integration) by depth, so equal terms match."""
    bound = binder(node)
    if bound is None:
        arguments = tuple(with_standard_names(part, discrete, taken) for part in node.args)
        return node if arguments == node.args else node.func(*arguments)
    taken |= free(node)
    if bound.is_discrete and discrete:
        bound = bound.renamed(fresh(INDICES[0], taken))
    elif not bound.is_discrete and not discrete:
        like = sp.Symbol("_v", real=True) if bound.limits else bound.variable
        bound = bound.renamed(fresh(like, taken, "_v"))
    return bound.around(with_standard_names(bound.body, discrete, taken | {bound.variable}))
