"""Log e for many paths at one time, from a few calls of the evaluator.

At a fixed time, log e is a smooth function of t alone. Its Chebyshev series over the range of
the simulated t is usually short, and summing it is cheaper than evaluating each path.
"""

from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from haarlab_numerics.process.factor import Array
from haarlab_numerics.process.hypotheses import Hypotheses
from haarlab_numerics.process.statistics import evaluate

NODES = 56
MOST_TERMS = 44  # The terms beyond are the evidence that the series has converged.
TOLERANCE = 1e-13  # For a dropped term, relative to the larger of 1 and the row's largest |log e|.
FEWEST_PATHS = 2000
PIECE = 16384


def interpolated(hypotheses: Hypotheses, t: Array, df: Array, n: Array) -> Array:
    """Log e for a row of `t` at each time. `df` and `n` are columns. `t` may be overwritten."""
    if t.shape[1] < FEWEST_PATHS:
        return evaluate(hypotheses, t, df, n)
    if hypotheses.delta is not None and hypotheses.alternative == "two-sided":
        # The mixture has a sharp bend at t = 0, and each of its halves is smooth.
        half_of_it = Hypotheses(abs(float(hypotheses.delta)))
        along = interpolated(half_of_it, np.abs(t), df, n)
        against = interpolated(half_of_it, np.copysign(t, -1, out=t), df, n)
        for larger, smaller in zip(along, against, strict=True):
            larger += np.log(0.5 + 0.5 * np.exp(smaller - larger))
        return along
    nodes, to_series = _transform()
    low, high = t.min(axis=1, keepdims=True), t.max(axis=1, keepdims=True)
    usable = np.isfinite(low) & np.isfinite(high) & (low < high)
    low, high = np.where(usable, low, 1), np.where(usable, high, 2)
    middle, half = (high + low) / 2, (high - low) / 2
    values = evaluate(hypotheses, middle + half * nodes, df, n)
    series = values @ to_series
    negligible = np.abs(series) < TOLERANCE * np.abs(values).max(axis=1, keepdims=True, initial=1)
    for i, row in enumerate(t):
        terms = 1 + np.flatnonzero(~negligible[i]).max(initial=1)
        if usable[i, 0] and terms <= MOST_TERMS:
            row -= middle[i]
            row *= 2 / half[i]
            for start in range(0, len(row), PIECE):
                _sum_in_place(series[i, :terms].tolist(), row[start : start + PIECE])
        else:
            row[:] = evaluate(hypotheses, row, df[i, 0], n[i, 0])
    return t


@cache
def _transform() -> tuple[Array, Array]:
    """The nodes, and the matrix that takes values there to Chebyshev coefficients."""
    nodes = chebyshev.chebpts1(NODES)
    return nodes, np.linalg.inv(chebyshev.chebvander(nodes, NODES - 1)).T.astype(float)


def _sum_in_place(series: list[float], twice_x: Array) -> None:
    """Clenshaw's recurrence. NumPy's `chebval` would allocate at each step."""
    later, current = np.zeros_like(twice_x), np.full_like(twice_x, series[-1])
    product = np.empty_like(twice_x)
    for coefficient in series[-2:0:-1]:
        np.multiply(twice_x, current, out=product)
        np.subtract(product, later, out=later)
        later += coefficient
        later, current = current, later
    twice_x *= current
    twice_x *= 0.5
    twice_x -= later
    twice_x += series[0]
