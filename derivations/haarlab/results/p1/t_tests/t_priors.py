"""The t-test under a prior on the effect size, P1 Corollary 9: two points, normal, and moment."""

from collections.abc import Callable

import numpy as np
import sympy as sp
from scipy import stats

import haarlab_numerics as hn
from haarlab.laws import normal_density
from haarlab.papers import P1
from haarlab.proof import (
    Claim,
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    above,
    derived,
    log_agreement,
    replace,
    simulation,
)
from haarlab.proof.functions import hyp1f1, incomplete_beta
from haarlab.proof.rules import (
    at,
    by,
    by_reverse,
    exchange_integrals,
    known_integral,
    simplify,
)
from haarlab.results.checking.frequencies import Row, interval_rows, t_statistics
from haarlab.results.checking.points import label, precise_log
from haarlab.results.p1 import chi
from haarlab.results.p1.t_tests import half_line, t_test
from haarlab.results.p1.t_tests.prior_checks import MOMENT, NORMAL, add_checks
from haarlab.results.p1.t_tests.t_test import delta, n_eff, t
from haarlab_numerics.oracles import linear_models

df = sp.Symbol("df", nonnegative=True)  # at 0, only the sign of t is left
variance, rho = sp.symbols("variance rho", positive=True)
u, q, s = sp.symbols("u q s", real=True)
half = sp.S.Half
SOURCE = P1("Corollary 9, eq. 19")
USES = (t_test.haar_integral.id,)  # each line 0 mixes its closed form
SPANS = {t: (0.05, 6), df: (0.5, 60), n_eff: (0.5, 60), variance: (0.05, 4), delta: (0.01, 2)}


def ratio(effect: sp.Expr) -> sp.Expr:
    """The likelihood ratio of t at one effect size, against 0."""
    return sp.exp(replace(t_test.log_ratio(effect), {t_test.df: df}))


def mixture(prior: sp.Expr) -> sp.Expr:
    return sp.Integral(prior * ratio(delta), (delta, -sp.oo, sp.oo))


def positive_half(prior: sp.Expr) -> sp.Expr:
    """The mixture under an even prior, given δ > 0. For δ < 0, change the sign of t."""
    return sp.Integral(2 * prior * ratio(delta), (delta, 0, sp.oo))


def domain(parameter: sp.Symbol, *where: sp.Basic) -> Domain:
    return Domain(t, df, n_eff, parameter, where=[above(df + t**2), *where], spans=SPANS)


def shrinkage() -> dict[sp.Basic, sp.Expr]:
    return {u: t / sp.sqrt(df + t**2), rho: 1 / (1 + n_eff * variance), q: (1 - rho) * u**2}


def _in_chi(effect: sp.Expr) -> dict[sp.Basic, sp.Expr]:
    return {chi.k: df + 1, chi.a: sp.sqrt(n_eff) * effect * shrinkage()[u]}


def _as_chi_mean(proof: Derivation, effect: sp.Expr) -> Derivation:
    unfold = at(ratio(effect), by_reverse(chi.mgf, _in_chi(effect)))
    return proof.then(unfold, "L is the log of a mean over a chi-squared variable")


def two_points() -> Identity:
    right = sp.exp(-n_eff * delta**2 / 2) * hyp1f1((df + 1) / 2, half, n_eff * delta**2 * u**2 / 2)
    return Identity((ratio(delta) + ratio(-delta)) / 2, right, domain(delta), {u: shrinkage()[u]})


@derived("t-test.two-sided", SOURCE, two_points, uses=USES)
def two_sided(proof: Derivation) -> Derivation:
    """With half the prior mass on each of ±δ, the ratio is a single Kummer function."""
    for effect in (delta, -delta):
        proof = _as_chi_mean(proof, effect).then(by(chi.mgf_1f1, _in_chi(effect)))
    return proof.then(simplify(), "the odd parts cancel")


def normal_prior() -> sp.Expr:
    return normal_density(delta / sp.sqrt(variance)) / sp.sqrt(variance)


def moment_prior() -> sp.Expr:
    return delta**2 / variance * normal_prior()


def _over_the_line(proof: Derivation) -> Derivation:
    return (
        _as_chi_mean(proof, delta)
        .then(exchange_integrals(delta), "integrate over δ first")
        .then(known_integral(), "a Gaussian integral in δ")
        .then(known_integral(), "a gamma integral")
    )


def _over_the_half_line(proof: Derivation, lemma: Claim) -> Derivation:
    slope, precision = _in_chi(sp.S.One)[chi.a], n_eff + 1 / variance
    values = {chi.k: df + 1, half_line.b: slope, half_line.p: precision}
    return proof.then(by(lemma, values), "the two Gaussian factors in δ make one")


