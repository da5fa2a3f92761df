"""The defining integrals of t-statistics, regressions and Hotelling's T², by quadrature."""

from collections.abc import Callable
from functools import partial

import mpmath
import numpy as np
from mpmath import mpf
from scipy import special

from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.oracles.cubature import Array, over_space
from haarlab_numerics.oracles.definitions import Exact
from haarlab_numerics.oracles.peak import log_integral

_GUARD_DIGITS = 15
_LENGTH_GRID = np.arange(-6, 3, 0.04)
_EFFECT_STEP = 0.0125


def log_noncentral_t(t: Exact, df: Exact, nc: Exact, *, digits: int) -> mpf:
    """The log density of (Z + nc)/S. The constant of the law of S is integrated too."""
    with mpmath.workdps(digits + _GUARD_DIGITS):
        at, degrees, shift = map(mpmath.mpmathify, (t, df, nc))

        def log_weight(log_s: mpf) -> mpf:
            return degrees * (log_s - mpmath.exp(2 * log_s) / 2)

        def log_joint(log_s: mpf) -> mpf:
            return log_weight(log_s) + log_s - (at * mpmath.exp(log_s) - shift) ** 2 / 2

        mass = log_integral(log_weight, digits) + mpmath.log(2 * mpmath.pi) / 2
        return log_integral(log_joint, digits) - mass


def log_t_ratio(t: float, df: float, nc: Array | float) -> Array:
    """The log density of t at this noncentrality, over that at 0."""
    return _log_t_density(t, df, np.asarray(nc)) - _log_t_density(t, df, np.asarray(0.0))


def log_t_ratio_mixed(
    t: float, df: float, n_eff: float, log_prior: Callable[[Array], Array]
) -> float:
    """The same, mixed over positive effect sizes whose prior has this log density."""
    log_effect = 2 * np.sinh(_EFFECT_STEP * np.arange(-300, 181))
    effect, cells = np.exp(log_effect), _EFFECT_STEP * np.hypot(2, log_effect)
    terms = log_t_ratio(t, df, np.sqrt(n_eff) * effect) + log_prior(effect) + np.log(effect * cells)
    total, coarse = special.logsumexp(terms), special.logsumexp(terms[::2]) + np.log(2)
    # Halving the step of a trapezoid sum doubles its digits.
    if not (abs(total - coarse) < 1e-8 and max(terms[0], terms[-1]) < total - 32):
        raise PrecisionError("the quadrature did not converge")
    return float(total)


def _log_t_density(t: float, df: float, nc: Array) -> Array:
    """A normal and a chi variable, in polar coordinates: t fixes the angle, and the length is
    integrated out. What depends on the angle alone is left out."""
    cosine, sine = np.array([t, np.sqrt(df)]) / np.hypot(t, np.sqrt(df))
    nc, k = nc[..., None], df + 1
    # The grid in the log of the length follows the peak.
    peak = np.sqrt(k) * np.exp(np.arcsinh(nc * cosine / (2 * np.sqrt(k))))
    width = 1 / np.sqrt(k + peak**2)
    length = peak * np.exp(width * 2 * np.sinh(_LENGTH_GRID))
    terms = k * np.log(length) - ((length * cosine - nc) ** 2 + (length * sine) ** 2) / 2
    return special.logsumexp(terms + np.log(width * np.cosh(_LENGTH_GRID)), axis=-1)


def log_regression_integral(y: Array, x: Array, z: Array, delta: float) -> float:
    """The log integral of the normal likelihood against dβ dσ/σ, for d <= 2 covariates.

    The constant of the normal density is left out.
    """
    n, d = z.shape
    # Lebesgue measure on β has no origin, so the grid may start from a good fit.
    y = y - z @ np.linalg.lstsq(z, y)[0]

    def log_likelihood(points: Array) -> Array:
        log_sigma, scaled_beta = points[..., :1], points[..., 1:]  # β = σ · scaled_beta
        errors = y * np.exp(-log_sigma) - delta * x - scaled_beta @ z.T
        return -(errors**2).sum(axis=-1) / 2 + (d - n) * log_sigma[..., 0]

    return over_space(log_likelihood, d + 1)


def log_hotelling_ratio(t2: float, n: float, d: float, gamma: float) -> float:
    """The log density of (n - 1) |N + μ|²/V, with |μ|² = n γ, over that with μ = 0.

    N is standard normal in d dimensions, and V is chi-squared with n - d degrees of freedom.
    """

    def log_joint(shift: float, log_length: Array, cosine: Array | float) -> Array:
        length = np.exp(log_length)  # of N + μ; it fixes V
        distance = length**2 - 2 * length * shift * cosine + shift**2
        return n * log_length - (distance + (n - 1) * length**2 / t2) / 2

    def on_the_sphere(shift: float, points: Array) -> Array:
        angle = points[..., 1]  # the cosine is its tanh
        log_area = -(d - 1) * np.logaddexp(angle, -angle)
        return log_joint(shift, points[..., 0], np.tanh(angle)) + log_area

    def at_the_poles(shift: float, points: Array) -> Array:
        return special.logsumexp(log_joint(shift, points, np.array([1, -1])), axis=-1)

    def log_density(shift: float) -> float:
        if d > 1:
            return over_space(partial(on_the_sphere, shift), 2)
        return over_space(partial(at_the_poles, shift), 1)

    return log_density(np.sqrt(n * gamma)) - log_density(0.0)
