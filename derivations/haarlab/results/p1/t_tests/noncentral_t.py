"""The noncentral t density: the central one, times the likelihood ratio of the t-test."""

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.laws import chi_squared_density, normal_density, student_density
from haarlab.papers import STANDARD
from haarlab.proof import (
    CrossCheck,
    Derivation,
    Domain,
    Identity,
    Trial,
    derived,
    log_agreement,
    replace,
    simulation,
)
from haarlab.proof.rules import known_integral, simplify, substitute
from haarlab.results.checking.frequencies import Row, interval_rows
from haarlab.results.checking.points import fraction, label, precise_log
from haarlab.results.p1.t_tests.t_test import df, log_ratio, n_eff, t
from haarlab_numerics.oracles import linear_models

nc = sp.Symbol("nc", real=True)
x, r = sp.symbols("x r", positive=True)


def closed_form() -> Identity:
    # Given the chi-squared variable, t is normal.
    stretch = sp.sqrt(x / df)
    given_x = stretch * normal_density(stretch * t - nc)
    left = sp.Integral(given_x * chi_squared_density(x, df), (x, 0, sp.oo))
    right = student_density(t, df) * sp.exp(replace(log_ratio(nc), {n_eff: 1}))
    spans = {t: (0.01, 1e4), df: (0.2, 1e6), nc: (0.01, 100)}
    return Identity(left, right, Domain(t, df, nc, spans=spans))


@derived("nct.density", STANDARD, closed_form)
def density(proof: Derivation) -> Derivation:
    """For a standard normal Z and an independent chi-squared X with any real df > 0, the density
    of (Z + nc)/√(X/df) is Student's, times the t-test's ratio at an effective size of 1."""
    return (
        proof.then(substitute(x, r**2, r), "integrate over the radius")
        .then(simplify())
        .then(known_integral(), "a moment generating function of a chi variable")
    )


@density.check
def by_quadrature(trial: Trial) -> CrossCheck:
    digits, rows = trial.digits(25), []
    for point in trial.points(8):
        exact = [fraction(number) for number in point.values()]
        found = linear_models.log_noncentral_t(*exact, digits=digits)
        rows.append((label(point), precise_log(trial.identity.right, point, digits), found))
        rows.append((f"evaluator, {label(point)}", hn.mp.nct_logpdf(*exact, digits=digits), found))
    return log_agreement("quadrature", "the joint density, over the denominator", rows, digits - 1)


@density.check
def float_evaluator(trial: Trial) -> CrossCheck:
    rows = []
    for point in trial.points(6):
        numbers = [float(number) for number in point.values()]
        found = linear_models.log_noncentral_t(*map(fraction, numbers), digits=16)
        rows.append((label(point), float(hn.nct_logpdf(*numbers)), found))
    return log_agreement("quadrature", "the float64 evaluator against the same integral", rows, 12)


@density.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows: list[Row] = []
    count = trial.count(100_000)
    for degrees, shift in ((0.7, 0.6), (3, -0.4), (25.5, 0.8)):
        spread = np.sqrt(trial.rng.chisquare(degrees, count) / degrees)
        draws, point = trial.rng.normal(shift, size=count) / spread, {df: degrees, nc: shift}
        rows += interval_rows(trial.identity.right, t, point, draws, (-2, 0), (0.3, 2))
    return simulation("how often the ratio falls in an interval", rows)
