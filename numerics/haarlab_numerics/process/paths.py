"""The whole path of log e: entry i is log e of the first i + 1 observations.

Leading axes hold independent data sets. An entry is 0 until its prefix says something about the
effect. From then on it is the likelihood ratio of the maximal invariant, at first a mere sign.
"""

from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from haarlab_numerics.arrays import finite_array
from haarlab_numerics.errors import DomainError
from haarlab_numerics.process.factor import Array
from haarlab_numerics.process.hypotheses import Choice, Hypotheses
from haarlab_numerics.process.statistics import follow


def t_test(x: ArrayLike, **choice: Unpack[Choice]) -> Array:
    """The one-sample t-test. The effect is mean / standard deviation."""
    x = _data("x", x)
    return follow([x, _ones(x)], [Hypotheses(**choice)]).log_e


def paired(x: ArrayLike, y: ArrayLike, **choice: Unpack[Choice]) -> Array:
    """The t-test on x - y. Differences that are tied but for rounding count as tied."""
    x, y = _data("x", x), _data("y", y)
    _require_same_rows(x=x, y=y)
    # Halving changes no t-statistic, and the difference cannot overflow.
    difference, magnitude = x / 2 - y / 2, np.abs(x / 2) + np.abs(y / 2)
    return follow([difference, _ones(x)], [Hypotheses(**choice)], [magnitude, _ones(x)]).log_e


def two_sample(y: ArrayLike, first: ArrayLike, **choice: Unpack[Choice]) -> Array:
    """The two-sample t-test, with equal variances, on observations in their order of arrival.

    `first` is true in the first group. The effect is (its mean - the other's) / standard deviation.
    """
    y, first = _data("y", y), _data("first", first)
    _require_same_rows(y=y, first=first)
    if not np.all((first == 0) | (first == 1)):
        raise DomainError("first must hold true or false for each observation.")
    return follow([_ones(y), y, first], [Hypotheses(**choice)]).log_e


def regression(
    y: ArrayLike, x: ArrayLike, z: ArrayLike | None = None, **choice: Unpack[Choice]
) -> Array:
    """The test of x's coefficient, in error standard deviations for each unit of x.

    z is n by d and holds the intercept, if any. Its first rows need not have full rank.
    """
    y, x = _data("y", y), _data("x", x)
    covariates = [] if z is None else _columns("z", z)
    _require_same_rows(y=y, x=x, z=covariates[0] if covariates else y)
    return follow([*covariates, y, x], [Hypotheses(**choice)]).log_e


def lower_triangular(x: ArrayLike, delta: ArrayLike, delta0: ArrayLike = 0) -> Array:
    """The lower-triangular test on the n by d matrix x. The order of its columns matters."""
    columns = _columns("x", x)
    if not columns:
        raise DomainError("x needs at least one column.")
    try:
        effects = [np.broadcast_to(np.asarray(v, float), len(columns)) for v in (delta, delta0)]
    except ValueError:
        raise DomainError(
            f"delta and delta0 must each be one number, or one for each of {len(columns)} columns."
        ) from None
    hypotheses = [Hypotheses(*pair) for pair in zip(*effects, strict=True)]
    return follow([*columns, _ones(columns[0])], hypotheses).log_e


def first_crossing(log_e: ArrayLike, alpha: float = 0.05) -> int | None:
    """How many observations it took one path to reach 1/alpha; None if it never did."""
    path = np.asarray(log_e)
    if path.ndim != 1:
        raise DomainError("first_crossing takes one path.")
    if np.isnan(path).any():
        raise DomainError("The path holds NaN, so it may have crossed unseen.")
    crossed = path >= log_threshold(alpha)
    return int(crossed.argmax()) + 1 if crossed.any() else None


def log_threshold(alpha: float) -> float:
    """log(1/alpha)."""
    if not 0 < alpha < 1:
        raise DomainError("alpha must lie strictly between 0 and 1.")
    return -float(np.log(alpha))


def _data(name: str, values: ArrayLike, *, may_be_empty: bool = False) -> Array:
    array = finite_array(values, name).astype(float, copy=False)
    if array.ndim == 0 or (array.size == 0 and not may_be_empty):
        raise DomainError(f"{name} must hold at least one observation.")
    return array


def _columns(name: str, values: ArrayLike) -> list[Array]:
    matrix = _data(name, values, may_be_empty=True)
    columns = [matrix] if matrix.ndim == 1 else list(np.moveaxis(matrix, -1, 0))
    return [_data(name, column) for column in columns]


def _ones(like: Array) -> Array:
    return np.ones(like.shape[-1])


def _require_same_rows(**arrays: Array) -> None:
    if len({array.shape[-1] for array in arrays.values()}) > 1:
        counts = ", ".join(f"{name} has {array.shape[-1]}" for name, array in arrays.items())
        raise DomainError(f"The numbers of observations differ: {counts}.")
    try:
        np.broadcast(*arrays.values())
    except ValueError:
        shapes = ", ".join(f"{name} has {array.shape[:-1]}" for name, array in arrays.items())
        raise DomainError(f"The leading axes do not broadcast: {shapes}.") from None
