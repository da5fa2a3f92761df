"""What the ball evaluators sum or integrate where Arb's own functions stall."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sympy as sp
from sympy.codegen.cfunctions import expm1, log1p

from haarlab.codegen import ARB, Formula
from haarlab.formulas import closed_forms
from haarlab.formulas._shared import Calls, plain, require
from haarlab.proof.functions import hyp1f1, hyperu, incomplete_beta, log_chi_mgf
from haarlab.results.p1.chi import mgf
from haarlab.results.p1.t_tests.cauchy_prior import cauchy, cauchy_against

half = sp.S.Half
k, x, w, s, j, df, n_eff = sp.symbols("k x w s j df n_eff", positive=True)
a, t, u, mu = sp.symbols("a t u mu", real=True)


def formulas() -> Iterator[Formula]:
    stated = Calls(closed_forms.formulas())
    for formula in closed_forms.formulas():
        if any(value.has(incomplete_beta) for value in formula.written_out()):
            yield replace(formula, targets=(ARB,), supplied=(incomplete_beta,))
    yield replace(stated.log_e_hotelling, targets=(ARB,), supplied=(hyp1f1,))
    yield _tricomi(stated.chi_mgf_u)
    yield from _chi()
    yield from _kummer(stated.log_e_hotelling.claim)
    yield from _beta(stated.log_e_t_gaussian_against.claim)
    yield from _mixtures(stated)
    yield from _cauchy(stated)


def _tricomi(stated: Formula) -> Formula:
    """The duplication formula saves a gamma function and a power, where they are half the work."""
    value = sp.gamma((k + 1) / 2) / sp.sqrt(sp.pi) * hyperu(k / 2, half, a**2 / 2)
    require([(stated.name, value, stated(k, a))])
    return replace(stated, value=value, targets=(ARB,))


def _chi() -> Iterator[Formula]:
    claim = mgf.id
    definition = mgf.identity.left
    (square,) = definition.variables
    tilted = sp.powsimp(definition.function.subs(square, x**2) * sp.diff(x**2))
    exponent = k * u + x * (a - x / 2)
    constant = (k / 2 - 1) * sp.log(2) + sp.loggamma(k / 2)
    require([("chi_exponent", sp.exp(exponent.subs(u, sp.log(x)) - constant), x * tilted)])
    slope = sp.expand(exponent.diff(u) + x * exponent.diff(x))
    yield _arb(
        "chi_exponent",
        (k, a, u, x),
        exponent,
        claim,
        "The log integrand of E exp(a R) over u = log x, without its constant.",
    )
    yield _arb("chi_log_constant", (k,), constant, claim, "What chi_exponent leaves out.")
    yield _arb("chi_slope", (k, a, x), slope, claim, "The derivative of chi_exponent in u.")

    # The derivative of x^(j + 1) times the integrand has integral 0, and the integral of x^j
    # times the integrand is j! times coefficient j.
    m = sp.symbols("m0 m1 m2")
    moments = sum(c * sp.rf(j + 1, i) * m[i] for (i,), c in sp.Poly(slope + j, x).terms())
    yield _arb(
        "chi_next_coefficient",
        (k, a, j, m[0], m[1]),
        sp.factor(sp.solve(moments, m[2])[0]),
        claim,
        "Taylor coefficient j + 2 of E exp(a R) in a, from the coefficients j and j + 1.",
    )


def _kummer(claim: str) -> Iterator[Formula]:
    a, b, z = sp.symbols("a b z", positive=True)
    log_term = sp.loggamma(a + j) - sp.loggamma(b + j) - sp.loggamma(j + 1) + j * u
    term = sp.exp(plain(log_term).subs(u, sp.log(z)))
    yield _arb(
        "kummer_log_term",
        (a, b, u, j),
        log_term,
        claim,
        "log of term j of the series that defines 1F1(a; b; exp u), up to a constant.",
    )
    ratio = sp.powsimp(sp.gammasimp(term.subs(j, j + 1) / term))
    yield _arb("kummer_ratio", (a, b, z, j), ratio, claim, "Term j + 1 over term j.")


def _beta(claim: str) -> Iterator[Formula]:
    a, b = sp.symbols("a b", positive=True)
    y = x * sp.exp(-w)
    density = y ** (a - 1) * (1 - y) ** (b - 1) * sp.gamma(a + b) / (sp.gamma(a) * sp.gamma(b))
    integrand = sp.exp(-a * w) * (1 - y) ** (b - 1)
    factor = sp.exp(a * sp.log(x) + sp.loggamma(a + b) - sp.loggamma(a) - sp.loggamma(b))
    require([("beta_integrand", factor * integrand, -density * y.diff(w))])
    yield _arb(
        "beta_integrand",
        (a, b, x, w),
        integrand,
        claim,
        "I_x(a, b) is beta_factor times the integral of this over w > 0.",
    )
    yield _arb("beta_factor", (a, b, x), factor, claim, "The constant of beta_integrand.")


def _mixtures(stated: Calls) -> Iterator[Formula]:
    claim = stated.log_e_t_two_sided.claim
    larger, smaller = sp.symbols("larger smaller", real=True)
    mean = larger + log1p(expm1(smaller - larger) / 2)
    sides = {larger: stated.log_e_t(u, df, n_eff, x), smaller: stated.log_e_t(u, df, n_eff, -x)}
    both = sp.expand(plain(sp.exp(mean))).subs(sides)
    both = both.replace(log_chi_mgf, lambda *at: sp.log(stated.chi_mgf_1f1(*at)))
    require([("log_mean", both, sp.exp(stated.log_e_t_two_sided(u, df, n_eff, x)))])
    yield _arb("log_mean", (larger, smaller), mean, claim, "log of the mean of two exponentials.")
    rest = sp.factor(1 - stated.t_direction(t, df) ** 2)
    yield _arb("direction_rest", (t, df), rest, claim, "1 - u^2, without cancellation.")


def _cauchy(stated: Calls) -> Iterator[Formula]:
    claim, mixture = cauchy.id, cauchy.identity.right
    variance, scale = 1 / (n_eff * w), s / sp.sqrt(n_eff)
    # Every t has this square for some x > 0, and the symbols' signs then settle every power.
    point = {"t": sp.sqrt(df / x), "df": df, "n_eff": n_eff, "scale": scale, "variance": variance}
    mixed = mixture.function.xreplace({v: point[v.name] for v in mixture.function.free_symbols})
    shifted, gap = sp.symbols("shifted gap", positive=True)
    integrand = sp.exp(k / 2 * log1p(u**2 / shifted) - s**2 * w / 2) / sp.sqrt(gap)
    factor = s / sp.sqrt(2 * sp.pi)
    inside = {u: stated.t_direction(point["t"], df).factor(), k: df + 1}
    over_w = integrand.subs({shifted: 1 - u**2 + w, gap: 1 + w})
    require([("cauchy_integrand", (factor * over_w).subs(inside), -mixed * variance.diff(w))])
    yield _arb(
        "cauchy_integrand",
        (k, u, s, w, shifted, gap),
        integrand,
        claim,
        "The two-sided factor is cauchy_factor times the integral of this over w > 0, where "
        "s = scale sqrt(n_eff), shifted = 1 - u^2 + w and gap = 1 + w.",
    )
    yield _arb("cauchy_factor", (s,), factor, claim, "The constant of cauchy_integrand.")

    first, second, z = 1 - k / 2, 3 * half, s**2 / 2
    tricomi = sp.exp(-z * w) * w ** (first - 1) * (1 + w) ** (second - first - 1)
    require([("cauchy_integral_at_infinity", over_w.subs(u, 1), tricomi)])
    yield _arb(
        "cauchy_integral_at_infinity",
        (k, s),
        sp.gamma(first) * hyperu(first, second, z),
        claim,
        "That integral at u = 1, for k < 2 (DLMF 13.4.4).",
    )

    delta = mu / sp.sqrt(n_eff)
    prior = 2 * stated.cauchy_density(delta, scale) * delta.diff(mu)
    exponent = stated.log_e_t(u, k - 1, n_eff, delta) - log_chi_mgf(k, u * mu)
    yield _arb(
        "half_cauchy_weight",
        (s, mu),
        sp.factor(prior) * sp.exp(sp.expand(exponent)),
        cauchy_against.id,
        "The one-sided factor is the integral of this times E exp(u mu R) over mu > 0.",
    )


def _arb(name: str, of: Sequence[sp.Symbol], value: sp.Expr, claim: str, what: str) -> Formula:
    return Formula(name, of, value, claim, what, targets=(ARB,))
