"""Each rule against brute force, and where its side conditions must stop it."""

import pytest
import sympy as sp

from haarlab.papers import STANDARD
from haarlab.proof import INDICES, Derivation, Domain, Identity, Status, derived, rules
from haarlab.proof.brute_force import explicit_points
from haarlab.proof.explicit import value
from haarlab.proof.functions import hyp1f1, hyperu
from haarlab.proof.matrices import (
    Cholesky,
    Entry,
    Inner,
    Jacobian,
    MatrixIntegral,
    PositiveDefinite,
    Triangular,
    norm2,
    trace,
    vector,
)

i, j, _ = INDICES
x, y, a = sp.symbols("x y a", real=True)
r, k, b = sp.symbols("r k b", positive=True)
d = sp.Symbol("d", integer=True, positive=True)
T, U, A = (Triangular(name, d, d) for name in "TUA")
W, u, v, w = PositiveDefinite("W", d, d), vector("u", d), vector("v", d), vector("w", d)
DOMAIN = Domain(a, k, b, d, A, u, v, spans={a: (0.2, 2), k: (1, 3), b: (0.5, 2), d: (1, 4)})
half, oo = sp.S.Half, sp.oo
CHI = sp.Integral(r ** (k - 1) * sp.exp(a * r - r**2 / 2), (r, 0, oo))
EVEN, ODD = hyp1f1(k / 2, half, a**2 / 2), a * hyp1f1(k / 2 + half, 3 * half, a**2 / 2)
GAUSSIAN = MatrixIntegral(sp.exp(-norm2(T) / 2), T)
RANK_ONE = Cholesky(sp.Identity(d) + u * u.T)


@derived(
    "lemma", STANDARD, lambda: Identity(sp.Integral(sp.exp(-b * r), (r, 0, oo)), 1 / b, Domain(b))
)
def lemma(proof):
    return proof.then(rules.known_integral())


def line(body, low=-oo, high=oo):
    return sp.Integral(body, (x, low, high))


SOUND = [
    (line(x**2 * sp.exp(a * x - b * x**2)), rules.known_integral()),
    (line(x ** (k - 1) * sp.exp(-b * x**3), 0), rules.known_integral()),
    (line(x ** (-k - 1) * sp.exp(-b / x), 0), rules.known_integral()),
    (line((x + 2) * x**k * sp.exp(a * x - b * x**2), 0), rules.known_integral()),
    (line(x**k * (b + 3 * x**2) ** (-k - 2), 0), rules.known_integral()),
    (line(x**k * (b - x) ** k, 0, b), rules.known_integral()),
    (line(sp.exp(-(x**2))), rules.substitute(x, a - b * y, y)),
    (line(sp.exp(-x), 0), rules.substitute(x, 1 / r, r)),
    (line(x**k, 0, 1), rules.substitute(x, sp.exp(-r), r)),
    (line(x**k, 0, 4), rules.substitute(x, y**2, y, (-2, 0))),
    (CHI, rules.differential_equation(a, [EVEN, ODD])),
    (line(sp.Integral(sp.exp(-x * y), (y, 0, b)), 1, 2), rules.exchange_integrals(x)),
    (sp.Sum(1 / (i * (i + 1)), (i, 1, d)), rules.telescope(lambda m: -1 / (m + 1))),
    (sp.Product(b * Entry(A, i, i) ** i, (i, 1, d)), rules.simplify()),
    (Jacobian(A * A.T, A), rules.triangular_jacobian()),
    (Jacobian(b * sp.Inverse(A), A), rules.triangular_jacobian()),
    (Jacobian(A.T * u + v, u), rules.triangular_jacobian()),
    (GAUSSIAN, rules.substitute_matrix(T, b * A * U * A, U)),
    (MatrixIntegral(sp.exp(-trace(W)), W), rules.substitute_matrix(W, A * T * T.T * A.T, T)),
    (MatrixIntegral(sp.exp(-norm2(w)), w), rules.substitute_matrix(w, A * w + u, w)),
    (MatrixIntegral(sp.exp(-norm2(T) - b * norm2(T * u)), T), rules.complete_square()),
    (MatrixIntegral(sp.exp(-norm2(A * w - u) - b * norm2(w)), w), rules.gaussian_vector()),
    (MatrixIntegral(sp.exp(-b * norm2(T) + Inner(u, T * v)), T), rules.split_integral()),
    (trace(Cholesky(sp.MatMul(A, b * A.T))), rules.same_factor(sp.sqrt(b) * A)),
    (sp.Integral(3 * sp.exp(-k * y), (y, 0, oo)), rules.by(lemma, {b: k})),
    (5 / k, rules.by_reverse(lemma, {b: k})),
]

