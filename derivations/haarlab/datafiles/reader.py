"""Read the named columns of a CSV file, or of data in memory, as text."""

import os
import re
from collections.abc import Mapping, Sequence, Set, Sized
from pathlib import Path
from typing import Any

import chardet
import numpy as np
import polars as pl
from numpy.typing import NDArray

from haarlab.datafiles.cells import Cells, usual_mark
from haarlab.datafiles.header import MAX_TITLE_LINES, Header, find_header, no_such_column, position
from haarlab.errors import InputError

# A path, or anything that gives a column for a name: a dict, or a pandas or Polars frame.
Data = str | os.PathLike[str] | Mapping[str, Any]

MAX_BYTES = 4 << 30
HEAD_BYTES = 1 << 20
# What spreadsheets write. Among all encodings, a few accents between digits pass for Thai or Big5.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
SUMMARY = (
    r"(?i)^\s*((.+ |sub-?)?total(s|e|en)?|sum|mean|average|avg|median|std?\.? ?dev(iation)?"
    r"|summe|gesamt(ergebnis)?|mittelwert|somme|moyenne|promedio|totaal)\s*:?\s*$"
)
SUMMARY_ROWS = 12


def read(
    data: Data, names: Sequence[str], optional: Sequence[str] = (), decimal: str | None = None
) -> Cells:
    """The cells under `names`, and under those of `optional` that exist. Empty rows are left out.

    `decimal` is "." or ",", for the few files whose numbers could be read either way.
    """
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be '.' or ','.")
    if not isinstance(data, str | os.PathLike):
        return _from_memory(data, names, optional)
    source = os.fspath(data)
    content = _utf8(Path(data))
    head = content[:HEAD_BYTES].splitlines(keepends=True)[:MAX_TITLE_LINES]
    # The head may end inside a character.
    header = find_header([line.decode(errors="ignore") for line in head], names)
    positions = _positions(header.names, names, optional, source)
    body = content[sum(map(len, head[: header.last_line])) :]
    del content
    table = _parse(body, header, source)

    lines = np.arange(len(table)) + header.last_line + 1
    if header.quote.encode() in body:  # A quoted cell may run over several lines.
        breaks = table.select(pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True)))
        lines[1:] += breaks.to_series().cum_sum().to_numpy()[:-1]
    del body
    filled = table.select((pl.all().str.strip_chars() != "").fill_null(False))
    if (extra := filled.to_series(-1).arg_true()).len():
        raise InputError(
            f"{source}, line {lines[extra[0]]}: there are more cells than the header's "
            f"{len(header.names)}. A cell that holds {header.delimiter!r} needs quotes."
        )
    kept = filled.select(pl.any_horizontal(pl.all())).to_series()
    if not kept.any():
        raise InputError(f"{source} has no rows under its header.")
    if not kept.all():
        table, lines = table.filter(kept), lines[kept.to_numpy()]
    _refuse_summary_row(table, source, lines)
    columns = {name: table.to_series(i) for name, i in positions.items()}
    usual = usual_mark(table, header.delimiter)
    return Cells(source, "line", header.names, columns, lines, decimal, usual)


def _utf8(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_BYTES >> 30} GiB.")
    with path.open("rb") as file:
        # A pipe or a device has no size.
        content = file.read() if path.is_file() else file.read(MAX_BYTES >> 2)
        if file.read(1):
            raise InputError(f"{path} gives over {MAX_BYTES >> 32} GiB. Save it as a file first.")
    if not content or content.isspace():
        raise InputError(f"{path} is empty.")
    found = chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)
    try:
        text = content.decode(found["encoding"] or "")
    except LookupError, UnicodeError:
        raise InputError(f"{path} is not a text file. Save it as CSV, in UTF-8.") from None
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).encode()


def _positions(
    header: Sequence[str], names: Sequence[str], optional: Sequence[str], source: str
) -> dict[str, int]:
    positions = {}
    for name in (*names, *optional):
        found = position(header, name, source)
        if found is not None:
            positions[name] = found
        elif name in names:
            raise no_such_column(header, name, source)
    return positions


def _parse(body: bytes, header: Header, source: str) -> pl.DataFrame:
    """Every cell as text, and one more column than the header has, to catch overlong rows."""
    try:
        return pl.read_csv(
            body,
            has_header=False,
            separator=header.delimiter,
            quote_char=header.quote,
            schema={str(i): pl.String for i in range(len(header.names) + 1)},
            missing_columns="insert",
            extra_columns="ignore",
            truncate_ragged_lines=True,
            raise_if_empty=False,
        )
    except pl.exceptions.PolarsError as error:
        lines = enumerate(body.splitlines(), header.last_line + 1)
        odd = next((i for i, line in lines if line.count(header.quote.encode()) % 2), None)
        place = source if odd is None else f"{source}, line {odd}"
        raise InputError(
            f"{place}: a quotation mark is out of place. "
            "Put the whole cell in quotes, and double each quotation mark inside it."
        ) from error


def _refuse_summary_row(table: pl.DataFrame, source: str, lines: NDArray[np.int64]) -> None:
    """A spreadsheet's closing rows of totals and means would pass for more observations."""
    last = table.tail(SUMMARY_ROWS)
    for line, row in zip(lines[-len(last) :], last.iter_rows(), strict=True):
        for place, cell in enumerate(row):
            if cell and cell.strip():
                # Such a label opens its row, or stands in the last; a category would recur.
                if re.match(SUMMARY, cell) and (table.to_series(place) == cell).sum() == 1:
                    raise InputError(
                        f"{source}, line {line}: {cell!r} marks a summary, not data. "
                        "Remove all such rows."
                    )
                if line != lines[-1]:
                    break


def _from_memory(data: Mapping[str, Any], names: Sequence[str], optional: Sequence[str]) -> Cells:
    if not hasattr(data, "columns") and not isinstance(data, Mapping):
        raise InputError("The data must be a path, a data frame or a dict of columns.")
    keys = list(getattr(data, "columns", data))
    header = list(map(str, keys))
    positions = _positions(header, names, optional, "The data")
    columns = {name: _as_text(name, data[keys[i]]) for name, i in positions.items()}
    lengths = {len(column) for column in columns.values()}
    if len(lengths) > 1:
        counts = ", ".join(f"{name!r} has {len(column)}" for name, column in columns.items())
        raise InputError(f"The columns differ in length: {counts}.")
    return Cells("The data", "row", header, columns, np.arange(1, lengths.pop() + 1), ".", ".")


def _as_text(name: str, column: Any) -> pl.Series:
    """A float becomes the shortest decimal that reads back as it, as in a saved file."""
    if isinstance(column, pl.Series) and column.dtype.is_numeric():
        return column.cast(pl.String)
    is_ordered = isinstance(column, Sized) and not isinstance(column, str | Mapping | Set)
    if not is_ordered or getattr(column, "ndim", 1) != 1:
        raise InputError(f"Column {name!r} must be a list or an array with one axis.")
    kind = getattr(column, "dtype", None)
    if isinstance(kind, np.dtype) and kind.kind in "iuf" and not np.ma.is_masked(column):
        return pl.Series(np.asarray(column)).cast(pl.String)
    cells = [None if cell is None or cell is np.ma.masked else str(cell) for cell in column]
    return pl.Series(cells, dtype=pl.String)
