"""Series and trapezoid sums, for many points at once."""

from collections.abc import Callable
from functools import partial

import numpy as np

from haarlab_numerics.float64.backends import Backend, Floats, amend, flat
from haarlab_numerics.float64.elementwise import BLOCK

_COUNTS_ROUND_TO = 8  # Integrals with the same number of nodes are summed together.
_TERMS_BETWEEN_CHECKS = 14


def positive_series(on: Backend, ratio: Callable[..., Floats], *values: Floats) -> Floats:
    """1 + r(0) + r(0) r(1) + ..., with r(j) = ratio(j, *values), for terms with one peak."""

    def carry_on(start: int, on: Backend, total: Floats, term: Floats, *values: Floats) -> Floats:
        end = start + _TERMS_BETWEEN_CHECKS
        for j in range(start, end):
            term *= ratio(j, *values)
            total += term
        unfinished = term > 1e-17 * total
        return amend(on, total, unfinished, partial(carry_on, end), total, term, *values)

    return carry_on(0, on, 1.0, 1.0, *values)


def log_sums(log_terms: Callable[..., Floats], count: Floats, *values: Floats) -> Floats:
    """For each point, the log of a sum of at least `count` terms.

    `log_terms(nodes, *values)` gets a column 0, 1, 2, ... and rows of values.
    """
    shape = np.broadcast(count, *values).shape
    counts = np.broadcast_to(_COUNTS_ROUND_TO * np.ceil(count / _COUNTS_ROUND_TO), shape).ravel()
    rows = [np.asarray(flat(value, shape)) for value in values]
    result = np.empty(counts.size, np.result_type(*rows))
    for length in np.unique(counts):
        points = np.flatnonzero(counts == length)
        nodes = np.arange(length)[:, None]
        step = max(1, BLOCK // len(nodes))
        for start in range(0, len(points), step):
            part = points[start : start + step]
            terms = log_terms(nodes, *(row[part] if row.ndim else row for row in rows))
            top = terms.max(axis=0)
            result[part] = top + np.log(np.exp(terms - top).sum(axis=0))
    return result.reshape(shape)[()]


def log_integral(
    log_integrand: Callable[..., Floats],
    step: float,
    start: Floats,
    bend: Floats,
    decay: Floats,
    *values: Floats,
) -> Floats:
    """The log of an integral that is negligible before `start`, and has a slow tail.

    Past `bend` the integrand falls like exp(-decay x). The substitution x = s + exp(s - bend)
    leaves the part before alone, and crosses that tail in a few steps.
    """

    def log_terms(nodes: Floats, start: Floats, bend: Floats, *values: Floats) -> Floats:
        even = start + step * nodes
        stretch = np.exp(even - bend)
        return log_integrand(even + stretch, *values) + np.log1p(stretch)

    start = start - np.exp(start - bend)
    count = (bend + np.log(36 / decay) - start) / step + 1
    return log_sums(log_terms, count, start, bend, *values) + np.log(step)
