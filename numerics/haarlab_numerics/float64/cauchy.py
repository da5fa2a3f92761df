"""The Cauchy prior, by quadrature.

On the log scale neither integrand has a narrow peak, whatever t and n are, so a fixed step serves.
Only the range moves. Everything stays a logarithm, so t and the scale may be any floats.
"""

import math

import numpy as np

from haarlab_numerics.float64.backends import ARRAYS, Backend, Floats, by_case
from haarlab_numerics.float64.sums import log_integral
from haarlab_numerics.float64.t_test import against_zero, direction
from haarlab_numerics.generated import priors_numpy, t_test_numpy

# The error of a trapezoid sum falls like exp(-2π d / step), where the integrand is analytic and
# bounded within d of the real line. d is π/2 over log g, and π/4 over log nc.
MIXTURE_STEP, EFFECT_STEP = 0.25, 0.125
# A normal density is negligible this many standard deviations out.
_REACH = 9.0


def whole(_: Backend, t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    """The normal prior's e-statistic, mixed over g = n_eff times its variance."""
    with np.errstate(all="ignore"):
        # At t = ±inf or df = 0 the e-statistic grows with g for ever, and slows the decay.
        log_c = np.where(np.isinf(t) | (df == 0), -np.inf, t_test_numpy.log_c(t, df))
        decay = np.where(log_c == -np.inf, (1 - df) / 2, 1.0)
        log_u2 = 2 * np.log(abs(direction(ARRAYS, t, df)[0]))
        values = (decay, df + 1, log_u2, log_c, _log_b(n_eff, scale))
        return by_case(ARRAYS, decay > 0, _mixture, lambda *_: math.inf, *values)


def against(_: Backend, t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    """The e-statistic of one effect, mixed over x = -log(nc) on the side away from the data."""
    with np.errstate(all="ignore"):
        u, c = direction(ARRAYS, abs(t), df)
        k, log_b = df + 1, _log_b(n_eff, scale)
        bend = np.maximum(-log_b / 2, np.log1p(u * np.sqrt(k))) + 1
        start = -math.log(_REACH)
        return log_integral(_effect_integrand, EFFECT_STEP, start, bend, 1, k, u, c, log_b)


def _log_b(n_eff: Floats, scale: Floats) -> Floats:
    return np.log(n_eff) + 2 * np.log(scale)


def _mixture(
    _: Backend, decay: Floats, k: Floats, log_u2: Floats, log_c: Floats, log_b: Floats
) -> Floats:
    # The last feature is where the prior's tail begins, or where the e-statistic levels off.
    levels_off = _softplus(np.log(k) + log_u2) - np.where(log_c == -np.inf, 0, log_c)
    bend = np.maximum(log_b, levels_off) + 1
    start = log_b - 2 * math.log(_REACH)
    return log_integral(
        _mixture_integrand, MIXTURE_STEP, start, bend, decay, k, log_u2, log_c, log_b
    )


def _mixture_integrand(
    log_g: Floats, k: Floats, log_u2: Floats, log_c: Floats, log_b: Floats
) -> Floats:
    return priors_numpy.cauchy_mixture(log_g, k, log_u2, log_c, log_b, _softplus)


def _effect_integrand(x: Floats, k: Floats, u: Floats, c: Floats, log_b: Floats) -> Floats:
    prior = priors_numpy.half_cauchy(-x, log_b, _softplus)
    return prior + against_zero(ARRAYS, k, u, c, 1.0, -np.exp(-x))


def _softplus(x: Floats) -> Floats:
    """log(1 + exp(x)), several times quicker than np.logaddexp."""
    return np.maximum(x, 0) + np.log1p(np.exp(-abs(x)))
