"""Hotelling's T².

Every term of Kummer's series is positive. If the largest comes early, they are summed one by one.
Otherwise they form a wide, smooth bell, and a few evenly spaced terms give the same sum.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from haarlab_numerics.float64.backends import ARRAYS, Backend, Floats, by_case
from haarlab_numerics.float64.elementwise import HUGE, Evaluator
from haarlab_numerics.float64.sums import log_sums, positive_series
from haarlab_numerics.generated import domains_numpy as domains
from haarlab_numerics.generated import hotelling_numpy

BELL_FROM = 120  # The index of the largest term.
BELL_NODES, BELL_START, BELL_STEP = 32, -8.3, 0.6  # In standard deviations.
STIRLING_FROM = 15

_log_gamma = np.vectorize(math.lgamma)  # Importing SciPy for this would triple the import time.


def log_e_hotelling(t2: ArrayLike, n: ArrayLike, d: ArrayLike, gamma: ArrayLike) -> Any:
    """The log likelihood ratio of Hotelling's T², for n observations in d dimensions.

    `gamma` is the squared Mahalanobis length of the mean under the alternative.
    """
    return _HOTELLING(t2, n, d, gamma)


def _kernel(on: Backend, t2: Floats, n: Floats, d: Floats, gamma: Floats) -> Floats:
    upper, lower, z, penalty = on.hotelling.parameters(on.clip(t2, 0.0, HUGE**5), n, d, gamma)
    lead = on.hotelling.peak_lead(upper, lower, z)
    return penalty + by_case(on, z + lead < BELL_FROM, _series, _bell, lead, upper, lower, z)


def _series(on: Backend, _: Floats, upper: Floats, lower: Floats, z: Floats) -> Floats:
    """log M - z."""
    total = positive_series(on, on.hotelling.term_ratio, upper, lower, z)
    return on.elementary.log(total) - z


def _bell(_: Backend, lead: Floats, upper: Floats, lower: Floats, z: Floats) -> Floats:
    """log M - z."""
    with np.errstate(all="ignore"):
        width = hotelling_numpy.peak_width(z + lead, upper, lower)
        first, step = lead + BELL_START * width, BELL_STEP * width
        total = log_sums(_log_terms, BELL_NODES, first, step, upper, lower, z) + np.log(step)
        return total + _stirling_rest(lower) - _stirling_rest(upper)


def _log_terms(
    nodes: Floats, first: Floats, step: Floats, upper: Floats, lower: Floats, z: Floats
) -> Floats:
    lead = first + step * nodes
    j, rest = z + lead, hotelling_numpy.stirling_series
    leading = hotelling_numpy.log_term(lead, upper, lower, z)
    return leading + rest(upper + j) - rest(lower + j) - rest(j)


def _stirling_rest(x: Floats) -> Floats:
    return by_case(
        ARRAYS,
        x < STIRLING_FROM,
        lambda _, x: hotelling_numpy.stirling_rest(x, _log_gamma),
        lambda _, x: hotelling_numpy.stirling_series(x),
        x,
    )


def _in_range(t2: Floats, n: Floats, d: Floats, gamma: Floats) -> Any:
    # Beyond this, the bell is so wide that the logs of its terms lose digits.
    return n <= 1e15, n * gamma <= 1e13


def _cancelling(t2: Floats, n: Floats, d: Floats, gamma: Floats) -> Floats:
    return n * gamma


_HOTELLING = Evaluator(
    "log_e_hotelling", _kernel, domains.log_e_hotelling, _in_range, cancelling=_cancelling
)
