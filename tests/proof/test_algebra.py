import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from haarlab.proof import INDICES, Domain, above, at_least, equal, holds, replace
from haarlab.proof.algebra import unmet_requirements
from haarlab.proof.explicit import random_matrix, value
from haarlab.proof.facts import Facts
from haarlab.proof.functions import hyp1f1, hyperu, incomplete_beta, log_chi_mgf
from haarlab.proof.matrices import (
    Cholesky,
    Definite,
    Det,
    Entry,
    Inner,
    PositiveDefinite,
    Triangular,
    norm2,
    trace,
    vector,
)
from haarlab.proof.normal import normal

i, j, _ = INDICES
x, y = sp.symbols("x y", real=True)
p, q = sp.symbols("p q", positive=True)
n, d = sp.symbols("n d", integer=True, positive=True)
T, U = Triangular("T", d, d), Triangular("U", d, d)
W, B = PositiveDefinite("W", d, d), sp.MatrixSymbol("B", d, d)
u, v = vector("u", d), vector("v", d)
half = sp.S.Half


def total(term, high=d, index=i):
    return sp.Sum(term, (index, 1, high))


EQUAL = [
    ((p * q) ** x, p**x * q**x),
    (sp.sqrt(p**2 + 2 * p * q + q**2), p + q),
    (sp.sqrt(x**2 * p), abs(x) * sp.sqrt(p)),
    (sp.log(p**2 / 4), 2 * sp.log(p) - 2 * sp.log(2)),
    (sp.exp(x / (1 + p)) * sp.exp(x * p / (1 + p)), sp.exp(x)),
    (sp.gamma(p + 2), p * (p + 1) * sp.gamma(p)),
    (sp.gamma(p) * sp.gamma(p + half), 2 ** (1 - 2 * p) * sp.sqrt(sp.pi) * sp.gamma(2 * p)),
    (sp.beta(p, q + 1), sp.beta(p, q) * q / (p + q)),
    (total(i**2, n), n * (n + 1) * (2 * n + 1) / 6),
    (total(Entry(u, i)) - total(Entry(u, j), d - 1, j), Entry(u, d)),
    (total(total(Entry(u, j), i - 1, j)), total((d - i) * Entry(u, i))),
    (total(total(Entry(u, j), i, j)), total((d - i + 1) * Entry(u, i))),
    (Det(2 * T * sp.Inverse(U)), 2**d * Det(T) / Det(U)),
    (Det(W), Det(Cholesky(W)) ** 2),
    (Inner(u, T * v), Inner(T.T * u, v)),
    (trace(u * v.T * u * v.T), Inner(u, v) ** 2),
    (norm2(Cholesky(W)), trace(W)),
    (norm2(sp.OneMatrix(d, 1)), d),
    (Entry(Cholesky(4 * T * T.T), d, d), 2 * Entry(T, d, d)),
    (sp.Integral(p * x**2, (x, 0, 1)), p * sp.Integral(y**2, (y, 0, 1))),
]

UNEQUAL = [
    (sp.sqrt(x**2), x),
    (sp.log(x**2), 2 * sp.log(abs(x) + 1)),
    (sp.sqrt(x**2 - 2 * x + 1), x - 1),
    ((x**2) ** p, abs(x) ** p),
    (sp.exp(x) + sp.exp(y), sp.exp(x + y)),
    (sp.exp(x) - sp.exp(y), 0),
    (sp.gamma(p + 1), sp.gamma(p)),
    (sp.gamma(2 * p), sp.gamma(p) * sp.gamma(p + half)),
    (sp.Integer(1), 1 + sp.Rational(1, 10**40)),
    (log_chi_mgf(p, x), log_chi_mgf(p, -x)),
    (total(Entry(u, i)), total(Entry(u, i), d - 1)),
    (total(Entry(u, i)) - total(Entry(v, i), d - 1), Entry(u, d)),
    (total(Entry(u, i) * Entry(v, i)), total(Entry(u, i)) * total(Entry(v, i))),
    (total(total(1 / (n - j), i - 1, j), n), n),
    (Inner(u, T * v), Inner(v, T * u)),
    (Inner(u, T * U * v), Inner(u, U * T * v)),
    (Entry(Cholesky(T.T * T), d, d), Entry(T, d, d)),
    (Entry(T, d, 1), Entry(T, 1, d)),
    (Entry(B, d, 1), Entry(B.T, d, 1)),
    (Entry(T, d, 1), 0),
    (Det(T + U), Det(T) + Det(U)),
    (sp.Integral(x, (x, 0, 1)), sp.Integral(x, (x, 0, 2))),
    (sp.Integral(x * y, (x, 0, 1)), sp.Integral(x * y, (y, 0, 1))),
]


def at_size(size, seed=0):
    point = {x: -0.7, y: 1.9, p: 0.6, q: 2.3, n: 4, d: size}
    return point | {m: random_matrix(m, point, (seed, k)) for k, m in enumerate((T, U, W, B, u, v))}


@pytest.mark.parametrize(("left", "right"), EQUAL, ids=str)
def test_shows_true_equations_and_brute_force_agrees(left, right):
    assert equal(left, right)
    for size in (1, 2, 4):
        assert value(left, at_size(size)) == pytest.approx(value(sp.S(right), at_size(size)))


@pytest.mark.parametrize(("left", "right"), UNEQUAL, ids=str)
def test_shows_no_false_equation(left, right):
    assert not equal(left, right)


