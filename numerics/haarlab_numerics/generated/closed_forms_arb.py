"""Each closed form as its claim states it, with no care for cancellation.

Written by `haarlab generate` from `haarlab.formulas.closed_forms`. Do not edit.
"""

from collections.abc import Callable

from flint import arb


def chi_mgf_1f1(k: arb, a: arb) -> arb:
    """E exp(a R) for a chi variable R, by Kummer's function. Its log is L(k, a).

    Claim: chi.mgf-1f1
    Formula: sqrt(2)*a*gamma(k/2 + 1/2)*hyp1f1(k/2 + 1/2, 3/2, a**2/2)/gamma(k/2) +
    hyp1f1(k/2, 1/2, a**2/2)
    Domain: k positive; a real
    """
    part1 = k / 2 + arb(1) / 2
    part2 = (a * a / 2).hypgeom_1f1(part1, arb(3) / 2)
    part3 = arb(2).sqrt() * a * part1.gamma() * part2 / (k / 2).gamma()
    return part3 + (a * a / 2).hypgeom_1f1(k / 2, arb(1) / 2)


def chi_mgf_u(k: arb, a: arb) -> arb:
    """E exp(a R) for a chi variable R, by Tricomi's function. Its log is L(k, a).

    Claim: chi.mgf-u
    Formula: 2**(1 - k)*gamma(k)*hyperu(k/2, 1/2, a**2/2)/gamma(k/2)
    Domain: k positive; a real; a ≤ 0
    """
    part1 = k.gamma() * (a * a / 2).hypgeom_u(k / 2, arb(1) / 2)
    return part1 / (arb(2) ** (k - 1) * (k / 2).gamma())


def t_direction(t: arb, df: arb) -> arb:
    """u, which is ±1 where t is infinite.

    Claim: t-test.two-sided
    Formula: t/sqrt(df + t**2)
    Domain: t real; df nonnegative; n_eff positive; δ real; df + t^2 > 0
    """
    return t / (df + t * t).sqrt()


def log_e_t_two_sided(u: arb, df: arb, n_eff: arb, delta: arb) -> arb:
    """Half the mass on each of ±delta.

    Claim: t-test.two-sided
    Formula: -delta**2*n_eff/2 + log(hyp1f1(df/2 + 1/2, 1/2, delta**2*n_eff*u**2/2))
    Domain: t real; df nonnegative; n_eff positive; δ real; df + t^2 > 0
    """
    part1 = delta * delta
    part2 = (part1 * n_eff * (u * u) / 2).hypgeom_1f1(df / 2 + arb(1) / 2, arb(1) / 2)
    return part2.log() - part1 * n_eff / 2


def log_e_t(u: arb, df: arb, n_eff: arb, delta: arb, log_chi_mgf: Callable[..., arb]) -> arb:
    """The t-test, delta against 0.

    Claim: t-test.haar-integral
    Formula: -delta**2*n_eff/2 + L(df + 1, delta*sqrt(n_eff)*u)
    Domain: n positive integer; δ real; δ0 real; x real, n by 1; n > 1; Σ[i = 1..n]((x[i] -
    Σ[i = 1..n](x[i])/n)^2) > 0; Σ[i = 1..n](x[i]^2) > 0
    """
    return log_chi_mgf(df + 1, delta * n_eff.sqrt() * u) - delta * delta * n_eff / 2


def nct_logpdf(t: arb, df: arb, nc: arb, log_chi_mgf: Callable[..., arb]) -> arb:
    """The noncentral t log density.

    Claim: nct.density
    Formula: -nc**2/2 + (-df/2 - 1/2)*log(1 + t**2/df) - log(df)/2 + L(df + 1, nc*t/sqrt(df +
    t**2)) - loggamma(df/2) + loggamma(df/2 + 1/2) - log(pi)/2
    Domain: t real; df positive; nc real
    """
    part1 = t * t
    part2 = log_chi_mgf(df + 1, nc * t / (df + part1).sqrt())
    part3 = (-df / 2 - arb(1) / 2) * (1 + part1 / df).log() + part2
    part4 = part3 + (df / 2 + arb(1) / 2).lgamma() - nc * nc / 2 - df.log() / 2
    return part4 - (df / 2).lgamma() - arb.pi().log() / 2


