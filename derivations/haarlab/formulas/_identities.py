"""Each float64 rewriting, composed as its evaluator composes it, beside the stated closed form.

The kernel decides an identity once every sign in it is known. So the arguments are written in
positive symbols that reach all values of one sign, and each sign is taken in turn.
"""

from itertools import product

import sympy as sp

from haarlab.formulas import closed_forms
from haarlab.formulas._shared import Calls, Identities
from haarlab.proof.functions import hyp1f1, incomplete_beta, log_chi_mgf
from haarlab.results import chi_expansion

df, n_eff, scale, x, y, y0, j = sp.symbols("df n_eff scale x y y0 j", positive=True)
SIGNS = (1, -1)


def _stated() -> Calls:
    return Calls(closed_forms.formulas())


def _tilt(k: sp.Expr, size: sp.Expr) -> sp.Expr:
    """Any positive a, in a form that makes a² + 4k a square."""
    return sp.sqrt(k) * size * (2 + size) / (1 + size)


def _leading(k: sp.Expr, a: sp.Expr) -> sp.Expr:
    return chi_expansion.leading().xreplace({chi_expansion.k: k, chi_expansion.a: a})


def _chi_mean(k: sp.Expr) -> sp.Expr:
    a = sp.Symbol("a", real=True)
    return _stated().chi_mgf_1f1(k, a).diff(a).subs(a, 0)


def _damped(k: sp.Expr, a: sp.Expr) -> sp.Expr:
    return log_chi_mgf(k, a) - sp.Max(a, 0) ** 2 / 2


def mean_step(k: sp.Expr) -> sp.Expr:
    """E R at k over E R at k + 2."""
    return k / (k + 1)


def chi(ours: Calls) -> Identities:
    k = x**2
    for sign in SIGNS:
        a, a0 = sign * _tilt(k, y), sign * _tilt(k, y0)
        w, w0 = (tilt / sp.sqrt(tilt**2 + 4 * k) for tilt in (a, a0))
        damped, damped0 = (_leading(k, tilt) - sp.Max(tilt, 0) ** 2 / 2 for tilt in (a, a0))
        yield from _all("leading", ours.leading(k, a), (_leading(k, a), w))
        yield from _all("leading_damped", ours.leading_damped(k, a), (damped, w))
        rise = ours.leading_damped_rise(k, a, a0, a - a0)
        yield from _all("leading_damped_rise", rise, (damped - damped0, w, w0))
    yield "mean", _chi_mean(k + 2) * mean_step(k), _chi_mean(k)


def t_test(ours: Calls) -> Identities:
    stated, k = _stated(), df + 1
    for side, sign in product(SIGNS, SIGNS):
        t, delta, delta0 = side * sp.sqrt(df) * x, sign * y, sign * y0
        u, c = ours.direction(t / sp.sqrt(df))
        yield from _all("direction", (u, c), (stated.t_direction(t, df), 1 - u**2))
        yield "log_c", ours.log_c(t, df), sp.log(c)
        wanted, wanted0 = (stated.log_e_t(u, df, n_eff, effect) for effect in (delta, delta0))
        a, penalty = ours.tilt_and_penalty(u, c, n_eff, delta)
        yield "tilt_and_penalty", _damped(k, a) + penalty, wanted
        a, a0, rise, penalty = ours.tilts_and_penalty(u, c, n_eff, delta, delta0)
        ratio = _damped(k, a) - _damped(k, a0) + penalty
        yield from _all("tilts_and_penalty", (ratio, rise), (wanted - wanted0, a - a0))

        nc = sign * _tilt(k, y) / abs(u)
        a, w, mode, miss, surplus = ours.nct_mode(k, u, c, nc)
        log_ratio = ours.nct_log_ratio(k, mode, sp.log(c))
        yield "nct_mode", w, a / sp.sqrt(a**2 + 4 * k)
        yield "nct_log_ratio", sp.exp(log_ratio), 1 + surplus
        leading = ours.nct_leading(df, a, mode, miss, surplus, log_ratio, _chi_mean(k))
        yield "nct_leading", leading, stated.nct_logpdf(t, df, nc).replace(log_chi_mgf, _leading)
    *kummer, penalty = ours.even_part(k, x, n_eff, y)
    sides = (stated.log_e_t(x, df, n_eff, delta) for delta in (y, -y))
    mean = sp.Add(*map(sp.exp, sides)) / 2
    mean = mean.replace(log_chi_mgf, lambda *at: sp.log(stated.chi_mgf_1f1(*at)))
    yield "even_part", sp.exp(penalty) * hyp1f1(*kummer), mean
    yield "both_sides", ours.both_sides(sp.log(x), sp.log(y)), sp.log((x + y) / 2)
    yield "other_side", ours.other_side(sp.log((x + y) / 2), sp.log(y)), sp.log(x)
    yield from _projections(ours, stated)


def _projections(ours: Calls, stated: Calls) -> Identities:
    """Each step of Gram-Schmidt is a t-test whose n_eff is the squared length that is left."""
    delta, earlier = sp.Symbol("delta", real=True), sp.Symbol("earlier", nonnegative=True)
    for along in (y, -y):
        u, left = stated.t_direction(ours.t_of_projection(along, x, df), df), along**2 + x
        step = stated.log_e_t(u, df, left, delta)
        row = stated.lower_triangular_term(df + 1, left + earlier, delta, along, earlier)
        yield "t_of_projection", step, row
        yield "t_of_projection", step, stated.log_e_regression(df + 1, left, along, delta)


