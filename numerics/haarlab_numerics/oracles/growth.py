"""Growth rates E log T, from the law of the maximal invariant, by Gauss quadrature in float64.

The laws are integrated from the normal density.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.polynomial import Chebyshev
from numpy.typing import ArrayLike, NDArray
from scipy import special

from haarlab_numerics.errors import DomainError

Array = NDArray[np.float64]
_REACH = 10  # standard deviations, beyond which a normal tail is lost in rounding
_MOST_OBSERVATIONS, _MOST_EFFECT = 1000, 5

_legendre = cache(special.roots_legendre)


def gauss(low: ArrayLike, high: ArrayLike, count: int) -> tuple[Array, Array]:
    """Gauss-Legendre nodes and weights, along a new last axis."""
    nodes, weights = _legendre(count)
    start, end = np.asarray(low)[..., None], np.asarray(high)[..., None]
    return start + (end - start) * (nodes + 1) / 2, (end - start) * weights / 2


def log_radial_integral(k: int, tilt: ArrayLike) -> Array:
    """log ∫ r^(k-1) exp(-r²/2 + tilt r) dr over r > 0, for a whole k."""
    a = np.asarray(tilt, dtype=float)
    peak = (a + np.sqrt(a**2 + 4 * (k - 1))) / 2
    width = peak / np.hypot(peak, np.sqrt(k - 1)) if k > 1 else 1.0
    # To the right the peak falls more slowly than its curvature says, the more so for a small k.
    beyond = np.minimum(_REACH, (_REACH + 35 / np.sqrt(k)) * width)
    r, weights = gauss(np.maximum(peak - _REACH * width, 0), peak + beyond, 80)
    heights = (k - 1) * np.log(r) + r * (a[..., None] - r / 2) + np.log(weights)
    top = heights.max(axis=-1)
    return top + np.log(np.exp(heights - top[..., None]).sum(axis=-1))


def direction_law(n: int, effect: float) -> tuple[Array, Array]:
    """The cosine between n normal observations and (1, ..., 1): nodes, and log probabilities.

    The nodes depend on n alone. The t-statistic is √(n - 1) times the angle's cotangent.
    """
    if not (1 <= n <= _MOST_OBSERVATIONS and n == int(n)):
        raise DomainError(f"n must be a whole number from 1 to {_MOST_OBSERVATIONS}.")
    if not abs(effect) <= _MOST_EFFECT:
        raise DomainError(f"An effect size must lie between {-_MOST_EFFECT} and {_MOST_EFFECT}.")
    if n == 1:
        cosine, log_area = np.array([-1.0, 1.0]), np.zeros(2)
    else:
        # The law narrows like 1/√n, and further as the effect grows.
        angle, weights = gauss(0, np.pi, 50 * int(3 + np.sqrt(n)))
        cosine, log_area = np.cos(angle), np.log(weights) + (n - 2) * np.log(np.sin(angle))
    log_mass = log_area + log_radial_integral(n, np.sqrt(n) * effect * cosine)
    return cosine, log_mass - special.logsumexp(log_mass)


def t_test_growth(n: int, effect: float, delta: float, delta0: float = 0.0) -> float:
    """E log T for the t-test of `delta` against `delta0`, when the true effect size is `effect`.

    At `effect = delta` it is the KL divergence between the two laws of the maximal invariant.
    """
    truth, alternative, null = (direction_law(n, each)[1] for each in (effect, delta, delta0))
    return float(np.exp(truth) @ (alternative - null))


def planar_null_law(n: int, count: int) -> tuple[Array, Array]:
    """For n ≥ 3 rows in the plane, y = chol(X′X)⁻¹ Σx under a zero mean: nodes and probabilities.

    y/√n is two coordinates of a uniform unit vector. The nodes fill one quadrant, so they serve
    for functions that are even in each coordinate.
    """
    latitude, weights = gauss(0, np.pi / 2, count)
    longitude = (np.arange(count) + 0.5) * np.pi / (2 * count)
    compass = np.stack([np.cos(longitude), np.sin(longitude)], axis=-1)
    y = np.sqrt(n) * np.sin(latitude)[:, None, None] * compass
    mass = np.repeat(weights * np.sin(latitude) * np.cos(latitude) ** (n - 3), count)
    return y.reshape(-1, 2), mass / mass.sum()


def planar_ratio(n: int, delta: ArrayLike, y: Array) -> Array:
    """The likelihood ratio of y, averaged over the signs of δ: a mean over the Cholesky factor."""
    first, second = np.asarray(delta, dtype=float)
    z, weights = special.roots_hermitenorm(40)
    below = np.cosh(second * y[:, :1] * z) @ weights / weights.sum()
    diagonal = _mean_cosh(n, first * y[:, 0]) * _mean_cosh(n - 1, second * y[:, 1])
    return np.exp(-n * (first**2 + second**2) / 2) * diagonal * below


def hotelling_ratio(n: int, gamma: float, y: Array) -> Array:
    """The likelihood ratio of ‖y‖, which carries what T² does, for ‖δ‖² = γ in the plane."""
    turns = np.cos((np.arange(16) + 0.5) * np.pi / 32)
    tilt = np.sqrt(gamma) * np.linalg.norm(y, axis=-1, keepdims=True) * turns
    return np.exp(-n * gamma / 2) * _mean_cosh(n, tilt).mean(axis=-1)


def least_value(curve: Callable[[float], float], degree: int = 14) -> float:
    """The minimum over [0, 1] of an analytic function, from its Chebyshev interpolant."""
    fitted = Chebyshev.interpolate(np.vectorize(curve, otypes=[float]), degree, domain=[0, 1])
    candidates = np.clip([0, 1, *fitted.deriv().roots().real], 0, 1)
    return curve(float(candidates[np.argmin(fitted(candidates))]))


def _mean_cosh(k: int, tilt: Array) -> Array:
    centre = log_radial_integral(k, 0.0)
    return np.exp(log_radial_integral(k, [tilt, -tilt]) - centre).mean(axis=0)
