"""Compare someone's implementation, or a file of its results, with certified values."""

from __future__ import annotations

import functools
import os
import time
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from haarlab.arguments import find_function
from haarlab.errors import InputError
from haarlab.reference import subject
from haarlab.reference.executors import run_all
from haarlab.reference.findings import MOST_DIGITS, WRONG_BELOW, Audit, Finding, judge
from haarlab.reference.points import Point, arguments
from haarlab.reference.subject import Implementation, Raised
from haarlab.reference.table import PROVENANCE
from haarlab.reference.values import certified, choose_points, chunk_starts
from haarlab_numerics.catalog import Function
from haarlab_numerics.errors import PrecisionError

if TYPE_CHECKING:
    from haarlab.datafiles import Cells, Data

#: A point, the result there, and the certified value if there is one.
Row = tuple[Point, str | Raised, str | None]

DIGITS = 10
MAX_POINTS = 10**6
CERTIFIED_DIGITS = 20
NO_RESULT = ["", "na", "n/a", "#n/a", "null", "none", "error", "#num!", "#value!", "#div/0!"]


def audit(
    function: str,
    implementation: Implementation,
    values: Mapping[str, Any] | None = None,
    *,
    log: bool = True,
    digits: int = DIGITS,
    seconds: float = 20,
) -> Audit:
    """Audit a callable, or "MODULE:NAME", at the grid of `values`, or else at the hard points.

    It gets floats: the required arguments by name if it has all their names, and otherwise by
    position; optional ones by name, if it takes them. `log=False` says that it returns the value
    and not its logarithm.

    A result is right with `digits` correct digits. "MODULE:NAME" runs in worker processes, and
    has `seconds` for each point; a callable runs in this process.
    """
    found = find_function(function)
    _check_digits(digits)
    if not 0 < seconds < 1e6:
        raise InputError("The time limit must be a positive number of seconds.")
    chosen, _ = choose_points(found, values)
    _check_size(len(chosen))
    started = time.monotonic()
    keywords = subject.keywords_of(found, implementation)
    seconds += round(2 * (time.monotonic() - started))  # A worker's first call imports it too.
    points, notes = [chosen[i] for i in range(len(chosen))], []
    fixed = [a for a in found.arguments if a.default is not None and a.name not in keywords]
    for argument in fixed:
        name, default, place = argument.name, str(argument.default), found.arguments.index(argument)
        kept = [point for point in points if point[place] == default]
        if values and len(kept) < len(points):
            raise InputError(f"{subject.name_of(implementation)} has no parameter named {name}.")
        if len(kept) < len(points):
            notes.append(f"It has no parameter named {name}, so only {name}={default} was tried.")
        points = kept
    expected = _certified_values(found, points)
    passed = [a.name for a in found.arguments if a not in fixed]
    floats = (_floats(found, point) for point in points)
    calls = [{name: call[name] for name in passed} for call in floats]
    results = subject.call_all(implementation, keywords, calls, seconds)
    rows = list(zip(points, results, expected, strict=True))
    return _report(found, subject.name_of(implementation), rows, log, digits, notes)


def audit_results(
    function: str,
    data: Data,
    column: str | None = None,
    *,
    log: bool = True,
    digits: int = DIGITS,
    decimal: str | None = None,
) -> Audit:
    """Audit the results in a CSV file or data frame that has a column for each argument.

    `column` holds the results, and is "value" by default. An empty cell, NA or "error" in it
    counts as raised. Keywords are as in `audit`.
    """
    from haarlab import datafiles

    found = find_function(function)
    _check_digits(digits)
    required = [a.name for a in found.arguments if a.default is None]
    optional = [a.name for a in found.arguments if a.default is not None]
    if column in required + optional:
        raise InputError(f"Column {column!r} is an argument of {found.name}, not its result.")
    cells = datafiles.read(data, [*required, column or "value"], optional, decimal)
    column = column or _default_column(cells, found)
    _check_size(len(cells.lines))
    points = _points_in(cells, found)
    results = [
        Raised(f"no result at {cells.unit} {line}") if text is None else text
        for text, line in zip(cells.numerals(column, NO_RESULT), cells.lines, strict=True)
    ]
    rows = list(zip(points, results, _certified_values(found, points), strict=True))
    source = os.fspath(data) if isinstance(data, str | os.PathLike) else "the data"
    notes = [
        f"There is no column {a.name}, so every row was taken at {a.name}={a.default}."
        for a in found.arguments
        if a.name not in cells.columns
    ]
    return _report(found, f"Column {column!r} of {source}", rows, log, digits, notes)