def priors(ours: Calls) -> Identities:
    stated, k, t = _stated(), df + 1, sp.sqrt(df / x)
    u, c = 1 / sp.sqrt(1 + x), x / (1 + x)
    yield "shrinkage", u, stated.t_direction(t, df)
    log_rho, odds = ours.shrinkage(t, df, n_eff, scale)
    q, q_bar = ours.shares(odds)
    whole = ours.log_e(0, log_rho, ours.log_gaussian(k, odds))
    yield "log_gaussian", whole, stated.log_e_t_gaussian(u, df, n_eff, scale**2)
    moment = ours.log_e(2, log_rho, ours.log_moment(k, odds))
    yield "log_moment", moment, stated.log_e_t_moment(u, df, n_eff, scale**2)

    halves = stated.log_e_t_gaussian_against, stated.log_e_t_moment_against
    m0, m2 = (
        sp.exp(half(-u, df, n_eff, scale**2) - ours.log_e(p, log_rho, 0))
        for p, half in zip((0, 2), halves, strict=True)
    )
    yield "tail_moment", ours.tail_moment(k, q, q_bar, m2 / m0, _chi_mean(k)), m0
    # So m_0 solves a first-order equation in s, which fixes its series: m_2 = m_0 + s m_0'.
    slope = m0.replace(incomplete_beta, _IncompleteBeta).diff(x) * 2 * q / q.diff(x)
    yield "tail_moment", m0 + slope.replace(_IncompleteBeta, incomplete_beta), m2
    yield from _prior_series(ours)

    log_g, log_b = sp.log(n_eff * y), sp.log(n_eff * scale**2)
    mixture = ours.cauchy_mixture(log_g, k, 2 * sp.log(u), sp.log(c), log_b)
    weight = y * stated.cauchy_mixing_density(y, scale)
    yield "cauchy_mixture", mixture, stated.log_e_t_gaussian(u, df, n_eff, y) + sp.log(weight)
    half_cauchy = ours.half_cauchy(sp.log(sp.sqrt(n_eff) * y), log_b)
    yield "half_cauchy", half_cauchy, sp.log(2 * y * stated.cauchy_density(y, scale))


class _IncompleteBeta(sp.Function):
    """The incomplete beta function, with the derivative that defines it."""

    def fdiff(self, argindex: int = 3) -> sp.Expr:
        a, b, z = self.args
        return z ** (a - 1) * (1 - z) ** (b - 1) / sp.beta(a, b)


def _prior_series(ours: Calls) -> Identities:
    k, p, q = df + 1, sp.Symbol("p", positive=True), x

    def coefficient(power: sp.Expr, order: sp.Expr) -> sp.Expr:
        """Of s^order in m_power: E |z|^(power + order) E R^order / order!."""
        return _chi_moment(sp.S.One, power + order) * _chi_moment(k, order) / sp.gamma(order + 1)

    for power in (0, 2):
        first = ours.first_odd_term(power, q, _chi_mean(k))
        yield "first_odd_term", first, coefficient(power, 1) * sp.sqrt(q)
    ratio = coefficient(p, 2 * j + 3) / coefficient(p, 2 * j + 1)
    yield "odd_term_ratio", ours.odd_term_ratio(j, p, k, q), q * ratio

    # A step of the fraction is a relation among m_p, m_(p + 2) and m_(p + 4), of first degree in
    # q = s². It must hold for each coefficient of their series, the first two included.
    m = sp.symbols("m0 m2 m4")
    step = ours.moment_ratio(p + 2, k * q, 1 - q, m[2] / m[1]) - m[1] / m[0]
    relation = sp.Poly(sp.cancel(sp.fraction(sp.together(step))[0] / m[1]), q)
    for order in (sp.S.Zero, sp.S.One, j + 2):
        total = sum(
            part.xreplace({m[i]: coefficient(p + 2 * i, order - 2 * degree) for i in range(3)})
            for (degree,), part in relation.terms()
            if order >= 2 * degree
        )
        yield "moment_ratio", total, sp.S.Zero


def _chi_moment(k: sp.Expr, power: sp.Expr) -> sp.Expr:
    return sp.sqrt(2) ** power * sp.gamma((k + power) / 2) / sp.gamma(k / 2)


def hotelling(ours: Calls) -> Identities:
    d, gamma, t2 = sp.symbols("d gamma t2", positive=True)
    stated, n = _stated(), d + x
    upper, lower, z, penalty = ours.parameters(t2, n, d, gamma)
    ratio = penalty + sp.log(hyp1f1(upper, lower, z)) - z
    yield "parameters", ratio, stated.log_e_hotelling(stated.hotelling_y2(t2, n), n, d, gamma)

    def log_term(index: sp.Expr) -> sp.Expr:
        rising = [sp.loggamma(start + index) - sp.loggamma(start) for start in (upper, lower)]
        return rising[0] - rising[1] + index * sp.log(y) - sp.log(index) - sp.loggamma(index)

    yield "term_ratio", ours.term_ratio(j, upper, lower, y), sp.exp(log_term(j + 1) - log_term(j))
    rest = ours.stirling_rest
    rests = rest(upper + j) - rest(lower + j) - rest(j) + rest(lower) - rest(upper)
    yield "log_term", ours.log_term(j - y, upper, lower, y) + rests, log_term(j) - y


def _all(name: str, ours: tuple[sp.Expr, ...], stated: tuple[sp.Expr, ...]) -> Identities:
    for pair in zip(ours, stated, strict=True):
        yield name, *pair
