"""The rules that the priors need, and the matrix relations that the groups need."""

import mpmath
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab.proof import Derivation, Domain, Status, equal, holds
from haarlab.proof.explicit import value
from haarlab.proof.matrices import Cholesky, Definite, Triangular
from haarlab.proof.normal import normal
from haarlab.proof.rules import at, bounded_factor, known_integral, student_tail

x, a = sp.symbols("x a", real=True)
v, c = sp.symbols("v c", positive=True)


def derive(line, rule, *symbols):
    return Derivation.start(line, Domain(*symbols)).then(rule).conclude()


def unmet(proof):
    return [condition.text for condition in proof.unmet]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(1, 5), min_size=1, max_size=6),
    st.fractions(-3, 3, max_denominator=4),
    st.fractions(1, 4, max_denominator=3),
)
def test_student_tail_agrees_with_quadrature(coefficients, start, spare):
    power = sp.Rational(len(coefficients), 2) + c
    body = sp.Poly(coefficients, x).as_expr() * (1 + x**2) ** -power
    proof = derive(sp.Integral(body, (x, start, sp.oo)), student_tail(power), c)
    found = mpmath.quad(sp.lambdify(x, body.subs(c, spare), "mpmath"), [start, 4, 40, mpmath.inf])
    assert proof.status is Status.SYMBOLIC
    assert value(proof.line, {c: spare}) == pytest.approx(float(found), rel=1e-9)


@pytest.mark.parametrize(
    ("body", "power", "limits", "reason"),
    [
        (x / (1 + x**2), 1, (0, sp.oo), "the integral converges"),
        ((1 + x**2) ** -c, c, (1, sp.oo), "the integral converges"),
        ((1 + x**2) ** -2, 2, (a, sp.oo), "the start has a known sign"),
        ((1 + x**2) ** -2, 2, (0, 1), "the rule applies to this line"),
        ((2 + x**2) ** -2, 2, (0, sp.oo), "the rule applies to this line"),
        ((1 + x**2) ** -2 / x, 2, (1, sp.oo), "the rule applies to this line"),
        (sp.exp(-x) * (1 + x**2) ** -2, 2, (0, sp.oo), "the rule applies to this line"),
    ],
)
def test_student_tail_refuses(body, power, limits, reason):
    assert reason in unmet(derive(sp.Integral(body, (x, *limits)), student_tail(power), a, c))


def test_bounded_factor_shows_convergence():
    integral = sp.Integral(sp.exp(-v) * sp.sqrt((1 + v) / (c + v)), (v, 0, sp.oo))
    assert Derivation.start(integral, Domain(c)).conclude().status is Status.OPEN
    proof = derive(integral, bounded_factor(sp.exp(-v)), c)
    assert proof.status is Status.SYMBOLIC
    assert proof.line == integral


@pytest.mark.parametrize(
    ("weight", "factor", "reason"),
    [
        (sp.exp(-v), 1 / v, "the other factor is continuous from 0 on"),
        (sp.exp(-v), (v - 1) ** -2, "the other factor is continuous from 0 on"),
        (sp.exp(-v), (v / (1 + v)) ** a, "the other factor is continuous from 0 on"),
        ((1 + v) ** -2, v, "and at infinity"),
        ((1 + v) ** -2, sp.log(1 + v) * (1 + v), "and at infinity"),
        (sp.exp(-v), sp.exp(v), "and at infinity"),
        (1 / (1 + v), (1 + v) / (2 + v), "is positive, with a finite integral"),
    ],
)
def test_bounded_factor_refuses_divergent_integrals(weight, factor, reason):
    integral = sp.Integral(weight * factor, (v, 0, sp.oo))
    assert reason in unmet(derive(integral, bounded_factor(weight), a))


def test_at_changes_one_place_only():
    first, second = (sp.Integral(v**k * sp.exp(-v), (v, 0, sp.oo)) for k in (2, 3))
    assert derive(first + second, at(first, known_integral())).line == 2 + second
    assert derive(second, at(first, known_integral())).status is Status.OPEN


n, d = sp.symbols("n d", integer=True, positive=True)
X, B, G = sp.MatrixSymbol("X", n, d), sp.MatrixSymbol("B", d, d), Triangular("G", d, d)
FULL_RANK = Domain(n, d, X, where=[Definite(X.T * X)]).facts


@pytest.mark.parametrize("matrix", ["congruent", "solved", "scaled"])
def test_matrix_relations_agree_with_explicit_matrices(matrix):
    root = sp.Inverse(Cholesky(3 * X.T * X))
    before, after = {
        "congruent": (Cholesky(G * X.T * X * G.T), G * Cholesky(X.T * X)),
        "solved": (sp.MatMul(B, sp.Transpose(root), root, X.T, X, G), B * G / 3),
        "scaled": (Cholesky(4 * G.I * X.T * X * G.I.T), 2 * G.I * Cholesky(X.T * X)),
    }[matrix]
    rng = np.random.default_rng(0)
    point = {X: rng.normal(size=(5, 3)), B: rng.normal(size=(3, 3)), G: np.tril(rng.random((3, 3)))}
    assert equal(before, after, FULL_RANK)
    np.testing.assert_allclose(
        value(normal(before, FULL_RANK), point), value(before, point), atol=1e-10
    )


def test_only_a_lower_factor_leaves_a_cholesky_factor():
    assert holds(Definite(G * X.T * X * G.T), FULL_RANK)
    assert not holds(Definite(G * X.T * X * G.T), Domain(n, d, X).facts)
    assert not holds(Definite(B * X.T * X * B.T), FULL_RANK)
    assert not holds(Definite(-G * X.T * X * G.T), FULL_RANK)
    assert not equal(Cholesky(G.T * X.T * X * G), G.T * Cholesky(X.T * X), FULL_RANK)
