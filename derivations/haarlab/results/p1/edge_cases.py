"""Arguments that the evaluators accept, just outside the domains of the main claims."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
import sympy as sp
from scipy import integrate, special

import haarlab_numerics as hn
from haarlab.groups.group import haar_ratio
from haarlab.groups.scale import Scale
from haarlab.papers import P1, STANDARD
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Evidence,
    Identity,
    Trial,
    above,
    claim,
    derived,
    equals,
    log_agreement,
    numeric,
    proved,
)
from haarlab.proof.brute_force import explicit_points
from haarlab.proof.explicit import value
from haarlab.proof.functions import log_chi_mgf
from haarlab.proof.matrices import Entry, Inner, norm2
from haarlab.proof.rules import simplify
from haarlab.results.checking.points import label
from haarlab.results.p1 import hotelling, regression
from haarlab.results.p1.t_tests import t_test
from haarlab.results.p1.t_tests.prior_checks import CAUCHY, MOMENT, NORMAL, Prior
from haarlab.results.p1.t_tests.t_test import delta, delta0, i, n, sum_x, sum_xx, x
from haarlab_numerics.oracles import definitions, linear_models

_FAR = 1e30  # where an oracle needs a finite t, this one is infinite to every digit of a float


def in_sums() -> Identity:
    def log_ratio(effect: sp.Expr) -> sp.Expr:
        return -n * effect**2 / 2 + log_chi_mgf(n, effect * sum_x / sp.sqrt(sum_xx))

    total, squares = (sp.Sum(Entry(x, i) ** power, (i, 1, n)) for power in (1, 2))
    return Identity(
        t_test.haar_integral.identity.left,
        sp.exp(log_ratio(delta) - log_ratio(delta0)),
        Domain(n, delta, delta0, x, where=[above(squares)]),
        names={sum_x: total, sum_xx: squares},
    )


@derived("t-test.any-sample", P1("eq. 6"), in_sums)
def any_sample(proof: Derivation) -> Derivation:
    """In the sum S₁ and the sum of squares S₂, the closed form of eq. 6 holds for any data that are
    not all zero. That takes in one observation (df = 0) and equal observations (t = ±∞)."""
    return t_test.over_the_scale(proof.then(simplify(), "multiply the n densities out"))


@any_sample.check
def without_a_spread(trial: Trial) -> CrossCheck:
    rows, effects = [], (Fraction(4, 5), Fraction(-3, 10))
    for size, each, t in ((1, 3, 3), (1, -2, -2), (4, 3, np.inf), (7, -2, -np.inf)):
        top, bottom = (definitions.log_scale_integral([each] * size, e, 15) for e in effects)
        point = {n: size, x: np.full((size, 1), each), delta: 0.8, delta0: -0.3}
        claimed = [np.log(value(trial.identity.written_out, point))]
        claimed += [module.log_e_t(t, size - 1, size, 0.8, -0.3) for module in (hn, hn.mp)]
        rows += [(f"n = {size}, t = {t}", number, top - bottom) for number in claimed]
    return log_agreement("quadrature", "the form and the evaluators, over σ", rows, 11)


def _chance_of_plus(prior: Prior, scale: float) -> float:
    """Of one normal observation, whose effect size is this multiple of the prior's |δ|."""

    def integrand(z: np.ndarray) -> np.ndarray:
        return np.sqrt(2 / np.pi) * np.exp(prior.log_density(z)) * special.ndtr(scale * z)

    return integrate.quad(integrand, 0, np.inf, epsabs=0, epsrel=1e-12)[0]


@claim("t-test.prior-edges", P1("Corollary 9, eq. 19"), uses=(any_sample.id,))
def prior_edges(trial: Trial) -> Iterator[Evidence]:
    """Under the positive half of each prior, the evaluators give the likelihood ratio of the sign
    at df = 0, and at t = ±∞ the limit, where it is finite."""
    signs, limits, scale = [], [], 0.7
    for prior in (NORMAL, MOMENT, CAUCHY):
        evaluators = [getattr(module, prior.evaluator) for module in (hn, hn.mp)]
        for sign in (1, -1):
            name = f"{prior.evaluator}, sign {sign}"
            found = float(np.log(2 * _chance_of_plus(prior, sign * scale)))
            signs += [(name, f(sign, 0, 1, scale, "greater"), found) for f in evaluators]
            if prior is not CAUCHY or sign < 0:
                found = prior.log_half_ratio(sign * _FAR, 3, 4, scale)
                limits += [
                    (name, f(sign * np.inf, 3, 4, scale, "greater"), found) for f in evaluators
                ]
    yield numeric(log_agreement("quadrature", "the chance of the sign", signs, 10))
    yield numeric(log_agreement("quadrature", f"the law of t at ±{_FAR:g}", limits, 10))


def without_covariates() -> Identity:
    y, regressor = regression.y, regression.x
    alternative, null = (regression.normal_responses(effect) for effect in (delta, delta0))
    return Identity(
        haar_ratio(Scale(), alternative, null, y),
        regression.likelihood_ratio.identity.right,
        Domain(n, delta, delta0, regressor, y, where=[above(norm2(y))], spans=regression.SPANS),
        names={
            regression.k: n,
            regression.norm: norm2(regressor),
            regression.inner: Inner(regressor, y) / sp.sqrt(norm2(y)),
        },
    )


@derived("regression.no-covariates", regression.SOURCE, without_covariates)
def no_covariates(proof: Derivation) -> Derivation:
    """Without covariates the group is the scale group. The closed form of regression holds, with x
    and y for their own residuals."""
    return t_test.over_the_scale(proof)


@no_covariates.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = []
    for point in explicit_points(trial.identity.domain, trial.count(4), trial.seed):
        data = point[regression.y].ravel(), point[regression.x].ravel(), np.ones((int(point[n]), 0))
        effects = float(point[delta]), float(point[delta0])
        top, bottom = (linear_models.log_regression_integral(*data, e) for e in effects)
        claimed = [np.log(value(trial.identity.written_out, point))]
        claimed += [module.log_e_regression(*data, *effects) for module in (hn, hn.mp)]
        rows += [(label(point), number, top - bottom) for number in claimed]
    return log_agreement("quadrature", "the form and the evaluators, over σ", rows, 10)


@claim("hotelling.edges", STANDARD, uses=(hotelling.likelihood_ratio.id,))
def hotelling_edges(trial: Trial) -> Iterator[Evidence]:
    """At γ = 0 the two hypotheses are one, and Hotelling's closed form is 1. At T² = 0 and at
    T² = ∞ the evaluators give the limit of the ratio of densities."""
    identity = hotelling.likelihood_ratio.identity
    at_zero = identity.written_out.subs(hotelling.gamma, 0)
    yield proved("the form is 1 at γ = 0", equals(at_zero, 1), identity.domain)
    rows = []
    for t2, near, gamma in ((0, 1e-13, 0.6), (np.inf, _FAR, 0.6), (2.5, 2.5, 0)):
        found = linear_models.log_hotelling_ratio(near, 7, 3, gamma)
        name = f"T² = {t2}, γ = {gamma}"
        rows += [(name, module.log_e_hotelling(t2, 7, 3, gamma), found) for module in (hn, hn.mp)]
    yield numeric(log_agreement("quadrature", "the evaluators, at or next to the edge", rows, 10))