def normal_form() -> sp.Expr:
    return sp.sqrt(rho) * (1 - q) ** (-(df + 1) / 2)


def tail() -> sp.Expr:
    return incomplete_beta((df + 1) / 2, half, 1 - q)


def _whole(prior: Callable[[], sp.Expr], right: sp.Expr) -> Identity:
    return Identity(mixture(prior()), right, domain(variance), shrinkage())


def _half(prior: Callable[[], sp.Expr], right: sp.Expr, side: sp.Basic) -> Identity:
    names = shrinkage() | ({s: sp.sqrt(1 - rho) * u} if right.has(s) else {})
    return Identity(positive_half(prior()), right, domain(variance, side), names)


@derived("t-test.gaussian-prior", SOURCE, lambda: _whole(normal_prior, normal_form()), uses=USES)
def gaussian(proof: Derivation) -> Derivation:
    """Under a centred normal prior on δ, the ratio is elementary."""
    return _over_the_line(proof)


@derived(
    "t-test.gaussian-prior.against",
    SOURCE,
    lambda: _half(normal_prior, normal_form() * tail(), t <= 0),
    uses=USES,
)
def gaussian_against(proof: Derivation) -> Derivation:
    """Under the positive half of the normal prior, a negative t gains a factor I, an incomplete
    beta function."""
    return _over_the_half_line(proof, half_line.against)


@derived(
    "t-test.gaussian-prior.along",
    SOURCE,
    lambda: _half(normal_prior, normal_form() * (2 - tail()), t >= 0),
    uses=USES,
)
def gaussian_along(proof: Derivation) -> Derivation:
    """Under the positive half of the normal prior, a positive t gains the factor 2 - I."""
    return _over_the_half_line(proof, half_line.along)


def moment_form() -> sp.Expr:
    return normal_form() * rho * (1 + df * q) / (1 - q)


def half_moment_form(share: sp.Expr) -> sp.Expr:
    edge = 2 * s * sp.gamma(df / 2 + 1) / (sp.sqrt(sp.pi) * sp.gamma((df + 1) / 2))
    return moment_form() * share + rho ** (3 * half) * edge / (1 - q)


@derived("t-test.moment-prior", SOURCE, lambda: _whole(moment_prior, moment_form()), uses=USES)
def moment(proof: Derivation) -> Derivation:
    """Under the normal density times δ²/variance, the ratio gains a rational factor."""
    return _over_the_line(proof)


@derived(
    "t-test.moment-prior.against",
    SOURCE,
    lambda: _half(moment_prior, half_moment_form(tail()), t <= 0),
    uses=USES,
    remark="The two terms have opposite signs, and nearly cancel where df · q is large.",
)
def moment_against(proof: Derivation) -> Derivation:
    """The ratio under the positive half of the moment prior, for a negative t."""
    return _over_the_half_line(proof, half_line.moment_against)


@derived(
    "t-test.moment-prior.along",
    SOURCE,
    lambda: _half(moment_prior, half_moment_form(2 - tail()), t >= 0),
    uses=USES,
)
def moment_along(proof: Derivation) -> Derivation:
    """The ratio under the positive half of the moment prior, for a positive t."""
    return _over_the_half_line(proof, half_line.moment_along)


add_checks(NORMAL, gaussian, gaussian_against, gaussian_along)
add_checks(MOMENT, moment, moment_against, moment_along)


@two_sided.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = []
    for point in trial.points(8):
        at, degrees, size, effect = arguments = [float(number) for number in point.values()]
        ends = [linear_models.log_t_ratio(at, degrees, e * size**0.5) for e in (effect, -effect)]
        found = np.logaddexp(*ends) - np.log(2)
        rows.append((label(point), precise_log(trial.identity.written_out, point, 15), found))
        for module in (hn, hn.mp):
            evaluated = module.log_e_t_two_sided(*arguments)
            rows.append((f"{module.__name__}, {label(point)}", evaluated, found))
    return log_agreement("quadrature", "the law of t, at δ and at -δ", rows, 10)


@two_sided.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows: list[Row] = []
    count = trial.count(100_000)
    for size, effect in ((2, 1.0), (6, 0.5)):
        effects = trial.rng.choice([effect, -effect], (count, 1))
        draws = t_statistics(7 * (effects + trial.rng.standard_normal((count, size))))
        point = {df: size - 1, n_eff: size, delta: effect}
        ratios, null = trial.identity.written_out, stats.t(size - 1)
        rows += interval_rows(ratios, t, point, draws, (-0.5, 0.5), (1, 3), against=null)
    return simulation("how often t falls in an interval, with a random sign on δ", rows)
