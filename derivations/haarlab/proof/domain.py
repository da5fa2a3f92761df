"""A domain is data. It gives a claim its assumptions, its sample points and its description."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice, product
from typing import Any

import numpy as np
import sympy as sp

from haarlab.proof.algebra import assume, holds
from haarlab.proof.binders import replace
from haarlab.proof.definedness import Understood, assumptions_about
from haarlab.proof.facts import Facts
from haarlab.proof.matrices import NonzeroEntries, PositiveDefinite, PositiveEntries, Triangular
from haarlab.proof.rule import Condition, require_defined

Point = dict[sp.Basic, Any]
Span = tuple[float, float]

_TRIES_PER_POINT = 200


class Domain:
    """Symbols with their SymPy assumptions, and further statements about them.

    `spans` gives the least and greatest magnitude at which to sample a symbol. It limits no proof.
    """

    def __init__(
        self,
        *symbols: sp.Basic,
        where: Iterable[sp.Basic] = (),
        spans: Mapping[sp.Basic, Span] | None = None,
    ) -> None:
        self.symbols = symbols
        self.where = tuple(statement for statement in where if statement is not sp.true)
        self.spans = dict(spans or {})
        if sp.false in self.where:
            raise ValueError("the domain is empty: a statement contradicts its symbols")

    @cached_property
    def facts(self) -> Facts:
        return assume(Facts(), self.where)

    @cached_property
    def objections(self) -> tuple[Condition, ...]:
        """An unmet condition for each statement that has no meaning or contradicts the others."""
        sides = (side for statement in self.where for side in statement.args)
        found = [unmet for side in sides for unmet in require_defined(side, self.facts)]
        for statement in self.where if not found else ():
            others = assume(Facts(), (other for other in self.where if other != statement))
            if statement.is_Relational and holds(statement.negated, others):
                found.append(Condition("holds somewhere in the domain", statement, False))
        return tuple(found)

    def narrowed(self, *where: sp.Basic, spans: Mapping[sp.Basic, Span] | None = None) -> Domain:
        spans = {**self.spans, **(spans or {})}
        return Domain(*self.symbols, where=(*self.where, *where), spans=spans)

    def demands(self, values: Mapping[sp.Basic, sp.Basic]) -> Iterator[sp.Basic]:
        """What must hold for these values of the symbols to lie in the domain."""
        for symbol, value in values.items():
            if not symbol.is_Matrix:
                yield from assumptions_about(symbol, value)
                continue
            same_class = type(symbol) is sp.MatrixSymbol or type(value) is type(symbol)
            if not same_class or replace(sp.Tuple(*symbol.shape), values) != sp.Tuple(*value.shape):
                yield Understood(value)
        for statement in self.where:
            parts = [replace(part, values) for part in statement.args]
            options = {"evaluate": False} if statement.is_Relational else {}
            yield statement.func(*parts, **options)

    def points(self, count: int, seed: int = 0, fixed: Point | None = None) -> list[Point]:
        """Up to `count` exact points of the scalar symbols: corners first, then random ones."""
        fixed = {symbol: sp.sympify(value) for symbol, value in (fixed or {}).items()}
        scalars = [s for s in self.symbols if not s.is_Matrix and s not in fixed]
        rng = np.random.default_rng(seed)
        corners = list(islice(product(*map(self._edges, scalars)), 4096))
        rng.shuffle(corners)
        draws = ([self._draw(s, rng) for s in scalars] for _ in range(_TRIES_PER_POINT * count))
        found: dict[tuple, Point] = {}
        for candidates, quota in ((corners, count // 2), (draws, count)):
            for values in candidates:
                if len(found) >= quota:
                    break
                point = {**fixed, **dict(zip(scalars, values, strict=True))}
                if self._admits(point):
                    found[tuple(values)] = point
        return list(found.values())

    def _admits(self, point: Point) -> bool:
        # A statement about matrices is left to whoever draws them.
        scalar = (s for s in self.where if s.is_Relational and not s.has(sp.MatrixSymbol))
        return all(statement.subs(point) is sp.true for statement in scalar)

    def _span(self, symbol: sp.Symbol) -> Span:
        return self.spans.get(symbol, (1, 30) if symbol.is_integer else (0.01, 100))

    def _edges(self, symbol: sp.Symbol) -> list[sp.Rational]:
        magnitudes = [sp.Rational(str(magnitude)) for magnitude in self._span(symbol)]
        edges = [sign * magnitude for sign in _signs_of(symbol) for magnitude in magnitudes]
        return edges if symbol.is_nonzero else [*edges, sp.S.Zero]

    def _draw(self, symbol: sp.Symbol, rng: np.random.Generator) -> sp.Rational:
        magnitude = np.exp(rng.uniform(*np.log(self._span(symbol))))
        value = (
            sp.Integer(round(magnitude)) if symbol.is_integer else sp.Rational(f"{magnitude:.4g}")
        )
        return int(rng.choice(_signs_of(symbol))) * value


def _signs_of(symbol: sp.Symbol) -> list[int]:
    return [1] if symbol.is_nonnegative else [-1] if symbol.is_nonpositive else [1, -1]


def kind_of(symbol: sp.Basic) -> str:
    """A symbol's own assumptions, in words."""
    if isinstance(symbol, Triangular):
        return "lower triangular with a positive diagonal"
    if isinstance(symbol, PositiveDefinite):
        return "positive definite"
    if symbol.is_Matrix:
        entries = {PositiveEntries: "positive", NonzeroEntries: "nonzero"}.get(type(symbol), "real")
        return f"{entries}, {symbol.rows} by {symbol.cols}"
    signs = ("positive", "negative", "nonnegative", "nonpositive", "nonzero")
    sign = next((name for name in signs if getattr(symbol, f"is_{name}")), "")
    return f"{sign} integer".strip() if symbol.is_integer else sign or "real"
