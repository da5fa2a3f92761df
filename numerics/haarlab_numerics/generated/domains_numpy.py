"""Whether arguments lie in a function's domain. NaN never does.

Written by `haarlab generate` from `haarlab.formulas.domains`. Do not edit.
"""

from typing import Any

import numpy as np

Floats = Any  # float64 arrays that broadcast, or floats


def log_chi_mgf(k: Floats, a: Floats) -> Floats:
    """Whether the arguments lie in the domain.

    Claim: chi.mgf
    Formula: (k > 0) & (k < oo) & (Abs(a) < oo)
    """
    return (abs(a) < np.inf) & (k < np.inf) & (k > 0)


def log_e_t(t: Floats, df: Floats, n_eff: Floats, delta: Floats, delta0: Floats) -> Floats:
    """Whether the arguments lie in the domain.

    Claim: t-test.two-sided
    Formula: (df >= 0) & (n_eff > 0) & (df < oo) & (n_eff < oo) & (Abs(delta) < oo) &
    (Abs(delta0) < oo) & (df + Abs(t) > 0)
    """
    part1 = (abs(delta) < np.inf) & (abs(delta0) < np.inf) & (df + abs(t) > 0)
    return part1 & (df < np.inf) & (df >= 0) & (n_eff < np.inf) & (n_eff > 0)


def log_e_t_two_sided(t: Floats, df: Floats, n_eff: Floats, delta: Floats) -> Floats:
    """Whether the arguments lie in the domain.

    Claim: t-test.two-sided
    Formula: (df >= 0) & (n_eff > 0) & (df < oo) & (n_eff < oo) & (Abs(delta) < oo) & (df +
    Abs(t) > 0)
    """
    part1 = (abs(delta) < np.inf) & (df + abs(t) > 0) & (df < np.inf) & (df >= 0)
    return part1 & (n_eff < np.inf) & (n_eff > 0)


def prior(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Floats:
    """Whether the arguments lie in the domain.

    Claim: t-test.gaussian-prior
    Formula: (df >= 0) & (n_eff > 0) & (scale > 0) & (df < oo) & (n_eff < oo) & (scale < oo) &
    (df + Abs(t) > 0)
    """
    part1 = (df + abs(t) > 0) & (df < np.inf) & (df >= 0) & (n_eff < np.inf)
    return part1 & (n_eff > 0) & (scale < np.inf) & (scale > 0)


def nct_logpdf(t: Floats, df: Floats, nc: Floats) -> Floats:
    """Whether the arguments lie in the domain.

    Claim: nct.density
    Formula: (df > 0) & (df < oo) & (Abs(t) >= 0) & (Abs(nc) < oo)
    """
    return (abs(nc) < np.inf) & (abs(t) >= 0) & (df < np.inf) & (df > 0)


def log_e_hotelling(t2: Floats, n: Floats, d: Floats, gamma: Floats) -> Floats:
    """Whether the arguments lie in the domain.

    Claim: hotelling.likelihood-ratio
    Formula: (d >= 1) & (gamma >= 0) & (t2 >= 0) & (d > 0) & (n > 0) & (n > d) & (d < oo) &
    (gamma < oo) & (n < oo)
    """
    part1 = (d < np.inf) & (d > 0) & (d >= 1) & (gamma < np.inf) & (gamma >= 0)
    return part1 & (n < np.inf) & (n > 0) & (n > d) & (t2 >= 0)
