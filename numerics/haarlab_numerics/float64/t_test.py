"""The t-test against one effect or two, and the noncentral t density."""

import sys
from typing import Any

from numpy.typing import ArrayLike

from haarlab_numerics.float64 import chi
from haarlab_numerics.float64.backends import ARRAYS, Backend, Floats, by_case
from haarlab_numerics.float64.elementwise import CANCELLATION, HUGE, TINY, Evaluator
from haarlab_numerics.float64.sums import positive_series
from haarlab_numerics.generated import domains_numpy as domains

# Beyond this t / sqrt(df), its square would overflow, and 1 - u² no longer counts.
_AS_GOOD_AS_INFINITE = 1e150
# Up to about this k a², the two-sided series is quicker than two values of L.
EVEN_SERIES_TO = 1500


def log_e_t(
    t: ArrayLike, df: ArrayLike, n_eff: ArrayLike, delta: ArrayLike, delta0: ArrayLike = 0.0
) -> Any:
    """The log e-statistic of the t-test, for the effect `delta` against `delta0`.

    One sample of size n has df = n - 1 and n_eff = n.
    """
    return _LOG_E_T(t, df, n_eff, delta, delta0)


def log_e_t_two_sided(t: ArrayLike, df: ArrayLike, n_eff: ArrayLike, delta: ArrayLike) -> Any:
    """The log e-statistic of the t-test, with half the prior mass on each of ±delta."""
    return _TWO_SIDED(t, df, n_eff, delta)


def nct_logpdf(t: ArrayLike, df: ArrayLike, nc: ArrayLike) -> Any:
    """The log density of the noncentral t distribution."""
    return _NCT(t, df, nc)


def direction(on: Backend, t: Floats, df: Floats) -> tuple[Floats, Floats]:
    """u = t / √(df + t²) and c = 1 - u², each to full relative accuracy."""
    z = t / on.elementary.sqrt(abs(df))  # abs, because -0.0 is in the domain
    return on.t_test.direction(on.clip(z, -_AS_GOOD_AS_INFINITE, _AS_GOOD_AS_INFINITE))


def against_zero(
    on: Backend, k: Floats, u: Floats, c: Floats, n_eff: Floats, delta: Floats
) -> Floats:
    """The log e-statistic of an effect against none, where k = df + 1."""
    a, penalty = on.t_test.tilt_and_penalty(u, c, n_eff, delta)
    return chi.damped(on, k, a) + penalty


def log_ratio(
    on: Backend, k: Floats, u: Floats, c: Floats, n_eff: Floats, delta: Floats, delta0: Floats
) -> Floats:
    """The log e-statistic of one effect against another."""
    if on.all(delta0 == 0):
        return against_zero(on, k, u, c, n_eff, delta)
    one_sign = (delta * u) * (delta0 * u) > 0
    return by_case(on, one_sign, _rise, _difference, k, u, c, n_eff, delta, delta0)


def _difference(
    on: Backend, k: Floats, u: Floats, c: Floats, n_eff: Floats, delta: Floats, delta0: Floats
) -> Floats:
    return against_zero(on, k, u, c, n_eff, delta) - against_zero(on, k, u, c, n_eff, delta0)


def _rise(on: Backend, k: Floats, *direction_and_effects: Floats) -> Floats:
    """Two near effects have nearly the same e-statistic, so subtracting would lose digits."""
    a, a0, rise, penalty = on.t_test.tilts_and_penalty(*direction_and_effects)
    return chi.damped_rise(on, k, a, a0, rise) + penalty


def _log_e_t(on: Backend, t: Floats, df: Floats, *size_and_effects: Floats) -> Floats:
    return log_ratio(on, df + 1, *direction(on, t, df), *size_and_effects)


def _two_sided(on: Backend, t: Floats, df: Floats, n_eff: Floats, delta: Floats) -> Floats:
    k, (u, c) = df + 1, direction(on, abs(t), df)
    short = n_eff * (delta * u) ** 2 * (k + 20) < EVEN_SERIES_TO
    return by_case(on, short, _even_part, _both_sides, k, u, c, n_eff, abs(delta))


def _even_part(
    on: Backend, k: Floats, u: Floats, _: Floats, n_eff: Floats, delta: Floats
) -> Floats:
    upper, lower, z, penalty = on.t_test.even_part(k, u, n_eff, delta)
    return penalty + on.elementary.log(
        positive_series(on, on.hotelling.term_ratio, upper, lower, z)
    )


def _both_sides(on: Backend, k: Floats, u: Floats, *others: Floats) -> Floats:
    return on.t_test.both_sides(against_zero(on, k, u, *others), against_zero(on, k, -u, *others))


def _nct(on: Backend, t: Floats, df: Floats, nc: Floats) -> Floats:
    k = df + 1
    a, w, mode, miss, surplus = on.t_test.nct_mode(k, *direction(on, t, df), nc)
    log_ratio = by_case(
        on,
        surplus > -0.75,
        lambda on, surplus, *_: on.elementary.log1p(surplus),
        lambda on, _, k, mode, t, df: on.t_test.nct_log_ratio(k, mode, on.t_test.log_c(t, df)),
        *(surplus, k, mode, t, df),
    )
    leading = on.t_test.nct_leading(df, a, mode, miss, surplus, log_ratio, on.chi.mean(k))
    return leading + w * chi.remainder(on, k, a, w)


def _in_range(t: Floats, df: Floats, n_eff: Floats, delta: Floats, delta0: Floats = 0.0) -> Any:
    return df <= HUGE, n_eff >= TINY, n_eff <= HUGE, abs(delta) + abs(delta0) <= HUGE


def _nct_in_range(t: Floats, df: Floats, nc: Floats) -> Any:
    return df >= TINY, df <= HUGE, abs(nc) <= HUGE


def cancelling(t: Floats, df: Floats, n_eff: Floats, delta: Floats, delta0: Floats = 0.0) -> Floats:
    """A bound on the penalties, which L may cancel."""
    return _times_c(n_eff * (abs(delta - delta0) * (abs(delta) + abs(delta0)) / 2), t, df)


def _nct_cancelling(t: Floats, df: Floats, nc: Floats) -> Floats:
    return _times_c(2 * abs(nc * (t - nc)), t, df)  # NaN at infinite t, where nothing cancels.


def _times_c(size: Floats, t: Floats, df: Floats) -> Floats:
    """Only this share of a size cancels in the kernels. It is not worked out for small sizes."""
    if ARRAYS.all(size <= CANCELLATION):
        return size
    return size * df / (df + t * t + sys.float_info.min)


_LOG_E_T = Evaluator("log_e_t", _log_e_t, domains.log_e_t, _in_range, cancelling=cancelling)
_TWO_SIDED = Evaluator(
    "log_e_t_two_sided", _two_sided, domains.log_e_t_two_sided, _in_range, cancelling=cancelling
)
_NCT = Evaluator("nct_logpdf", _nct, domains.nct_logpdf, _nct_in_range, cancelling=_nct_cancelling)
