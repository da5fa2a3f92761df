"""The likelihood ratio of Hotelling's T², P1 Section 5.1, from its noncentral F law."""

import numpy as np
import sympy as sp
from scipy import stats

import haarlab_numerics as hn
from haarlab.laws import beta_prime_density, poisson_mass
from haarlab.papers import P1
from haarlab.proof import (
    INDICES,
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    derived,
    log_agreement,
    simulation,
)
from haarlab.proof.functions import hyp1f1
from haarlab.proof.rules import known_sum
from haarlab.results.checking.frequencies import Row, interval_rows, t_squared
from haarlab.results.checking.points import label, precise_log
from haarlab_numerics.oracles import linear_models

j = INDICES[1]
n, d, t2, gamma, y2 = sp.symbols("n d t2 gamma y2", positive=True)


def closed_form() -> Identity:
    def given(count: sp.Expr) -> sp.Expr:
        """The density of T²/(n - 1), when its numerator has d + 2 · count degrees of freedom."""
        return beta_prime_density(t2 / (n - 1), d / 2 + count, (n - d) / 2)

    left = sp.Sum(poisson_mass(j, n * gamma / 2) * given(j), (j, 0, sp.oo)) / given(0)
    right = sp.exp(-n * gamma / 2) * hyp1f1(n / 2, d / 2, gamma * y2 / 2)
    spans = {n: (2, 200), d: (1, 12), t2: (0.01, 1000), gamma: (0.01, 3)}
    domain = Domain(t2, n, d, gamma, where=[d >= 1, n > d], spans=spans)
    return Identity(left, right, domain, {y2: n * t2 / (n - 1 + t2)})


@derived("hotelling.likelihood-ratio", P1("Section 5.1"), closed_form)
def likelihood_ratio(proof: Derivation) -> Derivation:
    """Let T²/(n - 1) be a ratio of independent chi-squared variables with d and n - d degrees of
    freedom, the first of noncentrality nγ. Its density at γ, a Poisson mixture, over that at 0 is
    a Kummer function."""
    return proof.then(known_sum(), "the ratio of consecutive terms is rational in j")


@likelihood_ratio.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = []
    for point in trial.points(6):
        numbers = [float(number) for number in point.values()]
        found = linear_models.log_hotelling_ratio(*numbers)
        rows.append((label(point), precise_log(trial.identity.written_out, point, 15), found))
        for module in (hn, hn.mp):
            evaluated = module.log_e_hotelling(*numbers)
            rows.append((f"{module.__name__}, {label(point)}", evaluated, found))
    return log_agreement("quadrature", "a shifted normal vector, in polar coordinates", rows, 10)


@likelihood_ratio.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows: list[Row] = []
    for size, dimension, effect in ((3, 1, 0.5), (3, 2, 0.7), (7, 3, 0.3)):
        samples = trial.rng.standard_normal((trial.count(40_000), size, dimension))
        samples = (samples + np.sqrt(effect / dimension)) @ np.triu(np.ones((dimension,) * 2))
        draws = t_squared(samples)
        point = {n: size, d: dimension, gamma: effect}
        rest = size - dimension
        null = stats.f(dimension, rest, scale=dimension * (size - 1) / rest)
        rows += interval_rows(trial.identity.written_out, t2, point, draws, (2, 20), against=null)
    return simulation("how often T² of a normal sample falls in an interval", rows)
