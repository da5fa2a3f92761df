"""Running t-statistics. All three tests reduce to these.

Each is the t-statistic of one column against an effect column, both taken as residuals on the
columns before. The t-test has a constant effect column and nothing before. The lower-triangular
test is a sum of such tests, each column against the constant given those before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

import haarlab_numerics as hn
from haarlab_numerics.process.factor import Array, Factors, running_factors
from haarlab_numerics.process.hypotheses import Hypotheses


@dataclass(frozen=True)
class TStatistics:
    """One t-statistic for each prefix. `n_eff` is 0 where the prefix says nothing yet."""

    t: Array
    df: Array
    n_eff: Array

    def log_e(self, hypotheses: Hypotheses) -> Array:
        """Log e of each prefix."""
        informative = self.n_eff > 0
        if informative.all():
            values = evaluate(hypotheses, self.t, self.df, self.n_eff)
        else:
            values = np.zeros(informative.shape)
            arguments = (array[informative] for array in (self.t, self.df, self.n_eff))
            values[informative] = evaluate(hypotheses, *arguments)
        # Tied first rows make the Cauchy mixture infinite. The model gives ties probability 0,
        # but rounded data are full of them, so they must not reject.
        return np.where(np.isinf(self.t) & (values == np.inf), 0.0, values)


@dataclass(frozen=True)
class Trace:
    """A path, and the state in which it ended."""

    log_e: Array
    statistics: list[TStatistics]
    """Those of the last block of rows."""
    independent: list[NDArray[np.bool_]]
    """Whether each whole column lies outside the span of those before it."""


def evaluate(hypotheses: Hypotheses, t: Any, df: Any, n_eff: Any) -> Array:
    """Log e in float64, from the evaluator that the hypotheses name."""
    name, arguments = hypotheses.evaluator
    floats = {k: v if isinstance(v, str) else float(v) for k, v in arguments.items()}
    return getattr(hn, name)(t, df, n_eff, **floats)


def follow(
    columns: Sequence[Array],
    hypotheses: Sequence[Hypotheses],
    magnitudes: Sequence[Array] | None = None,
) -> Trace:
    """Sum the paths of the columns just before the effect column, one for each of `hypotheses`."""
    path = np.zeros(np.broadcast_shapes(*(column.shape for column in columns)))
    for factors in running_factors(columns, magnitudes):
        statistics = _statistics(factors, len(hypotheses))
        for statistic, compared in zip(statistics, hypotheses, strict=True):
            path[..., factors.rows] += statistic.log_e(compared)
    return Trace(path, statistics, [pivot[..., -1] > 0 for pivot in factors.pivots])


def _statistics(factors: Factors, count: int) -> list[TStatistics]:
    ranks = list(accumulate((pivot > 0).astype(float) for pivot in factors.pivots[:-1]))
    statistics: list[TStatistics] = []
    across = factors.last[-1]
    for i in reversed(range(len(ranks) - count, len(ranks))):
        along, df = factors.last[i], factors.n - ranks[i]
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            # At df = 0 the fit is exact, and t = ±inf carries the sign, which is all there is.
            t = np.sqrt(np.maximum(df, 1)) * along / across
        squares = along * along + across * across
        n_eff = np.where(factors.pivots[i] > 0, squares, 0.0)
        statistics.insert(0, TStatistics(*np.broadcast_arrays(t, df, n_eff)))
        across = np.sqrt(squares)
    return statistics
