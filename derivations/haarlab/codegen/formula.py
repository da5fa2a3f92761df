"""What the generator prints: formulas, and tables of numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import sympy as sp

from haarlab.codegen.targets import Target


@dataclass(frozen=True)
class Formula:
    """One generated function.

    `where` names subexpressions, in order; later ones and `value` may use the earlier names.
    The names also fix the order of floating-point operations, which SymPy would rearrange.

    A function that a target's library lacks, or that `supplied` lists, becomes a last,
    callable parameter. That is how a formula reaches the hand-written `log_chi_mgf`.
    """

    name: str
    arguments: Sequence[sp.Symbol]
    value: sp.Expr | tuple[sp.Expr, ...]
    claim: str
    description: str
    domain: str = ""
    where: Mapping[sp.Symbol, sp.Expr] = field(default_factory=dict)
    targets: Sequence[Target] = ()
    supplied: Sequence[type[sp.Function]] = ()

    @property
    def values(self) -> tuple[sp.Expr, ...]:
        return tuple(map(sp.S, self.value if isinstance(self.value, tuple) else (self.value,)))

    def written_out(self) -> tuple[sp.Expr, ...]:
        """The values in terms of the arguments alone."""
        values = self.values
        for name, meaning in reversed(list(self.where.items())):
            values = tuple(value.xreplace({name: meaning}) for value in values)
        return values

    def __call__(self, *arguments: Any) -> Any:
        """The value, or the tuple of them, at symbolic arguments."""
        known = dict(zip(self.arguments, map(sp.S, arguments), strict=True))
        for name, meaning in self.where.items():
            known.setdefault(name, sp.S(meaning).xreplace(known))
        values = tuple(value.xreplace(known) for value in self.values)
        return values if isinstance(self.value, tuple) else values[0]


@dataclass(frozen=True)
class Table:
    """One generated constant: a float64, an integer or text, or nested sequences of them."""

    name: str
    values: Any
    claim: str
    description: str