def log_e_t_gaussian(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """The t-test under the gaussian prior.

    Claim: t-test.gaussian-prior
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    return (-df / 2 - arb(1) / 2) * (1 - q).log() + rho.log() / 2


def log_e_t_gaussian_against(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """The t-test under the positive half of the gaussian prior, for u <= 0.

    Claim: t-test.gaussian-prior.against
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2 + log(incomplete_beta(df/2 + 1/2, 1/2, 1 -
    q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≤ 0
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = part1.beta_lower(df / 2 + arb(1) / 2, arb(1) / 2, regularized=True).log()
    return (-df / 2 - arb(1) / 2) * part1.log() + rho.log() / 2 + part2


def log_e_t_gaussian_along(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """The t-test under the positive half of the gaussian prior, for u >= 0.

    Claim: t-test.gaussian-prior.along
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2 + log(2 - incomplete_beta(df/2 + 1/2, 1/2,
    1 - q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≥ 0
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = 2 - part1.beta_lower(df / 2 + arb(1) / 2, arb(1) / 2, regularized=True)
    return (-df / 2 - arb(1) / 2) * part1.log() + rho.log() / 2 + part2.log()


def log_e_t_moment(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
    """The t-test under the moment prior.

    Claim: t-test.moment-prior
    Formula: (-df/2 - 1/2)*log(1 - q) + 3*log(rho)/2 - log(1 - q) + log(df*q + 1)
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0
    """
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = (1 - q).log()
    part2 = (-df / 2 - arb(1) / 2) * part1 + 3 * rho.log() / 2 + (df * q + 1).log()
    return part2 - part1


def log_e_t_moment_against(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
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
    part6 = part2 * (df * q + 1) * part3.beta_lower(part4, arb(1) / 2, regularized=True)
    part7 = 2 * part2 * s * (df / 2 + 1).gamma() / part5
    return (part7 + part6 / (part3 * part3**part4)).log()


def log_e_t_moment_along(u: arb, df: arb, n_eff: arb, variance: arb) -> arb:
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
    part6 = part2 * (2 - part3.beta_lower(part4, arb(1) / 2, regularized=True))
    part7 = part6 * (df * q + 1) / (part3 * part3**part4)
    return (2 * part2 * s * (df / 2 + 1).gamma() / part5 + part7).log()


def cauchy_density(delta: arb, scale: arb) -> arb:
    """The Cauchy prior.

    Claim: t-test.cauchy-prior.scale-mixture
    Formula: scale/(pi*(delta**2 + scale**2))
    Domain: δ real; scale positive
    """
    return scale / (arb.pi() * (delta * delta + scale * scale))


def cauchy_mixing_density(variance: arb, scale: arb) -> arb:
    """The law of the variance under which the normal prior becomes the Cauchy prior.

    Claim: t-test.cauchy-prior.scale-mixture
    Formula: sqrt(2)*scale*exp(-scale**2/(2*variance))/(2*sqrt(pi)*variance**(3/2))
    Domain: δ real; scale positive
    """
    part1 = arb(2).sqrt() * scale * (-(scale * scale) / (2 * variance)).exp()
    return part1 / (2 * arb.pi().sqrt() * variance ** (arb(3) / 2))


def log_e_regression(
    k: arb,
    norm: arb,
    inner: arb,
    delta: arb,
    log_chi_mgf: Callable[..., arb],
) -> arb:
    """Regression, delta against 0. With r for a residual on z, k = n - d, norm = |r_x|^2 and
    inner = <r_x, r_y> / |r_y|.

    Claim: regression.likelihood-ratio
    Formula: -delta**2*norm/2 + L(k, delta*inner)
    Domain: d positive integer; n positive integer; δ real; δ0 real; x real, n by 1; y real, n
    by 1; Z real, n by d; n > d; Z′·Z is positive definite;
    ‖-Z·chol(Z′·Z)′⁻¹·chol(Z′·Z)⁻¹·Z′·y + y‖² > 0
    """
    return log_chi_mgf(k, delta * inner) - delta * delta * norm / 2


def lower_triangular_term(
    k: arb,
    n: arb,
    delta: arb,
    y: arb,
    earlier: arb,
    log_chi_mgf: Callable[..., arb],
) -> arb:
    """Term i of the log e-statistic against 0. Here k = n - i + 1, delta and y are entries i,
    and earlier is the sum of the squares of y before entry i.

    Claim: lower-triangular.likelihood-ratio.product
    Formula: delta**2*earlier/2 - delta**2*n/2 + L(k, delta*y)
    Domain: d positive integer; n positive integer; X real, n by d; δ real, d by 1; δ0 real, d
    by 1; n ≥ d; X′·X is positive definite
    """
    part1 = delta * delta
    return part1 * earlier / 2 + log_chi_mgf(k, delta * y) - part1 * n / 2


def hotelling_y2(t2: arb, n: arb) -> arb:
    """y2, which is n at infinite t2.

    Claim: hotelling.likelihood-ratio
    Formula: n*t2/(n + t2 - 1)
    Domain: t2 positive; n positive; d positive; γ positive; d ≥ 1; n > d
    """
    return n * t2 / (n + t2 - 1)


def log_e_hotelling(y2: arb, n: arb, d: arb, gamma: arb) -> arb:
    """The log ratio of T^2.

    Claim: hotelling.likelihood-ratio
    Formula: -gamma*n/2 + log(hyp1f1(n/2, d/2, gamma*y2/2))
    Domain: t2 positive; n positive; d positive; γ positive; d ≥ 1; n > d
    """
    return (gamma * y2 / 2).hypgeom_1f1(n / 2, d / 2).log() - gamma * n / 2
