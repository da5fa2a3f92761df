"""Matrix relations against explicit matrices, and the matrix rules where a condition fails."""

import numpy as np
import pytest
import sympy as sp
from sympy import Inverse, MatMul, MatPow, Transpose, exp

from haarlab.proof import Derivation, Domain, equal, holds, rules
from haarlab.proof.definedness import Invertible
from haarlab.proof.explicit import random_matrix, value
from haarlab.proof.matrices import (
    Cholesky,
    Definite,
    Det,
    Entry,
    Inner,
    Jacobian,
    MatrixIntegral,
    NonzeroEntries,
    PositiveDefinite,
    Triangular,
    norm2,
    trace,
    vector,
)
from haarlab.proof.normal import normal

r, p, h = sp.Symbol("r", real=True), sp.Symbol("p", positive=True), sp.Symbol("h", nonnegative=True)
i, k = sp.Symbol("i", integer=True), sp.Symbol("k", integer=True, positive=True)
d = k + 2
A, T, U = (Triangular(name, d, d) for name in "ATU")
B, X, W, V = *(sp.MatrixSymbol(n, d, d) for n in "BX"), *(PositiveDefinite(n, d, d) for n in "WV")
u, v, w = (vector(name, d) for name in "uvw")
EYE, ONES, ROOT = sp.Identity(d), sp.OneMatrix(d, 1), Cholesky(W + V)
DOMAIN = Domain(r, p, h, k, A, T, B, W, V, u, v)
POINT = {r: -0.7, p: 1.9, h: 0, k: 1}
POINT |= {m: random_matrix(m, POINT, seed) for seed, m in enumerate((A, T, B, W, V, u, v))}

WORDS = [
    MatPow(T, 3),
    MatPow(T, -2),
    Inverse(MatMul(p, T, W)),
    MatMul(T, Inverse(Transpose(T))),
    MatMul(T, Transpose(A)),
    MatMul(Transpose(T), Transpose(A)),
    MatMul(sp.OneMatrix(d, d), sp.OneMatrix(d, d), B),
    MatMul(ONES, Transpose(u), v, Transpose(ONES)),
    MatMul(ROOT, Transpose(ROOT), B),
    MatMul(Transpose(ROOT), ROOT),
    MatMul(Inverse(ROOT), W, Transpose(Inverse(ROOT))),
    MatMul(Inverse(Cholesky(p * W)), W, Transpose(Inverse(Cholesky(p * W)))),
    MatMul(B, Transpose(Inverse(Cholesky(W))), Inverse(Cholesky(W)), V),
    Cholesky(MatMul(p, T, W, Transpose(T))),
    Cholesky(MatMul(Transpose(T), T)),
    Cholesky(MatMul(B, W, Transpose(B))),
    MatMul(Inverse(T), B, T),
    MatMul(r, Inverse(W)),
]


def gaussian(exponent, variable=w):
    return MatrixIntegral(exp(exponent), variable)


OVER_T, OVER_X = gaussian(-norm2(U), U), gaussian(-norm2(X), X)
OVER_W, Y, S = gaussian(-trace(V), V), sp.MatrixSymbol("Y", d, d), Triangular("S", d, d)
DIAGONAL = Entry(Cholesky(p * EYE), 1, 1)

