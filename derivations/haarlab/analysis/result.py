"""The outcome of a test, as text, as data and as a picture."""

from __future__ import annotations

import html
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from haarlab.analysis.wording import e_in_digits
from haarlab_numerics.process import first_crossing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Certified:
    """The final values for the numbers as written, correctly rounded to `digits` digits."""

    digits: int
    log_e: str
    e: str


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """An observation is a row that the test used; `lines` says where each is in the source."""

    test: str
    effect: str
    null: str
    alternative: str
    alpha: float
    path: NDArray[np.float64]
    """Log e after each observation."""
    lines: NDArray[np.int64]
    unit: str
    left_out: int
    """The number of rows with a missing value."""
    missing: dict[str, int]
    notes: list[str]
    certified: Certified | None

    @property
    def n(self) -> int:
        """The number of observations."""
        return len(self.path)

    @property
    def log_e(self) -> float:
        """The natural logarithm of the final e-value."""
        return float(self.certified.log_e if self.certified else self.path[-1])

    @property
    def e(self) -> str:
        """The final e-value, as text, because it may lie beyond the range of a float."""
        return self.certified.e if self.certified else e_in_digits(self.log_e)

    @property
    def first_crossing(self) -> int | None:
        """The number of observations at which e first reached 1/alpha."""
        return first_crossing(self.path, self.alpha)

    @property
    def first_crossing_line(self) -> int | None:
        """That observation's line in the file, or its row in a data frame. Both count from 1."""
        crossing = self.first_crossing
        return None if crossing is None else int(self.lines[crossing - 1])

    def as_dict(self) -> dict[str, Any]:
        """Everything but the path, in the types of JSON."""
        names = "log_e e n first_crossing first_crossing_line alpha test effect null alternative"
        facts = {name: getattr(self, name) for name in f"{names} left_out missing notes".split()}
        return facts | {"certified": self.certified and vars(self.certified)}

    def plot(self, file: str | Path | None = None) -> Figure:
        """Draw the path, and save it if a file is given."""
        from haarlab.report.figures import save
        from haarlab.report.path_plot import draw_path

        return save(draw_path(self.path, self.alpha, self.first_crossing, self.test), file)

    def _rows(self) -> list[tuple[str, str]]:
        bar = f"1/alpha = {1 / self.alpha:g}"
        crossing = f"none: e never reached {bar}, so the null is not rejected"
        if self.first_crossing is not None:
            place = "of the file" if self.unit == "line" else "of the data"
            crossing = (
                f"observation {self.first_crossing} ({self.unit} {self.first_crossing_line} "
                f"{place}) reached {bar}: reject the null"
            )
        rows = [
            ("effect", self.effect),
            ("null", self.null),
            ("alternative", self.alternative),
            ("n", str(self.n)),
            ("e-value", self.e),
            ("log e", self.certified.log_e if self.certified else f"{self.log_e:.10g}"),
        ]
        if self.certified:
            rows.append(
                ("certified", f"{self.certified.digits} digits, for the numbers as written")
            )
        return [*rows, ("first crossing", crossing), *(("note", note) for note in self.notes)]

    def __repr__(self) -> str:
        return "\n".join([self.test, *(f"  {name:<15} {text}" for name, text in self._rows())])

    def _repr_html_(self) -> str:
        left = 'style="text-align: left"'
        rows = "".join(
            f"<tr><th {left}>{name}</th><td {left}>{html.escape(text)}</td></tr>"
            for name, text in self._rows()
        )
        return f"<table><caption>{html.escape(self.test)}</caption>{rows}</table>"
