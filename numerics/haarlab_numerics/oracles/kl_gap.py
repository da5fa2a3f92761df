"""How far a proper prior on the scale falls short of the right Haar measure, in KL divergence.

One observation is N(δσ, σ²) under the alternative and N(0, σ²) under the null, and σ has the same
prior under both. The gap is the KL divergence of the two mixtures, less that of the sign alone.
"""

import numpy as np

from haarlab_numerics.errors import DomainError
from haarlab_numerics.oracles.growth import Array, gauss, t_test_growth

_DEPTH = 40  # log |x/σ| is below -_DEPTH with a probability that is lost in rounding
_MOST_EFFECT, _MOST_WIDTH = 4, 200


def kl_gap(half_width: float, delta: float = 1.0) -> float:
    """The gap when log σ is uniform on [-half_width, half_width]."""
    if not 0 < half_width <= _MOST_WIDTH:
        raise DomainError(f"half_width must be above 0 and at most {_MOST_WIDTH}.")
    return _gap(delta, -half_width, half_width, power=0)


def kl_gap_uniform_scale(top: float, delta: float = 1.0) -> float:
    """The gap when σ itself is uniform on (0, top)."""
    if not 0 < top < np.inf:
        raise DomainError("top must be positive and finite.")
    return _gap(delta, np.log(top) - _DEPTH, np.log(top), power=1)


def _gap(delta: float, low: float, high: float, power: int) -> float:
    """For log σ between low and high, with a density proportional to σ^power."""
    if not abs(delta) <= _MOST_EFFECT:
        raise DomainError(f"delta must lie between {-_MOST_EFFECT} and {_MOST_EFFECT}.")
    reach = np.log(abs(delta) + 10)
    edges = np.linspace(low - _DEPTH, high + reach, int(high - low + _DEPTH + reach) + 2)
    log_x, weights = (part.ravel() for part in gauss(edges[:-1], edges[1:], 20))
    # The inner integral over σ is taken in log z, where z = |x|/σ.
    log_z, inner = gauss(np.maximum(log_x - high, -_DEPTH), np.minimum(log_x - low, reach), 160)
    z = np.exp(log_z)
    prior_mass = -np.expm1(power * (low - high)) / power if power else high - low
    inner = inner * z * np.exp(power * (log_x[:, None] - log_z - high)) / prior_mass

    def density(mean: float) -> Array:
        return (inner * np.exp(-((z - mean) ** 2) / 2)).sum(axis=-1) / np.sqrt(2 * np.pi)

    null, signed = density(0), np.array([density(delta), density(-delta)])
    return float((signed * np.log(signed / null) @ weights).sum()) - t_test_growth(1, delta, delta)
