"""The complete rows of the columns that a test uses, as floats and as exact decimals."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from haarlab import datafiles
from haarlab.errors import InputError, did_you_mean

Array = NDArray[np.float64]

MAX_COLUMNS = 100
# Where a subtraction would lose more than this factor in floats, it is done in decimals.
CANCELLATION = 1e3
FIXED_POINT = pl.Decimal(38, 18)


@dataclass(frozen=True)
class Variable:
    """A column of the model: numerals `plus`, less numerals `minus`, less `origin`."""

    label: str
    values: Array
    magnitude: Array
    """The size of the floats that `values` came from, which sets their rounding error."""
    plus: pl.Series | None = None
    """None where `values` are exact."""
    minus: pl.Series | None = None
    origin: Decimal = Decimal(0)

    def exact(self, rows: slice) -> list[Decimal]:
        """The values as written, in the caller's decimal context."""
        if self.plus is None:
            return list(map(Decimal, self.values[rows].tolist()))
        values = [Decimal(text) - self.origin for text in self.plus[rows].to_list()]
        if self.minus is None:
            return values
        return [a - Decimal(b) for a, b in zip(values, self.minus[rows].to_list(), strict=True)]


@dataclass(frozen=True)
class Sample:
    """Rows with a value in every column used, in the order of the file."""

    source: str
    unit: str
    table: pl.DataFrame
    """Numerals, and a group's labels."""
    floats: pl.DataFrame
    lines: NDArray[np.int64]
    notes: list[str] = field(default_factory=list)
    left_out: int = 0
    missing: dict[str, int] = field(default_factory=dict)

    def variable(
        self, name: str, minus: str | None = None, origin: Decimal | None = Decimal(0)
    ) -> Variable:
        """A column, or the difference of two. The origin None is the column's first value."""
        plus, less = self.table[name], None if minus is None else self.table[minus]
        origin = Context(40, Emin=-400).create_decimal(plus[0]) if origin is None else origin
        a = self.floats[name].to_numpy()
        b = 0.0 if minus is None else self.floats[minus].to_numpy()
        values, magnitude = a - b - float(origin), np.abs(a) + np.abs(b) + abs(float(origin))
        largest = magnitude.max()
        if 1 < largest < 1e19 and largest > CANCELLATION * np.abs(values).max():
            fixed = plus.cast(FIXED_POINT) - pl.Series([f"{origin:f}"]).cast(FIXED_POINT)
            fixed = fixed if less is None else fixed - less.cast(FIXED_POINT)
            values = fixed.cast(pl.Float64).to_numpy()
            magnitude = np.abs(values)
        label = repr(name) if minus is None else f"{name!r} - {minus!r}"
        return Variable(label, values, magnitude, plus, less, origin)

    def constant(self) -> Variable:
        """A column of ones."""
        ones = np.broadcast_to(1.0, len(self.table))
        return Variable("the intercept", ones, ones)

    def indicator(self, name: str, level: str) -> Variable:
        """1 in the rows of one group, and 0 in the rest."""
        values = (self.table[name] == level).to_numpy().astype(float)
        return Variable(repr(name), values, values)

    def two_groups(self, name: str, levels: Sequence[str] | None) -> tuple[Sample, list[str]]:
        """The rows of the two groups compared, and their labels: by default, in sorted order."""
        labels = self.table[name].unique().sort()
        found = sorted(labels.head(10_000).to_list(), key=str.casefold)
        shown = _some(found)
        if name in self.missing:
            shown += f", beside {_rows(self.missing[name])} whose label is empty or NA"
        if levels is None:
            if len(labels) != 2:
                advice = " Mend the labels, or choose two with --levels." * (len(labels) > 2)
                raise InputError(
                    f"Column {name!r} needs two groups, and has {len(labels)}: {shown}.{advice}"
                )
            numeric = labels.cast(pl.Float64, strict=False).null_count() == 0
            return self, sorted(found, key=float) if numeric else found
        if len(levels) != 2 or levels[0] == levels[1]:
            raise InputError("Give two different levels.")
        for level in levels:
            if level not in labels:
                hint = did_you_mean(level, found)
                raise InputError(f"Column {name!r} has no group {level!r}.{hint} It has {shown}.")
        chosen = self.table[name].is_in(list(levels))
        others = len(chosen) - int(chosen.sum())
        rest = _some([label for label in found if label not in levels])
        notes = self.notes + [f"Left out {_rows(others)} of other groups: {rest}."] * (others > 0)
        return replace(self.only(chosen), notes=notes), list(levels)

    def only(self, rows: pl.Series) -> Sample:
        """The rows that a mask keeps."""
        table, floats = self.table.filter(rows), self.floats.filter(rows)
        return replace(self, table=table, floats=floats, lines=self.lines[rows.to_numpy()])


def load(
    data: datafiles.Data, numbers: Sequence[str], group: str | None, decimal: str | None
) -> Sample:
    """Read the columns, refuse cells that are no finite number, and leave out incomplete rows."""
    names = [*numbers, *([] if group is None else [group])]
    if len(names) > MAX_COLUMNS:
        raise InputError(f"A test takes at most {MAX_COLUMNS} columns.")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Column {repeated[0]!r} is named twice.")
    cells = datafiles.read(data, names, decimal=decimal)
    columns = {name: cells.numerals(name) for name in numbers}
    floats = pl.DataFrame(columns).cast(pl.Float64)
    for name in numbers:
        huge = (~floats[name].is_between(-1e300, 1e300)).arg_true()
        if huge.len():
            raise cells.error(name, huge[0], "is not a number between -1e300 and 1e300")
    if group is not None:
        columns[group] = cells.labels(group)
    table = pl.DataFrame(columns)
    missing = {name: count for name in names if (count := table[name].null_count())}
    sample = Sample(cells.source, cells.unit, table, floats, cells.lines)
    if not missing:
        return sample

    complete = table.select(pl.all_horizontal(pl.all().is_not_null())).to_series()
    counts = ", ".join(f"{count:,} in {name!r}" for name, count in missing.items())
    if not complete.any():
        raise InputError(f"{cells.source} has no complete row. Missing values: {counts}.")
    dropped = cells.lines[~complete.to_numpy()]
    note = (
        f"Left out {_rows(len(dropped))} with missing values ({counts}), "
        f"the first at {cells.unit} {dropped[0]}."
    )
    return replace(sample.only(complete), notes=[note], left_out=len(dropped), missing=missing)


def _some(labels: list[str]) -> str:
    return ", ".join(repr(label[:40]) for label in labels[:6]) + ", ..." * (len(labels) > 6)


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
