"""The t-test under normal, moment and Cauchy priors, in forms that suit float64.

Written by `haarlab generate` from `haarlab.formulas.priors`. Do not edit.
"""

import math


def shrinkage(t: float, df: float, n_eff: float, scale: float) -> tuple[float, float]:
    """log(rho), and the odds q / (1 - q), where rho = 1 / (1 + g) and q = (1 - rho) u^2.

    Claim: t-test.gaussian-prior
    Formula: -log1p(g); odds
    """
    g = n_eff * (scale * scale)
    slope = df / t
    ratio = slope / t
    odds = g / (ratio * (g + 1) + 1)
    return -math.log1p(g), odds


def shares(odds: float) -> tuple[float, float]:
    """q and 1 - q.

    Claim: t-test.gaussian-prior
    Formula: odds*q_bar; q_bar
    """
    q_bar = 1 / (odds + 1)
    return odds * q_bar, q_bar


def log_gaussian(k: float, odds: float) -> float:
    """log m_0, over both signs of z.

    Claim: t-test.gaussian-prior
    Formula: k*log1p(odds)/2
    """
    return 0.5 * k * math.log1p(odds)


def log_moment(k: float, odds: float) -> float:
    """log m_2, over both signs of z.

    Claim: t-test.gaussian-prior
    Formula: k*log1p(odds)/2 + log1p(k*odds)
    """
    return 0.5 * k * math.log1p(odds) + math.log1p(k * odds)


def log_e(p: float, log_rho: float, growth: float) -> float:
    """The log e-statistic, from growth = log m_p.

    Claim: t-test.gaussian-prior
    Formula: growth + log_rho*(p + 1)/2
    """
    return growth + 0.5 * log_rho * (p + 1)


def first_odd_term(p: float, q: float, chi_mean: float) -> float:
    """The term of first order in s = sqrt(q) of m_p over z > 0.

    Claim: t-test.gaussian-prior
    Formula: sqrt(2)*chi_mean*sqrt(q)*(p/2 + 1)/sqrt(pi)
    Domain: p is 0 or 2
    """
    return math.sqrt(2) * chi_mean * math.sqrt(q) * (0.5 * p + 1) / math.sqrt(math.pi)


def odd_term_ratio(i: float, p: float, k: float, q: float) -> float:
    """The term of order j + 2 of that series over the term of order j = 2i + 1.

    Claim: t-test.gaussian-prior
    Formula: q*ratio*(j + k)
    """
    j = 2 * i + 1
    ratio = (j + p + 1) / ((j + 1) * (j + 2))
    return q * ratio * (j + k)


def moment_ratio(p: float, kq: float, q_bar: float, ratio: float) -> float:
    """m_p / m_(p - 2) from ratio = m_(p + 2) / m_p: one step of a continued fraction.

    Claim: t-test.gaussian-prior
    Formula: p*(p - 1)/(kq + p + q_bar*(p - ratio + 1))
    Domain: p >= 2
    """
    return p * (p - 1) / (kq + p + q_bar * (p + 1 - ratio))


def tail_moment(k: float, q: float, q_bar: float, ratio: float, chi_mean: float) -> float:
    """m_0 over z < 0, from ratio = m_2 / m_0.

    Claim: t-test.gaussian-prior
    Formula: sqrt(2)*chi_mean*sqrt(q)/(sqrt(pi)*(k*q + q_bar*(1 - ratio)))
    """
    part1 = math.sqrt(math.pi) * (k * q + q_bar * (1 - ratio))
    return math.sqrt(2) * chi_mean * math.sqrt(q) / part1
