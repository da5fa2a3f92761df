"""What the ball evaluators sum or integrate where Arb's own functions stall."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sympy as sp
from sympy.codegen.cfunctions import expm1, log1p

from haarlab.codegen import ARB, MATH, Formula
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
    yield _one_observation(stated)
    yield from _rational_powers(stated)
    yield from _cauchy(stated)
    yield from _half_cauchy(stated)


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

    # The derivatives of this series' terms telescope, and leave the density.
    first = factor * (1 - x) ** b / a
    ratio = x * (a + b + j) / (a + 1 + j)
    term, share = x ** (a + j) * (1 - x) ** b, (a + j) / (x * (1 - x))
    require(
        [
            ("beta_first_term", first * share.subs(j, 0), density.subs(w, 0)),
            ("beta_term_ratio", term * (share - ratio * share.subs(j, j + 1)), term.diff(x)),
        ]
    )
    yield _arb("beta_first_term", (a, b, x), first, claim, "Term 0 of a series for I_x(a, b).")
    yield _arb("beta_term_ratio", (a, b, x, j), ratio, claim, "Term j + 1 over term j.")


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


def _one_observation(stated: Calls) -> Formula:
    """Far along t, the stated form is log 2 less something tiny, which is all that counts."""
    value = log1p(-sp.erfc(x * sp.sqrt(n_eff / 2)) / 2)
    ratio = stated.log_e_t(1, 0, n_eff, x)
    ratio = ratio.replace(log_chi_mgf, lambda *at: sp.log(stated.chi_mgf_1f1(*at)))
    require([("log_sign_probability", 2 * sp.exp(value), sp.exp(ratio))])
    what = "log_e_t - log 2 at df = 0, for an effect of size x along t."
    return _arb("log_sign_probability", (n_eff, x), value, stated.log_e_t.claim, what)


def _rational_powers(stated: Calls) -> Iterator[Formula]:
    square, variance = sp.symbols("u_squared variance", positive=True)
    for formula in (stated.log_e_t_gaussian, stated.log_e_t_moment):
        twice = sp.expand(2 * formula(sp.sqrt(square), df, n_eff, variance), log=False, deep=False)
        logs = sorted(twice.atoms(sp.log), key=str)
        names = [sp.Dummy() for _ in logs]
        linear = sp.expand(twice.xreplace(dict(zip(logs, names, strict=True))))
        bases, powers = [log.args[0] for log in logs], [linear.coeff(name) for name in names]
        require([(formula.name, sp.Add(*map(sp.Mul, powers, logs, strict=True)), twice)])
        yield Formula(
            f"{formula.name}_powers",
            (square, df, n_eff, variance),
            (*bases, *powers),
            formula.claim,
            "The squared e-statistic is a product of powers: first their bases, then their "
            "exponents. Rational arguments keep them rational.",
            targets=(MATH,),
        )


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


def _half_cauchy(stated: Calls) -> Iterator[Formula]:
    claim, delta = cauchy_against.id, mu / sp.sqrt(n_eff)
    prior = sp.factor(2 * stated.cauchy_density(delta, s / sp.sqrt(n_eff)) * delta.diff(mu))
    penalty = sp.expand(stated.log_e_t(u, k - 1, n_eff, delta) - log_chi_mgf(k, u * mu))
    yield _arb(
        "half_cauchy_weight",
        (s, mu),
        prior * sp.exp(penalty),
        claim,
        "The one-sided factor is the integral of this times E exp(u mu R) over mu > 0.",
    )
    yield _arb("damping", (mu,), sp.exp(penalty), claim, "That weight without the prior.")

    # Each is an integral from 0 to x, so it must vanish at 0 and have the right derivative.
    density, earlier = prior.subs(mu, x), sp.Function("earlier")(x)
    first = (2 * sp.atan(x / s) / sp.pi, s * log1p(x**2 / s**2) / sp.pi)
    later = 2 * s * x ** (j + 1) / (sp.pi * (j + 1)) - s**2 * earlier
    for power, moment in (*enumerate(first), (j + 2, later)):
        slope = moment.diff(x).subs(earlier.diff(x), x**j * density)
        at_zero = moment.subs(earlier, 0).subs(x, 0)
        require([("half_cauchy_moments", slope, x**power * density), ("its start", at_zero, 0)])
    yield _arb(
        "half_cauchy_moments",
        (s,),
        tuple(moment.subs(x, 1) for moment in first),
        claim,
        "The moments 0 and 1 of the prior on mu, taken over mu < 1.",
    )
    yield _arb(
        "half_cauchy_next_moment",
        (s, j, w),
        later.subs(earlier, w).subs(x, 1),
        claim,
        "Moment j + 2, from w, which is moment j.",
    )


def _arb(name: str, of: Sequence[sp.Symbol], value: sp.Expr, claim: str, what: str) -> Formula:
    return Formula(name, of, value, claim, what, targets=(ARB,))