REFUSED = {
    "a symmetric variable": (Jacobian(p * W, W), rules.triangular_jacobian()),
    "a varying coefficient": (Jacobian(norm2(u) * u, u), rules.triangular_jacobian()),
    "the variable in a factor": (
        Jacobian(Cholesky(T * T.T + W) * T, T),
        rules.triangular_jacobian(),
    ),
    "a full factor on the right": (Jacobian(T * B, T), rules.triangular_jacobian()),
    "a transposed variable": (Jacobian(B.T, B), rules.triangular_jacobian()),
    "both triangles": (Jacobian(A * B + A.T * B, B), rules.triangular_jacobian()),
    "another variable": (OVER_T, rules.substitute_matrix(T, A * S, S)),
    "a captured parameter": (gaussian(-norm2(A * U), U), rules.substitute_matrix(U, p * A, A)),
    "the old variable stays": (OVER_T, rules.substitute_matrix(U, U * S, S)),
    "a scale that may be zero": (OVER_T, rules.substitute_matrix(U, h * S, S)),
    "an upper factor": (OVER_T, rules.substitute_matrix(U, A.T * S, S)),
    "all matrices for the group": (OVER_T, rules.substitute_matrix(U, A * Y, Y)),
    "the group for all matrices": (OVER_X, rules.substitute_matrix(X, A * S, S)),
    "a square": (OVER_T, rules.substitute_matrix(U, S * S, S)),
    "two varying terms": (OVER_X, rules.substitute_matrix(X, Y - A * Y, Y)),
    "an undefined shift": (OVER_X, rules.substitute_matrix(X, Y + B / r, Y)),
    "no Gram matrix": (OVER_W, rules.substitute_matrix(V, A * S, S)),
    "a shifted Gram matrix": (OVER_W, rules.substitute_matrix(V, S * S.T + W, S)),
    "a square over all matrices": (OVER_X, rules.complete_square()),
    "a form that holds the variable": (gaussian(-norm2(U * A * U), U), rules.complete_square()),
    "an integrand of any sign": (MatrixIntegral(r * exp(-norm2(w)), w), rules.gaussian_vector()),
    "an integrand that may be 0": (MatrixIntegral(h * exp(-norm2(w)), w), rules.gaussian_vector()),
    "not a vector": (OVER_X, rules.gaussian_vector()),
    "a quartic": (gaussian(-norm2(w) - norm2(w) ** 2), rules.gaussian_vector()),
    "a form that may vanish": (gaussian(-h * norm2(w)), rules.gaussian_vector()),
    "entries of all matrices": (OVER_X, rules.split_integral()),
    "a function of a trace": (gaussian(-(trace(U) ** 2), U), rules.split_integral()),
    "a part of the diagonal": (
        gaussian(-norm2(U) - sp.Sum(Entry(U, i, i), (i, 2, d)), U),
        rules.split_integral(),
    ),
    "another square": (trace(Cholesky(W)), rules.same_factor(A)),
    "an upper root": (trace(Cholesky(MatMul(A.T, A))), rules.same_factor(A.T)),
    "a negative diagonal": (
        DIAGONAL,
        rules.cholesky_entries(lambda _: -sp.sqrt(p), lambda *_: 0, []),
    ),
    "an entry of another matrix": (
        Entry(p * EYE, 1, 1),
        rules.cholesky_entries(lambda _: sp.sqrt(p), lambda *_: 0, []),
    ),
    "a multiple of a solution": (
        Entry(2 * Inverse(T) * u, 1),
        rules.solve_triangular(lambda row: Entry(Inverse(T) * u, row), []),
    ),
}


@pytest.mark.parametrize("word", WORDS, ids=str)
def test_the_normal_form_of_a_matrix_keeps_its_value(word):
    entries = (Entry(word, *place) for place in ((1, 2), (2, 1), (2, 2)))
    for formula in (word, trace(word), Det(word), Inner(u, word * v), *entries):
        found = value(normal(formula, DOMAIN.facts), POINT)
        np.testing.assert_allclose(found, value(formula, POINT), rtol=1e-8, atol=1e-9)


@pytest.mark.parametrize(
    ("statement", "follows"),
    [
        (Invertible(MatMul(-p, T, W)), True),
        (Invertible(h * T), False),
        (Invertible(T * B), False),
        (Invertible(T - A), False),
        (Definite(h * W + V), True),
        (Definite(h * W), False),
        (Definite(r * W + V), False),
        (Definite(W * V), False),
        (Definite(T), False),
        (Definite(T * W * A.T), False),
        (Definite(X * W * X.T), False),
        (Definite(p * B - p * W), True),
        (Definite(h * B - h * W), False),
        (Definite(B - 2 * W), False),
        (Definite(B), False),
        (Definite(sp.ZeroMatrix(d, d)), False),
    ],
    ids=str,
)
def test_a_statement_about_a_matrix(statement, follows):
    assert holds(statement, Domain(where=[Definite(B - W)]).facts) == follows


def test_matrices_that_differ():
    assert not equal(T * A, A * T)
    assert not equal(sp.ZeroMatrix(d, d), sp.ZeroMatrix(d, 1))
    assert not equal(Cholesky(r * W), sp.sqrt(r) * Cholesky(W))


@pytest.mark.parametrize("reason", REFUSED)
def test_a_rule_refuses(reason):
    line, rule = REFUSED[reason]
    start = Derivation.start(line, DOMAIN)
    assert not start.unmet
    assert start.then(rule).unmet


def test_an_entry_is_nonzero_only_where_that_is_declared():
    assert Entry(NonzeroEntries("N", d, 1), 1).is_zero is False
    assert Entry(u, 1).is_zero is None
