"""Tables of certified values, as CSV or JSON."""

import csv
import hashlib
import html
import io
import json
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from haarlab.arguments import find_function
from haarlab.errors import InputError
from haarlab.files import require_writable, whole_file
from haarlab.reference.executors import run_all
from haarlab.reference.journal import open_journal
from haarlab.reference.points import arguments
from haarlab.reference.values import Points, certified, choose_points, chunk_starts
from haarlab_numerics.ball.precision import check_digits
from haarlab_numerics.catalog import Function

VERSION = version("haarlab")
PROVENANCE = ("function", "claim", "formula", "digits", "version")
# Spreadsheets garble UTF-8 without a byte-order mark, and R's header trips over one. So: ASCII.
SIGNS = {"²": "^2", "·": "*", "⁻": "^-", "¹": "1", "′": "'", "‖": "||", "⟨": "<", "⟩": ">"}
WORDS = {"∫": "integral", "∞": "inf", "Σ": "sum", "Γ": "Gamma", "π": "pi"}
LETTERS = {"γ": "gamma", "δ": "delta", "ρ": "rho"}


@dataclass(frozen=True, repr=False)
class Table:
    """A table that has been written."""

    path: Path
    rows: int
    resumed: int
    """The number of rows that an earlier, unfinished run had computed."""
    provenance: dict[str, Any]

    def __repr__(self) -> str:
        facts, kept = self.provenance, f", {self.resumed:,} of them from an unfinished run"
        return (
            f"Wrote {self.rows:,} value{'s' * (self.rows != 1)} of {facts['function']} at "
            f"{facts['digits']} digits to {self.path}{kept if self.resumed else ''}."
        )

    def _repr_html_(self) -> str:
        return (
            f"<p>{html.escape(repr(self))}</p><pre>{html.escape(self.provenance['formula'])}</pre>"
        )


def write_table(
    function: str,
    values: Mapping[str, Any] | None,
    output: str | Path,
    *,
    digits: int = 50,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Table:
    """Write the function's correctly rounded values: JSON if `output` ends in .json, else CSV.

    `values` gives each argument a number, a list, or text such as "1,2,10:1000:3:log"; the table
    has every combination. None takes the built-in hard points. `workers` is the number of local
    processes, or that of `executor`. `progress` is called with the rows done and their total.
    After an interruption, the same call goes on where it stopped.
    """
    found, path = find_function(function), Path(output)
    job = _Job(found, *choose_points(found, values), check_digits(digits), _is_json(path), VERSION)
    require_writable(path)
    size, starts = len(job.points), chunk_starts(len(job.points))
    key = hashlib.sha256(repr((job, job.provenance, starts)).encode()).hexdigest()
    with open_journal(path, key) as journal:
        finished = journal.finished()
        resumed = done = sum(min(starts.step, size - start) for start in finished)
        left = {start: start for start in starts if start not in finished}
        with closing(run_all(job.chunk, left, executor, workers)) as chunks:
            for start, text in chunks:
                journal.add(start, text)
                done += min(starts.step, size - start)
                if progress:
                    progress(done, size)
        with whole_file(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            file.write(job.opening())
            file.writelines(journal.texts())
            file.write("\n  ]\n}\n" if job.as_json else "")
    return Table(path, size, resumed, job.provenance)


def _is_json(path: Path) -> bool:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".tsv", ".parquet", ".gz"):
        raise InputError(f"Cannot write {path}: a table is .csv or .json.")
    return path.suffix.lower() == ".json"


@dataclass(frozen=True)
class _Job:
    """All that decides a table's bytes. Workers get a copy."""

    function: Function
    points: Points
    kinds: list[str]
    digits: int
    as_json: bool
    version: str

    @property
    def provenance(self) -> dict[str, Any]:
        name, claim = self.function.name, self.function.claim
        formula = self.function.formula.translate(str.maketrans(SIGNS | WORDS | LETTERS))
        formula += "; L = log_chi_mgf" * ("L(" in formula)
        # The name comes first, so that no spreadsheet takes a leading minus for its own.
        facts = name, claim, f"{name} = {formula}", self.digits, f"haarlab {self.version}"
        return dict(zip(PROVENANCE, facts, strict=True))

    @property
    def columns(self) -> list[str]:
        return [*(a.name for a in self.function.arguments), "value", *["kind"] * bool(self.kinds)]

    def opening(self) -> str:
        if self.as_json:
            return json.dumps(self.provenance, indent=2).removesuffix("\n}") + ',\n  "rows": ['
        return _csv_line([*self.columns, *self.provenance])

    def chunk(self, start: int) -> str:
        if self.version != VERSION:
            raise InputError(f"A worker has haarlab {VERSION}, and this run has {self.version}.")
        size, columns, lines = len(self.points), self.columns, []
        ending = "," + _csv_line(list(self.provenance.values()))
        for index in range(start, min(size, start + chunk_starts(size).step)):
            point = self.points[index]
            value = certified(self.function, point, arguments(self.function, point), self.digits)
            cells = [*point, value.replace("inf", "Inf"), *self.kinds[index : index + 1]]
            if self.as_json:
                row = json.dumps(dict(zip(columns, cells, strict=True)))
                lines.append(f"{',' if index else ''}\n    {row}")
            else:
                lines.append(_csv_line(cells).removesuffix("\n") + ending)
        return "".join(lines)


def _csv_line(cells: list[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
