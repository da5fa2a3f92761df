"""Whether arguments lie in a function's domain. NaN never does.

Written by `haarlab generate` from `haarlab.formulas.domains`. Do not edit.
"""

from typing import Any

import numpy as np

Floats = Any  # float64 arrays that broadcast, or floats


def log_chi_mgf(k: Floats, a: Floats) -> tuple[Floats, Floats, Floats]:
    """The conditions of the domain.

    Claim: chi.mgf
    Formula: Abs(a) < oo; k < oo; k > 0
    """
    return abs(a) < np.inf, k < np.inf, k > 0


def log_e_t(
    t: Floats,
    df: Floats,
    n_eff: Floats,
    delta: Floats,
    delta0: Floats,
) -> tuple[Floats, ...]:
    """The conditions of the domain.

    Claim: t-test.two-sided
    Formula: Abs(delta) < oo; Abs(delta0) < oo; df + Abs(t) > 0; df < oo; df >= 0; n_eff < oo;
    n_eff > 0
    """
    return (
        abs(delta) < np.inf,
        abs(delta0) < np.inf,
        df + abs(t) > 0,
        df < np.inf,
        df >= 0,
        n_eff < np.inf,
        n_eff > 0,
    )


def log_e_t_two_sided(t: Floats, df: Floats, n_eff: Floats, delta: Floats) -> tuple[Floats, ...]:
    """The conditions of the domain.

    Claim: t-test.two-sided
    Formula: Abs(delta) < oo; df + Abs(t) > 0; df < oo; df >= 0; n_eff < oo; n_eff > 0
    """
    return abs(delta) < np.inf, df + abs(t) > 0, df < np.inf, df >= 0, n_eff < np.inf, n_eff > 0


def prior(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> tuple[Floats, ...]:
    """The conditions of the domain.

    Claim: t-test.gaussian-prior
    Formula: df + Abs(t) > 0; df < oo; df >= 0; n_eff < oo; n_eff > 0; scale < oo; scale > 0
    """
    return (
        df + abs(t) > 0,
        df < np.inf,
        df >= 0,
        n_eff < np.inf,
        n_eff > 0,
        scale < np.inf,
        scale > 0,
    )


def nct_logpdf(t: Floats, df: Floats, nc: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The conditions of the domain.

    Claim: nct.density
    Formula: Abs(nc) < oo; Abs(t) >= 0; df < oo; df > 0
    """
    return abs(nc) < np.inf, abs(t) >= 0, df < np.inf, df > 0


def log_e_hotelling(t2: Floats, n: Floats, d: Floats, gamma: Floats) -> tuple[Floats, ...]:
    """The conditions of the domain.

    Claim: hotelling.likelihood-ratio
    Formula: d < oo; d > 0; d >= 1; gamma < oo; gamma >= 0; n < oo; n > 0; n > d; t2 >= 0
    """
    return d < np.inf, d > 0, d >= 1, gamma < np.inf, gamma >= 0, n < np.inf, n > 0, n > d, t2 >= 0
