"""How a result is judged, and the report of an audit."""

from __future__ import annotations

import decimal
import html
import math
import sys
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from haarlab.reference.points import Point, describe
from haarlab.reference.subject import Raised
from haarlab_numerics.catalog import Function

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FAULTS = ("wrong", "raised", "inaccurate")
VERDICTS = ("right", "inaccurate", "wrong", "raised", "undecided")
MOST_DIGITS = 15
WRONG_BELOW = 3
WORST_SHOWN = 5

_WIDE = decimal.Context(25, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX, traps=[])
_SMALLEST = Decimal(math.ulp(0.0))


@dataclass(frozen=True)
class Finding:
    """One point. `digits` is NaN where there is no result, or no certified value to judge it by."""

    point: Point
    verdict: str
    digits: float
    got: str
    expected: str
    """On the scale of `got`."""
    error: float = 0.0
    uninformative: bool = False
    """Whether it counts as right without sharing the value's digits, as 0 does for 1e-400."""


def judge(point: Point, got: str | Raised, value: str | None, log: bool, digits: int) -> Finding:
    """Compare a result with the certified logarithm `value`."""
    exact = None if value is None else Decimal(value)
    expected = "unknown" if exact is None else f"{exact if log else _WIDE.exp(exact):.12g}"
    if isinstance(got, Raised):
        return Finding(point, "raised", math.nan, got.reason, expected)
    if exact is None:
        return Finding(point, "undecided", math.nan, got, expected)
    number = _WIDE.create_decimal(got)
    error = _error(number, exact, log)
    correct = max(0.0, -math.log10(max(min(error, 1), 10.0**-MOST_DIGITS)))
    verdict = "right" if correct >= digits else "wrong" if correct < WRONG_BELOW else "inaccurate"
    truth = exact if log else _WIDE.exp(exact)
    with decimal.localcontext(_WIDE):
        shares_digits = number == truth or abs(number - truth) < abs(truth).scaleb(-WRONG_BELOW)
    uninformative = verdict == "right" and not shares_digits
    return Finding(point, verdict, correct, got, expected, error, uninformative)


def _error(got: Decimal, exact: Decimal, log: bool) -> float:
    """The relative error; but a logarithm below 1 in size is held to its absolute error."""
    with decimal.localcontext(_WIDE):
        if got.is_nan() or (got < 0 and not log):
            return math.inf
        if not log:
            # Off the log scale, no float can do better than the nearest one.
            value = exact.exp()
            overflows = got.is_infinite() and value > Decimal(sys.float_info.max)
            is_float = got == 0 or got >= _SMALLEST / 2  # A file may hold smaller numbers.
            if overflows or (is_float and abs(got - value) <= _SMALLEST):
                return 0.0
            got = got.ln()
        if got.is_infinite() or exact.is_infinite():
            return 0.0 if got == exact else math.inf
        return float(abs(got - exact) / (abs(exact).max(1) if log else 1))


@dataclass(frozen=True, repr=False)
class Audit:
    """The findings on one implementation."""

    function: Function
    subject: str
    digits: int
    findings: list[Finding]
    notes: list[str]

    @property
    def counts(self) -> dict[str, int]:
        """The number of points with each verdict."""
        counted = Counter(finding.verdict for finding in self.findings)
        return {verdict: counted[verdict] for verdict in VERDICTS}

    @property
    def passed(self) -> bool:
        """Whether every point is right, and some point shows it in a digit of its own."""
        all_right = all(finding.verdict == "right" for finding in self.findings)
        return all_right and not all(finding.uninformative for finding in self.findings)

    def worst(self, count: int = WORST_SHOWN) -> list[Finding]:
        """Up to `count` points of each fault, the worst first.

        Numbers come before infinities and NaN, because those at least give themselves away.
        """
        ordered = sorted(self.findings, key=lambda f: (math.isinf(f.error), -f.error))
        kinds = (*FAULTS, "undecided")
        return [f for kind in kinds for f in [f for f in ordered if f.verdict == kind][:count]]

    def as_dict(self, worst: int = WORST_SHOWN) -> dict[str, Any]:
        """The counts and the worst points, in the types of JSON."""
        names = [argument.name for argument in self.function.arguments]
        points = [
            {
                "arguments": dict(zip(names, f.point, strict=True)),
                "verdict": f.verdict,
                "digits": None if math.isnan(f.digits) else round(f.digits, 1),
                "got": f.got,
                "expected": f.expected,
            }
            for f in self.worst(worst)
        ]
        head = {"function": self.function.name, "subject": self.subject, "digits": self.digits}
        totals = {"points": len(self.findings), **self.counts, "passed": self.passed}
        return head | totals | {"worst": points, "notes": self.notes}

    def plot(self, file: str | Path | None = None, axes: list[str] | None = None) -> Figure:
        """Draw the map of correct digits over two arguments, and save it if a file is given."""
        from haarlab.report.digit_map import draw_map
        from haarlab.report.figures import save

        return save(draw_map(self, axes), file)

    def text(self, worst: int = WORST_SHOWN) -> str:
        """The report that the command prints."""
        lines = [self._title(), *(f"  {v:<10} {n:>6}  {why}" for v, n, why in self._totals())]
        for f in self.worst(worst):
            lines += ["", f"{f.verdict} at {describe(self.function, f.point)}"]
            lines += [f"  got       {f.got}", f"  expected  {f.expected}"]
        return "\n".join([*lines, *(f"\n{note}" for note in self.notes)])

    def _title(self) -> str:
        points = f"{len(self.findings):,} point{'s' * (len(self.findings) != 1)}"
        return f"{self.subject} against {self.function.name}, at {points}"

    def _totals(self) -> list[tuple[str, int, str]]:
        least = min(WRONG_BELOW, self.digits)
        meanings = (
            f"at least {self.digits} correct digits",
            f"fewer, but at least {least}",
            f"fewer than {least}",
            "no result",
            "haarlab could not certify a value",
        )
        rows = zip(VERDICTS, self.counts.values(), meanings, strict=True)
        return [row for row in rows if row[1] or row[0] != "undecided"]

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        worst = [
            (f.verdict, describe(self.function, f.point), f.got, f.expected) for f in self.worst()
        ]
        return "".join(
            [
                f"<p>{html.escape(' '.join([self._title() + '.', *self.notes]))}</p>",
                _html_table(("verdict", "points", "meaning"), self._totals()),
                _html_table(("verdict", "point", "got", "expected"), worst) if worst else "",
            ]
        )


def _html_table(header: tuple[str, ...], rows: list[Any]) -> str:
    def row(cells: Any, tag: str) -> str:
        opening = f'<{tag} style="text-align: left">'
        return f"<tr>{''.join(f'{opening}{html.escape(str(c))}</{tag}>' for c in cells)}</tr>"

    return f"<table>{row(header, 'th')}{''.join(row(cells, 'td') for cells in rows)}</table>"
