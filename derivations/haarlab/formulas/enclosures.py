"""What the ball evaluators sum or integrate where Arb's own functions stall."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import sympy as sp
from sympy.codegen.cfunctions import expm1, log1p

from haarlab.codegen import ARB, Formula
from haarlab.formulas import closed_forms
from haarlab.proof import equal
from haarlab.proof.functions import hyp1f1, hyperu, incomplete_beta, log_chi_mgf
from haarlab.results.p1.chi import mgf

half = sp.S.Half
k, x, w, s, j, df, n_eff = sp.symbols("k x w s j df n_eff", positive=True)
a, t, u, mu = sp.symbols("a t u mu", real=True)


def formulas() -> Iterator[Formula]:
    stated = {formula.name: formula for formula in closed_forms.formulas()}
    for formula in stated.values():
        if any(value.has(incomplete_beta) for value in formula.written_out()):
            yield replace(formula, targets=(ARB,), supplied=(incomplete_beta,))
    yield replace(stated["log_e_hotelling"], targets=(ARB,), supplied=(hyp1f1,))
    yield from _chi()
    yield from _kummer(stated["log_e_hotelling"].claim)
    yield from _beta(stated["log_e_t_gaussian_against"].claim)
    yield from _mixtures(stated)
    yield from _cauchy(stated)


def _chi() -> Iterator[Formula]:
    claim = mgf.id
    definition = mgf.identity.left
    (square,) = definition.variables
    tilted = sp.powsimp(definition.function.subs(square, x**2) * sp.diff(x**2))
    exponent = k * u + x * (a - x / 2)
    constant = (k / 2 - 1) * sp.log(2) + sp.loggamma(k / 2)
    _require(sp.exp(exponent.subs(u, sp.log(x)) - constant), x * tilted)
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
    term = sp.exp(_plain(log_term).subs(u, sp.log(z)))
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
    _require(factor * integrand, -density * y.diff(w))
    yield _arb(
        "beta_integrand",
        (a, b, x, w),
        integrand,
        claim,
        "I_x(a, b) is beta_factor times the integral of this over w > 0.",
    )
    yield _arb("beta_factor", (a, b, x), factor, claim, "The constant of beta_integrand.")


def _mixtures(stated: Mapping[str, Formula]) -> Iterator[Formula]:
    claim = stated["log_e_t"].claim
    larger, smaller = sp.symbols("larger smaller", real=True)
    mean = larger + log1p(expm1(smaller - larger) / 2)
    _require(sp.exp(mean), (sp.exp(larger) + sp.exp(smaller)) / 2)
    yield _arb("log_mean", (larger, smaller), mean, claim, "log of the mean of two exponentials.")
    rest = sp.factor(1 - _at(stated["t_direction"], t, df) ** 2)
    yield _arb("direction_rest", (t, df), rest, claim, "1 - u^2, without cancellation.")


def _cauchy(stated: Mapping[str, Formula]) -> Iterator[Formula]:
    claim = stated["cauchy_mixing_density"].claim
    variance, scale = 1 / (n_eff * w), s / sp.sqrt(n_eff)
    mixed = (
        sp.exp(_at(stated["log_e_t_gaussian"], u, k - 1, n_eff, variance))
        * _at(stated["cauchy_mixing_density"], variance, scale)
        * -variance.diff(w)
    )
    shifted, gap = sp.symbols("shifted gap", positive=True)
    integrand = sp.exp(k / 2 * log1p(u**2 / shifted) - s**2 * w / 2) / sp.sqrt(gap)
    factor = s / sp.sqrt(2 * sp.pi)
    # Every u in (-1, 1) has this square, and the symbols' signs then settle every power.
    inside = {u: 1 / sp.sqrt(1 + x)}
    over_w = integrand.subs({shifted: 1 - u**2 + w, gap: 1 + w})
    _require((factor * over_w).subs(inside), mixed.subs(inside))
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
    _require(over_w.subs(u, 1), tricomi)
    yield _arb(
        "cauchy_integral_at_infinity",
        (k, s),
        sp.gamma(first) * hyperu(first, second, z),
        claim,
        "That integral at u = 1, for k < 2 (DLMF 13.4.4).",
    )

    delta = mu / sp.sqrt(n_eff)
    prior = 2 / (sp.pi * scale * (1 + (delta / scale) ** 2)) * delta.diff(mu)
    exponent = _at(stated["log_e_t"], u, k - 1, n_eff, delta) - log_chi_mgf(k, u * mu)
    yield _arb(
        "half_cauchy_weight",
        (s, mu),
        sp.factor(prior) * sp.exp(sp.expand(exponent)),
        claim,
        "The one-sided factor is the integral of this times E exp(u mu R) over mu > 0.",
    )


def _arb(name: str, of: Sequence[sp.Symbol], value: sp.Expr, claim: str, what: str) -> Formula:
    return Formula(name, of, value, claim, what, targets=(ARB,))


def _at(formula: Formula, *values: sp.Expr) -> sp.Expr:
    return formula.written_out()[0].xreplace(dict(zip(formula.arguments, values, strict=True)))


def _plain(expression: sp.Expr) -> sp.Expr:
    """In the functions that the kernel knows."""
    return (
        expression.replace(log1p, lambda z: sp.log(1 + z))
        .replace(expm1, lambda z: sp.exp(z) - 1)
        .replace(sp.loggamma, lambda z: sp.log(sp.gamma(z)))
    )


def _require(rewritten: sp.Expr, original: sp.Expr) -> None:
    if not equal(_plain(rewritten), _plain(original)):
        raise ArithmeticError(f"{rewritten} is not shown to equal {original}.")