UNSOUND = {
    "not monotone": (line(sp.exp(x), 1, 4), rules.substitute(x, y**2, y, (-1, 2))),
    "other limits": (line(sp.exp(x), 0, 1), rules.substitute(x, 2 * y, y, (0, 1))),
    "reversed limits": (line(sp.exp(x), 1, 0), rules.substitute(x, y, y, (0, 1))),
    "half the line": (line(sp.exp(-(x**2))), rules.substitute(x, r, r)),
    "slope of unknown sign": (line(sp.exp(-(x**2))), rules.substitute(x, a * y, y)),
    "a pole inside": (line(sp.exp(x), -1, 1), rules.substitute(x, -1 / y, y, (-1, 1))),
    "a captured parameter": (line(a * x, 0, 1), rules.substitute(x, a, a, (0, 1))),
    "diverges at 0": (line(x ** (a - 1) * sp.exp(-x), 0), rules.known_integral()),
    "diverges at infinity": (line(x**k * sp.exp(a * x), 0), rules.known_integral()),
    "growing Gaussian": (line(sp.exp(a * x**2)), rules.known_integral()),
    "chi moment of order 0": (line(sp.exp(a * x - x**2) / x, 0), rules.known_integral()),
    "growing chi moment": (line(sp.exp(x + a * x**2), 0), rules.known_integral()),
    "heavy tail": (line((1 + x) ** -k, 0), rules.known_integral()),
    "not the root": (line(x**k * (2 - x**2) ** k, 0, 1), rules.known_integral()),
    "U for every a": (CHI, rules.differential_equation(a, [hyperu(k / 2, half, a**2 / 2)])),
    "wrong slope": (CHI, rules.differential_equation(a, [EVEN])),
    "no solution": (CHI, rules.differential_equation(a, [EVEN, a * EVEN])),
    "changes sign": (
        line(sp.Integral((x - y) / (x + y) ** 3, (y, 0, 1)), 0, 1),
        rules.exchange_integrals(x),
    ),
    "a triangle": (line(sp.Integral(sp.exp(y), (y, 0, x)), 0, 1), rules.exchange_integrals(x)),
    "not a difference": (sp.Sum(1 / i, (i, 1, d)), rules.telescope(lambda m: -1 / (m + 1))),
    "∞ - ∞": (
        line(2 * x, 0) - 2 * sp.Integral(y, (y, 0, oo)),
        rules.substitute(y, x, x, (0, oo)),
        rules.simplify(),
    ),
    "∞ - ∞ on building": (
        line(x, 0) - sp.Integral(y, (y, 0, oo)),
        rules.substitute(y, x, x, (0, oo)),
    ),
    "∞ / ∞": (line(b * sp.exp(x)) / line(sp.exp(x)), rules.simplify()),
    "0 / 0": ((a**2 + a) / a, rules.simplify()),
    "not triangular": (Jacobian((A + A.T) * u, u), rules.triangular_jacobian()),
    "a full matrix": (Jacobian(u * v.T * u, u), rules.triangular_jacobian()),
    "off the group": (GAUSSIAN, rules.substitute_matrix(T, -U, U)),
    "not onto": (GAUSSIAN, rules.substitute_matrix(T, U + A, U)),
    "onto another set": (GAUSSIAN, rules.substitute_matrix(T, U * U.T, U)),
    "may collapse": (MatrixIntegral(sp.exp(-norm2(w)), w), rules.substitute_matrix(w, a * w, w)),
    "indefinite": (MatrixIntegral(sp.exp(norm2(T * u) - norm2(T)), T), rules.complete_square()),
    "singular": (MatrixIntegral(sp.exp(-norm2(u.T * w)), w), rules.gaussian_vector()),
    "entries interact": (MatrixIntegral(sp.exp(-norm2(T * A)), T), rules.split_integral()),
    "negative factor": (trace(Cholesky(sp.MatMul(A, A.T))), rules.same_factor(-A)),
    "wrong factor": (
        Entry(RANK_ONE, d, d),
        rules.cholesky_entries(lambda p: 1, lambda p, q: 0, []),
    ),
    "wrong solution": (
        Entry(sp.Inverse(A) * u, d),
        rules.solve_triangular(lambda p: Entry(u, p), []),
    ),
    "outside the lemma": (sp.Integral(sp.exp(-a * r), (r, 0, oo)), rules.by(lemma, {b: a})),
    "another integral": (sp.Integral(r * sp.exp(-b * r), (r, 0, oo)), rules.by(lemma)),
    "reverse, outside the lemma": (a, rules.by_reverse(lemma, {b: -k})),
}


@pytest.mark.parametrize(("start", "rule"), SOUND, ids=lambda item: getattr(item, "name", ""))
def test_a_rule_agrees_with_brute_force(start, rule):
    proof = Derivation.start(start, DOMAIN).then(rule)
    assert proof.unmet == []
    for size in (1, 2, 3, 4) if start.has(d) else (1,):
        for point in explicit_points(DOMAIN, 2, size, {d: size}):
            for before, after in proof.steps[1].pairs:
                assert value(after, point, 1) == pytest.approx(value(before, point, 1), rel=1e-9)


@pytest.mark.parametrize("case", UNSOUND)
def test_an_unsound_step_leaves_a_condition_unmet(case):
    start, *steps = UNSOUND[case]
    proof = Derivation.start(start, DOMAIN)
    for step in steps:
        proof = proof.then(step)
    assert proof.unmet


def test_only_a_concluded_derivation_is_symbolic():
    proof = Derivation.start(line(sp.exp(-b * x), 0), DOMAIN).then(rules.known_integral())
    assert proof.status is Status.OPEN
    assert proof.conclude(1 / b).status is proof.conclude().status is Status.SYMBOLIC
    assert proof.conclude(2 / b).status is Status.OPEN
    assert proof.conclude(1 / b).then(rules.simplify()).status is Status.OPEN


def test_a_divergent_integral_does_not_equal_itself():
    assert Derivation.start(line(sp.exp(x)), DOMAIN).conclude(line(sp.exp(x))).status is Status.OPEN
    assert Derivation.start(CHI, DOMAIN).conclude(CHI).status is Status.SYMBOLIC


def test_every_symbol_must_be_in_the_domain():
    assert Derivation.start(y, DOMAIN).conclude(y).status is Status.OPEN


def test_the_vector_gaussian_integral_in_one_dimension():
    start = MatrixIntegral(sp.exp(-norm2(A * w - u) - b * norm2(w)), w)
    found = Derivation.start(start, DOMAIN).then(rules.gaussian_vector()).line
    scalar = line(sp.exp(-((2 * x - 3) ** 2) - 5 * x**2))
    assert value(found, {d: 1, A: [[2]], u: [[3]], b: 5}) == pytest.approx(value(scalar, {}))
