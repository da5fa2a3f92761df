"""Find the header among a file's first lines, and the dialect of the table under it."""

import csv
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from haarlab.errors import InputError, did_you_mean

MAX_TITLE_LINES = 200
SNIFFED_LINES = 30
SNIFFED_CHARACTERS = 20_000
DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"  # For a single column, where a comma can only be part of a number.


@dataclass(frozen=True)
class Header:
    """The column names, the file line on which they end, and how cells are written."""

    names: list[str]
    last_line: int
    delimiter: str
    quote: str


def find_header(lines: list[str], wanted: Sequence[str]) -> Header:
    """The first row that has all the wanted names; failing that, the likeliest header."""
    keys = [_key(name) for name in wanted]
    titles = [_key(line.replace('""', '"')) for line in lines[:MAX_TITLE_LINES]]
    starts = [i for i, title in enumerate(titles) if any(key in title for key in keys)]
    partial = []
    for start in starts[:20]:
        dialect = (NO_DELIMITER, '"') if titles[start].strip('"') in keys else _sniff(lines[start:])
        rows = _rows(lines, *dialect)
        for row in rows:
            if _shared(row, keys) == len(set(keys)) and not _is_title(row, rows):
                return row
        partial += [row for row in rows if _shared(row, keys) > 1]
    filled = [line for line in lines[: 2 * SNIFFED_LINES] if line.strip()]
    rows = _rows(lines, *_sniff(filled[len(filled) // 2 :]))
    return max([*rows, *partial], key=lambda row: (_shared(row, keys), _fullness(row)))


def position(names: Sequence[str], wanted: str, source: str) -> int | None:
    """Where a column is. Letter case and spacing count only where they tell columns apart."""
    found = [i for i, name in enumerate(names) if name == wanted]
    found = found or [i for i, name in enumerate(names) if _key(name) == _key(wanted)]
    if len(found) > 1:
        places = " and ".join(str(i + 1) for i in found[:2])
        raise InputError(f"{source}: columns {places} are both named {wanted!r}. Rename one.")
    return found[0] if found else None


def no_such_column(names: Sequence[str], wanted: str, source: str) -> InputError:
    """The error for a column that is not there."""
    shown = ", ".join(repr(name[:40]) for name in names[:12]) + (", ..." * (len(names) > 12))
    hint = did_you_mean(wanted, names)
    if not any(character.isalpha() for name in names for character in name):
        hint = " Add a first row that names the columns."
    elif not "".join(names).isascii() and not wanted.isascii():
        hint += " If letters look wrong, save the file as UTF-8."
    return InputError(f"{source} has no column {wanted!r}.{hint} Its header is: {shown}")


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _shared(row: Header, keys: list[str]) -> int:
    return len(set(keys).intersection(map(_key, row.names)))


def _fullness(row: Header) -> int:
    """Words count double: over a column of row numbers, the header has one cell less."""
    return sum(bool(name) + name[:1].isalpha() for name in row.names)


def _sniff(lines: list[str]) -> tuple[str, str]:
    """The delimiter and quote of a table. The delimiter must occur in its first line."""
    first = lines[0] if lines else ""
    candidates = [d for d in DELIMITERS if d in first] or [" "] * (" " in first.strip())
    delimiter = candidates[0] if candidates else NO_DELIMITER
    if len(candidates) > 1:
        import clevercsv  # Slow to load, and most headers leave no choice.

        sample = "".join(lines[:SNIFFED_LINES])[:SNIFFED_CHARACTERS].replace("\0", "")
        dialect = clevercsv.Detector().detect(sample, delimiters=candidates)
        delimiter = (dialect and dialect.delimiter) or delimiter
    return delimiter, "'" if first.startswith("'") and first.rstrip().endswith("'") else '"'


def _rows(lines: list[str], delimiter: str, quote: str) -> list[Header]:
    reader = csv.reader(
        lines[:MAX_TITLE_LINES], delimiter=delimiter, quotechar=quote, skipinitialspace=True
    )
    try:
        return [
            Header([cell.strip() for cell in row], reader.line_num, delimiter, quote)
            for row in reader
        ]
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} is not CSV: {error}.") from error


def _is_title(row: Header, rows: list[Header]) -> bool:
    """Whether a row is a lone cell that names a column of a fuller header below it."""
    cells = [_key(name) for name in row.names if name]
    return len(cells) == 1 and any(
        cells[0] in map(_key, later.names) and sum(map(bool, later.names)) > 1
        for later in rows
        if later.last_line > row.last_line
    )
