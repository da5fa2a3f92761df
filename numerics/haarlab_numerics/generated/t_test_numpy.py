"""The t-test ratio and the noncentral t density, rearranged so that float64 loses no digits.

Written by `haarlab generate` from `haarlab.formulas.t_test`. Do not edit.
"""

from typing import Any

import numpy as np

Floats = Any  # float64 arrays that broadcast, or floats


def direction(z: Floats) -> tuple[Floats, Floats]:
    """u = t / sqrt(df + t^2) and c = 1 - u^2, from z = t / sqrt(df).

    Claim: t-test.haar-integral
    Formula: sqrt(c)*z; c
    """
    c = 1 / (z * z + 1)
    return np.sqrt(c) * z, c


def log_c(t: Floats, df: Floats) -> Floats:
    """log(1 - u^2), however large t is.

    Claim: t-test.haar-integral
    Formula: log(df) - 2*log(hypot(t, sqrt(df)))
    """
    return np.log(df) - 2 * np.log(np.hypot(t, np.sqrt(df)))


def tilt_and_penalty(u: Floats, c: Floats, n_eff: Floats, delta: Floats) -> tuple[Floats, Floats]:
    """The argument a of L, and what the log e-statistic adds to L - max(a, 0)^2 / 2.

    Claim: t-test.haar-integral
    Formula: a; -c*delta**2*n_eff/2 - Min(0, a)**2/2
    """
    a = delta * np.sqrt(n_eff) * u
    return a, -0.5 * c * (delta * delta) * n_eff - 0.5 * np.minimum(0, a) ** 2


def t_of_projection(along: Floats, rest: Floats, df: Floats) -> Floats:
    """The t with u = along / sqrt(along^2 + rest).

    Claim: t-test.haar-integral
    Formula: along*sqrt(ratio)
    Domain: rest > 0, df > 0
    """
    ratio = df / rest
    return along * np.sqrt(ratio)


def tilts_and_penalty(
    u: Floats,
    c: Floats,
    n_eff: Floats,
    delta: Floats,
    delta0: Floats,
) -> tuple[Floats, Floats, Floats, Floats]:
    """The same for two effects: both arguments, their difference, and that of the penalties.

    Claim: t-test.haar-integral
    Formula: a; a0; rise; -c*n_eff*step*(delta + delta0)/2 - rise*Min(0, a + a0)/2
    Domain: delta and delta0 of one sign
    """
    part1 = np.sqrt(n_eff)
    a = delta * part1 * u
    a0 = delta0 * part1 * u
    step = delta - delta0
    rise = part1 * step * u
    part2 = -0.5 * c * n_eff * step * (delta + delta0)
    return a, a0, rise, part2 - 0.5 * rise * np.minimum(0, a + a0)


def even_part(
    k: Floats,
    u: Floats,
    n_eff: Floats,
    delta: Floats,
) -> tuple[Floats, Floats, Floats, Floats]:
    """A, B, z and p, where the two-sided log e-statistic is p + log 1F1(A; B; z).

    Claim: t-test.haar-integral
    Formula: k/2; 1/2; square*u**2; -square
    """
    square = 0.5 * (delta * delta) * n_eff
    return 0.5 * k, 0.5, square * (u * u), -square


def both_sides(along: Floats, against: Floats) -> Floats:
    """The log of the mean of two e-statistics.

    Claim: t-test.haar-integral
    Formula: along + log1p(exp(against - along)) - log(2)
    Domain: against <= along
    """
    return along + np.log1p(np.exp(against - along)) - np.log(2)


def other_side(both: Floats, against: Floats) -> Floats:
    """The inverse of both_sides in its first argument.

    Claim: t-test.haar-integral
    Formula: both + log(2 - exp(against - both))
    Domain: against <= both
    """
    return both + np.log(2 - np.exp(against - both))


def nct_mode(k: Floats, u: Floats, c: Floats, nc: Floats) -> tuple[Floats, ...]:
    """a = nc u; w; the mode r of x^k exp(a x - x^2 / 2); nc - u r; and c r^2 / k - 1.

    Claim: nct.density
    Formula: a; a/s; mode; miss; miss*mode*u/k
    """
    a = nc * u
    s = np.sqrt(a * a + 4 * k)
    small_root = 2 * k / (s + abs(a))
    mode = small_root + np.maximum(0, a)
    miss = c * nc + u * (np.minimum(0, a) - small_root)
    return a, a / s, mode, miss, miss * mode * u / k


def nct_log_ratio(k: Floats, mode: Floats, log_c: Floats) -> Floats:
    """log(c r^2 / k), for where c r^2 / k - 1 is too near -1 to tell.

    Claim: nct.density
    Formula: log_c + log(mode**2/k)
    """
    return log_c + np.log(mode * mode / k)


def nct_leading(
    df: Floats,
    a: Floats,
    mode: Floats,
    miss: Floats,
    surplus: Floats,
    log_ratio: Floats,
    chi_mean: Floats,
) -> Floats:
    """The log density, with the first two orders of L in place of L; chi_mean is E R.

    Claim: nct.density
    Formula: k*(log_ratio - surplus)/2 - miss**2/2 + log(df/(pi*chi_mean**2*(a*mode/k + 2)))/2
    """
    k = df + 1
    part1 = 0.5 * np.log(df / (np.pi * (chi_mean * chi_mean) * (a * mode / k + 2)))
    return 0.5 * k * (log_ratio - surplus) + part1 - 0.5 * (miss * miss)
