"""The path of an e-process, against its threshold."""

import math
import textwrap

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from haarlab.report.figures import BLUE, GREY, VERMILION, NotebookFigure

STRETCHES = 2000


def draw_path(log_e: NDArray[np.float64], alpha: float, crossing: int | None, title: str) -> Figure:
    """Draw log10 e against the number of observations."""
    figure = NotebookFigure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    shown = _outline(log_e)
    marker = "." if len(log_e) <= 60 else ""
    axes.axhline(0, color=GREY, linewidth=0.6)
    axes.plot(shown + 1, log_e[shown] / math.log(10), color=BLUE, marker=marker, label="e-value")
    axes.axhline(-math.log10(alpha), color=VERMILION, linestyle="--", label=f"1/α = {1 / alpha:g}")
    if crossing is not None:
        height, label = log_e[crossing - 1] / math.log(10), f"first crossing, at {crossing:,}"
        axes.plot(crossing, height, "o", color=VERMILION, label=label)
    axes.set(xlabel="observations", ylabel="log$_{10}$ e")
    axes.set_title(textwrap.fill(title, 75), fontsize=11, parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def _outline(path: NDArray[np.float64]) -> NDArray[np.intp]:
    """The indices that draw a long path as it looks: the extremes of each stretch."""
    width = max(1, len(path) // STRETCHES)
    starts = np.arange(0, len(path) - width + 1, width)
    stretches = path[: len(starts) * width].reshape(-1, width)
    rest = np.arange(stretches.size - 1, len(path))
    return np.unique(np.r_[0, starts + stretches.argmin(1), starts + stretches.argmax(1), rest])
