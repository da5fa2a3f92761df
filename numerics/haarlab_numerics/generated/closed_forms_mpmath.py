"""Each closed form as its claim states it, with no care for cancellation.

Written by `haarlab generate` from `haarlab.formulas.closed_forms`. Do not edit.
"""

from collections.abc import Callable

import mpmath


def chi_mgf_1f1(k: mpmath.mpf, a: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """E exp(a R) for a chi variable R, by Kummer's function. Its log is L(k, a).

    Claim: chi.mgf-1f1
    Formula: sqrt(2)*a*gamma(k/2 + 1/2)*hyp1f1(k/2 + 1/2, 3/2, a**2/2)/gamma(k/2) +
    hyp1f1(k/2, 1/2, a**2/2)
    Domain: k positive; a real
    """
    k = mp.convert(k)
    a = mp.convert(a)
    part1 = k / 2 + mp.mpf(1) / 2
    part2 = mp.hyp1f1(part1, mp.mpf(3) / 2, a * a / 2)
    part3 = mp.sqrt(mp.mpf(2)) * a * mp.gamma(part1) * part2 / mp.gamma(k / 2)
    return part3 + mp.hyp1f1(k / 2, mp.mpf(1) / 2, a * a / 2)


def chi_mgf_u(k: mpmath.mpf, a: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """E exp(a R) for a chi variable R, by Tricomi's function. Its log is L(k, a).

    Claim: chi.mgf-u
    Formula: 2**(1 - k)*gamma(k)*hyperu(k/2, 1/2, a**2/2)/gamma(k/2)
    Domain: k positive; a real; a ≤ 0
    """
    k = mp.convert(k)
    a = mp.convert(a)
    part1 = mp.gamma(k) * mp.hyperu(k / 2, mp.mpf(1) / 2, a * a / 2)
    return part1 / (mp.mpf(2) ** (k - 1) * mp.gamma(k / 2))


def t_direction(t: mpmath.mpf, df: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """u, which is ±1 where t is infinite.

    Claim: t-test.two-sided
    Formula: t/sqrt(df + t**2)
    Domain: t real; df nonnegative; n_eff positive; δ real; df + t^2 > 0
    """
    t = mp.convert(t)
    df = mp.convert(df)
    return t / mp.sqrt(df + t * t)


def log_e_t_two_sided(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    delta: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """Half the mass on each of ±delta.

    Claim: t-test.two-sided
    Formula: -delta**2*n_eff/2 + log(hyp1f1(df/2 + 1/2, 1/2, delta**2*n_eff*u**2/2))
    Domain: t real; df nonnegative; n_eff positive; δ real; df + t^2 > 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    delta = mp.convert(delta)
    part1 = delta * delta
    part2 = part1 * n_eff * (u * u) / 2
    part3 = mp.log(mp.hyp1f1(df / 2 + mp.mpf(1) / 2, mp.mpf(1) / 2, part2))
    return part3 - part1 * n_eff / 2


def log_e_t(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    delta: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The t-test, delta against 0.

    Claim: t-test.haar-integral
    Formula: -delta**2*n_eff/2 + L(df + 1, delta*sqrt(n_eff)*u)
    Domain: n positive integer; δ real; δ0 real; x real, n by 1; n > 1; Σ[i = 1..n]((x[i] -
    Σ[i = 1..n](x[i])/n)^2) > 0; Σ[i = 1..n](x[i]^2) > 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    delta = mp.convert(delta)
    return log_chi_mgf(df + 1, delta * mp.sqrt(n_eff) * u) - delta * delta * n_eff / 2


def nct_logpdf(
    t: mpmath.mpf,
    df: mpmath.mpf,
    nc: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The noncentral t log density.

    Claim: nct.density
    Formula: -nc**2/2 + (-df/2 - 1/2)*log(1 + t**2/df) - log(df)/2 + L(df + 1, nc*t/sqrt(df +
    t**2)) - loggamma(df/2) + loggamma(df/2 + 1/2) - log(pi)/2
    Domain: t real; df positive; nc real
    """
    t = mp.convert(t)
    df = mp.convert(df)
    nc = mp.convert(nc)
    part1 = t * t
    part2 = (-df / 2 - mp.mpf(1) / 2) * mp.log(1 + part1 / df)
    part3 = part2 + log_chi_mgf(df + 1, nc * t / mp.sqrt(df + part1))
    part4 = part3 + mp.loggamma(df / 2 + mp.mpf(1) / 2) - nc * nc / 2 - mp.log(df) / 2
    return part4 - mp.loggamma(df / 2) - mp.log(mp.pi) / 2


def log_e_t_gaussian(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The t-test under the gaussian prior.

    Claim: t-test.gaussian-prior
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    return (-df / 2 - mp.mpf(1) / 2) * mp.log(1 - q) + mp.log(rho) / 2


def log_e_t_gaussian_against(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The t-test under the positive half of the gaussian prior, for u <= 0.

    Claim: t-test.gaussian-prior.against
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2 + log(incomplete_beta(df/2 + 1/2, 1/2, 1 -
    q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≤ 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = df / 2 + mp.mpf(1) / 2
    part3 = mp.log(mp.betainc(part2, mp.mpf(1) / 2, 0, part1, regularized=True))
    return (-df / 2 - mp.mpf(1) / 2) * mp.log(part1) + mp.log(rho) / 2 + part3


def log_e_t_gaussian_along(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The t-test under the positive half of the gaussian prior, for u >= 0.

    Claim: t-test.gaussian-prior.along
    Formula: (-df/2 - 1/2)*log(1 - q) + log(rho)/2 + log(2 - incomplete_beta(df/2 + 1/2, 1/2,
    1 - q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≥ 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = 1 - q
    part2 = df / 2 + mp.mpf(1) / 2
    part3 = mp.log(2 - mp.betainc(part2, mp.mpf(1) / 2, 0, part1, regularized=True))
    return (-df / 2 - mp.mpf(1) / 2) * mp.log(part1) + mp.log(rho) / 2 + part3


def log_e_t_moment(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The t-test under the moment prior.

    Claim: t-test.moment-prior
    Formula: (-df/2 - 1/2)*log(1 - q) + 3*log(rho)/2 - log(1 - q) + log(df*q + 1)
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    q = u * u * (1 - rho)
    part1 = mp.log(1 - q)
    part2 = (-df / 2 - mp.mpf(1) / 2) * part1 + 3 * mp.log(rho) / 2 + mp.log(df * q + 1)
    return part2 - part1


def log_e_t_moment_against(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The t-test under the positive half of the moment prior, for u <= 0.

    Claim: t-test.moment-prior.against
    Formula: log(2*rho**(3/2)*s*gamma(df/2 + 1)/(sqrt(pi)*(1 - q)*gamma(df/2 + 1/2)) +
    rho**(3/2)*(1 - q)**(-df/2 - 1/2)*(df*q + 1)*incomplete_beta(df/2 + 1/2, 1/2, 1 - q)/(1 -
    q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≤ 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * mp.sqrt(part1)
    part2 = rho ** (mp.mpf(3) / 2)
    part3 = 1 - q
    part4 = df / 2 + mp.mpf(1) / 2
    part5 = mp.sqrt(mp.pi) * part3 * mp.gamma(part4)
    part6 = mp.betainc(part4, mp.mpf(1) / 2, 0, part3, regularized=True)
    part7 = part2 * (df * q + 1) * part6 / (part3 * part3**part4)
    return mp.log(2 * part2 * s * mp.gamma(df / 2 + 1) / part5 + part7)


def log_e_t_moment_along(
    u: mpmath.mpf,
    df: mpmath.mpf,
    n_eff: mpmath.mpf,
    variance: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The t-test under the positive half of the moment prior, for u >= 0.

    Claim: t-test.moment-prior.along
    Formula: log(2*rho**(3/2)*s*gamma(df/2 + 1)/(sqrt(pi)*(1 - q)*gamma(df/2 + 1/2)) +
    rho**(3/2)*(1 - q)**(-df/2 - 1/2)*(2 - incomplete_beta(df/2 + 1/2, 1/2, 1 - q))*(df*q +
    1)/(1 - q))
    Domain: t real; df nonnegative; n_eff positive; variance positive; df + t^2 > 0; t ≥ 0
    """
    u = mp.convert(u)
    df = mp.convert(df)
    n_eff = mp.convert(n_eff)
    variance = mp.convert(variance)
    rho = 1 / (n_eff * variance + 1)
    part1 = 1 - rho
    q = u * u * part1
    s = u * mp.sqrt(part1)
    part2 = rho ** (mp.mpf(3) / 2)
    part3 = 1 - q
    part4 = df / 2 + mp.mpf(1) / 2
    part5 = mp.sqrt(mp.pi) * part3 * mp.gamma(part4)
    part6 = part2 * (2 - mp.betainc(part4, mp.mpf(1) / 2, 0, part3, regularized=True))
    part7 = part6 * (df * q + 1) / (part3 * part3**part4)
    return mp.log(2 * part2 * s * mp.gamma(df / 2 + 1) / part5 + part7)


def cauchy_density(
    delta: mpmath.mpf,
    scale: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The Cauchy prior.

    Claim: t-test.cauchy-prior.scale-mixture
    Formula: scale/(pi*(delta**2 + scale**2))
    Domain: δ real; scale positive
    """
    delta = mp.convert(delta)
    scale = mp.convert(scale)
    return scale / (mp.pi * (delta * delta + scale * scale))


def cauchy_mixing_density(
    variance: mpmath.mpf,
    scale: mpmath.mpf,
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """The law of the variance under which the normal prior becomes the Cauchy prior.

    Claim: t-test.cauchy-prior.scale-mixture
    Formula: sqrt(2)*scale*exp(-scale**2/(2*variance))/(2*sqrt(pi)*variance**(3/2))
    Domain: δ real; scale positive
    """
    variance = mp.convert(variance)
    scale = mp.convert(scale)
    part1 = mp.sqrt(mp.mpf(2)) * scale * mp.exp(-(scale * scale) / (2 * variance))
    return part1 / (2 * mp.sqrt(mp.pi) * variance ** (mp.mpf(3) / 2))


def log_e_regression(
    k: mpmath.mpf,
    norm: mpmath.mpf,
    inner: mpmath.mpf,
    delta: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """Regression, delta against 0. With r for a residual on z, k = n - d, norm = |r_x|^2 and
    inner = <r_x, r_y> / |r_y|.

    Claim: regression.likelihood-ratio
    Formula: -delta**2*norm/2 + L(k, delta*inner)
    Domain: d positive integer; n positive integer; δ real; δ0 real; x real, n by 1; y real, n
    by 1; Z real, n by d; n > d; Z′·Z is positive definite;
    ‖-Z·chol(Z′·Z)′⁻¹·chol(Z′·Z)⁻¹·Z′·y + y‖² > 0
    """
    k = mp.convert(k)
    norm = mp.convert(norm)
    inner = mp.convert(inner)
    delta = mp.convert(delta)
    return log_chi_mgf(k, delta * inner) - delta * delta * norm / 2


def lower_triangular_term(
    k: mpmath.mpf,
    n: mpmath.mpf,
    delta: mpmath.mpf,
    y: mpmath.mpf,
    earlier: mpmath.mpf,
    log_chi_mgf: Callable[..., mpmath.mpf],
    mp: mpmath.MPContext = mpmath.mp,
) -> mpmath.mpf:
    """Term i of the log e-statistic against 0. Here k = n - i + 1, delta and y are entries i,
    and earlier is the sum of the squares of y before entry i.

    Claim: lower-triangular.likelihood-ratio.product
    Formula: delta**2*earlier/2 - delta**2*n/2 + L(k, delta*y)
    Domain: d positive integer; n positive integer; X real, n by d; δ real, d by 1; δ0 real, d
    by 1; n ≥ d; X′·X is positive definite
    """
    k = mp.convert(k)
    n = mp.convert(n)
    delta = mp.convert(delta)
    y = mp.convert(y)
    earlier = mp.convert(earlier)
    part1 = delta * delta
    return part1 * earlier / 2 + log_chi_mgf(k, delta * y) - part1 * n / 2


def hotelling_y2(t2: mpmath.mpf, n: mpmath.mpf, mp: mpmath.MPContext = mpmath.mp) -> mpmath.mpf:
    """y2, which is n at infinite t2.

    Claim: hotelling.likelihood-ratio
    Formula: n*t2/(n + t2 - 1)
    Domain: t2 positive; n positive; d positive; γ positive; d ≥ 1; n > d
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
    """The log ratio of T^2.

    Claim: hotelling.likelihood-ratio
    Formula: -gamma*n/2 + log(hyp1f1(n/2, d/2, gamma*y2/2))
    Domain: t2 positive; n positive; d positive; γ positive; d ≥ 1; n > d
    """
    y2 = mp.convert(y2)
    n = mp.convert(n)
    d = mp.convert(d)
    gamma = mp.convert(gamma)
    return mp.log(mp.hyp1f1(n / 2, d / 2, gamma * y2 / 2)) - gamma * n / 2
