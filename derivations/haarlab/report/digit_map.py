"""A map of an implementation's correct digits over two of its arguments."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from haarlab.errors import InputError
from haarlab.report.figures import VERMILION, NotebookFigure
from haarlab_numerics.catalog import Function

if TYPE_CHECKING:
    from haarlab.reference.findings import Audit

MOST_CELLS = 40
MARKS = {"wrong": "x", "raised": "o"}


def draw_map(audit: Audit, chosen: Sequence[str] | None = None) -> Figure:
    """A cell for each pair of values, in sorted order, coloured by its worst point."""
    names = [argument.name for argument in audit.function.arguments]
    values = dict(zip(names, zip(*(f.point for f in audit.findings), strict=True), strict=True))
    if chosen is None:
        # n_eff moves with df, so the two together would only fill a diagonal.
        variety = {name: len(set(values[name])) for name in names}
        if "n_eff" in variety and variety["df"] > 1:
            del variety["n_eff"]
        chosen = sorted(variety, key=lambda name: -variety[name])[:2]
    require_axes(audit.function, chosen)
    (across, x_labels), (up, y_labels) = (_cells(values[name]) for name in chosen)

    worst = np.full((len(y_labels), len(x_labels)), np.nan)
    digits = [0.0 if f.verdict == "raised" else f.digits for f in audit.findings]
    np.fmin.at(worst, (up, across), digits)
    size = (max(6.5, 3 + 0.25 * len(x_labels)), max(4, 2.2 + 0.22 * len(y_labels)))
    figure = NotebookFigure(figsize=size, layout="constrained")
    axes = figure.subplots()
    image = axes.imshow(worst, cmap="cividis", vmin=0, vmax=15, origin="lower", aspect="auto")
    figure.colorbar(image, label="fewest correct digits (white: no point)", ticks=range(0, 16, 3))
    for verdict, marker in MARKS.items():
        hit = np.array([finding.verdict == verdict for finding in audit.findings])
        if hit.any():
            cells = np.unique([across[hit], up[hit]], axis=1)
            axes.plot(*cells, marker, color=VERMILION, fillstyle="none", mew=1.5, label=verdict)
    if axes.lines:
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
    axes.set_xticks(range(len(x_labels)), x_labels, rotation=90, fontsize=8, parse_math=False)
    axes.set_yticks(range(len(y_labels)), y_labels, fontsize=8, parse_math=False)
    axes.set(xlabel=chosen[0], ylabel=chosen[1])
    title = textwrap.fill(f"{audit.subject} against {audit.function.name}", 60)
    axes.set_title(title, fontsize=11, parse_math=False)
    return figure


def require_axes(function: Function, chosen: Sequence[str]) -> None:
    """Refuse anything but two of the function's arguments."""
    names = [argument.name for argument in function.arguments]
    if not len(chosen) == len(set(chosen) & set(names)) == 2:
        raise InputError(f"A map's axes are two of {', '.join(names)}.")


def _cells(texts: Sequence[str]) -> tuple[NDArray[np.intp], list[str]]:
    """Each value's cell, and each cell's label. Where values are many, neighbours share a cell."""
    try:
        distinct, ranks = np.unique(np.array(texts, dtype=float), return_inverse=True)
        labels = [f"{value:.6g}" for value in distinct]
    except ValueError:
        distinct, ranks = np.unique(np.array(texts, dtype=object), return_inverse=True)
        labels = [text if len(text) < 22 else f"{text[:18]}..." for text in distinct]
    width = -(-len(labels) // MOST_CELLS)
    return ranks // width, labels[::width]
