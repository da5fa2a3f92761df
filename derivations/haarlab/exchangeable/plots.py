"""Pictures of a representation, of a trained sampler, and of a symmetry test."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from haarlab.exchangeable.representations import InvariantRepresentation
from haarlab.report.figures import BLUE, GREY, VERMILION
from haarlab_numerics.symmetry import SymmetryTest

COLOURS = (BLUE, VERMILION, "#009E73", "#CC79A7", GREY)


def draw_representation(axes: Axes, f: InvariantRepresentation) -> None:
    """One bar for each empirical measure, cut into the intervals of η that give each output."""
    outputs = list(dict.fromkeys(y for piece in f.pieces.values() for y in piece.values))
    for measure, piece in f.pieces.items():
        name = "{" + ", ".join(map(str, measure)) + "}"
        for start, end, y in piece.steps():
            colour = COLOURS[outputs.index(y) % len(COLOURS)]
            bar = axes.barh(name, float(end - start), left=float(start), color=colour, ec="white")
            axes.bar_label(bar, [f"Y = {y}"], label_type="center", color="white")
    axes.set(xlabel="noise η", ylabel="empirical measure M", xlim=(0, 1))
    axes.invert_yaxis()


def draw_prediction(
    axes: Axes,
    sequence: np.ndarray,
    samples: np.ndarray,
    without_noise: float,
    density: Callable[[np.ndarray], np.ndarray],
) -> None:
    """A sampler's draws of the next element, over the true density."""
    edges, grid = np.linspace(-5, 5, 61), np.linspace(-5, 5, 401)
    heights = np.histogram(samples, edges)[0] / (len(samples) * np.diff(edges))
    axes.stairs(heights, edges, fill=True, color=BLUE, alpha=0.45, label="network")
    axes.plot(grid, density(grid[:, None]), color="black", label="Student t")
    axes.axvline(without_noise, color=VERMILION, linestyle="--", label="without noise")
    axes.plot(sequence, 0 * sequence, "|", color="black", markersize=14, label="the sequence")
    axes.set(xlabel="next element", title=f"n = {len(sequence)}")


def draw_evidence(axes: Axes, groups: Mapping[str, Sequence[SymmetryTest]]) -> None:
    """Each run's e-value by round, one colour a group, under the threshold of the first run."""
    for index, (name, runs) in enumerate(groups.items()):
        colour = COLOURS[index % len(COLOURS)]
        for k, run in enumerate(runs):
            rounds, label = np.arange(1, len(run.log_e) + 1), None if k else name
            axes.semilogy(rounds, np.exp(run.log_e), color=colour, lw=1, alpha=0.7, label=label)
    alpha = next(iter(groups.values()))[0].alpha
    axes.axhline(1 / alpha, color="black", linestyle="--", label=f"1/α = {1 / alpha:g}")
    axes.set(xlabel="round", ylabel="evidence against the symmetry")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
