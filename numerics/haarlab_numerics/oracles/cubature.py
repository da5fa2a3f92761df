"""Quadrature in float64: over an interval, and over spaces of up to three dimensions."""

import math
from collections.abc import Callable

import numpy as np
from scipy import integrate, optimize, special

from haarlab_numerics.errors import PrecisionError

Array = np.ndarray
_AGREEMENT = 1e-9  # of two grids; the finer one has about 1.4 times the digits
_MOST_NODES = 2_000_000
_TINY = 1e-300
_NEGLIGIBLE = 42.0  # the grid ends where the log integrand has fallen by this much


def over_interval(integrand: Callable[[Array], Array], low: float, high: float) -> Array:
    """The integral of a function whose mass lies within a few tens of the origin."""

    def finite(x: float) -> Array:
        # Far out, and next to 0, a product of powers and exponentials is inf · 0.
        values = integrand(np.asarray(x, dtype=float))
        return np.where(np.isfinite(values) | (1e-30 < abs(x) < 100), values, 0.0)

    def in_logs(u: float) -> Array:
        x = np.exp(u)
        return finite(low + x) * x if _TINY < x < 1 / _TINY else 0 * finite(low + 1)

    # On a half-line, the log of the distance smooths a power at the end and a slow tail alike.
    is_half_line = math.isfinite(low) and high == math.inf
    problem = (in_logs, -math.inf, math.inf) if is_half_line else (finite, low, high)
    return integrate.quad_vec(*problem, epsabs=0, epsrel=1e-12, limit=200)[0]


def over_space(log_integrand: Callable[[Array], Array], dimension: int) -> float:
    """The log integral of a smooth function with one peak. Points lie along the last axis.

    A trapezoid sum, centred and scaled at the peak, is refined until two grids agree.
    """

    def height(points: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.nan_to_num(log_integrand(points), nan=-np.inf, neginf=-np.inf)

    peak = optimize.minimize(lambda x: -float(height(x)), np.zeros(dimension), method="BFGS").x
    axes = np.linalg.cholesky(np.linalg.inv(-_hessian(height, peak)))
    reach = [[_reach(height, peak, sign * axis) for sign in (-1, 1)] for axis in axes.T]
    previous, step = math.inf, 0.16
    while True:
        lines = [
            step * np.arange(-math.ceil(low / step), math.ceil(high / step) + 1)
            for low, high in reach
        ]
        if math.prod(map(len, lines)) > _MOST_NODES:
            raise PrecisionError("the quadrature did not converge")
        grid = np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1).reshape(-1, dimension)
        terms = height(peak + _stretch(grid) @ axes.T) + np.log(3 * np.cosh(grid)).sum(axis=-1)
        total = special.logsumexp(terms) + dimension * math.log(step) + np.log(np.diag(axes)).sum()
        if abs(total - previous) < _AGREEMENT:
            return float(total)
        previous, step = total, step / 1.4


def over_triangular(log_integrand: Callable[[Array], Array], d: int, shear: int = 0) -> float:
    """The log integral over lower-triangular matrices with a positive diagonal, for d <= 2.

    An entry below the diagonal is measured in units of (g_ii g_jj)^shear.
    """
    rows, columns = np.tril_indices(d, -1)

    def in_coordinates(points: Array) -> Array:
        logs = points[..., :d]
        units = shear * (logs[..., rows] + logs[..., columns])
        matrix = np.exp(logs)[..., None] * np.eye(d)
        matrix[..., rows, columns] = points[..., d:] * np.exp(units)
        return log_integrand(matrix) + logs.sum(axis=-1) + units.sum(axis=-1)

    return over_space(in_coordinates, d * (d + 1) // 2)


def over_positive_definite(log_integrand: Callable[[Array], Array], d: int) -> float:
    """The log integral over positive definite matrices, for d <= 2."""
    if d == 1:
        return over_space(lambda u: log_integrand(np.exp(u)[..., None]) + u[..., 0], 1)

    def in_coordinates(points: Array) -> Array:
        # The first entry, the corner in units of its root, and the Schur complement.
        first, slope, rest = np.exp(points[..., 0]), points[..., 1], np.exp(points[..., 2])
        corner = slope * np.sqrt(first)
        # Where the complement is lost to rounding, the matrix is singular and its share is nil.
        usable = rest > 1e-14 * slope**2
        entries = [first, corner, corner, np.where(usable, rest, 1) + slope**2]
        matrix = np.stack(entries, axis=-1).reshape(*first.shape, 2, 2)
        return np.where(
            usable, log_integrand(matrix) + 1.5 * points[..., 0] + points[..., 2], -np.inf
        )

    return over_space(in_coordinates, 3)


def _stretch(grid: Array) -> Array:
    return 3 * np.sinh(grid)


def _reach(height: Callable[[Array], Array], peak: Array, direction: Array) -> float:
    distances = np.arange(0.25, 6, 0.25)
    floor = height(peak) - _NEGLIGIBLE
    for distance in distances:
        if height(peak + _stretch(distance) * direction) < floor:
            return float(distance + 0.25)
    raise PrecisionError("the integrand does not decay")


def _hessian(height: Callable[[Array], Array], at: Array, step: float = 1e-3) -> Array:
    shifts = step * np.eye(len(at))
    corners = [
        s * t * height(at + s * shifts[:, None] + t * shifts) for s in (1, -1) for t in (1, -1)
    ]
    return np.sum(corners, axis=0) / (4 * step**2)
