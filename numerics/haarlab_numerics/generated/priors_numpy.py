"""The t-test under normal, moment and Cauchy priors, in forms that suit float64.

Written by `haarlab generate` from `haarlab.formulas.priors`. Do not edit.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Floats = Any  # float64 arrays that broadcast, or floats


def shrinkage(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> tuple[Floats, Floats]:
    """log(rho), and the odds q / (1 - q), where rho = 1 / (1 + g) and q = (1 - rho) u^2.

    Claim: t-test.gaussian-prior
    Formula: -log1p(g); odds
    """
    g = n_eff * (scale * scale)
    slope = df / t
    ratio = slope / t
    odds = g / (ratio * (g + 1) + 1)
    return -np.log1p(g), odds


def shares(odds: Floats) -> tuple[Floats, Floats]:
    """q and 1 - q.

    Claim: t-test.gaussian-prior
    Formula: odds*q_bar; q_bar
    """
    q_bar = 1 / (odds + 1)
    return odds * q_bar, q_bar


def log_gaussian(k: Floats, odds: Floats) -> Floats:
    """log m_0, over both signs of z.

    Claim: t-test.gaussian-prior
    Formula: k*log1p(odds)/2
    """
    return 0.5 * k * np.log1p(odds)


def log_moment(k: Floats, odds: Floats) -> Floats:
    """log m_2, over both signs of z.

    Claim: t-test.gaussian-prior
    Formula: k*log1p(odds)/2 + log1p(k*odds)
    """
    return 0.5 * k * np.log1p(odds) + np.log1p(k * odds)


def log_e(p: Floats, log_rho: Floats, growth: Floats) -> Floats:
    """The log e-statistic, from growth = log m_p.

    Claim: t-test.gaussian-prior
    Formula: growth + log_rho*(p + 1)/2
    """
    return growth + 0.5 * log_rho * (p + 1)


def first_odd_term(p: Floats, q: Floats, chi_mean: Floats) -> Floats:
    """The term of first order in s = sqrt(q) of m_p over z > 0.

    Claim: t-test.gaussian-prior
    Formula: sqrt(2)*chi_mean*sqrt(q)*(p/2 + 1)/sqrt(pi)
    Domain: p is 0 or 2
    """
    return np.sqrt(2) * chi_mean * np.sqrt(q) * (0.5 * p + 1) / np.sqrt(np.pi)


def odd_term_ratio(i: Floats, p: Floats, k: Floats, q: Floats) -> Floats:
    """The term of order j + 2 of that series over the term of order j = 2i + 1.

    Claim: t-test.gaussian-prior
    Formula: q*ratio*(j + k)
    """
    j = 2 * i + 1
    ratio = (j + p + 1) / ((j + 1) * (j + 2))
    return q * ratio * (j + k)


def moment_ratio(p: Floats, kq: Floats, q_bar: Floats, ratio: Floats) -> Floats:
    """m_p / m_(p - 2) from ratio = m_(p + 2) / m_p: one step of a continued fraction.

    Claim: t-test.gaussian-prior
    Formula: p*(p - 1)/(kq + p + q_bar*(p - ratio + 1))
    Domain: p >= 2
    """
    return p * (p - 1) / (kq + p + q_bar * (p + 1 - ratio))


def tail_moment(k: Floats, q: Floats, q_bar: Floats, ratio: Floats, chi_mean: Floats) -> Floats:
    """m_0 over z < 0, from ratio = m_2 / m_0.

    Claim: t-test.gaussian-prior
    Formula: sqrt(2)*chi_mean*sqrt(q)/(sqrt(pi)*(k*q + q_bar*(1 - ratio)))
    """
    part1 = np.sqrt(np.pi) * (k * q + q_bar * (1 - ratio))
    return np.sqrt(2) * chi_mean * np.sqrt(q) / part1


def cauchy_mixture(
    log_g: Floats,
    k: Floats,
    log_u2: Floats,
    log_c: Floats,
    log_b: Floats,
    softplus: Callable[..., Floats],
) -> Floats:
    """The log integrand over log g of the mixture of normal priors; b = n_eff scale^2.

    Claim: t-test.cauchy-prior
    Formula: k*softplus(log_odds)/2 + log_ratio/2 - softplus(log_g)/2 - exp(log_ratio)/2 -
    log(2*pi)/2
    """
    log_ratio = log_b - log_g
    log_odds = log_g + log_u2 - softplus(log_c + log_g)
    part1 = 0.5 * k * softplus(log_odds) + 0.5 * log_ratio - 0.5 * softplus(log_g)
    return part1 - 0.5 * np.exp(log_ratio) - 0.5 * np.log(2 * np.pi)


def half_cauchy(log_nc: Floats, log_b: Floats, softplus: Callable[..., Floats]) -> Floats:
    """The log density of log(nc), where nc = sqrt(n_eff) delta and delta is half Cauchy.

    Claim: t-test.cauchy-prior
    Formula: log_ratio - softplus(2*log_ratio) + log(2/pi)
    """
    log_ratio = log_nc - 0.5 * log_b
    return log_ratio + np.log(2 / np.pi) - softplus(2 * log_ratio)
