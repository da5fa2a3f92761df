"""For simulations: statistics of raw samples, and the mass of an interval against its frequency."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy as sp

from haarlab.proof import Point
from haarlab.proof.explicit import value
from haarlab.results.checking.points import label

Row = tuple[str, float, np.ndarray]
_NODES = 16


def interval_rows(
    density: sp.Expr,
    variable: sp.Symbol,
    point: Point,
    draws: np.ndarray,
    *intervals: tuple[float, float],
    against: Any = None,
) -> Iterator[Row]:
    """Rows for `simulation`. The density must be smooth on each interval.

    It is a likelihood ratio if `against` gives the null law, as a frozen SciPy distribution.
    """
    nodes, weights = np.polynomial.legendre.leggauss(_NODES)
    for low, high in intervals:
        at = low + (high - low) * (nodes + 1) / 2
        heights = value(density, {**point, variable: at}) * (against.pdf(at) if against else 1)
        mass = heights @ weights * (high - low) / 2
        yield f"{label(point)}, from {low:g} to {high:g}", mass, (low < draws) & (draws < high)


def t_statistics(samples: np.ndarray) -> np.ndarray:
    """Of one sample a row."""
    return np.sqrt(samples.shape[-1]) * samples.mean(axis=-1) / samples.std(axis=-1, ddof=1)


def t_squared(samples: np.ndarray) -> np.ndarray:
    """Hotelling's statistic, of samples that are n by d."""
    size, means = samples.shape[-2], samples.mean(axis=-2, keepdims=True)
    covariances = (samples - means).mT @ (samples - means) / (size - 1)
    return size * (means @ np.linalg.solve(covariances, means.mT))[..., 0, 0]
