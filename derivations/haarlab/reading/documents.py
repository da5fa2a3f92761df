"""What the files of claims and of models share: TOML, `symbols` and `where`."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

import sympy as sp

from haarlab.errors import InputError, did_you_mean
from haarlab.reading.expressions import parse_conditions
from haarlab.reading.names import CONSTANTS, spelt_out
from haarlab.reading.syntax import NAME

MAX_FILE_SIZE = 2 << 20
MAX_SYMBOLS = 30
MAX_CONDITIONS = 50

KINDS: dict[str, dict[str, bool]] = {
    "real": {"real": True},
    "positive": {"positive": True},
    "negative": {"negative": True},
    "nonnegative": {"nonnegative": True},
    "nonpositive": {"nonpositive": True},
    "integer": {"integer": True},
    "positive integer": {"integer": True, "positive": True},
    "nonnegative integer": {"integer": True, "nonnegative": True},
}


@contextmanager
def about(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError from the block. Places nest."""
    try:
        yield
    except InputError as error:
        joint = ", " if str(error)[:1].islower() else ": "
        raise InputError(f"{place}{joint}{error}") from None


def read_toml(path: str | Path) -> dict[str, Any]:
    """A TOML file's contents. Decimals come as `Decimal`, so 0.1 stays exact."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_SIZE + 1)
    except UnicodeDecodeError:
        raise InputError(f"{path}: the file is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > MAX_FILE_SIZE:
        raise InputError(f"{path}: the file is larger than {MAX_FILE_SIZE >> 20} MiB.")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise InputError(f"{path}: the file nests too deeply.") from None
    except (ValueError, ArithmeticError) as error:
        raise InputError(f"{path}: not valid TOML: {error}.{_advice(str(error), text)}") from None


def _advice(complaint: str, text: str) -> str:
    place = re.search(r"line (\d+), column (\d+)", complaint)
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if found in ("“", "”", "‘", "’"):
        return ' Use straight quotes ("), not curly ones.'
    if found == "`":
        return " Remove the line of backticks."
    if found == "\N{NO-BREAK SPACE}":
        return " Replace the no-break space there with a plain one."
    if found.isalpha() and not found.isascii():
        return ' A name with Greek letters needs quotes: "σ" = "positive".'
    if "Unescaped" in complaint:
        return " LaTeX is not read: write gamma(k), not \\Gamma(k)."
    if "Invalid value" in complaint or "Unclosed array" in complaint:
        return " Text needs quotes, and the items of a list need commas between them."
    return ""


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    """Refuse an unknown key: a misspelt `where` would change the claim without a word."""
    for key in table:
        if key not in known:
            advice = did_you_mean(key, known) or f" The keys are {', '.join(known)}."
            raise InputError(f"The key {key[:40]!r} is unknown.{advice}")


def read_text_value(value: object) -> str:
    """The text of an expression. A bare TOML number counts as its digits."""
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise InputError('It must be an expression in quotes, such as "2*x".')
    return str(value)


def read_symbols(table: object) -> dict[str, sp.Symbol]:
    """The symbols that a table such as { k = "positive" } declares, by name."""
    if not isinstance(table, Mapping):
        raise InputError('`symbols` must be a table, such as { k = "positive", a = "real" }.')
    if len(table) > MAX_SYMBOLS:
        raise InputError(f"There are {len(table)} symbols; the limit is {MAX_SYMBOLS}.")
    symbols: dict[str, sp.Symbol] = {}
    for name, typed in table.items():
        if not isinstance(name, str) or not re.fullmatch(NAME, name) or _is_reserved(name):
            raise InputError(f"{str(name)[:40]!r} cannot be the name of a symbol.")
        for other in symbols:
            if spelt_out(other) == spelt_out(name):
                raise InputError(f"{other!r} and {name!r} are the same symbol; declare it once.")
        words = re.sub(r"non[-_ ]", "non", str(typed).lower()).replace("_", " ").replace("-", " ")
        kind = " ".join(words.split()).replace("tive real", "tive")
        if kind not in KINDS:
            advice = did_you_mean(kind, KINDS) or f" The kinds are {', '.join(KINDS)}."
            raise InputError(f"The symbol {name} has the unknown kind {str(typed)[:40]!r}.{advice}")
        symbols[name] = sp.Symbol(name, **KINDS[kind])
    return symbols


def _is_reserved(name: str) -> bool:
    return name in ("and", "True") or CONSTANTS.get(name) is sp.oo


def read_conditions(where: object, symbols: Mapping[str, sp.Symbol]) -> list[sp.Rel]:
    """The inequalities of a `where`, as written. It is one text or a list of them."""
    texts = [where] if isinstance(where, str) else where
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise InputError('`where` must be a list of inequalities, such as ["p < 1"].')
    conditions = []
    for number, text in enumerate(texts, start=1):
        with about(f"condition {number}"):
            conditions += parse_conditions(text, symbols)
        if len(conditions) > MAX_CONDITIONS:
            raise InputError(f"There are more than {MAX_CONDITIONS} conditions.")
    return conditions
