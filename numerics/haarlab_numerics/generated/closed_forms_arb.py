"""Each closed form as it is stated, with no care for cancellation.

Written by `haarlab generate` from `haarlab.formulas.closed_forms`. Do not edit.
"""

from collections.abc import Callable

from flint import arb


def chi_mgf_1f1(k: arb, a: arb) -> arb:
    """chi_mgf_1f1

    Claim: pending
    Formula: sqrt(2)*a*gamma(k/2 + 1/2)*hyp1f1(k/2 + 1/2, 3/2, a**2/2)/gamma(k/2) +
    hyp1f1(k/2, 1/2, a**2/2)
    """
    part1 = k / 2 + arb(1) / 2
    part2 = (a * a / 2).hypgeom_1f1(part1, arb(3) / 2)
    part3 = arb(2).sqrt() * a * part1.gamma() * part2 / (k / 2).gamma()
    return part3 + (a * a / 2).hypgeom_1f1(k / 2, arb(1) / 2)


def chi_mgf_u(k: arb, a: arb) -> arb:
    """chi_mgf_u

    Claim: pending
    Formula: gamma(k/2 + 1/2)*hyperu(k/2, 1/2, a**2/2)/sqrt(pi)
    """
    part1 = (k / 2 + arb(1) / 2).gamma() * (a * a / 2).hypgeom_u(k / 2, arb(1) / 2)
    return part1 / arb.pi().sqrt()


def t_direction(t: arb, df: arb) -> arb:
    """t_direction

    Claim: pending
    Formula: t/sqrt(df + t**2)
    """
    return t / (df + t * t).sqrt()


def log_e_t(u: arb, df: arb, n_eff: arb, delta: arb, log_chi_mgf: Callable[..., arb]) -> arb:
    """log_e_t

    Claim: pending
    Formula: -delta**2*n_eff/2 + L(df + 1, delta*sqrt(n_eff)*u)
    """
    return log_chi_mgf(df + 1, delta * n_eff.sqrt() * u) - delta * delta * n_eff / 2


def lower_triangular_term(
    k: arb,
    n: arb,
    delta: arb,
    y: arb,
    earlier: arb,
    log_chi_mgf: Callable[..., arb],
) -> arb:
    """lower_triangular_term

    Claim: pending
    Formula: delta**2*earlier/2 - delta**2*n/2 + L(k, delta*y)
    """
    part1 = delta * delta
    return part1 * earlier / 2 + log_chi_mgf(k, delta * y) - part1 * n / 2


def log_e_regression(
    k: arb,
    norm: arb,
    inner: arb,
    delta: arb,
    log_chi_mgf: Callable[..., arb],
) -> arb:
    """log_e_regression

    Claim: pending
    Formula: -delta**2*norm/2 + L(k, delta*inner)
    """
    return log_chi_mgf(k, delta * inner) - delta * delta * norm / 2


def hotelling_y2(t2: arb, n: arb) -> arb:
    """hotelling_y2

    Claim: pending
    Formula: n*t2/(n + t2 - 1)
    """
    return n * t2 / (n + t2 - 1)


def log_e_hotelling(y2: arb, n: arb, d: arb, gamma: arb) -> arb:
    """log_e_hotelling

    Claim: pending
    Formula: -gamma*n/2 + log(hyp1f1(n/2, d/2, gamma*y2/2))
    """
    return (gamma * y2 / 2).hypgeom_1f1(n / 2, d / 2).log() - gamma * n / 2


