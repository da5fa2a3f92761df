"""A known answer for the network of P2 §2.1: the next element of a normal sequence is Student t."""

import itertools
from collections.abc import Callable
from functools import cache

import mpmath
import numpy as np
import sympy as sp

from haarlab.laws import normal_density
from haarlab.papers import STANDARD
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    derived,
    log_agreement,
    simulation,
)
from haarlab.proof.explicit import value
from haarlab.proof.rules import by, known_integral
from haarlab_numerics.networks import Sets, next_element
from haarlab_numerics.networks.next_element import PRIOR, Prior
from haarlab_numerics.oracles.normal_gamma import log_predictive

y, m, mu, mean = sp.symbols("y m mu xbar", real=True)
kappa, alpha, beta, tau = sp.symbols("kappa alpha beta tau", positive=True)
n = sp.Symbol("n", integer=True, positive=True)
squares = sp.Symbol("S", nonnegative=True)
ARGUMENTS = (y, n, mean, squares, m, kappa, alpha, beta)


def _gamma_constant() -> Identity:
    kernel = sp.Integral(tau ** (alpha - 1) * sp.exp(-beta * tau), (tau, 0, sp.oo))
    return Identity(kernel, sp.gamma(alpha) * beta**-alpha, Domain(alpha, beta))


@derived("exchangeable.gamma-constant", STANDARD, _gamma_constant)
def gamma_constant(start: Derivation) -> Derivation:
    """The normalising constant of the gamma law of a precision."""
    return start.then(known_integral())


def _precision_given(*points: tuple[sp.Expr, sp.Expr]) -> dict[sp.Basic, sp.Expr]:
    """The shape and rate of τ given (count, value) pairs. The rule `by` checks them.

    The rate is written as a sum of squares, in which the kernel can see that it is positive.
    """
    count = sum(weight for weight, _ in points)
    pairs = itertools.combinations([(kappa, m), *points], 2)
    distances = sum(v * w * (a - b) ** 2 for (v, a), (w, b) in pairs)
    rate = ((2 * beta + squares) * (kappa + count) + distances) / (kappa + count) / 2
    return {alpha: alpha + sp.S.Half * count, beta: rate}


def _predictive() -> Identity:
    gamma_density = beta**alpha * tau ** (alpha - 1) * sp.exp(-beta * tau) / sp.gamma(alpha)
    prior = gamma_density * _normal(mu, m, kappa * tau)
    sample = (tau / (2 * sp.pi)) ** (n / 2) * sp.exp(-tau * (squares + n * (mean - mu) ** 2) / 2)
    joint = prior * sample
    bayes = _over_parameters(joint * _normal(y, mu, tau)) / _over_parameters(joint)

    nu, scale2, rate = sp.symbols("nu v beta_n", positive=True)
    centre = sp.Symbol("m_n", real=True)
    constant = sp.gamma((nu + 1) / 2) / (sp.gamma(nu / 2) * sp.sqrt(sp.pi * nu * scale2))
    student = constant * (1 + (y - centre) ** 2 / (nu * scale2)) ** (-(nu + 1) / 2)
    names = {
        nu: 2 * alpha + n,
        centre: (kappa * m + n * mean) / (kappa + n),
        rate: beta + squares / 2 + kappa * n * (mean - m) ** 2 / (2 * (kappa + n)),
        scale2: 2 * rate * (kappa + n + 1) / (nu * (kappa + n)),
    }
    spans = dict.fromkeys(ARGUMENTS, (0.1, 10.0)) | {n: (1, 100)}
    return Identity(bayes, student, Domain(*ARGUMENTS, spans=spans), names)


@derived("exchangeable.predictive", STANDARD, _predictive)
def predictive(start: Derivation) -> Derivation:
    """Let the precision τ be gamma with shape α and rate β, and the mean μ normal with mean m and
    precision κτ. Given n normal observations with mean x̄ and sum of squared deviations S, the
    next one, y, is Student t with ν degrees of freedom, centre m_n and squared scale v."""
    given_sample, given_both = _precision_given((n, mean)), _precision_given((n, mean), (1, y))
    return (
        start.then(known_integral(), "integrate out the mean, above and below")
        .then(by(gamma_constant, given_sample), "integrate out the precision below")
        .then(by(gamma_constant, given_both), "and above")
    )


def density_given(sets: Sets, prior: Prior = PRIOR) -> Callable[[np.ndarray], np.ndarray]:
    """The claim's density as a function of y, which has shape (..., sets)."""
    average = sets.mean()
    deviations = sets.with_values((sets.values - sets.spread(average)) ** 2)
    statistics = (sets.sizes, average[:, 0], sets.sizes * deviations.mean()[:, 0])
    return lambda points: np.exp(_log_density()(points, *statistics, *prior))


@cache
def _log_density() -> Callable[..., np.ndarray]:
    # On the log scale, since the gamma functions overflow for long sequences.
    log = sp.expand_log(sp.log(predictive.identity.right), force=True)
    log = log.replace(sp.log, lambda z: sp.loggamma(*z.args) if z.func is sp.gamma else sp.log(z))
    return sp.lambdify(ARGUMENTS, predictive.identity.write_out(log), "scipy")


@predictive.check
def by_bayes_rule(trial: Trial) -> CrossCheck:
    rows = []
    for point in trial.points(8):
        at, size, average, spread, *prior = (float(point[symbol]) for symbol in ARGUMENTS)
        shape = np.linspace(-1, 1, int(size)) * (size > 1)
        sample = average + shape * np.sqrt(spread / max(float(shape @ shape), 1))
        point[squares] = point[squares] if size > 1 else 0  # one observation has no spread
        claimed = mpmath.log(value(trial.identity.written_out, point))
        rows.append((str(point), claimed, log_predictive(at, sample, *prior)))
    return log_agreement("quadrature", "Bayes' rule on a sample with these statistics", rows, 10)


@predictive.check
def on_simulated_sequences(trial: Trial) -> CrossCheck:
    """If y has density p, then [y lies in a window of width 1] / p(y) has mean 1."""
    density, rows = sp.lambdify(ARGUMENTS, trial.identity.written_out, "scipy"), []
    for size, offset in ((1, 0.0), (3, -1.0), (10, -0.5)):
        sets, (following,) = next_element.simulate(trial.rng, np.full(trial.count(100_000), size))
        x = sets.values.reshape(-1, size)
        p = density(following, size, x.mean(axis=1), size * x.var(axis=1), *PRIOR)
        inside = np.floor(following - x.mean(axis=1) - offset) == 0
        rows.append((f"n = {size}, from x̄ + {offset}", 1.0, inside / p))
    return simulation("the sequences that the network is trained on", rows)


def _normal(x: sp.Expr, centre: sp.Expr, precision: sp.Expr) -> sp.Expr:
    return sp.sqrt(precision) * normal_density(sp.sqrt(precision) * (x - centre))


def _over_parameters(integrand: sp.Expr) -> sp.Expr:
    return sp.Integral(integrand, (mu, -sp.oo, sp.oo), (tau, 0, sp.oo))
