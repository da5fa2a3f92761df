"""Cells of text, read as numbers or labels, with errors that name the line and the column."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from haarlab.errors import InputError

# "None" and "-" can name a group, but not a number.
MISSING_LABELS = ["", "na", "n/a", "#n/a", "<na>", "nan"]
MISSING_NUMBERS = [*MISSING_LABELS, "null", "none", ".", "-"]

# For each decimal mark: the marks that may group thousands beside it.
GROUPING = {".": "[, '’\u00a0\u202f]", ",": "[. '’\u00a0\u202f]"}
# Spreadsheets choose the semicolon because the comma is taken. Other delimiters imply no mark.
IMPLIED_MARK = {",": ".", ";": ","}
SAMPLED_ROWS = 1000


@dataclass(frozen=True)
class Cells:
    """Named columns of text, and where in their source each row is."""

    source: str
    unit: str
    """What `lines` counts: "line" for a file, "row" for data in memory."""
    header: list[str]
    columns: dict[str, pl.Series]
    lines: NDArray[np.int64]
    decimal: str | None
    """The decimal mark, if the user has named it."""
    usual: str | None
    """The marks that the rest of the file speaks for: one, both, or None if it does not say."""

    def text(self, name: str) -> pl.Series:
        """The cells, trimmed."""
        return self.columns[name].str.strip_chars().str.strip_chars('"')

    def labels(self, name: str) -> pl.Series:
        """The cells, and null for a missing one. Labels that look alike are alike."""
        text = self.text(name)
        spellings = text.unique().drop_nulls()
        labels = _without(spellings.str.normalize("NFC"), MISSING_LABELS)
        return text.replace(spellings, labels)

    def numerals(self, name: str, missing: list[str] = MISSING_NUMBERS) -> pl.Series:
        """The numbers in Python's spelling, every digit kept, and null for a missing one."""
        cells = self.columns[name]
        if (self.decimal or self.usual) == "." and _are_plain(cells):
            return cells
        cells = _without(self.text(name).str.replace("−", "-", literal=True), missing)
        marks = self.decimal or (",." if self.usual == "," else ".,")
        readings = {mark: _read(cells, mark) for mark in marks}
        whole = [mark for mark, r in readings.items() if r.null_count() == cells.null_count()]
        if not whole:
            best = min(readings.values(), key=pl.Series.null_count)
            row = (best.is_null() & cells.is_not_null()).arg_true()[0]
            alone = (_read(cells[row : row + 1], mark)[0] for mark in GROUPING)
            fault = "has the wrong decimal mark for its column" if any(alone) else "is not a number"
            if re.search(r"[%$€£¥]", cells[row]):
                fault += ". Format the column as plain numbers, and save the file again"
            raise self.error(name, row, fault)
        if len(whole) == 2 and (doubtful := self._doubtful(cells).arg_true()).len():
            fault = "may have a decimal mark or a thousands mark. Say which with --decimal"
            raise self.error(name, doubtful[0], fault)
        return readings[whole[0]]

    def _doubtful(self, cells: pl.Series) -> pl.Series:
        """In a column that either mark can read, the cells that the file does not settle."""
        trusted = self.usual
        # Three places in every cell is a format, where 987 beside 1.234 suggests thousands.
        if trusted is None and cells.str.contains(".", literal=True).all():
            trusted = "."
        return cells.str.contains({".": ",", ",": r"\."}.get(trusted or "", "[.,]"))

    def error(self, name: str, row: int, fault: str) -> InputError:
        """An error about one cell."""
        cell = self.columns[name][row] or ""
        shown = repr(cell if len(cell) <= 40 else cell[:37] + "...")
        return InputError(
            f"{self.source}, {self.unit} {self.lines[row]}, column {name!r}: {shown} {fault}."
        )


def usual_mark(table: pl.DataFrame, delimiter: str) -> str | None:
    """The marks that the delimiter implies, or that a cell such as 0.5 leaves in no doubt."""
    cells = pl.concat(table.head(SAMPLED_ROWS).get_columns()).str.strip_chars()
    decimals = r"^[+-]?((0|\d{4,})[M]\d+|\d+[M](\d\d?|\d{4,}))$"
    shown = {mark for mark in GROUPING if cells.str.contains(decimals.replace("M", mark)).any()}
    return "".join(sorted(shown.union(IMPLIED_MARK.get(delimiter, "")))) or None


def _are_plain(cells: pl.Series) -> bool:
    numbers = cells.cast(pl.Float64, strict=False)
    return numbers.null_count() == cells.null_count() and not numbers.is_nan().any()


def _without(cells: pl.Series, missing: list[str]) -> pl.Series:
    return cells.set(cells.str.to_lowercase().is_in(missing).fill_null(False), None)


def _read(cells: pl.Series, mark: str) -> pl.Series:
    """The cells as numerals, if `mark` is the decimal mark; null where that makes no number."""
    cell, grouping = pl.col("cell"), GROUPING[mark]
    grouped = cell.str.contains(rf"^[+-]?[1-9]\d{{0,2}}({grouping}\d{{3}})+([{mark}]\d*)?$")
    plain = pl.when(~cell.str.contains(grouping)).then(cell)
    frame = cells.to_frame("cell")
    if frame.select(grouped.any()).item():
        plain = plain.when(grouped).then(cell.str.replace_all(grouping, ""))  # type: ignore[assignment]
    frame = frame.select(cell=plain.str.replace(mark, ".", literal=True))
    return frame.select(pl.when(cell.cast(pl.Float64, strict=False).is_not_null()).then(cell))[
        "cell"
    ]
