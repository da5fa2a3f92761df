"""The prior with density |z|^p φ(z), where z = delta / scale: p = 0 is normal, p = 2 moment.

`against` is the half of the prior that the data point away from. Near t = 0 it is the whole less
the odd part of a power series. Further out that would cancel, and a continued fraction takes over.
Neither forms a tail probability, so nothing underflows.
"""

from functools import partial

from haarlab_numerics.float64.backends import Backend, Floats, by_case
from haarlab_numerics.float64.sums import positive_series

SEAM = 4.0  # The series serves up to this distance.


def whole(p: int, on: Backend, t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    log_rho, odds = on.priors.shrinkage(t, df, n_eff, scale)
    return on.priors.log_e(p, log_rho, _log_whole(p, on, df + 1, odds))


def against(p: int, on: Backend, t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    log_rho, odds = on.priors.shrinkage(t, df, n_eff, scale)
    k = df + 1
    near = _distance(on, k, odds) < SEAM
    moment = by_case(on, near, partial(_series, p), partial(_fraction, p), k, odds, on.chi.mean(k))
    return on.priors.log_e(p, log_rho, on.elementary.log(moment))


def _distance(on: Backend, k: Floats, odds: Floats) -> Floats:
    """About t² for large k. For small k the seam must also keep q below about 1/2."""
    return (k + 6) * on.elementary.log1p(odds)


def _log_whole(p: int, on: Backend, k: Floats, odds: Floats) -> Floats:
    return on.priors.log_moment(k, odds) if p else on.priors.log_gaussian(k, odds)


def _series(p: int, on: Backend, k: Floats, odds: Floats, chi_mean: Floats) -> Floats:
    q, _ = on.priors.shares(odds)
    total = positive_series(on, on.priors.odd_term_ratio, p, k, q)
    odd_part = total * on.priors.first_odd_term(p, q, chi_mean)
    return on.elementary.exp(_log_whole(p, on, k, odds)) - odd_part


def _fraction(p: int, on: Backend, k: Floats, odds: Floats, chi_mean: Floats) -> Floats:
    q, q_bar = on.priors.shares(odds)
    kq, ratio = k * q, 0.0
    # The fraction converges faster further out. These steps bring it to rounding level.
    steps = 6 + int(270 / on.least(_distance(on, k, odds)))
    for power in range(2 * steps, 0, -2):
        ratio = on.priors.moment_ratio(power, kq, q_bar, ratio)
    moment = on.priors.tail_moment(k, q, q_bar, ratio, chi_mean)
    return moment * ratio if p else moment
