"""What the formulas have in common: above all, the check that a rewriting is exact."""

from collections.abc import Callable, Iterable, Iterator

import sympy as sp
from sympy.codegen.cfunctions import expm1, hypot, log1p

from haarlab.codegen import MATH, NUMPY, Formula, Table
from haarlab.proof import equal
from haarlab.proof.facts import Facts
from haarlab.proof.normal import normal

FLOAT64 = (NUMPY, MATH)
Where = dict[sp.Symbol, sp.Expr]
Identities = Iterator[tuple[str, sp.Expr, sp.Expr]]  # (name, our form, the stated form)


class softplus(sp.Function):
    """log(1 + exp(x)), which float64 evaluates without overflow."""


class Calls:
    """Formulas as functions of SymPy expressions, to compose them as the evaluators do."""

    def __init__(self, declared: Iterable[Formula | Table]) -> None:
        self._formulas = {item.name: item for item in declared if isinstance(item, Formula)}

    def __getattr__(self, name: str) -> Formula:
        return self._formulas[name]


def plain(expression: sp.Expr) -> sp.Expr:
    """In the functions that the kernel knows."""
    return (
        sp.S(expression)
        .replace(softplus, lambda z: sp.log(1 + sp.exp(z)))
        .replace(log1p, lambda z: sp.log(1 + z))
        .replace(expm1, lambda z: sp.exp(z) - 1)
        .replace(hypot, lambda x, y: sp.sqrt(x**2 + y**2))
        .replace(sp.asinh, _asinh)
        .replace(sp.loggamma, lambda z: sp.log(sp.gamma(z)))
    )


def _asinh(z: sp.Expr) -> sp.Expr:
    z = sp.factor(normal(z, Facts()))  # Inner roots go first, so that the outer one can.
    return sp.log(z + sp.sqrt(sp.factor(z**2 + 1)))


def require(identities: Iterable[tuple[str, sp.Expr, sp.Expr]]) -> None:
    """Stop generation unless the kernel shows each rewriting to equal what it replaces."""
    for name, rewritten, stated in identities:
        if not equal(plain(rewritten), plain(stated)):
            raise ArithmeticError(f"The formula {name} is not shown to equal its closed form.")


def checked(
    declared: Iterable[Formula | Table], identities: Callable[[Calls], Identities]
) -> list[Formula | Table]:
    """The formulas, once they have met their identities."""
    items = list(declared)
    require(identities(Calls(items)))
    return items
