"""The two-sample t-test: a regression on the indicator of one sample, beside an intercept."""

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.groups.group import Density, haar_ratio
from haarlab.groups.location_scale import LocationScale
from haarlab.laws import normal_density
from haarlab.proof import (
    INDICES,
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    above,
    derived,
    log_agreement,
    simulation,
)
from haarlab.proof.brute_force import explicit_points
from haarlab.proof.explicit import value
from haarlab.proof.matrices import Entry, vector
from haarlab.proof.rules import known_integral, simplify
from haarlab.results.checking.points import label
from haarlab.results.p1.regression import SOURCE
from haarlab.results.p1.t_tests.t_test import (
    delta,
    delta0,
    df,
    log_ratio,
    n_eff,
    over_the_scale,
    s,
    t,
)
from haarlab_numerics.oracles import linear_models

i = INDICES[0]
n1, n2 = sp.symbols("n1 n2", integer=True, positive=True)
mean1, mean2 = sp.symbols("ybar1 ybar2", real=True)
y = vector("y", n1 + n2)  # the first sample, then the second
FIRST, SECOND = (i, 1, n1), (i, n1 + 1, n1 + n2)


def normal_samples(effect: sp.Expr) -> Density:
    """Independent normal observations of variance 1. The first sample is shifted by the effect."""
    return lambda sample: (
        sp.Product(normal_density(Entry(sample, i) - effect), FIRST)
        * sp.Product(normal_density(Entry(sample, i)), SECOND)
    )


def squares_about(first: sp.Expr, second: sp.Expr) -> sp.Expr:
    return sp.Sum((Entry(y, i) - first) ** 2, FIRST) + sp.Sum((Entry(y, i) - second) ** 2, SECOND)


def closed_form() -> Identity:
    sum1, sum2 = (sp.Sum(Entry(y, i), rows) for rows in (FIRST, SECOND))
    mean = (sum1 + sum2) / (n1 + n2)
    not_constant = [above(squares_about(sum1 / n1, sum2 / n2)), above(squares_about(mean, mean))]
    spans = {n1: (1, 20), n2: (1, 20), delta: (0.01, 3), delta0: (0.01, 3)}
    return Identity(
        haar_ratio(LocationScale(), normal_samples(delta), normal_samples(delta0), y),
        sp.exp(log_ratio(delta) - log_ratio(delta0)),
        Domain(n1, n2, delta, delta0, y, where=[n1 + n2 > 2, *not_constant], spans=spans),
        names={
            mean1: sum1 / n1,
            mean2: sum2 / n2,
            df: n1 + n2 - 2,
            n_eff: n1 * n2 / (n1 + n2),
            s: sp.sqrt(squares_about(mean1, mean2) / df),
            t: sp.sqrt(n_eff) * (mean1 - mean2) / s,
        },
    )


@derived("t-test.two-sample", SOURCE, closed_form)
def two_sample(proof: Derivation) -> Derivation:
    """With an intercept for its only covariate, the regression group is the location-scale group.
    For two samples its ratio of Haar integrals is the one-sample closed form, in the pooled
    t-statistic, with n₁ + n₂ - 2 degrees of freedom and the effective size n₁n₂/(n₁ + n₂)."""
    proof = proof.then(simplify(), "multiply the densities out")
    return over_the_scale(proof.then(known_integral(), "a Gaussian integral in the common mean"))


@two_sample.check
def as_a_regression(trial: Trial) -> CrossCheck:
    rows, identity = [], trial.identity
    for point in explicit_points(identity.domain, trial.count(4), trial.seed):
        indicator = np.repeat([1.0, 0.0], [int(point[n1]), int(point[n2])])
        data = point[y].ravel(), indicator, np.ones_like(point[y])
        effects = [float(point[effect]) for effect in (delta, delta0)]
        top, bottom = (linear_models.log_regression_integral(*data, e) for e in effects)
        statistics = [float(value(identity.write_out(name), point)) for name in (t, df, n_eff)]
        claimed = {
            "closed form": np.log(value(identity.written_out, point)),
            "regression evaluator": hn.log_e_regression(*data, *effects),
            "t-test evaluator": hn.log_e_t(*statistics, *effects),
            "mp t-test evaluator": hn.mp.log_e_t(*statistics, *effects),
        }
        rows += [(f"{name}, {label(point)}", each, top - bottom) for name, each in claimed.items()]
    return log_agreement("quadrature", "a regression on the indicator, over σ and μ", rows, 10)


@two_sample.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows = []
    for first, second, effect, null in ((1, 2, 0.9, 0.0), (5, 3, -0.3, 0.2)):
        indicator = np.repeat([1.0, 0.0], [first, second])
        errors = trial.rng.standard_normal((2, trial.count(40_000), first + second))
        samples = 7 * (np.array([null, effect])[:, None, None] * indicator + errors) - 3
        is_ahead = samples[..., :first].mean(axis=-1) > samples[..., first:].mean(axis=-1)
        point = {n1: first, n2: second, delta: effect, delta0: null, y: samples[0, ..., None]}
        ratios = value(trial.identity.written_out, point)
        rows.append((f"null mean, {label(point)}", 1.0, ratios))
        rows.append((f"reweighted t > 0, {label(point)}", 1.0, ratios * is_ahead[0] + ~is_ahead[1]))
    return simulation("null expectation 1, and the alternative's law by reweighting", rows)
