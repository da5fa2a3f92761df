"""E-statistics of raw data. Each is a sum of t-test ratios, one for each step of Gram-Schmidt."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from haarlab_numerics.errors import DomainError
from haarlab_numerics.float64.backends import Floats
from haarlab_numerics.float64.elementwise import CANCELLATION, from_arb, real_array
from haarlab_numerics.float64.gram import UNSEEN, DependentColumn, Projection, projections
from haarlab_numerics.float64.t_test import cancelling, log_e_t
from haarlab_numerics.generated.t_test_math import t_of_projection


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
    steps = {
        i: effects[..., i % effects.shape[-1]] if effects.ndim > 1 else effects for i in range(d)
    }
    try:
        return _total(
            n,
            _project(x=x, ones=np.ones((n, 1))),
            steps,
            lambda at: from_arb("log_e_lower_triangular", x, *(effect[at] for effect in effects)),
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
    effects = _effects(delta, delta0)
    try:
        return _total(
            n,
            _project(z=z, y=y, x=x),
            {d: effects},
            lambda at: from_arb("log_e_regression", y, x, z, *(effect[at] for effect in effects)),
        )
    except DependentColumn as column:
        exact_fit = "The data are rank-deficient: to within rounding, z fits y with no residual."
        cause = _dependent("z", column.index) if column.index < d else exact_fit
        raise DomainError(cause) from None


def _total(
    n: int,
    candidates: Iterator[Projection],
    steps: dict[int, np.ndarray],
    exact: Callable[[tuple[int, ...]], float],
) -> Any:
    """The sum of the steps, each with its effects, from the first projection that is good enough.

    Where even rounding a projection to float64 would show in the value, `exact` gives that entry,
    unless the data have too many columns for it.
    """
    with np.errstate(all="ignore"):
        for column in candidates:
            total, spread = 0.0, 0.0
            for index, effects in steps.items():
                value, size = _step(n, column, index, effects)
                total, spread = total + value, spread + size * size  # Each rounds on its own.
            size = np.sqrt(spread) / CANCELLATION
            trusted = (size <= 1) | (size <= abs(total))
            if trusted.all():
                return total
    result = np.array(total)
    finite = np.isfinite([*steps.values()]).all(axis=(0, 1))
    for at in map(tuple, np.argwhere(finite & ~trusted)):
        if not math.isnan(value := exact(at)):
            result[at] = value
    return result[()]


def _step(n: int, column: Projection, index: int, effects: np.ndarray) -> tuple[Floats, Floats]:
    """The t-test of the last column along one of the others, given those before that one.

    With it comes the size of the terms whose rounding errors reach its value.
    """
    along, before, after = column.along[index], *column.left[index : index + 2]
    df = n - index - 1
    delta, delta0 = np.ldexp(effects, column.exponent)
    change = abs(delta - delta0)
    unseen = n * UNSEEN * change
    if before == 0 or (along == 0 and df * after == 0):
        # The column is used up, so no effect can be told from another.
        return 0 * change, unseen
    t = t_of_projection(along, after, df) if df * after else math.copysign(math.inf, along)
    value = log_e_t(t, df, before, delta, delta0)
    if not column.growth:
        return value, abs(value) + cancelling(t, df, before, delta, delta0) + unseen
    reach = math.sqrt(n) * math.hypot(*column.along) + before * (abs(delta) + abs(delta0))
    return value, abs(value) + column.growth * change * reach


def _project(**blocks: np.ndarray) -> Iterator[Projection]:
    names = [name for name, block in blocks.items() for _ in range(block.shape[1])]
    columns = np.empty((len(names), max(map(len, blocks.values()))))
    np.concatenate([block.T for block in blocks.values()], out=columns)
    largest = np.maximum(columns.max(axis=1), -columns.min(axis=1))
    for name, size in zip(names, largest.tolist(), strict=True):
        if not math.isfinite(size):
            raise DomainError(f"{name} holds a NaN or an infinity.")
    return projections(columns, largest)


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
