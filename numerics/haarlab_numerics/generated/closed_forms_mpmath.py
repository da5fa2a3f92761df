"""Each closed form as it is stated, with no care for cancellation.

Written by `haarlab generate` from `haarlab.formulas.closed_forms`. Do not edit.
"""

from collections.abc import Callable

import mpmath


def chi_mgf_1f1(k: mpmath.mpf, a: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """chi_mgf_1f1

    Claim: pending
    Formula: sqrt(2)*a*gamma(k/2 + 1/2)*hyp1f1(k/2 + 1/2, 3/2, a**2/2)/gamma(k/2) +
    hyp1f1(k/2, 1/2, a**2/2)
    """
    k = mp.convert(k)
    a = mp.convert(a)
    part1 = k / 2 + mp.mpf(1) / 2
    part2 = mp.hyp1f1(part1, mp.mpf(3) / 2, a * a / 2)
    part3 = mp.sqrt(mp.mpf(2)) * a * mp.gamma(part1) * part2 / mp.gamma(k / 2)
    return part3 + mp.hyp1f1(k / 2, mp.mpf(1) / 2, a * a / 2)


def chi_mgf_u(k: mpmath.mpf, a: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """chi_mgf_u

    Claim: pending
    Formula: gamma(k/2 + 1/2)*hyperu(k/2, 1/2, a**2/2)/sqrt(pi)
    """
    k = mp.convert(k)
    a = mp.convert(a)
    part1 = mp.gamma(k / 2 + mp.mpf(1) / 2) * mp.hyperu(k / 2, mp.mpf(1) / 2, a * a / 2)
    return part1 / mp.sqrt(mp.pi)


def t_direction(t: mpmath.mpf, df: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """t_direction

    Claim: pending
    Formula: t/sqrt(df + t**2)
    """
    t = mp.convert(t)
    df = mp.convert(df)
    return t / mp.sqrt(df + t * t)


def log_e_t(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    delta: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_t

    Claim: pending
    Formula: -delta**2*n_eff/2 + L(df + 1, delta*sqrt(n_eff)*u)
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    delta = mp.convert(delta)
    return log_chi_mgf(df + 1, delta * mp.sqrt(n_eff) * u) - delta * delta * n_eff / 2


def lower_triangular_term(
    k: mpmath.mpf,
    n: mpmath.mpf,
    delta: mpmath.mpf,
    y: mpmath.mpf,
    earlier: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """lower_triangular_term

    Claim: pending
    Formula: delta**2*earlier/2 - delta**2*n/2 + L(k, delta*y)
    """
    k = mp.convert(k)
    n = mp.convert(n)
    delta = mp.convert(delta)
    y = mp.convert(y)
    earlier = mp.convert(earlier)
    part1 = delta * delta
    return part1 * earlier / 2 + log_chi_mgf(k, delta * y) - part1 * n / 2


def log_e_regression(
    k: mpmath.mpf,
    norm: mpmath.mpf,
    inner: mpmath.mpf,
    delta: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_regression

    Claim: pending
    Formula: -delta**2*norm/2 + L(k, delta*inner)
    """
    k = mp.convert(k)
    norm = mp.convert(norm)
    inner = mp.convert(inner)
    delta = mp.convert(delta)
    return log_chi_mgf(k, delta * inner) - delta * delta * norm / 2


def hotelling_y2(t2: mpmath.mpf, n: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """hotelling_y2

    Claim: pending
    Formula: n*t2/(n + t2 - 1)
    """
    t2 = mp.convert(t2)
    n = mp.convert(n)
    return n * t2 / (n + t2 - 1)


def log_e_hotelling(
    y2: mpmath.mpf,
    n: mpmath.mpf,
    d: mpmath.mpf,
    gamma: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_hotelling

    Claim: pending
    Formula: -gamma*n/2 + log(hyp1f1(n/2, d/2, gamma*y2/2))
    """
    y2 = mp.convert(y2)
    n = mp.convert(n)
    d = mp.convert(d)
    gamma = mp.convert(gamma)
    return mp.log(mp.hyp1f1(n / 2, d / 2, gamma * y2 / 2)) - gamma * n / 2


def log_e_t_gaussian(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_t_gaussian

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    return mp.log(rho) / 2 - (df / 2 + mp.mpf(1) / 2) * mp.log(1 - q)


def log_e_t_gaussian_against(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_t_gaussian_against

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2 + log(incomplete_beta(df/2 + 1/2, 1/2, 1 -
    q))
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = df / 2 + mp.mpf(1) / 2
    part2 = 1 - q
    part3 = mp.log(mp.betainc(part1, mp.mpf(1) / 2, 0, part2, regularized=True))
    return mp.log(rho) / 2 + part3 - part1 * mp.log(part2)


def log_e_t_gaussian_along(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_t_gaussian_along

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2 + log(2 - incomplete_beta(df/2 + 1/2, 1/2,
    1 - q))
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = df / 2 + mp.mpf(1) / 2
    part2 = 1 - q
    part3 = mp.log(2 - mp.betainc(part1, mp.mpf(1) / 2, 0, part2, regularized=True))
    return mp.log(rho) / 2 + part3 - part1 * mp.log(part2)


def log_e_t_moment(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_t_moment

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + 3*log(rho)/2 + log((df*q + 1)/(1 - q))
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = 3 * mp.log(rho) / 2 + mp.log((df * q + 1) / part1)
    return part2 - (df / 2 + mp.mpf(1) / 2) * mp.log(part1)


def log_e_t_moment_against(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_t_moment_against

    Claim: pending
    Formula: 3*log(rho)/2 + log((2*s*gamma(df/2 + 1)/(sqrt(pi)*gamma(df/2 + 1/2)) + (1 -
    q)**(-df/2 - 1/2)*(df*q + 1)*incomplete_beta(df/2 + 1/2, 1/2, 1 - q))/(1 - q))
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * mp.sqrt(part1)
    part2 = df / 2 + mp.mpf(1) / 2
    part3 = 1 - q
    part4 = (df * q + 1) * mp.betainc(part2, mp.mpf(1) / 2, 0, part3, regularized=True)
    part5 = 2 * s * mp.gamma(df / 2 + 1) / (mp.sqrt(mp.pi) * mp.gamma(part2))
    return 3 * mp.log(rho) / 2 + mp.log((part5 + part4 / part3**part2) / part3)


def log_e_t_moment_along(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """log_e_t_moment_along

    Claim: pending
    Formula: 3*log(rho)/2 + log((2*s*gamma(df/2 + 1)/(sqrt(pi)*gamma(df/2 + 1/2)) + (1 -
    q)**(-df/2 - 1/2)*(2 - incomplete_beta(df/2 + 1/2, 1/2, 1 - q))*(df*q + 1))/(1 - q))
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * mp.sqrt(part1)
    part2 = df / 2 + mp.mpf(1) / 2
    part3 = 1 - q
    part4 = 2 - mp.betainc(part2, mp.mpf(1) / 2, 0, part3, regularized=True)
    part5 = 2 * s * mp.gamma(df / 2 + 1) / (mp.sqrt(mp.pi) * mp.gamma(part2))
    part6 = mp.log((part5 + part4 * (df * q + 1) / part3**part2) / part3)
    return 3 * mp.log(rho) / 2 + part6


def cauchy_mixing_density(
    variance: mpmath.mpf,
    scale: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """cauchy_mixing_density

    Claim: pending
    Formula: sqrt(2)*scale*exp(-scale**2/(2*variance))/(2*sqrt(pi)*variance**(3/2))
    """
    variance = mp.convert(variance)
    scale = mp.convert(scale)
    part1 = mp.sqrt(mp.mpf(2)) * scale * mp.exp(-(scale * scale) / (2 * variance))
    return part1 / (2 * mp.sqrt(mp.pi) * variance ** (mp.mpf(3) / 2))


def cauchy_density(
    delta: mpmath.mpf,
    scale: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """cauchy_density

    Claim: pending
    Formula: 1/(pi*scale*(delta**2/scale**2 + 1))
    """
    delta = mp.convert(delta)
    scale = mp.convert(scale)
    return 1 / (mp.pi * scale * (delta * delta / (scale * scale) + 1))


def nct_logpdf(
    t: mpmath.mpf,
    df: mpmath.mpf,
    nc: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """nct_logpdf

    Claim: pending
    Formula: -nc**2/2 - (df/2 + 1/2)*log(1 + t**2/df) - log(pi*df)/2 + L(df + 1, nc*u) -
    loggamma(df/2) + loggamma(df/2 + 1/2)
    """
    t = mp.convert(t)
    df = mp.convert(df)
    nc = mp.convert(nc)
    part1 = t * t
    u = t / mp.sqrt(df + part1)
    part2 = df / 2 + mp.mpf(1) / 2
    part3 = log_chi_mgf(df + 1, nc * u) + mp.loggamma(part2) - nc * nc / 2
    part4 = part3 - part2 * mp.log(1 + part1 / df) - mp.log(mp.pi * df) / 2
    return part4 - mp.loggamma(df / 2)
