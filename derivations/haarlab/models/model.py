"""A user's model: a group, and the densities of one observation at its identity."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sympy as sp

from haarlab.errors import InputError, did_you_mean
from haarlab.proof import Domain
from haarlab.proof.domain import kind_of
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
from haarlab.reading.names import spelt_out

GROUPS = ("scale", "location", "location-scale")
HYPOTHESES = ("null", "alternative")
_REMARKS = ("name", "title", "description", "comment", "note", "source")
_KEYS = ("group", "support", "locations", "symbols", "where", *HYPOTHESES, *_REMARKS)


@dataclass(frozen=True)
class Model:
    """The formulas stay text: SymPy simplifies them only in workers, which have limits."""

    name: str
    group: str
    support: str
    separate_locations: bool
    parameters: tuple[sp.Symbol, ...]
    where: tuple[str, ...]
    null: tuple[str, ...]  # one density a sample
    alternative: tuple[str, ...]

    @property
    def x(self) -> sp.Symbol:
        return sp.Symbol("x", **{self.support: True})

    @property
    def samples(self) -> int:
        return len(self.null)

    @property
    def kinds(self) -> dict[str, str]:
        return {symbol.name: kind_of(symbol) for symbol in self.parameters}

    @property
    def labelled(self) -> dict[str, str]:
        """Each distinct density's text, and what to call it."""
        labels: dict[str, str] = {}
        for hypothesis in HYPOTHESES:
            for number, text in enumerate(getattr(self, hypothesis), start=1):
                which = f" of sample {number}" * (self.samples > 1)
                labels.setdefault(text, f"the {hypothesis} density{which}")
        return labels

    def density(self, text: str) -> sp.Expr:
        return parse_expression(text, {s.name: s for s in (*self.parameters, self.x)})

    def conditions(self) -> list[sp.Rel]:
        """The inequalities of `where`, unevaluated."""
        written = read_conditions(self.where, {s.name: s for s in self.parameters})
        return [each.func(*map(evaluated, each.args), evaluate=False) for each in written]

    def domain(self) -> Domain:
        return Domain(*self.parameters, where=self.conditions())

    def read_values(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Values of all the parameters, under names that are spelt out."""
        known = [spelt_out(symbol.name) for symbol in self.parameters]
        values = {spelt_out(str(name)): value for name, value in given.items()}
        if len(values) < len(given):
            raise InputError("A parameter is set twice.")
        for name in values.keys() - set(known):
            advice = did_you_mean(name, known) or f" It has {', '.join(known) or 'none'}."
            raise InputError(f"The model has no parameter {name[:40]!r}.{advice}")
        for name in known:
            if name not in values:
                raise InputError(f"The parameter {name} needs a value, as in --set {name}=2.")
        return values


def read_model(source: str | Path | Mapping[str, Any]) -> Model:
    """From a TOML file, or from a mapping with the same keys."""
    if isinstance(source, Mapping):
        return _model(source, "model")
    table = read_toml(source)
    with about(str(source)):
        return _model(table, Path(source).stem)


def _model(table: Mapping[str, Any], name: str) -> Model:
    check_keys(table, _KEYS)
    for key in ("group", "support", *HYPOTHESES):
        if key not in table:
            is_misplaced = isinstance(table.get("symbols"), Mapping) and key in table["symbols"]
            advice = " Move the table [symbols] to the end of the file." * is_misplaced
            raise InputError(f"The key {key!r} is missing.{advice}")
    group = _choice("group", table["group"], GROUPS)
    support = _choice("support", table["support"], ("real", "positive"))
    locations = _choice("locations", table.get("locations", "shared"), ("shared", "separate"))
    symbols = read_symbols(table.get("symbols", {}))
    if "x" in map(spelt_out, symbols):
        raise InputError("The name x is the observation; leave it out of `symbols`.")
    where = table.get("where", [])
    read_conditions(where, symbols)
    scope = symbols | {"x": sp.Symbol("x", real=True)}
    null, alternative = (_densities(key, table[key], scope) for key in HYPOTHESES)
    samples = max(len(null), len(alternative))
    if locations == "separate" and (samples == 1 or group == "scale"):
        raise InputError("Separate locations need two samples, and a group with a location.")
    return Model(
        "".join(filter(str.isprintable, str(table.get("name", name))))[:200],
        group,
        support,
        locations == "separate",
        tuple(symbols.values()),
        (where,) if isinstance(where, str) else tuple(where),
        *(texts * (samples // len(texts)) for texts in (null, alternative)),
    )


def _choice(key: str, typed: object, known: Collection[str]) -> str:
    word = "-".join(re.findall(r"\w+", str(typed).lower().replace("_", " ")))
    if word not in known:
        advice = did_you_mean(word, known) or f" It is one of {', '.join(known)}."
        raise InputError(f"The {key} {str(typed)[:40]!r} is unknown.{advice}")
    return word


def _densities(key: str, given: object, scope: Mapping[str, sp.Symbol]) -> tuple[str, ...]:
    with about(key):
        items = given if isinstance(given, list | tuple) else [given]
        if len(items) not in (1, 2):
            raise InputError("It must be one density, or a list of two: one for each sample.")
        texts = tuple(map(read_text_value, items))
        for text in texts:
            parse_expression(text, scope, as_written=True)
    return texts