def log_e_t_gaussian(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """log_e_t_gaussian

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    return rho.log() / 2 - (df / 2 + arb(1) / 2) * (1 - q).log()


def log_e_t_gaussian_against(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """log_e_t_gaussian_against

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2 + log(incomplete_beta(df/2 + 1/2, 1/2, 1 -
    q))
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = df / 2 + arb(1) / 2
    part2 = 1 - q
    part3 = rho.log() / 2 + part2.beta_lower(part1, arb(1) / 2, regularized=True).log()
    return part3 - part1 * part2.log()


def log_e_t_gaussian_along(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """log_e_t_gaussian_along

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2 + log(2 - incomplete_beta(df/2 + 1/2, 1/2,
    1 - q))
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = df / 2 + arb(1) / 2
    part2 = 1 - q
    part3 = (2 - part2.beta_lower(part1, arb(1) / 2, regularized=True)).log()
    return rho.log() / 2 + part3 - part1 * part2.log()


def log_e_t_moment(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """log_e_t_moment

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + 3*log(rho)/2 + log((df*q + 1)/(1 - q))
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = 3 * rho.log() / 2 + ((df * q + 1) / part1).log()
    return part2 - (df / 2 + arb(1) / 2) * part1.log()


def log_e_t_moment_against(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """log_e_t_moment_against

    Claim: pending
    Formula: 3*log(rho)/2 + log((2*s*gamma(df/2 + 1)/(sqrt(pi)*gamma(df/2 + 1/2)) + (1 -
    q)**(-df/2 - 1/2)*(df*q + 1)*incomplete_beta(df/2 + 1/2, 1/2, 1 - q))/(1 - q))
    """
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * part1.sqrt()
    part2 = df / 2 + arb(1) / 2
    part3 = 1 - q
    part4 = (df * q + 1) * part3.beta_lower(part2, arb(1) / 2, regularized=True)
    part5 = 2 * s * (df / 2 + 1).gamma() / (arb.pi().sqrt() * part2.gamma())
    return 3 * rho.log() / 2 + ((part5 + part4 / part3**part2) / part3).log()


def log_e_t_moment_along(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """log_e_t_moment_along

    Claim: pending
    Formula: 3*log(rho)/2 + log((2*s*gamma(df/2 + 1)/(sqrt(pi)*gamma(df/2 + 1/2)) + (1 -
    q)**(-df/2 - 1/2)*(2 - incomplete_beta(df/2 + 1/2, 1/2, 1 - q))*(df*q + 1))/(1 - q))
    """
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * part1.sqrt()
    part2 = df / 2 + arb(1) / 2
    part3 = 1 - q
    part4 = (2 - part3.beta_lower(part2, arb(1) / 2, regularized=True)) * (df * q + 1)
    part5 = 2 * s * (df / 2 + 1).gamma() / (arb.pi().sqrt() * part2.gamma())
    return 3 * rho.log() / 2 + ((part5 + part4 / part3**part2) / part3).log()


def cauchy_mixing_density(variance: arb, scale: arb) -> arb:
    """cauchy_mixing_density

    Claim: pending
    Formula: sqrt(2)*scale*exp(-scale**2/(2*variance))/(2*sqrt(pi)*variance**(3/2))
    """
    part1 = arb(2).sqrt() * scale * (-(scale * scale) / (2 * variance)).exp()
    return part1 / (2 * arb.pi().sqrt() * variance ** (arb(3) / 2))


def cauchy_density(delta: arb, scale: arb) -> arb:
    """cauchy_density

    Claim: pending
    Formula: 1/(pi*scale*(delta**2/scale**2 + 1))
    """
    return 1 / (arb.pi() * scale * (delta * delta / (scale * scale) + 1))


def nct_logpdf(t: arb, df: arb, nc: arb, log_chi_mgf: Callable[..., arb]) -> arb:
    """nct_logpdf

    Claim: pending
    Formula: -nc**2/2 - (df/2 + 1/2)*log(1 + t**2/df) - log(pi*df)/2 + L(df + 1, nc*u) -
    loggamma(df/2) + loggamma(df/2 + 1/2)
    """
    part1 = t * t
    u = t / (df + part1).sqrt()
    part2 = df / 2 + arb(1) / 2
    part3 = log_chi_mgf(df + 1, nc * u) + part2.lgamma() - nc * nc / 2
    part4 = part3 - part2 * (1 + part1 / df).log() - (arb.pi() * df).log() / 2
    return part4 - (df / 2).lgamma()
