"""What the ball evaluators sum or integrate where Arb's own functions stall.

Written by `haarlab generate` from `haarlab.formulas.enclosures`. Do not edit.
"""

from collections.abc import Callable

from flint import arb


def log_e_t_gaussian_against(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
    """The t-test under the positive half of the gaussian prior, for u <= 0.

    Claim: t-test.gaussian-prior.against
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2 + log(incomplete_beta(df/2 + 1/2, 1/2, 1 -
    q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≤ 0
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = incomplete_beta(df / 2 + arb(1) / 2, arb(1) / 2, part1).log()
    return (-df / 2 - arb(1) / 2) * part1.log() + rho.log() / 2 + part2


def log_e_t_gaussian_along(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
    """The t-test under the positive half of the gaussian prior, for u >= 0.

    Claim: t-test.gaussian-prior.along
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2 + log(2 - incomplete_beta(df/2 + 1/2, 1/2,
    1 - q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≥ 0
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = (2 - incomplete_beta(df / 2 + arb(1) / 2, arb(1) / 2, part1)).log()
    return (-df / 2 - arb(1) / 2) * part1.log() + rho.log() / 2 + part2


def log_e_t_moment_against(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
    """The t-test under the positive half of the moment prior, for u <= 0.

    Claim: t-test.moment-prior.against
    Formula: log(2*rho**(3/2)*s*gamma(df/2 + 1)/(sqrt(pi)*(1 - q)*gamma(df/2 + 1/2)) +
    rho**(3/2)*(1 - q)**(-df/2 - 1/2)*(df*q + 1)*incomplete_beta(df/2 + 1/2, 1/2, 1 - q)/(1 -
    q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≤ 0
    """
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * part1.sqrt()
    part2 = rho ** (arb(3) / 2)
    part3 = 1 - q
    part4 = df / 2 + arb(1) / 2
    part5 = arb.pi().sqrt() * part3 * part4.gamma()
    part6 = part2 * (df * q + 1) * incomplete_beta(part4, arb(1) / 2, part3)
    part7 = 2 * part2 * s * (df / 2 + 1).gamma() / part5
    return (part7 + part6 / (part3 * part3**part4)).log()


def log_e_t_moment_along(
    u: arb,
    df: arb,
    n_eff: arb,
    variance: arb,
    incomplete_beta: Callable[..., arb],
) -> arb:
    """The t-test under the positive half of the moment prior, for u >= 0.

    Claim: t-test.moment-prior.along
    Formula: log(2*rho**(3/2)*s*gamma(df/2 + 1)/(sqrt(pi)*(1 - q)*gamma(df/2 + 1/2)) +
    rho**(3/2)*(1 - q)**(-df/2 - 1/2)*(2 - incomplete_beta(df/2 + 1/2, 1/2, 1 - q))*(df*q +
    1)/(1 - q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≥ 0
    """
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * part1.sqrt()
    part2 = rho ** (arb(3) / 2)
    part3 = 1 - q
    part4 = df / 2 + arb(1) / 2
    part5 = arb.pi().sqrt() * part3 * part4.gamma()
    part6 = part2 * (2 - incomplete_beta(part4, arb(1) / 2, part3)) * (df * q + 1)
    part7 = 2 * part2 * s * (df / 2 + 1).gamma() / part5
    return (part7 + part6 / (part3 * part3**part4)).log()


def log_e_hotelling(y2: arb, n: arb, d: arb, gamma: arb, hyp1f1: Callable[..., arb]) -> arb:
    """The log ratio of T^2.

    Claim: hotelling.likelihood-ratio
    Formula: -gamma*n/2 + log(hyp1f1(n/2, d/2, gamma*y2/2))
    Domain: t2 positive; n positive; d positive; γ positive; d ≥ 1; n > d
    """
    return hyp1f1(n / 2, d / 2, gamma * y2 / 2).log() - gamma * n / 2


def chi_mgf_u(k: arb, a: arb) -> arb:
    """E exp(a R) for a chi variable R, by Tricomi's function. Its log is L(k, a).

    Claim: chi.mgf-u
    Formula: gamma(k/2 + 1/2)*hyperu(k/2, 1/2, a**2/2)/sqrt(pi)
    Domain: k positive; a real; a ≤ 0
    """
    part1 = (k / 2 + arb(1) / 2).gamma() * (a * a / 2).hypgeom_u(k / 2, arb(1) / 2)
    return part1 / arb.pi().sqrt()


def chi_exponent(k: arb, a: arb, u: arb, x: arb) -> arb:
    """The log integrand of E exp(a R) over u = log x, without its constant.

    Claim: chi.mgf
    Formula: k*u + x*(a - x/2)
    """
    return k * u + x * (a - x / 2)


def chi_log_constant(k: arb) -> arb:
    """What chi_exponent leaves out.

    Claim: chi.mgf
    Formula: (k/2 - 1)*log(2) + loggamma(k/2)
    """
    return (k / 2 - 1) * arb(2).log() + (k / 2).lgamma()


def chi_slope(k: arb, a: arb, x: arb) -> arb:
    """The derivative of chi_exponent in u.

    Claim: chi.mgf
    Formula: a*x + k - x**2
    """
    return a * x + k - x * x


def chi_next_coefficient(k: arb, a: arb, j: arb, m0: arb, m1: arb) -> arb:
    """Taylor coefficient j + 2 of E exp(a R) in a, from the coefficients j and j + 1.

    Claim: chi.mgf
    Formula: (a*j*m1 + a*m1 + j*m0 + k*m0)/((j + 1)*(j + 2))
    """
    return (a * j * m1 + a * m1 + j * m0 + k * m0) / ((j + 1) * (j + 2))


def kummer_log_term(a: arb, b: arb, u: arb, j: arb) -> arb:
    """log of term j of the series that defines 1F1(a; b; exp u), up to a constant.

    Claim: hotelling.likelihood-ratio
    Formula: j*u + loggamma(a + j) - loggamma(b + j) - loggamma(j + 1)
    """
    return j * u + (a + j).lgamma() - (b + j).lgamma() - (j + 1).lgamma()


def kummer_ratio(a: arb, b: arb, z: arb, j: arb) -> arb:
    """Term j + 1 over term j.

    Claim: hotelling.likelihood-ratio
    Formula: z*(a + j)/((b + j)*(j + 1))
    """
    return z * (a + j) / ((b + j) * (j + 1))


def beta_integrand(a: arb, b: arb, x: arb, w: arb) -> arb:
    """I_x(a, b) is beta_factor times the integral of this over w > 0.

    Claim: t-test.gaussian-prior.against
    Formula: (-x*exp(-w) + 1)**(b - 1)*exp(-a*w)
    """
    return (1 - x * (-w).exp()) ** (b - 1) * (-a * w).exp()


def beta_factor(a: arb, b: arb, x: arb) -> arb:
    """The constant of beta_integrand.

    Claim: t-test.gaussian-prior.against
    Formula: exp(a*log(x) - loggamma(a) - loggamma(b) + loggamma(a + b))
    """
    return (a * x.log() + (a + b).lgamma() - a.lgamma() - b.lgamma()).exp()


def beta_first_term(a: arb, b: arb, x: arb) -> arb:
    """Term 0 of a series for I_x(a, b).

    Claim: t-test.gaussian-prior.against
    Formula: (1 - x)**b*exp(a*log(x) - loggamma(a) - loggamma(b) + loggamma(a + b))/a
    """
    part1 = (a * x.log() + (a + b).lgamma() - a.lgamma() - b.lgamma()).exp()
    return (1 - x) ** b * part1 / a


def beta_term_ratio(a: arb, b: arb, x: arb, j: arb) -> arb:
    """Term j + 1 over term j.

    Claim: t-test.gaussian-prior.against
    Formula: x*(a + b + j)/(a + j + 1)
    """
    return x * (a + b + j) / (a + j + 1)


def log_mean(larger: arb, smaller: arb) -> arb:
    """log of the mean of two exponentials.

    Claim: t-test.two-sided
    Formula: larger + log1p(expm1(-larger + smaller)/2)
    """
    return larger + ((smaller - larger).expm1() / 2).log1p()


def direction_rest(t: arb, df: arb) -> arb:
    """1 - u^2, without cancellation.

    Claim: t-test.two-sided
    Formula: df/(df + t**2)
    """
    return df / (df + t * t)


def log_sign_probability(n_eff: arb, x: arb) -> arb:
    """log_e_t - log 2 at df = 0, for an effect of size x along t.

    Claim: t-test.haar-integral
    Formula: log1p(-erfc(sqrt(2)*sqrt(n_eff)*x/2)/2)
    """
    return (-(arb(2).sqrt() * n_eff.sqrt() * x / 2).erfc() / 2).log1p()


def cauchy_integrand(k: arb, u: arb, s: arb, w: arb, shifted: arb, gap: arb) -> arb:
    """The two-sided factor is cauchy_factor times the integral of this over w > 0, where s =
    scale sqrt(n_eff), shifted = 1 - u^2 + w and gap = 1 + w.

    Claim: t-test.cauchy-prior
    Formula: exp(k*log1p(u**2/shifted)/2 - s**2*w/2)/sqrt(gap)
    """
    return (k * (u * u / shifted).log1p() / 2 - s * s * w / 2).exp() / gap.sqrt()


def cauchy_factor(s: arb) -> arb:
    """The constant of cauchy_integrand.

    Claim: t-test.cauchy-prior
    Formula: sqrt(2)*s/(2*sqrt(pi))
    """
    return arb(2).sqrt() * s / (2 * arb.pi().sqrt())


def cauchy_integral_at_infinity(k: arb, s: arb) -> arb:
    """That integral at u = 1, for k < 2 (DLMF 13.4.4).

    Claim: t-test.cauchy-prior
    Formula: gamma(1 - k/2)*hyperu(1 - k/2, 3/2, s**2/2)
    """
    part1 = 1 - k / 2
    return part1.gamma() * (s * s / 2).hypgeom_u(part1, arb(3) / 2)


def half_cauchy_weight(s: arb, mu: arb) -> arb:
    """The one-sided factor is the integral of this times E exp(u mu R) over mu > 0.

    Claim: t-test.cauchy-prior.against
    Formula: 2*s*exp(-mu**2/2)/(pi*(mu**2 + s**2))
    """
    part1 = mu * mu
    return 2 * s * (-part1 / 2).exp() / (arb.pi() * (part1 + s * s))


def damping(mu: arb) -> arb:
    """That weight without the prior.

    Claim: t-test.cauchy-prior.against
    Formula: exp(-mu**2/2)
    """
    return (-(mu * mu) / 2).exp()


def half_cauchy_moments(s: arb) -> tuple[arb, arb]:
    """The moments 0 and 1 of the prior on mu, taken over mu < 1.

    Claim: t-test.cauchy-prior.against
    Formula: 2*atan(1/s)/pi; s*log1p(s**(-2))/pi
    """
    return 2 * (1 / s).atan() / arb.pi(), s * (1 / (s * s)).log1p() / arb.pi()


def half_cauchy_next_moment(s: arb, j: arb, w: arb) -> arb:
    """Moment j + 2, from w, which is moment j.

    Claim: t-test.cauchy-prior.against
    Formula: -s**2*w + 2*s/(pi*(j + 1))
    """
    return 2 * s / (arb.pi() * (j + 1)) - s * s * w
