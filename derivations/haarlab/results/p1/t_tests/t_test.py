"""The t-test: the ratio of Haar integrals over the scale group, P1 eq. 6."""

from fractions import Fraction

import mpmath
import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.groups.group import Density, haar_ratio
from haarlab.groups.scale import Scale
from haarlab.laws import normal_density
from haarlab.papers import P1
from haarlab.proof import (
    INDICES,
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Point,
    Trial,
    above,
    derived,
    log_agreement,
    simulation,
)
from haarlab.proof.explicit import value
from haarlab.proof.functions import log_chi_mgf
from haarlab.proof.matrices import Entry, vector
from haarlab.proof.rules import known_integral, simplify, substitute
from haarlab.results.checking.frequencies import t_statistics
from haarlab.results.checking.points import fraction, label, precise_log
from haarlab_numerics.oracles import definitions

i = INDICES[0]
n = sp.Symbol("n", integer=True, positive=True)
delta, delta0, t, mean = sp.symbols("delta delta0 t xbar", real=True)
sum_x, sum_xx = sp.symbols("S1 S2", real=True)
df, n_eff, s, u = sp.symbols("df n_eff s u", positive=True)
x = vector("x", n)


def normal_sample(effect: sp.Expr) -> Density:
    """Independent normal observations of variance 1."""
    return lambda sample: sp.Product(normal_density(Entry(sample, i) - effect), (i, 1, sample.rows))


def log_ratio(effect: sp.Expr) -> sp.Expr:
    """The closed form against a zero effect."""
    a = sp.sqrt(n_eff) * effect * t / sp.sqrt(df + t**2)
    return -n_eff * effect**2 / 2 + log_chi_mgf(df + 1, a)


def closed_form() -> Identity:
    total, squares = (sp.Sum(Entry(x, i) ** power, (i, 1, n)) for power in (1, 2))
    spread = sp.Sum((Entry(x, i) - mean) ** 2, (i, 1, n))
    not_constant = [above(spread.subs(mean, total / n)), above(squares)]
    spans = {n: (2, 40), delta: (0.01, 5), delta0: (0.01, 5)}
    return Identity(
        haar_ratio(Scale(), normal_sample(delta), normal_sample(delta0), x),
        sp.exp(log_ratio(delta) - log_ratio(delta0)),
        Domain(n, delta, delta0, x, where=[n > 1, *not_constant], spans=spans),
        names={
            sum_x: total,
            sum_xx: squares,
            mean: sum_x / n,
            s: sp.sqrt(spread / (n - 1)),
            t: sp.sqrt(n) * mean / s,
            df: n - 1,
            n_eff: n,
        },
    )


def over_the_scale(proof: Derivation) -> Derivation:
    """Integrate σ out of a ratio of two normal likelihoods."""
    (sigma,) = Scale().element()
    return (
        proof.then(substitute(sigma, 1 / u, u), "integrate over the inverse scale")
        .then(simplify())
        .then(known_integral(), "each integral is a moment generating function of a chi variable")
        .then(simplify(), "the constants cancel")
    )


@derived("t-test.haar-integral", P1("eq. 6"), closed_form)
def haar_integral(proof: Derivation) -> Derivation:
    """The ratio of the normal likelihoods at effect sizes δ and δ₀, each integrated against dσ/σ,
    depends on the data through the t-statistic alone, and has a closed form in L."""
    return over_the_scale(proof.then(simplify(), "multiply the n densities out"))


def _statistics(sample: np.ndarray) -> Point:
    return {t: t_statistics(sample), df: sample.shape[-1] - 1, n_eff: sample.shape[-1]}


@haar_integral.check
def by_quadrature(trial: Trial) -> CrossCheck:
    digits, rows = trial.digits(25), []
    for point in trial.points(8):
        size, effects = int(point[n]), [fraction(point[effect]) for effect in (delta, delta0)]
        # The data point with the effect or against it, on any scale.
        draws = trial.rng.normal(trial.rng.uniform(-3, 3), size=size)
        draws *= 10 ** trial.rng.uniform(-6, 6)
        sample = [Fraction(draw) for draw in draws]
        centre = sum(sample) / size
        t_squared = size * centre**2 * (size - 1) / sum((each - centre) ** 2 for each in sample)
        with mpmath.workdps(2 * digits):
            statistic = Fraction(str(mpmath.sign(centre) * mpmath.sqrt(t_squared)))
            top, bottom = (definitions.log_scale_integral(sample, e, digits) for e in effects)
            found = top - bottom
        at = {t: statistic, df: size - 1, n_eff: size, delta: point[delta], delta0: point[delta0]}
        evaluated = hn.mp.log_e_t(statistic, size - 1, size, *effects, digits=digits)
        rows.append((label(at), precise_log(trial.identity.right, at, digits), found))
        rows.append((f"evaluator, {label(at)}", evaluated, found))
    return log_agreement("quadrature", "both likelihoods, integrated over σ", rows, digits - 1)


@haar_integral.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows, count = [], trial.count(100_000)
    for size, effect, null in ((2, 0.8, 0.0), (5, 0.2, -0.3), (12, -0.1, 0.2)):
        under_null, under_effect = (
            _statistics(7 * trial.rng.normal(centre, size=(count, size)))
            for centre in (null, effect)
        )
        ratios = value(trial.identity.right, {**under_null, delta: effect, delta0: null})
        where = label({n: size, delta: effect, delta0: null})
        rows.append((f"null mean, {where}", 1.0, ratios))
        # A mean of 1 would survive a wrong sign. A likelihood ratio also reweights each event.
        reweighted = ratios * (under_null[t] > 0) + (under_effect[t] <= 0)
        rows.append((f"reweighted t > 0, {where}", 1.0, reweighted))
    return simulation("null expectation 1, and the alternative's law by reweighting", rows)
