"""The Haar integral over locations and a scale, by SciPy's rules, for a few moderate numbers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import integrate

from haarlab_numerics.errors import PrecisionError

Array = np.ndarray
_LOG_SCALES = (-30, -8, -3, -1, 1, 3, 8, 30)


class Observation(NamedTuple):
    value: float
    density: Callable[[Array], Array]
    landmarks: Array  # where the density has a kink or a peak


@np.errstate(all="ignore")
def log_haar_integral(blocks: Sequence[Sequence[Observation]], tolerance: float) -> float:
    """Against dσ/σ, and dμ for each block of observations that share a location."""
    power = sum(len(block) - 1 for block in blocks)

    def integrand(log_scale: Array) -> Array:
        inner = [_over_location(block, np.exp(-log_scale), tolerance / 10) for block in blocks]
        return np.prod(inner, axis=0) * np.exp(-power * log_scale[:, 0])

    low, *cuts, high = (np.array([float(each)]) for each in _LOG_SCALES)
    found = integrate.cubature(
        integrand, low, high, points=cuts, rtol=tolerance, max_subdivisions=60
    )
    beyond = 100 * integrand(np.array([low, high])).sum()
    if not found.error + beyond < 3 * tolerance * found.estimate:
        raise PrecisionError("the quadrature did not converge")
    return float(np.log(found.estimate))


def _over_location(block: Sequence[Observation], shrink: Array, tolerance: float) -> Array:
    """Over μ/σ, piece by piece between the landmarks, for a column of values of 1/σ."""
    marks = np.sort(np.hstack([each.value * shrink - each.landmarks for each in block]), axis=1)
    # Each landmark is the origin of the half pieces on its two sides.
    halves = np.diff(marks, axis=1, prepend=-np.inf, append=np.inf) / 2
    sides = np.array([-1.0, 1.0])[:, None, None]

    def likelihood(step: Array, origin: Array, side: Array, shrink: Array) -> Array:
        shift = side * np.sinh(step)
        factors = (each.density(each.value * shrink - origin - shift) for each in block)
        return np.nan_to_num(np.prod(list(factors), axis=0) * np.cosh(step), posinf=0)

    lengths = np.minimum(np.arcsinh([halves[:, :-1], halves[:, 1:]]), 80)
    pieces = integrate.tanhsinh(
        likelihood, 0, lengths, args=(marks, sides, shrink), rtol=tolerance, minlevel=5, maxlevel=7
    )
    return np.nansum(pieces.integral, axis=(0, 2))
