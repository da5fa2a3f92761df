"""Whether arguments lie in a function's domain. NaN never does.

Written by `haarlab generate` from `haarlab.formulas.domains`. Do not edit.
"""

from typing import Any

import numpy as np

Floats = Any  # float64 arrays that broadcast, or floats


def log_chi_mgf(k: Floats, a: Floats) -> Floats:
    """log_chi_mgf

    Claim: pending
    Formula: (k > 0) & (k < oo) & (Abs(a) < oo)
    """
    return (abs(a) < np.inf) & (k < np.inf) & (k > 0)


def log_e_t(t: Floats, df: Floats, n_eff: Floats, delta: Floats, delta0: Floats) -> Floats:
    """log_e_t

    Claim: pending
    Formula: (df >= 0) & (n_eff > 0) & (df < oo) & (n_eff < oo) & (Abs(delta) < oo) &
    (Abs(delta0) < oo) & (df + Abs(t) > 0)
    """
    part1 = (abs(delta) < np.inf) & (abs(delta0) < np.inf) & (df + abs(t) > 0)
    return part1 & (df < np.inf) & (df >= 0) & (n_eff < np.inf) & (n_eff > 0)


def log_e_t_two_sided(t: Floats, df: Floats, n_eff: Floats, delta: Floats) -> Floats:
    """log_e_t_two_sided

    Claim: pending
    Formula: (df >= 0) & (n_eff > 0) & (df < oo) & (n_eff < oo) & (Abs(delta) < oo) & (df +
    Abs(t) > 0)
    """
    part1 = (abs(delta) < np.inf) & (df + abs(t) > 0) & (df < np.inf) & (df >= 0)
    return part1 & (n_eff < np.inf) & (n_eff > 0)


def log_e_t_gaussian(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    """log_e_t_gaussian

    Claim: pending
    Formula: (df >= 0) & (n_eff > 0) & (scale > 0) & (df < oo) & (n_eff < oo) & (scale < oo) &
    (df + Abs(t) > 0)
    """
    part1 = (df + abs(t) > 0) & (df < np.inf) & (df >= 0) & (n_eff < np.inf)
    return part1 & (n_eff > 0) & (scale < np.inf) & (scale > 0)


def log_e_t_moment(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    """log_e_t_moment

    Claim: pending
    Formula: (df >= 0) & (n_eff > 0) & (scale > 0) & (df < oo) & (n_eff < oo) & (scale < oo) &
    (df + Abs(t) > 0)
    """
    part1 = (df + abs(t) > 0) & (df < np.inf) & (df >= 0) & (n_eff < np.inf)
    return part1 & (n_eff > 0) & (scale < np.inf) & (scale > 0)


def log_e_t_cauchy(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    """log_e_t_cauchy

    Claim: pending
    Formula: (df >= 0) & (n_eff > 0) & (scale > 0) & (df < oo) & (n_eff < oo) & (scale < oo) &
    (df + Abs(t) > 0)
    """
    part1 = (df + abs(t) > 0) & (df < np.inf) & (df >= 0) & (n_eff < np.inf)
    return part1 & (n_eff > 0) & (scale < np.inf) & (scale > 0)


def nct_logpdf(t: Floats, df: Floats, nc: Floats) -> Floats:
    """nct_logpdf

    Claim: pending
    Formula: (df >= 0) & (df > 0) & (df < oo) & (Abs(nc) < oo) & (df + Abs(t) > 0)
    """
    part1 = (abs(nc) < np.inf) & (df + abs(t) > 0) & (df < np.inf) & (df > 0)
    return part1 & (df >= 0)


def log_e_hotelling(t2: Floats, n: Floats, d: Floats, gamma: Floats) -> Floats:
    """log_e_hotelling

    Claim: pending
    Formula: (d >= 1) & (gamma >= 0) & (t2 >= 0) & (n > d) & (gamma < oo) & (n < oo)
    """
    part1 = (d >= 1) & (gamma < np.inf) & (gamma >= 0) & (n < np.inf) & (n > d)
    return part1 & (t2 >= 0)
