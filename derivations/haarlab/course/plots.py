"""Pictures for the course. Curves differ in their dashes as well as in their colours.

`settings` go to Matplotlib's `Axes.set`, as in `yscale="log"`. Without `axes`, a function starts a
figure of its own.
"""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from haarlab.errors import InputError
from haarlab.proof import CrossCheck, Verdict
from haarlab.proof.crosscheck import Z_LIMIT
from haarlab.report.figures import BLUE, GREY, VERMILION

COLOURS = (BLUE, VERMILION, "#009E73", "#CC79A7", "black")
DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (5, 1, 1, 1, 1, 1)))
MARKERS = ".s^Dv"
_WIDTH, _DPI = 7.4, 96

Level = tuple[float, str]  # a height to mark, and its name


def panels(count: int = 1, height: float = 3.3, **options: Any) -> list[Axes]:
    """A new figure with this many panels side by side."""
    figure = plt.figure(figsize=(_WIDTH, height), dpi=_DPI, layout="constrained")
    row = list(figure.subplots(1, count, squeeze=False, **options)[0])
    for axes in row:
        axes.spines[["top", "right"]].set_visible(False)
    return row


def curves(
    x: ArrayLike,
    heights: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    *,
    level: Level | None = None,
    shade: tuple[float, float, str] | None = None,
    axes: Axes | None = None,
    **settings: Any,
) -> None:
    """One curve for each name, or a bundle of thin ones if its heights have several rows."""
    axes = axes or panels()[0]
    for (name, y), colour, dashes in zip(heights.items(), cycle(COLOURS), cycle(DASHES)):
        rows = np.atleast_2d(np.asarray(y, dtype=float))
        width = 1.8 if len(rows) == 1 else 0.7
        lines = axes.plot(x, rows.T, color=colour, linestyle=dashes, linewidth=width)
        lines[0].set_label(name)
    if shade:
        axes.axvspan(*shade[:2], color=GREY, alpha=0.18, linewidth=0, label=shade[2])
    _finish(axes, xlabel, ylabel, level, settings)


def bars(
    names: Sequence[object],
    heights: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    *,
    axes: Axes | None = None,
    **settings: Any,
) -> None:
    """A group of bars over each of `names`."""
    axes = axes or panels()[0]
    places, width = np.arange(len(names)), 0.8 / len(heights)
    for index, (name, y) in enumerate(heights.items()):
        look: dict[str, Any] = {"color": COLOURS[index], "hatch": "//" * index, "ec": "white"}
        left = places - 0.4 + index * width
        axes.bar(left, np.asarray(y, dtype=float), width, align="edge", label=name, **look)
    axes.set_xticks(places, list(map(str, names)))
    _finish(axes, xlabel, ylabel, None, settings)


def points(
    clouds: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    *,
    axes: Axes | None = None,
    **settings: Any,
) -> None:
    """A cloud for each name. It has one row a point, and two columns."""
    axes = axes or panels()[0]
    for (name, cloud), colour, marker in zip(clouds.items(), cycle(COLOURS), cycle(MARKERS)):
        x, y = np.asarray(cloud, dtype=float).T
        fill: dict[str, Any] = (
            {} if marker == "." else {"fillstyle": "none"}
        )  # so that none is hidden
        axes.plot(x, y, marker, color=colour, markersize=6, label=name, **fill)
    _finish(axes, xlabel, ylabel, None, settings)


def quadrature(verdict: Verdict) -> None:
    """The digits on which a claim and its first check by quadrature agree, point by point."""
    check = _first(verdict, "quadrature")
    axes = _by_point(verdict, check, "digits of agreement")
    digits = [row.digits or 0.0 for row in check.rows]
    drawn = axes.barh(range(len(digits)), digits, 0.7, color=BLUE)
    axes.bar_label(drawn, [str(int(each)) for each in digits], padding=3, fontsize=8)


def simulation(verdict: Verdict) -> None:
    """How far each simulated mean lies from the claimed one, in standard errors."""
    check = _first(verdict, "simulation")
    axes = _by_point(verdict, check, "(simulated − claimed) / standard error")
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.plot([row.z or 0.0 for row in check.rows], range(len(check.rows)), "o", color=BLUE)
    for limit, name in ((-Z_LIMIT, None), (Z_LIMIT, f"the check fails beyond ±{Z_LIMIT}")):
        axes.axvline(limit, color=VERMILION, linestyle="--", label=name)
    axes.figure.legend(loc="outside lower right", frameon=False, fontsize=9)


def _first(verdict: Verdict, method: str) -> CrossCheck:
    for check in verdict.checks:
        if check.method == method:
            return check
    raise InputError(f"{verdict.id} has no cross-check by {method}.")


def _by_point(verdict: Verdict, check: CrossCheck, xlabel: str) -> Axes:
    (axes,) = panels(height=1.6 + 0.19 * len(check.rows))
    axes.set_yticks(range(len(check.rows)), [row.label for row in check.rows], fontsize=8)
    axes.set(xlabel=xlabel, ylabel="point", ylim=(len(check.rows) - 0.4, -0.6))
    axes.figure.suptitle(textwrap.fill(f"{verdict.id}: {check.what}", 95), fontsize=10)
    return axes


def _finish(
    axes: Axes, xlabel: str, ylabel: str, level: Level | None, settings: Mapping[str, Any]
) -> None:
    if level:
        axes.axhline(level[0], color="black", linewidth=0.8, label=level[1])
    axes.set(xlabel=xlabel, ylabel=ylabel, **settings)
    axes.title.set_fontsize(10)
    if len(axes.get_legend_handles_labels()[1]) > 1:
        # Outside the frame, where it can hide nothing: beside one panel, or below several.
        if len(axes.figure.axes) == 1:
            axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)
        else:
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.22), frameon=False, fontsize=9)
