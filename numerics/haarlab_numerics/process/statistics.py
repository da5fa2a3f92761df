"""Running t-statistics. All three tests reduce to these.

Each is the t-statistic of one column against an effect column, both taken as residuals on the
columns before. The t-test has a constant effect column and nothing before. The lower-triangular
test is a sum of such tests, each column against the constant given those before it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

import haarlab_numerics as hn
from haarlab_numerics.process.factor import Array, running_factors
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


def evaluate(hypotheses: Hypotheses, t: Any, df: Any, n_eff: Any) -> Array:
    """Log e in float64, from the evaluator that the hypotheses name."""
    name, arguments = hypotheses.evaluator
    floats = {k: v if isinstance(v, str) else float(v) for k, v in arguments.items()}
    return getattr(hn, name)(t, df, n_eff, **floats)


def running_statistics(
    columns: Sequence[Array], tested: int, magnitudes: Sequence[Array] | None = None
) -> Iterator[tuple[slice, list[TStatistics]]]:
    """Yield a block's rows, and the statistics of the `tested` columns before the last one."""
    for factors in running_factors(columns, magnitudes):
        ranks = [np.zeros(1)]
        for pivot in factors.pivots[:-1]:
            ranks.append(ranks[-1] + (pivot > 0))
        statistics: list[TStatistics] = []
        across = factors.last[-1]
        for i in reversed(range(len(columns) - 1 - tested, len(columns) - 1)):
            along, df = factors.last[i], factors.n - ranks[i + 1]
            with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
                # At df = 0 the fit is exact, and t = ±inf carries the sign, which is all there is.
                t = np.sqrt(np.maximum(df, 1)) * along / across
                squares = along * along + across * across
            n_eff = np.where(factors.pivots[i] > 0, squares, 0.0)
            statistics.insert(0, TStatistics(*np.broadcast_arrays(t, df, n_eff)))
            across = np.sqrt(squares)
        yield factors.rows, statistics
