"""The integrals behind the one-sided normal and moment priors.

Each is of a power of δ times exp(L(k, b δ) - p δ²/2), over δ > 0. In these terms the lines
stay short. I is the incomplete beta function at (k/2, 1/2) and 1 - b²/p.
"""

import numpy as np
import sympy as sp

from haarlab.papers import STANDARD
from haarlab.proof import CrossCheck, Derivation, Domain, Identity, Trial, derived, log_agreement
from haarlab.proof.explicit import value
from haarlab.proof.functions import incomplete_beta, log_chi_mgf
from haarlab.proof.rules import (
    at,
    by_reverse,
    exchange_integrals,
    known_integral,
    student_tail,
    substitute,
)
from haarlab.results.checking.points import label, precise_log
from haarlab.results.p1 import chi
from haarlab.results.p1.chi import half, k, x
from haarlab.results.p1.t_tests.t_test import delta
from haarlab_numerics.oracles.growth import gauss

b, w = sp.symbols("b w", real=True)
p = sp.Symbol("p", positive=True)


def tilt() -> sp.Expr:
    return sp.exp(log_chi_mgf(k, b * delta))


def _formula(degree: int, points_along: bool) -> Identity:
    rest = 1 - b**2 / p
    tail = incomplete_beta(k / 2, half, rest)
    right = sp.sqrt(sp.pi / (2 * p)) * rest ** (-k / 2) * (2 - tail if points_along else tail)
    if degree == 2:
        edge = sp.sqrt(2) * b * sp.gamma((k + 1) / 2) / sp.gamma(k / 2)
        right = (right * (p + (k - 1) * b**2) + edge) / (p**2 * rest)
    left = sp.Integral(delta**degree * sp.exp(-p * delta**2 / 2) * tilt(), (delta, 0, sp.oo))
    where = [p > b**2, b >= 0 if points_along else b <= 0]
    spans = {k: (1, 20), b: (0.1, 1.5), p: (3, 9)}
    return Identity(left, right, Domain(k, b, p, where=where, spans=spans))


def _by_students_law(proof: Derivation, degree: int) -> Derivation:
    unfold = at(tilt(), by_reverse(chi.mgf, {chi.a: b * delta}))
    width = sp.sqrt(p - b**2)
    square = substitute(delta, sp.sqrt(x) * (b + width * w) / p, w, (-b / width, sp.oo))
    return (
        proof.then(unfold, "L is the log of a mean over a chi-squared variable")
        .then(exchange_integrals(delta), "integrate over δ first")
        .then(square, "complete the square in δ")
        .then(exchange_integrals(x), "the limits of w are free of x")
        .then(known_integral(), "a gamma integral")
        .then(student_tail((k + degree + 1) / 2), "a tail of Student's law")
    )


@derived("t-test.half-line.against", STANDARD, lambda: _formula(0, points_along=False))
def against(proof: Derivation) -> Derivation:
    """For b ≤ 0, a Gaussian integral of exp L(k, b δ) over δ > 0 is a multiple of an incomplete
    beta function I."""
    return _by_students_law(proof, 0)


@derived("t-test.half-line.along", STANDARD, lambda: _formula(0, points_along=True))
def along(proof: Derivation) -> Derivation:
    """For b ≥ 0, a Gaussian integral of exp L(k, b δ) over δ > 0 is a multiple of 2 - I, where I is
    an incomplete beta function."""
    return _by_students_law(proof, 0)


@derived("t-test.half-line.moment-against", STANDARD, lambda: _formula(2, points_along=False))
def moment_against(proof: Derivation) -> Derivation:
    """For b ≤ 0, a Gaussian integral of δ² exp L(k, b δ) over δ > 0 is linear in I."""
    return _by_students_law(proof, 2)


@derived("t-test.half-line.moment-along", STANDARD, lambda: _formula(2, points_along=True))
def moment_along(proof: Derivation) -> Derivation:
    """For b ≥ 0, a Gaussian integral of δ² exp L(k, b δ) over δ > 0 is linear in 2 - I."""
    return _by_students_law(proof, 2)


@against.check
@along.check
@moment_against.check
@moment_along.check
def by_quadrature(trial: Trial) -> CrossCheck:
    # Farther out, exp L overflows where its Gaussian factor has long vanished.
    identity, rows = trial.identity, []
    nodes, weights = gauss(0, 20, 200)
    for point in trial.points(6):
        found = value(identity.left.function, {**point, delta: nodes}) @ weights
        rows.append((label(point), precise_log(identity.written_out, point, 15), np.log(found)))
    return log_agreement("quadrature", "the integral on the left", rows, 10)
