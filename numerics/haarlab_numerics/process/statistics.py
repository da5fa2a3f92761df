"""Running t-statistics. All three tests reduce to these.

Each is the t-statistic of one column against an effect column, both taken as residuals on the
columns before. The t-test has a constant effect column and nothing before. The lower-triangular
test is a sum of such tests, each column against the constant given those before it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import haarlab_numerics as hn
from haarlab_numerics.errors import DomainError
from haarlab_numerics.generated.t_test_numpy import t_of_projection
from haarlab_numerics.process.factor import Array, Factors, exact_factors, running_factors
from haarlab_numerics.process.hypotheses import Hypotheses

MAX_PREDICTOR = 1e120  # It is squared.
# For the prefixes that are doubtful in float64. Long double may be no wider, and then doubts too.
_SLOWER_METHODS = (partial(running_factors, precision=np.longdouble), exact_factors)


@dataclass(frozen=True)
class Trace:
    """A path, and the state in which it ended."""

    log_e: Array
    independent: NDArray[np.bool_]
    """For each column, whether the whole of it lies outside the span of those before it."""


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
    largest = np.abs(columns[-1]).max(axis=-1)
    if np.count_nonzero((largest > MAX_PREDICTOR) | (largest > 0) & (largest < 1 / MAX_PREDICTOR)):
        raise DomainError(
            f"The predictor's size must lie between {1 / MAX_PREDICTOR:g} and {MAX_PREDICTOR:g}. "
            "Change its unit."
        )
    shape = np.broadcast_shapes(*{column.shape for column in columns})
    path, doubtful, independent = _sum(running_factors(columns, magnitudes), hypotheses, shape)
    for method in _SLOWER_METHODS:
        if not np.count_nonzero(doubtful):
            break
        # Only the data sets in doubt are done again, and only as far as the doubt goes.
        stop = doubtful.nonzero()[-1].max() + 1
        sets = doubtful.any(axis=-1)
        parts = [
            [np.broadcast_to(column, shape)[..., :stop][sets] for column in source]
            for source in (columns, magnitudes or [])
        ]
        again = _sum(method(*parts), hypotheses, parts[0][0].shape)
        path[..., :stop][sets], doubtful[..., :stop][sets], final = again
        if stop == shape[-1]:
            independent[:, sets] = final
    return Trace(path, independent)


def _sum(
    blocks: Iterator[Factors], hypotheses: Sequence[Hypotheses], shape: tuple[int, ...]
) -> tuple[Array, NDArray[np.bool_], NDArray[np.bool_]]:
    """The path, where it is doubtful, and which columns end up independent."""
    path, doubtful = np.zeros(shape), np.zeros(shape, bool)
    for factors in blocks:
        rows, counts = factors.rows, factors.pivots > 0
        doubtful[..., rows] = factors.doubtful
        # The degrees of freedom and the squared residual, from the last outcome back to the first.
        df = np.arange(rows.start + 1.0, rows.stop + 1.0) - counts[:-1].sum(axis=0)
        rest = factors.last[-1] ** 2
        for back, compared in enumerate(reversed(hypotheses), 2):
            along = factors.last[-back]
            with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
                # At df = 0 the fit is exact, and t = ±inf carries the sign, which is all there is.
                t = t_of_projection(along, rest, np.maximum(df, 1))
            rest += along * along
            path[..., rows] += _log_e(compared, t, df, rest * counts[-back])
            df += counts[-back]
    return path, doubtful, counts[..., -1]


def _log_e(hypotheses: Hypotheses, t: Array, df: Array, n_eff: Array) -> Array:
    """`n_eff` is 0 where the prefix says nothing yet."""
    informative = n_eff > 0
    if informative.all():
        values = evaluate(hypotheses, t, df, n_eff)
    else:
        values = np.zeros(informative.shape)
        values[informative] = evaluate(hypotheses, *(v[informative] for v in (t, df, n_eff)))
    # Tied first rows make the Cauchy mixture infinite. The model gives ties probability 0,
    # but rounded data are full of them, so they must not reject.
    values[np.isinf(t) & (values == np.inf)] = 0
    return values
