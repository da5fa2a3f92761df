"""E exp(a R) for a chi variable R: the two identities of P1 Remark 3."""

import mpmath
import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.laws import chi_squared_density
from haarlab.papers import P1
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
from haarlab.proof.functions import hyp1f1, hyperu, log_chi_mgf
from haarlab.proof.rules import differential_equation, known_integral, simplify, substitute
from haarlab.results.checking.points import fraction, label, precise_log
from haarlab_numerics.oracles import definitions

k, x, r = sp.symbols("k x r", positive=True)
a = sp.Symbol("a", real=True)
half = sp.S.Half

# The printed forms are sampled as far as mpmath evaluates them quickly; the evaluator, everywhere.
PRINTED_SPANS = {k: (0.05, 300), a: (1e-4, 14)}
EVALUATOR_SPANS = {k: (0.5, 1e9), a: (1e-9, 1e6)}


def expectation() -> sp.Expr:
    return sp.Integral(sp.exp(a * sp.sqrt(x)) * chi_squared_density(x, k), (x, 0, sp.oo))


def over_the_radius(proof: Derivation) -> Derivation:
    return proof.then(substitute(x, r**2, r), "integrate over the radius").then(simplify())


def by_definition() -> Identity:
    return Identity(expectation(), sp.exp(log_chi_mgf(k, a)), Domain(k, a, spans=EVALUATOR_SPANS))


@derived("chi.mgf", P1("Remark 3"), by_definition)
def mgf(proof: Derivation) -> Derivation:
    """For a chi variable R with k degrees of freedom, E exp(a R) is finite. L(k, a) is its log."""
    return over_the_radius(proof).then(known_integral(), "this integral defines L")


def even_and_odd_solution() -> tuple[sp.Expr, sp.Expr]:
    return hyp1f1(k / 2, half, a**2 / 2), a * hyp1f1((k + 1) / 2, 3 * half, a**2 / 2)


def kummer_form() -> Identity:
    even, odd = even_and_odd_solution()
    right = even + sp.sqrt(2) * sp.gamma((k + 1) / 2) / sp.gamma(k / 2) * odd
    return Identity(expectation(), right, Domain(k, a, spans=PRINTED_SPANS))


@derived("chi.mgf-1f1", P1("Remark 3"), kummer_form, remark="P1 gives this form for a ≥ 0 only.")
def mgf_1f1(proof: Derivation) -> Derivation:
    """For every real a, E exp(a R) is a sum of two Kummer functions."""
    return (
        over_the_radius(proof)
        .then(
            differential_equation(a, even_and_odd_solution()), "both sides solve one equation in a"
        )
        .then(simplify())
    )


def decaying_solution() -> sp.Expr:
    return hyperu(k / 2, half, a**2 / 2)


def tricomi_form() -> Identity:
    right = sp.gamma(k) / (2 ** (k - 1) * sp.gamma(k / 2)) * decaying_solution()
    return Identity(expectation(), right, Domain(k, a, where=[a <= 0], spans=PRINTED_SPANS))


@derived("chi.mgf-u", P1("Remark 3"), tricomi_form)
def mgf_u(proof: Derivation) -> Derivation:
    """For a ≤ 0, E exp(a R) is a multiple of Tricomi's function, and nothing cancels."""
    return (
        over_the_radius(proof)
        .then(differential_equation(a, [decaying_solution()]), "both sides solve one equation in a")
        .then(simplify())
    )


@mgf.check
@mgf_1f1.check
@mgf_u.check
def by_quadrature(trial: Trial) -> CrossCheck:
    digits = trial.digits(30)
    rows = [
        (
            label(point),
            precise_log(trial.identity.right, point, digits),
            definitions.log_chi_mgf(fraction(point[k]), fraction(point[a]), digits),
        )
        for point in trial.points(14)
    ]
    return log_agreement("quadrature", "the chi density, integrated", rows, digits - 1)


@mgf.check
@mgf_1f1.check
@mgf_u.check
def by_simulation(trial: Trial) -> CrossCheck:
    rows = []
    # Beyond |a| = 1, a few draws would carry the whole mean.
    spans = {k: PRINTED_SPANS[k], a: (0.1, 1)}
    for point in trial.points(8, trial.identity.domain.narrowed(sp.Ne(a, 0), spans=spans)):
        radii = np.sqrt(trial.rng.chisquare(float(point[k]), trial.count(100_000)))
        claimed = float(mpmath.exp(precise_log(trial.identity.right, point, 15)))
        rows.append((label(point), claimed, np.exp(float(point[a]) * radii)))
    return simulation("the mean of exp(a R) over chi draws", rows)


@mgf.check
def float_evaluator(trial: Trial) -> CrossCheck:
    rows = []
    for point in trial.points(8):
        order, tilt = float(point[k]), float(point[a])
        found = definitions.log_chi_mgf(fraction(order), fraction(tilt), 18)
        rows.append((label(point), float(hn.log_chi_mgf(order, tilt)), found))
    return log_agreement("quadrature", "the float64 evaluator against the same integral", rows, 14)