def _report(
    function: Function, name: str, rows: list[Row], log: bool, digits: int, notes: list[str]
) -> Audit:
    findings = [judge(*row, log, digits) for row in rows]
    wrong = [row for row, finding in zip(rows, findings, strict=True) if finding.verdict == "wrong"]
    rescaled = (judge(*row, not log, digits) for row in wrong)
    if 2 * sum(f.digits >= WRONG_BELOW and not f.uninformative for f in rescaled) > len(wrong):
        scale = "values, not logarithms: use --no-log" if log else "logarithms: leave out --no-log"
        notes = [*notes, f"The results look like {scale} (in Python, log={not log})."]
    return Audit(function, name, digits, findings, notes + _notes(findings))


def _default_column(cells: Cells, function: Function) -> str:
    """Results added to one of haarlab's tables must not pass on the table's own values."""
    names = {name.casefold() for name in cells.header}
    ours = {*PROVENANCE, "value", "kind", "", *(a.name for a in function.arguments)}
    added = [name for name in cells.header if name.casefold() not in ours]
    if added and "claim" in names:
        raise InputError(
            f"{cells.source} is a table of haarlab's own values, with {added[-1]!r} added. "
            "Name the column of your results with --column."
        )
    return "value"


def _notes(findings: list[Finding]) -> list[str]:
    count = sum(finding.uninformative for finding in findings)
    if not count:
        return []
    why = "too near 0, or too large for a float, to show a correct digit"
    if count == len(findings):
        return [f"Every value is {why}, so the audit decides nothing. Add other points."]
    return [f"At {count:,} of the right points, the value is {why}."]


def _points_in(cells: Cells, function: Function) -> list[Point]:
    columns = []
    for a in function.arguments:
        if a.name not in cells.columns:
            columns.append([str(a.default)] * len(cells.lines))
            continue
        texts = cells.numerals(a.name) if a.kind == "number" else cells.labels(a.name)
        if texts.null_count():
            raise cells.error(a.name, texts.is_null().arg_true()[0], "is not a value")
        if a.kind == "choice":  # R spells it two.sided.
            texts = texts.str.to_lowercase().str.replace(r"^two[._ ]?sided$", "two-sided")
        columns.append(texts.to_list())
    return list(zip(*columns, strict=True))


def _floats(function: Function, point: Point) -> dict[str, Any]:
    """The arguments as the implementation has them. It is judged at these, not at the decimals."""
    call = arguments(function, point)
    for a in function.arguments:
        if a.kind != "choice":
            try:
                array = np.array(call[a.name], dtype=float)
            except ValueError:
                raise InputError(f"{a.name} is not a {a.kind} of decimal numbers.") from None
            call[a.name] = array if array.ndim else float(array)
    return call


def _certified_values(function: Function, points: Sequence[Point]) -> list[str | None]:
    if not points:
        raise InputError("There are no points to audit.")
    starts = chunk_starts(len(points))
    chunks = [points[start : start + starts.step] for start in starts]
    done = dict(run_all(functools.partial(_certify_chunk, function), dict(enumerate(chunks))))
    return [value for i in range(len(chunks)) for value in done[i]]


def _certify_chunk(function: Function, points: Sequence[Point]) -> list[str | None]:
    values: list[str | None] = []
    for point in points:
        try:
            values.append(certified(function, point, _floats(function, point), CERTIFIED_DIGITS))
        except PrecisionError:
            values.append(None)
    return values


def _check_digits(digits: int) -> None:
    if not 1 <= digits <= MOST_DIGITS:
        raise InputError(f"An audit can ask for 1 to {MOST_DIGITS} digits.")


def _check_size(size: int) -> None:
    if size > MAX_POINTS:
        raise InputError(f"That makes {size:,} points, and an audit's limit is {MAX_POINTS:,}.")
