"""E-statistics of raw data. Each is a sum of t-test ratios, one for each step of Gram-Schmidt."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from haarlab_numerics.errors import DomainError
from haarlab_numerics.float64.backends import ARRAYS, Floats
from haarlab_numerics.float64.elementwise import HUGE, real_array, rounded_from_arb
from haarlab_numerics.float64.gram import DependentColumn, Projection, project_last
from haarlab_numerics.float64.t_test import log_ratio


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
    if effects[0].shape[-1:] not in ((), (1,), (d,)):
        raise DomainError(f"Each effect needs {d} entries, one for each column of x.")
    try:
        ones = project_last([x, np.broadcast_to(1.0, (n, 1))])
    except DependentColumn as column:
        raise DomainError(_dependent("x", column.index)) from None
    effects = [np.broadcast_to(effect, (*effect.shape[:-1], d)) for effect in effects]
    terms, beyond = _terms(n - np.arange(d, dtype=np.longdouble), ones, *effects)
    result = np.array(terms.sum(axis=-1), dtype=float)
    for index in map(tuple, np.argwhere(beyond.any(axis=-1))):
        result[index] = rounded_from_arb("log_e_lower_triangular", x, *(e[index] for e in effects))
    return result[()]


def log_e_regression(
    y: ArrayLike, x: ArrayLike, z: ArrayLike, delta: ArrayLike, delta0: ArrayLike = 0.0
) -> Any:
    """The log e-statistic for the coefficient of x over the noise's standard deviation.

    y is regressed on x and on z, which is n by d and holds the intercept, if there is one. The
    effects broadcast.
    """
    y, x, z = _matrix(y, "y"), _matrix(x, "x"), _matrix(z, "z")
    n, d = z.shape
    if y.shape != (n, 1) or x.shape != (n, 1):
        shapes = "; ".join(f"{len(m)} by {m.shape[1]}" for m in (y, x, z))
        raise DomainError(f"y and x must be single columns as long as z, but they are {shapes}.")
    if n <= d:
        raise DomainError(f"The data are rank-deficient: z has {d} columns but only {n} rows.")
    effects = _effects(delta, delta0)
    try:
        along, left, exponent = project_last([z, y, x])
    except DependentColumn as column:
        exact_fit = "The data are rank-deficient: to within rounding, z fits y with no residual."
        raise DomainError(
            _dependent("z", column.index) if column.index < d else exact_fit
        ) from None
    last_step = Projection(along[-1:], left[-2:], exponent)
    terms, beyond = _terms(np.longdouble(n - d), last_step, *(e[..., None] for e in effects))
    result = terms[..., 0].astype(float)
    for index in map(tuple, np.argwhere(beyond[..., 0])):
        arguments = (y[:, 0], x[:, 0], z, *(effect[index] for effect in effects))
        result[index] = rounded_from_arb("log_e_regression", *arguments)
    return result[()]


def _terms(k: Floats, column: Projection, *effects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ratio at each step, and where it is finite but beyond the range of the kernel."""
    with np.errstate(all="ignore"):
        finite = np.isfinite(effects).all(axis=0)
        scaled = np.ldexp(np.array(effects, dtype=np.longdouble), column.exponent)
        usual = (abs(scaled) <= HUGE).all(axis=0)
        before, after = column.left[:-1], column.left[1:]
        # A column that is used up has no direction, and adds nothing.
        u = np.where(before > 0, column.along / np.sqrt(before), 0)
        c = np.where(before > 0, after / before, 1)
        terms = log_ratio(ARRAYS, k, u, c, before, *np.where(usual, scaled, 0))
    return np.where(usual, terms, np.nan), finite & ~usual


def _matrix(value: ArrayLike, name: str) -> np.ndarray:
    array = real_array(value, name).astype(float, copy=False)
    if array.ndim not in (1, 2):
        raise DomainError(f"{name} must be a column or a matrix, but it has {array.ndim} axes.")
    if not np.isfinite(array).all():
        raise DomainError(f"{name} holds a NaN or an infinity.")
    return array[:, None] if array.ndim == 1 else array


def _effects(delta: ArrayLike, delta0: ArrayLike) -> list[np.ndarray]:
    effects = [real_array(delta, "delta").astype(float), real_array(delta0, "delta0").astype(float)]
    try:
        return list(np.broadcast_arrays(*effects))
    except ValueError:
        shapes = " and ".join(str(effect.shape) for effect in effects)
        raise DomainError(f"delta and delta0 have the shapes {shapes}, which differ.") from None


def _dependent(name: str, index: int) -> str:
    cause = "a combination of those before it, to within rounding" if index else "zero"
    return f"{name} is rank-deficient: its column {index + 1} is {cause}."
