"""Jeffreys's t-test, P1 Example 1 after Corollary 9: the Cauchy prior as a mixture of normals."""

import sympy as sp

from haarlab.laws import cauchy_density, inverse_gamma_density
from haarlab.papers import STANDARD
from haarlab.proof import (
    Claim,
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    derived,
    simulation,
)
from haarlab.proof.rules import (
    at,
    bounded_factor,
    by,
    by_reverse,
    exchange_integrals,
    known_integral,
)
from haarlab.results.checking.frequencies import interval_rows
from haarlab.results.checking.sides import left_side_by_quadrature
from haarlab.results.p1.t_tests import t_priors
from haarlab.results.p1.t_tests.prior_checks import CAUCHY, add_checks
from haarlab.results.p1.t_tests.t_priors import SOURCE, df, normal_prior, variance
from haarlab.results.p1.t_tests.t_test import delta, n_eff, t

scale = sp.Symbol("scale", positive=True)
SPANS = {**t_priors.SPANS, scale: (0.2, 2)}


def mixing_density() -> sp.Expr:
    return inverse_gamma_density(variance, sp.S.Half, scale**2 / 2)


def over_the_variance(value: sp.Expr) -> sp.Expr:
    return sp.Integral(mixing_density() * value, (variance, 0, sp.oo))


def scale_mixture_formula() -> Identity:
    left, right = over_the_variance(normal_prior()), cauchy_density(delta, scale)
    return Identity(left, right, Domain(delta, scale, spans=SPANS))


@derived("t-test.cauchy-prior.scale-mixture", STANDARD, scale_mixture_formula)
def scale_mixture(proof: Derivation) -> Derivation:
    """A centred normal law whose variance is inverse gamma of shape 1/2 is a Cauchy law."""
    return proof.then(known_integral(), "a gamma integral in the precision")


def _mixed(left: sp.Expr, normal_case: Claim, *side: sp.Basic) -> Identity:
    domain = Domain(t, df, n_eff, scale, where=[df > 0, *side], spans=SPANS)
    return Identity(left, over_the_variance(normal_case.identity.written_out), domain)


def _from_the_normal_case(proof: Derivation, normal_case: Claim) -> Derivation:
    return (
        proof.then(at(proof.line.function, by_reverse(scale_mixture)), "mix over the variance")
        .then(exchange_integrals(delta), "integrate over δ first")
        .then(by(normal_case), "the normal prior")
        .then(bounded_factor(mixing_density()), "for df > 0 its ratio is bounded in the variance")
    )


def _prior() -> sp.Expr:
    return cauchy_density(delta, scale)


@derived(
    "t-test.cauchy-prior", SOURCE, lambda: _mixed(t_priors.mixture(_prior()), t_priors.gaussian)
)
def cauchy(proof: Derivation) -> Derivation:
    """Under a Cauchy prior on δ, the ratio is finite, and is the mean of the normal prior's ratio
    over an inverse gamma variance."""
    return _from_the_normal_case(proof, t_priors.gaussian)


@derived(
    "t-test.cauchy-prior.against",
    SOURCE,
    lambda: _mixed(t_priors.positive_half(_prior()), t_priors.gaussian_against, t <= 0),
)
def cauchy_against(proof: Derivation) -> Derivation:
    """The positive half of the Cauchy prior mixes those of normal priors; here t is negative."""
    return _from_the_normal_case(proof, t_priors.gaussian_against)


@derived(
    "t-test.cauchy-prior.along",
    SOURCE,
    lambda: _mixed(t_priors.positive_half(_prior()), t_priors.gaussian_along, t >= 0),
)
def cauchy_along(proof: Derivation) -> Derivation:
    """The positive half of the Cauchy prior mixes those of normal priors; here t is positive."""
    return _from_the_normal_case(proof, t_priors.gaussian_along)


add_checks(CAUCHY, cauchy, cauchy_against, cauchy_along)
scale_mixture.check(left_side_by_quadrature)


@scale_mixture.check
def by_simulation(trial: Trial) -> CrossCheck:
    # An inverse gamma variable of shape 1/2 is the inverse square of a normal one.
    top, bottom = trial.rng.standard_normal((2, trial.count(100_000)))
    draws, point = 0.7 * top / abs(bottom), {scale: 0.7}
    rows = interval_rows(trial.identity.right, delta, point, draws, (-0.5, 0.2), (0.5, 4))
    return simulation("how often a normal variable of random variance falls in an interval", rows)
