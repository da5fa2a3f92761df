"""Claims as users state them, in a file or in a call."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from haarlab.errors import InputError
from haarlab.proof import Domain
from haarlab.reading import (
    about,
    check_keys,
    evaluated,
    parse_expression,
    read_conditions,
    read_symbols,
    read_text_value,
    read_toml,
)
from haarlab.reading.literal import literal, packed, unpacked

MAX_CLAIMS = 2000
MAX_FAULTS = 10
MAX_STEPS = 100
MAX_NAME_LENGTH = 200

_REMARKS = ("title", "description", "comment", "note", "source")


@dataclass(frozen=True)
class Equation:
    """One step of a chain. The sides and the conditions are literal: nothing is simplified."""

    left: sp.Expr
    right: sp.Expr
    symbols: tuple[sp.Symbol, ...]
    where: tuple[sp.Rel, ...]

    def domain(self) -> Domain:
        return Domain(*self.symbols, where=map(evaluated, self.where))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked_equation, (
            self.symbols,
            *map(packed, (self.left, self.right, *self.where)),
        )


def _unpacked_equation(symbols: tuple[sp.Symbol, ...], *parts: Any) -> Equation:
    left, right, *where = map(unpacked, parts)
    return Equation(left, right, symbols, tuple(where))


@dataclass(frozen=True)
class Chain:
    """Expressions, each said to equal the one before. `texts` are as they were typed."""

    name: str
    symbols: tuple[sp.Symbol, ...]
    where: tuple[sp.Rel, ...]
    expressions: tuple[sp.Expr, ...]
    texts: tuple[str, ...]

    def equations(self) -> list[Equation]:
        pairs = zip(self.expressions, self.expressions[1:], strict=False)
        return [Equation(left, right, self.symbols, self.where) for left, right in pairs]


def read_claims(path: str | Path) -> list[Chain]:
    """Every claim of a file. If any cannot be read, the error tells of each that cannot."""
    document = read_toml(path)
    with about(str(path)):
        if "steps" in document:
            raise InputError("Put the line [[claim]] above each claim.")
        check_keys(document, ("claim", *_REMARKS))
        tables = document.get("claim", [])
        tables = [tables] if isinstance(tables, dict) else tables
        if not tables or not isinstance(tables, list):
            raise InputError("The file has no claim. Each one starts with the line [[claim]].")
        if len(tables) > MAX_CLAIMS:
            raise InputError(f"The file has {len(tables)} claims; the limit is {MAX_CLAIMS}.")
    chains: dict[str, Chain] = {}
    faults = []
    for number, table in enumerate(tables, start=1):
        try:
            with about(str(path)):
                chain = _read_claim(number, table)
                if chains.setdefault(chain.name, chain) is not chain:
                    raise InputError(f"Two claims have the name {chain.name!r}.")
        except InputError as fault:
            faults.append(str(fault))
            if len(faults) == MAX_FAULTS:
                break
    if faults:
        raise InputError("\n".join(faults))
    return list(chains.values())


def _read_claim(number: int, table: object) -> Chain:
    with about(f"claim {number}"):
        if not isinstance(table, dict):
            raise InputError("It must be a table that starts with the line [[claim]].")
        name = table.get("name") or f"claim-{number}"
        name = " ".join(str(name).split()) if isinstance(name, str | int) else ""
        if not 0 < len(name) <= MAX_NAME_LENGTH or re.search(r"[\x00-\x1f\x7f-\x9f]", name):
            raise InputError(f"Its name must be plain text of 1 to {MAX_NAME_LENGTH} characters.")
    with about(f"claim {name!r}"):
        check_keys(table, ("name", "symbols", "where", "steps", *_REMARKS))
        steps = table.get("steps")
        if not isinstance(steps, list):
            raise InputError('It needs a list of expressions: steps = ["x + x", "2*x"].')
        for position, step in enumerate(steps, start=1):
            with about(f"expression {position}"):
                steps[position - 1] = read_text_value(step)
        return chain_of(name, steps, table.get("symbols", {}), table.get("where", []))


def chain_of(name: str, steps: Sequence[Any], symbols: Any, where: Any) -> Chain:
    """A chain from text, SymPy objects or both. SymPy objects bring their own symbols."""
    if not 2 <= len(steps) <= MAX_STEPS:
        raise InputError(f"It needs 2 to {MAX_STEPS} expressions, and has {len(steps)}.")
    where = [where] if isinstance(where, str | sp.Basic) else where
    if not isinstance(where, list | tuple):
        raise InputError('`where` must be a list of inequalities, such as ["p < 1"].')
    given = [
        part for item in where if isinstance(item, sp.Basic) for part in sp.And.make_args(item)
    ]
    objects = [step for step in steps if isinstance(step, sp.Basic)]
    declared, renamed = _symbols_of([*objects, *given], read_symbols(symbols))

    conditions = read_conditions([w for w in where if not isinstance(w, sp.Basic)], declared)
    for condition in given:
        if condition is not sp.true:
            if not isinstance(condition, sp.Rel) or isinstance(condition, sp.Eq):
                raise InputError(f"The condition {condition} is not an inequality.")
            conditions.append(_exact(condition, renamed))
    expressions = []
    for position, step in enumerate(steps, start=1):
        with about(f"expression {position}"):
            expressions.append(_expression(step, declared, renamed))
    texts = tuple(" ".join(str(step).split()) for step in steps)
    return Chain(name, tuple(declared.values()), tuple(conditions), tuple(expressions), texts)


def _symbols_of(
    objects: list[sp.Basic], declared: dict[str, sp.Symbol]
) -> tuple[dict[str, sp.Symbol], dict[sp.Basic, sp.Basic]]:
    """The symbols by name, and what to put for each symbol of the objects."""
    declared, renamed = dict(declared), {}
    for symbol in sorted(set().union(*(item.free_symbols for item in objects)), key=str):
        if not isinstance(symbol, sp.Symbol) or symbol.is_real is False:
            raise InputError(f"{symbol} is not a real symbol.")
        if not re.fullmatch(r"[\w\\{}^', ]+", symbol.name):
            raise InputError(f"{symbol.name!r} cannot be the name of a symbol.")
        own = symbol if symbol.is_real else sp.Symbol(symbol.name, real=True)
        renamed[symbol] = declared.setdefault(symbol.name, own)
        # SymPy has already simplified by the symbol's own assumptions, so they cannot be dropped.
        if not symbol.assumptions0.items() <= renamed[symbol].assumptions0.items():
            raise InputError(f"Two symbols are named {symbol}, with different assumptions.")
    return declared, renamed


def _expression(step: Any, declared: Mapping[str, sp.Symbol], renamed: dict) -> sp.Expr:
    if isinstance(step, sp.Expr) and not step.is_Matrix:
        if unknown := step.atoms(AppliedUndef):
            raise InputError(f"{min(unknown, key=str)} is a function with no definition.")
        return _exact(step, renamed)
    if isinstance(step, bool) or not isinstance(step, str | int | float | Fraction):
        raise InputError(f"It must be text, a number or a SymPy expression, not {step!r:.60}.")
    return parse_expression(str(step), declared, as_written=True)


def _exact(expression: sp.Basic, renamed: dict) -> Any:
    """With each float as the decimal that it prints as, and each bound variable real."""
    changes = {x: sp.Rational(str(x)) for x in expression.atoms(sp.Float)} | renamed
    return _rebound(expression, changes)


def _rebound(part: sp.Basic, changes: dict) -> Any:
    if isinstance(part, sp.Integral | sp.Sum | sp.Product):
        *inner, outer = part.limits
        if len(outer) != 3:
            raise InputError(f"{part} needs two limits for {outer[0]}.")
        kind = {"real": True} if isinstance(part, sp.Integral) else {"integer": True}
        variable = sp.Symbol(outer[0].name, **kind)
        body = literal(part.func, part.function, *inner) if inner else part.function
        limits = sp.Tuple(variable, *(_rebound(limit, changes) for limit in outer[1:]))
        return literal(part.func, _rebound(body, changes | {outer[0]: variable}), limits)
    if not part.args:
        return changes.get(part, part)
    return literal(part.func, *(_rebound(argument, changes) for argument in part.args))
