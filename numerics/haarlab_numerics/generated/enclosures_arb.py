"""What the ball evaluators sum or integrate where Arb's own functions stall.

Written by `haarlab generate` from `haarlab.formulas.enclosures`. Do not edit.
"""

from collections.abc import Callable

from flint import arb


def log_e_hotelling(y2: arb, n: arb, d: arb, gamma: arb, hyp1f1: Callable[..., arb]) -> arb:
    """log_e_hotelling

    Claim: pending
    Formula: -gamma*n/2 + log(hyp1f1(n/2, d/2, gamma*y2/2))
    """
    return hyp1f1(n / 2, d / 2, gamma * y2 / 2).log() - gamma * n / 2


def log_e_t_gaussian_against(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
    """log_e_t_gaussian_against

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2 + log(incomplete_beta(df/2 + 1/2, 1/2, 1 -
    q))
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = df / 2 + arb(1) / 2
    part2 = 1 - q
    part3 = rho.log() / 2 + incomplete_beta(part1, arb(1) / 2, part2).log()
    return part3 - part1 * part2.log()


def log_e_t_gaussian_along(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
    """log_e_t_gaussian_along

    Claim: pending
    Formula: -(df/2 + 1/2)*log(1 - q) + log(rho)/2 + log(2 - incomplete_beta(df/2 + 1/2, 1/2,
    1 - q))
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = df / 2 + arb(1) / 2
    part2 = 1 - q
    part3 = rho.log() / 2 + (2 - incomplete_beta(part1, arb(1) / 2, part2)).log()
    return part3 - part1 * part2.log()


def log_e_t_moment_against(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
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
    part4 = (df * q + 1) * incomplete_beta(part2, arb(1) / 2, part3) / part3**part2
    part5 = 2 * s * (df / 2 + 1).gamma() / (arb.pi().sqrt() * part2.gamma()) + part4
    return 3 * rho.log() / 2 + (part5 / part3).log()


def log_e_t_moment_along(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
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
    part4 = (2 - incomplete_beta(part2, arb(1) / 2, part3)) * (df * q + 1)
    part5 = 2 * s * (df / 2 + 1).gamma() / (arb.pi().sqrt() * part2.gamma())
    return 3 * rho.log() / 2 + ((part5 + part4 / part3**part2) / part3).log()


def chi_exponent(k: arb, a: arb, u: arb, x: arb) -> arb:
    """Claim: pending
    Formula: k*u + x*(a - x/2)
    """
    return k * u + x * (a - x / 2)


def chi_slope(k: arb, a: arb, x: arb) -> arb:
    """Claim: pending
    Formula: k + x*(a - x)
    """
    return k + x * (a - x)


def chi_log_constant(k: arb) -> arb:
    """Claim: pending
    Formula: (k/2 - 1)*log(2) + loggamma(k/2)
    """
    return (k / 2 - 1) * arb(2).log() + (k / 2).lgamma()


def kummer_log_term(a: arb, b: arb, u: arb, j: arb) -> arb:
    """Claim: pending
    Formula: j*u + loggamma(a + j) - loggamma(b + j) - loggamma(j + 1)
    """
    return j * u + (a + j).lgamma() - (b + j).lgamma() - (j + 1).lgamma()


def kummer_ratio(a: arb, b: arb, z: arb, j: arb) -> arb:
    """Claim: pending
    Formula: z*(a + j)/((b + j)*(j + 1))
    """
    return z * (a + j) / ((b + j) * (j + 1))


def beta_integrand(a: arb, b: arb, x: arb, w: arb) -> arb:
    """Claim: pending
    Formula: (-x*exp(-w) + 1)**(b - 1)*exp(-a*w)
    """
    return (1 - x * (-w).exp()) ** (b - 1) * (-a * w).exp()


def beta_factor(a: arb, b: arb, x: arb) -> arb:
    """Claim: pending
    Formula: exp(a*log(x) - loggamma(a) - loggamma(b) + loggamma(a + b))
    """
    return (a * x.log() + (a + b).lgamma() - a.lgamma() - b.lgamma()).exp()


def cauchy_integrand(k: arb, rest: arb, s: arb, w: arb) -> arb:
    """Claim: pending
    Formula: exp(k*log((w + 1)/(rest + w))/2 - s**2*w/2)/sqrt(w + 1)
    """
    part1 = w + 1
    return (k * (part1 / (rest + w)).log() / 2 - s * s * w / 2).exp() / part1.sqrt()


def cauchy_factor(s: arb) -> arb:
    """Claim: pending
    Formula: sqrt(2)*s/(2*sqrt(pi))
    """
    return arb(2).sqrt() * s / (2 * arb.pi().sqrt())


def cauchy_integral_at_infinity(k: arb, s: arb) -> arb:
    """Claim: pending
    Formula: gamma(1 - k/2)*hyperu(1 - k/2, 3/2, s**2/2)
    """
    part1 = 1 - k / 2
    return part1.gamma() * (s * s / 2).hypgeom_u(part1, arb(3) / 2)


def half_cauchy_integrand(k: arb, u: arb, s: arb, mu: arb, log_chi_mgf: Callable[..., arb]) -> arb:
    """Claim: pending
    Formula: 2*s*exp(-mu**2/2 + L(k, mu*u))/(pi*(mu**2 + s**2))
    """
    part1 = mu * mu
    part2 = 2 * s * (log_chi_mgf(k, mu * u) - part1 / 2).exp()
    return part2 / (arb.pi() * (part1 + s * s))
