"""Log e for many paths and times, from a few calls of the evaluator.

Log e is a smooth function of t and n. Its Chebyshev series over a stretch of times and the range
of their t is usually short, and summing it is cheaper than evaluating each value. Wherever a
series does not converge, the evaluator takes over.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev

from haarlab_numerics.process.factor import Array
from haarlab_numerics.process.hypotheses import Hypotheses
from haarlab_numerics.process.statistics import evaluate

T_NODES, N_NODES = 56, 16
MOST_TERMS = 46  # The terms beyond are the evidence that the series in t has converged.
TOLERANCE = 1e-13  # For a dropped term, relative to the larger of 1 and the largest |log e|.
FEWEST_VALUES = 2000  # Fewer do not repay a fit.
CACHED_VALUES = 1 << 14
# Up to this n, t has heavy tails. Each time then has its own series, in u = t / √(df + t²).
EARLY = 48
# Under a prior, log e is singular at or near u = ±1. Paths beyond this |t| / √df are evaluated.
PRIOR_REACH = 1.3
LONGEST_STRETCH = 1.4  # The last time over the first.


def interpolated(hypotheses: Hypotheses, t: Array, n: Array) -> Array:
    """Overwrite one-sample `t` with log e. It has a row for each time in the column `n`."""
    if hypotheses.delta is not None and hypotheses.alternative == "two-sided":
        # The mixture has a sharp bend at t = 0, and each of its halves is smooth.
        half_of_it = Hypotheses(abs(float(hypotheses.delta)))
        against = interpolated(half_of_it, np.copysign(t, -1), n)
        along = interpolated(half_of_it, np.abs(t, out=t), n)
        for part in _pieces(t):
            along[part] += np.log(0.5 + 0.5 * np.exp(against[part] - along[part]))
        return along
    times, start = n[:, 0], int(np.searchsorted(n[:, 0], EARLY, "right"))
    if t.shape[1] < FEWEST_VALUES:
        t[:start] = evaluate(hypotheses, t[:start], n[:start] - 1, n[:start])
    else:
        for row, time in zip(t[:start], times, strict=False):
            _one_time(hypotheses, row, time)
    while start < len(t):
        stop = int(np.searchsorted(times, LONGEST_STRETCH * times[start], "right"))
        _stretch(hypotheses, t[start:stop], n[start:stop])
        start = stop
    return t


def _one_time(hypotheses: Hypotheses, t: Array, n: float) -> None:
    df = n - 1
    if df == 0:  # There is only a sign.
        down, up = evaluate(hypotheses, [-np.inf, np.inf], df, n)
        t[:] = np.where(t > 0, up, down)
        return
    largest = np.abs(t).max()
    covered = min(largest, PRIOR_REACH * np.sqrt(df)) if hypotheses.prior else largest
    reach = covered / np.sqrt(df + covered**2)
    u = reach * _transform(T_NODES)[0]
    series = _series(evaluate(hypotheses, u * np.sqrt(df / (1 - u * u)), df, n)[None])
    if series is None:
        t[:] = evaluate(hypotheses, t, df, n)
        return
    far = np.flatnonzero(np.abs(t) > covered)
    far_values = evaluate(hypotheses, t[far], df, n)
    _sum_in_place(series, t[None], lambda t: t / (np.sqrt(df + t * t) * reach))
    t[far] = far_values


def _stretch(hypotheses: Hypotheses, t: Array, n: Array) -> None:
    """Fit at a few times, and interpolate each coefficient between them."""
    low, high = t.min(), t.max()
    middle, half = (high + low) / 2, (high - low) / 2
    series = None
    if t.size >= FEWEST_VALUES and 0 < half < np.inf:
        times, centre, radius = n, (n[-1] + n[0]) / 2, (n[-1] - n[0]) / 2
        if len(n) > N_NODES:
            times = centre + radius * _transform(N_NODES)[0][:, None]
        series = _series(
            evaluate(hypotheses, middle + half * _transform(T_NODES)[0], times - 1, times)
        )
    if series is not None and len(n) > N_NODES:
        in_time = _transform(N_NODES)[1].T @ series
        converged = np.abs(in_time[-2:]).max() < TOLERANCE * np.abs(series).max(initial=1)
        weights = chebyshev.chebvander((n[:, 0] - centre) / radius, N_NODES - 1)
        series = weights @ in_time if converged else None
    if series is None:
        if len(n) > 1 and t.size >= 8 * FEWEST_VALUES:  # Fewer times have a narrower range.
            for rows in (slice(len(n) // 2), slice(len(n) // 2, None)):
                _stretch(hypotheses, t[rows], n[rows])
        else:
            t[:] = evaluate(hypotheses, t, n - 1, n)
        return
    _sum_in_place(series, t, lambda t: (t - middle) * (1 / half))


def _series(values: Array) -> Array | None:
    """For each row of values at the nodes, the terms that count. None if they are too many."""
    series = values @ _transform(T_NODES)[1]
    allowed = TOLERANCE * np.abs(values).max(initial=1)
    terms = 1 + np.flatnonzero(~(np.abs(series) < allowed).all(axis=0)).max(initial=1)
    # The powers' coefficients cancel, and their rounding must count no more than the dropped terms.
    rounding = np.abs(series[:, :terms]) @ np.abs(_to_powers()[:terms]).sum(axis=1) * 2.0**-53
    usable = terms <= MOST_TERMS and rounding.max() < 4 * allowed and np.isfinite(values).all()
    return series[:, :terms] if usable else None


def _pieces(array: Array) -> list[tuple[slice, slice]]:
    """Parts of a matrix that each fit the cache."""
    height = max(1, CACHED_VALUES // array.shape[1])
    return [
        (slice(row, row + height), slice(column, column + CACHED_VALUES))
        for row in range(0, len(array), height)
        for column in range(0, array.shape[1], CACHED_VALUES)
    ]


@cache
def _transform(count: int) -> tuple[Array, Array]:
    """The nodes, and the matrix that takes values there to Chebyshev coefficients."""
    nodes = chebyshev.chebpts1(count)
    return nodes, np.linalg.inv(chebyshev.chebvander(nodes, count - 1)).T.astype(float)


@cache
def _to_powers() -> Array:
    """Row n holds the power series of T_n."""
    rows = map(chebyshev.cheb2poly, np.eye(T_NODES))
    return np.array([np.pad(row, (0, T_NODES - len(row))) for row in rows])


def _sum_in_place(series: Array, t: Array, place: Callable[[Array], Array]) -> None:
    """Overwrite each row of t with its series at `place(t)`, which lies between -1 and 1.

    Horner's rule passes over the array twice a term, and Clenshaw's recurrence three times.
    """
    count = series.shape[1]
    powers = series @ _to_powers()[:count, :count]
    for rows, columns in _pieces(t):
        total, terms = t[rows, columns], powers[rows]
        constant, *others, top = terms[0].tolist() if len(terms) == 1 else terms.T[..., None]
        x = place(total)
        np.multiply(x, top, out=total)
        for coefficient in reversed(others):
            total += coefficient
            total *= x
        total += constant
