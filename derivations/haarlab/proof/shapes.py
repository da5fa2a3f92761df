"""What the tables of integrals and of sums share: a shape to match, and a value to return."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import sympy as sp

from haarlab.proof.algebra import holds, unmet_requirements
from haarlab.proof.facts import Facts
from haarlab.proof.terms import collect, factored, separate

HALF_LINE, LINE = (0, sp.oo), (-sp.oo, sp.oo)


class Known(NamedTuple):
    """The value of an integral or a sum, if the conditions hold. They include its convergence."""

    name: str
    value: sp.Expr
    conditions: tuple[sp.Basic, ...]


def is_established(known: Known | None, facts: Facts) -> bool:
    return known is not None and all(
        holds(need, facts) and not unmet_requirements(sp.Tuple(*need.args), facts)
        for need in known.conditions
    )


def best(candidates: Iterable[Known], facts: Facts) -> Known | None:
    """The first that is established; failing that the first, to show its unmet condition."""
    first = None
    for known in candidates:
        if is_established(known, facts):
            return known
        first = first or known
    return first


@dataclass(frozen=True)
class Shape:
    """The integral of Π base^power · exp(Σ coefficient · monomial) over the limits."""

    x: sp.Symbol
    limits: tuple[sp.Expr, ...]
    powers: dict[sp.Expr, sp.Expr]
    exponent: dict[sp.Expr, sp.Expr]
    facts: Facts
    inside: Facts  # with the range of x

    @classmethod
    def of(
        cls, term: sp.Expr, x: sp.Symbol, limits: tuple[sp.Expr, ...], facts: Facts, inside: Facts
    ) -> Shape:
        """Read a product in normal form, each of whose factors depends on x."""
        powers: dict[sp.Expr, sp.Expr] = {}
        exponent: dict[sp.Expr, sp.Expr] = {}
        for factor in () if term == 1 else sp.Mul.make_args(term):
            if isinstance(factor, sp.exp):
                amount, part = separate(factor.args[0], x)
                is_power = isinstance(part, sp.log)
                into, key = (powers, part.args[0]) if is_power else (exponent, part)
            else:
                base, amount = factor.as_base_exp()
                into, key = powers, base
                if amount.has(x):
                    key, amount = factor, sp.S.One
            into[key] = into.get(key, sp.S.Zero) + amount
        exponent = {part: factored(c) for part, c in exponent.items()}
        return cls(x, limits, powers, exponent, facts, inside)

    @property
    def degree(self) -> sp.Expr:
        """s, where the integrand holds x^(s - 1)."""
        return self.powers.get(self.x, sp.S.Zero) + 1

    @property
    def other_bases(self) -> list[sp.Expr]:
        return [base for base in self.powers if base != self.x]

    @property
    def call(self) -> sp.Expr | None:
        """The one factor besides the power of x and the exponential, if its power is 1."""
        others = self.other_bases
        return others[0] if len(others) == 1 and self.powers[others[0]] == 1 else None

    def power_of_x(self, monomial: sp.Expr) -> sp.Expr | None:
        """p, where the monomial is x^p for positive x, and p is not zero."""
        inner = Shape.of(monomial, self.x, self.limits, self.facts, self.inside)
        p = inner.degree - 1
        return p if not (inner.other_bases or inner.exponent) and self.facts.nonzero(p) else None

    def as_monomial(self, expression: sp.Expr) -> tuple[sp.Expr, sp.Expr] | None:
        """(c, p), where the expression is c x^p."""
        parts = collect(expression, self.x)
        p = self.power_of_x(*parts) if len(parts) == 1 else None
        return None if p is None else (*parts.values(), p)

    def as_line(self, expression: sp.Expr) -> tuple[sp.Expr, sp.Expr] | None:
        """(u, v), where the expression is u + v x."""
        parts = collect(expression, self.x)
        line = parts.get(sp.S.One, sp.S.Zero), parts.get(self.x, sp.S.Zero)
        return line if parts.keys() <= {sp.S.One, self.x} else None


Entry = Callable[[Shape], Iterator[Known]]
