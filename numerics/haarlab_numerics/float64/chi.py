"""L(k, a) = log E exp(a R), where R is chi with k degrees of freedom.

L is its first two orders in 1/k, plus w times a small, smooth remainder. The remainder comes from
more orders where k is large, and from a table where it is not.
"""

from typing import Any

from numpy.typing import ArrayLike

from haarlab_numerics.float64 import chi_table
from haarlab_numerics.float64.backends import Backend, Floats, by_case
from haarlab_numerics.float64.elementwise import HUGE, Evaluator
from haarlab_numerics.generated import domains_numpy as domains
from haarlab_numerics.generated.chi_tables import LIMITS

TABLE_FROM, LONG_SERIES_FROM, SHORT_SERIES_FROM = LIMITS
LINEAR = 1e-60  # Below this, L is a E R to all digits, and the formulas might underflow.


def log_chi_mgf(k: ArrayLike, a: ArrayLike) -> Any:
    """log E exp(a R), where R is chi with k > 0 degrees of freedom."""
    return _LOG_CHI_MGF(k, a)


def damped(on: Backend, k: Floats, a: Floats) -> Floats:
    """L(k, a) - max(a, 0)²/2. Callers cancel that square exactly, in their formulas."""
    leading, w = on.chi.leading_damped(k, a)
    return leading + w * remainder(on, k, a, w)


def damped_rise(on: Backend, k: Floats, a: Floats, a0: Floats, rise: Floats) -> Floats:
    """damped(k, a) - damped(k, a0), for a and a0 of one sign and rise = a - a0."""
    leading, w, w0 = on.chi.leading_damped_rise(k, a, a0, rise)
    return leading + w * remainder(on, k, a, w) - w0 * remainder(on, k, a0, w0)


def remainder(on: Backend, k: Floats, a: Floats, w: Floats) -> Floats:
    """(L - leading) / w."""
    least = on.least(k)
    if least < LONG_SERIES_FROM:
        return by_case(on, k < LONG_SERIES_FROM, chi_table.remainder, remainder, k, a, w)
    x = 1 / k
    if least < SHORT_SERIES_FROM:
        return x * on.chi.long_series(x, w)
    # The tail counts a millionth, so float32 rounds it by less than the first order left out.
    tail = on.chi.short_series_tail(on.narrow(x), on.narrow(w))
    return x * (on.chi.short_series_head(x, w) + x * tail)


def _log_mgf(on: Backend, k: Floats, a: Floats) -> Floats:
    leading, w = on.chi.leading(k, a)
    return leading + w * remainder(on, k, a, w)


def _linear(on: Backend, k: Floats, a: Floats) -> Floats:
    return a * on.chi.mean(k)


def _kernel(on: Backend, k: Floats, a: Floats) -> Floats:
    return by_case(on, abs(a) < LINEAR, _linear, _log_mgf, k, a)


def _in_range(k: Floats, a: Floats) -> Any:
    return k >= TABLE_FROM, k <= HUGE, abs(a) <= HUGE**4


_LOG_CHI_MGF = Evaluator("log_chi_mgf", _kernel, domains.log_chi_mgf, _in_range)