def formulas():
    leaves = st.sampled_from([x, y, p, q, n, *map(sp.S, (1, 2, -3, "1/2", "-3/2"))])
    unary = st.sampled_from([sp.exp, sp.log, sp.sqrt, sp.Abs, sp.gamma, lambda z: z * z])
    binary = st.sampled_from([sp.Add, sp.Mul, sp.Pow, lambda a, b: a - b, lambda a, b: a / b])
    return st.recursive(
        leaves,
        lambda inner: st.one_of(
            st.builds(lambda f, a: f(a), unary, inner),
            st.builds(lambda f, a, b: f(a, b), binary, inner, inner),
        ),
        max_leaves=6,
    )


@settings(max_examples=300)
@given(formulas(), st.sampled_from([-1.3, 0.4]), st.sampled_from([-0.2, 1.7]))
def test_normal_form_and_signs_match_the_value_wherever_it_is_defined(formula, at_x, at_y):
    facts = Domain(x, y, p, q, n, where=[p < q, x < 1]).facts
    if unmet_requirements(formula, facts):
        return
    point = {x: at_x, y: at_y, p: 0.6, q: 1.4, n: 2}
    found = value(formula, point)
    assert not np.isnan(found)
    if 1e-9 < abs(found) < 1e9:
        assert value(normal(formula, facts), point) == pytest.approx(found, rel=1e-7)
        assert np.sign(found) in facts.signs(formula)


@given(
    st.lists(
        st.sampled_from([T, T.T, U, sp.Inverse(T), W, B, Cholesky(W), u * v.T]),
        min_size=1,
        max_size=4,
    )
)
def test_matrix_normal_forms_match_explicit_matrices(letters):
    word, point = sp.MatMul(*letters), at_size(3)
    for formula in (
        trace(word),
        norm2(word * u + v),
        Entry(word, d, d),
        Entry(word, 2, 1),
        Det(word),
    ):
        found = value(normal(formula, Facts()), point)
        assert found == pytest.approx(value(formula, point), rel=1e-7, abs=1e-9)


@pytest.mark.parametrize(
    ("statement", "where", "follows"),
    [
        (above(n - i + 1), [i <= d, d <= n], True),
        (above(n - i), [i <= d, d <= n], False),
        (at_least(n - 1), [], True),
        (above(n - 1), [], False),
        (at_least(n - 2), [n > 1], True),
        (at_least(p - 2), [p > 1], False),
        (above(1 - p**2), [p < 1], True),
        (above(1 - x**2), [x < 1], False),
        (above(x**2), [], False),
        (above(x), [x >= 0], False),
        (above(x), [x * y > 0], False),
        (above(sp.log(p)), [p > 1], True),
        (above(sp.log(p)), [], False),
        (above(sp.gamma(x)), [], False),
        (above(hyp1f1(p, q, x)), [], False),
        (above(total(Entry(u, i) ** 2)), [], False),
        (above(total(Entry(T, i, i), d - 1)), [], False),
        (above(total(Entry(T, i, i))), [], True),
        (above(sp.Integral(sp.exp(y), (y, 0, x))), [], False),
        (above(sp.Integral(sp.exp(y), (y, 0, p))), [], True),
        (at_least(sp.Integral(x, (x, -2, 1))), [x > 0], False),
        (Definite(sp.Identity(d) + u * u.T), [], True),
        (Definite(sp.Identity(d) - u * u.T), [], False),
        (Definite(u * u.T), [], False),
        (Definite(B.T * B), [], False),
        (Definite(T + U), [], False),
        (Definite(x**2 * W), [], False),
        (Definite(p * B.T * B), [Definite(B.T * B)], True),
        (Definite(x * B.T * B), [Definite(B.T * B)], False),
    ],
    ids=str,
)
def test_inequalities(statement, where, follows):
    shown = holds(statement, Domain(where=where).facts)
    assert shown == follows


@pytest.mark.parametrize(
    "formula",
    [
        1 / x,
        sp.sqrt(x),
        sp.log(x**2),
        x**p,
        (x**2) ** y,
        sp.gamma(x),
        hyperu(p, 2, x**2),
        incomplete_beta(p, q, p),
        log_chi_mgf(x, p),
        sp.I * p,
        sp.Float(0.1) * p,
        sp.Symbol("complex"),
        sp.Function("f")(p),
        sp.Integral(1 / x, (x, -1, 1)),
        sp.Integral(p, (p, -1, 1)),
        sp.Integral(x, x),
        sp.Sum(1 / i, (i, 0, n)),
        sp.Sum(i, (i, n, d)),
        sp.Sum(i, (i, 1, p)),
        Entry(u, d + 1),
        Entry(u, 0),
        trace(sp.Inverse(B)),
        trace(Cholesky(B)),
    ],
    ids=str,
)
def test_sees_what_may_have_no_real_value(formula):
    assert unmet_requirements(formula, Facts())


def test_replacing_does_not_capture():
    replaced = replace(total(i * x, n), {x: i})
    assert equal(replaced, i * n * (n + 1) / 2)
    assert replace(total(i, n), {i: 5}) == total(i, n)


@given(st.integers(0, 2**31))
def test_sample_points_lie_in_the_domain_and_include_its_edges(seed):
    points = Domain(x, p, n, where=[x <= p], spans={p: (0.5, 1e9)}).points(30, seed)
    assert len(points) == 30
    assert all(at[x] <= at[p] and at[p] > 0 and at[n].is_Integer and at[n] > 0 for at in points)
    assert {half, 10**9} <= {at[p] for at in points}
