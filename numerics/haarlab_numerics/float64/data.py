"""E-statistics of raw data. Each is a sum of t-test ratios, one for each step of Gram-Schmidt."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from haarlab_numerics.arrays import real_array
from haarlab_numerics.errors import DomainError
from haarlab_numerics.float64.backends import ARRAYS, Backend, Floats, by_case
from haarlab_numerics.float64.elementwise import CANCELLATION, from_arb
from haarlab_numerics.float64.gram import DependentColumn, Projection, projections
from haarlab_numerics.float64.t_test import cancelling, log_e_t


def log_e_lower_triangular(x: ArrayLike, delta: ArrayLike, delta0: ArrayLike = 0.0) -> Any:
    """The log e-statistic for the mean of the rows of x, which is n by d and has rank d.

    An effect is Λ⁻¹μ, where Λ is the lower Cholesky factor of the covariance. It has d entries; a
    single number stands for all of them. Leading axes of the effects broadcast.
    """
    x = _matrix(x, "x")
    n, d = x.shape
    if not n >= d >= 1:
        raise DomainError(f"x is rank-deficient: it is {n} by {d}, and needs n >= d >= 1.")
    effects = _effects(delta, delta0)
    if effects.shape[1:][-1:] not in ((), (1,), (d,)):
        raise DomainError(f"Each effect needs {d} entries, one for each column of x.")
    effects = effects if effects.ndim > 1 else effects[:, None]
    try:
        return _total(
            n,
            projections(x=x, ones=np.ones((n, 1))),
            np.arange(d),
            effects,
            lambda *pair: from_arb("log_e_lower_triangular", x, *pair),
        )
    except DependentColumn as column:
        raise DomainError(_dependent("x", column.index)) from None


def log_e_regression(
    y: ArrayLike, x: ArrayLike, z: ArrayLike, delta: ArrayLike, delta0: ArrayLike = 0.0
) -> Any:
    """The log e-statistic for the coefficient of x over the noise's standard deviation.

    y is regressed on x and on z, which is n by d and holds the intercept, if there is one. The
    effects broadcast.
    """
    y, x, z = _matrix(y, "y"), _matrix(x, "x"), _matrix(z, "z")
    z = z if z.size else np.empty((len(y), 0))
    n, d = z.shape
    if y.shape != (n, 1) or x.shape != (n, 1):
        shapes = "; ".join(f"{len(m)} by {m.shape[1]}" for m in (y, x, z))
        raise DomainError(f"y and x must be single columns as long as z, but they are {shapes}.")
    if n <= d:
        raise DomainError(f"The data are rank-deficient: z has {d} columns but only {n} rows.")
    try:
        return _total(
            n,
            projections(z=z, y=y, x=x),
            d,
            _effects(delta, delta0),
            lambda *pair: from_arb("log_e_regression", y, x, z, *pair),
        )
    except DependentColumn as column:
        exact_fit = "The data are rank-deficient: to within rounding, z fits y with no residual."
        cause = _dependent("z", column.index) if column.index < d else exact_fit
        raise DomainError(cause) from None


def _total(
    n: int,
    candidates: Iterator[Projection],
    steps: int | np.ndarray,
    effects: np.ndarray,
    exact: Callable[[Floats, Floats], float],
) -> Any:
    """The sum of the steps, from the first projection that is good enough.

    Several steps run along the effects' last axis. Where even rounding a projection to float64
    would show in the value, `exact` gives that entry, unless the data have too many columns for it.
    """
    several = isinstance(steps, np.ndarray)
    with np.errstate(all="ignore"):
        for column in candidates:
            total, size = _steps(n, column, steps, effects)
            if several:  # Each rounds on its own.
                total, size = total.sum(axis=-1), np.sqrt(np.vecdot(size, size))
            trusted = (size <= CANCELLATION) | (size <= CANCELLATION * abs(total))
            if ARRAYS.all(trusted):
                return total
    result = np.array(total)
    for at in map(tuple, np.argwhere(~trusted)):
        if not math.isnan(value := exact(effects[0][at], effects[1][at])):
            result[at] = value
    return result[()]


def _steps(n: int, column: Projection, index: Any, effects: np.ndarray) -> tuple[Floats, Floats]:
    """The t-tests of the last column along others, each given those before it.

    With each comes the size of the terms whose rounding errors reach its value.
    """
    along, before, after = column.along[index], column.left[index], column.left[1:][index]
    delta, delta0 = np.ldexp(effects, column.exponent) if column.exponent else effects
    df, change = n - 1.0 - index, abs(delta - delta0)
    t = ARRAYS.t_test.t_of_projection(
        along, after, df + (df == 0)
    )  # At df = 0, any t of that sign.
    value = by_case(ARRAYS, before > 0, _t_test, _used_up, t, df, before, delta, delta0)
    penalties = np.fmax(cancelling(t, df, before, delta, delta0), 0)  # NaN in a column used up.
    moved = column.left_error * before * (abs(delta) + abs(delta0))
    moved += math.sqrt(n) * column.along_errors[index]
    return value, abs(value) + penalties + change * moved


def _t_test(_: Backend, *arguments: Floats) -> Floats:
    return log_e_t(*arguments)


def _used_up(_: Backend, t: Floats, df: Floats, left: Floats, *effects: Floats) -> Floats:
    """Nothing of the column is left, so no effect can be told from another."""
    return left * abs(effects[0] - effects[1])


def _matrix(value: ArrayLike, name: str) -> np.ndarray:
    array = real_array(value, name)
    if array.ndim not in (1, 2):
        raise DomainError(f"{name} must be a column or a matrix, but it has {array.ndim} axes.")
    return array[:, None] if array.ndim == 1 else array


def _effects(delta: ArrayLike, delta0: ArrayLike) -> np.ndarray:
    """The two effects, stacked."""
    pair = real_array(delta, "delta"), real_array(delta0, "delta0")
    try:
        effects = np.empty((2, *np.broadcast(*pair).shape))
    except ValueError:
        shapes = f"{pair[0].shape} and {pair[1].shape}"
        raise DomainError(f"delta and delta0 have the shapes {shapes}, which differ.") from None
    effects[0], effects[1] = pair
    return effects


def _dependent(name: str, index: int) -> str:
    cause = "a combination of those before it, to within rounding" if index else "zero"
    return f"{name} is rank-deficient: its column {index + 1} is {cause}."
