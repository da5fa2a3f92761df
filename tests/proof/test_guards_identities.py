"""Every rewriting that the algebra offers keeps the value, also at zero and at negative points.

Each family holds calls that an identity fits, beside calls that miss one of its conditions.
"""

from functools import cache, partial

import pytest
import sympy as sp
from sympy import besseli, besselj, besselk, binomial, gamma, polygamma

from haarlab.proof import Domain, equal
from haarlab.proof.alignments import alignments
from haarlab.proof.explicit import value
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, incomplete_beta
from haarlab.proof.normal import normal

a, b, c, p, u = sp.symbols("a b c p u", positive=True)
x, y, z = sp.symbols("x y z", real=True)
i, j, k, m = sp.symbols("i j k m", integer=True)
n, h = sp.Symbol("n", integer=True, positive=True), sp.Symbol("h", nonnegative=True)
half, third = sp.S.Half, sp.Rational(1, 3)
FACTS = Domain(where=[u < 1, z < 1]).facts
VALUES = {
    a: ("3/7", "3/7", "3/7"),
    b: ("13/10", "1", "13/10"),
    c: ("29/11", "29/11", "29/11"),
    p: ("17/10", "1", "17/10"),
    u: ("2/7", "2/7", "2/7"),
    x: ("7/3", "0", "-12/5"),
    y: ("4/5", "0", "-4/5"),
    z: ("3/10", "0", "-5/3"),
    h: ("5/4", "0", "5/4"),
    k: ("2", "0", "-1"),
    m: ("5", "0", "-3"),
    n: ("4", "1", "3"),
}
POINTS = [{symbol: sp.Rational(row[at]) for symbol, row in VALUES.items()} for at in range(3)]


@cache
def numbers(expression):
    """Its value at each point, or NaN where it has none."""
    if expression.has(sp.Sum, sp.Product):
        return [float(value(expression, point)) for point in POINTS]
    expression = expression.replace(
        incomplete_beta, lambda first, second, end: sp.betainc_regularized(first, second, 0, end)
    )
    return [complex(expression.xreplace(point).evalf()) for point in POINTS]


def assert_same_values(before, after):
    assert numbers(after) == pytest.approx(numbers(before), rel=1e-9, abs=1e-12), (before, after)


def total(term, low=1, high=n):
    return sp.Sum(term, (i, low, high))


FAMILIES = [
    [(-1) ** (3 * m + 2 * k + 1), (-1) ** (m + 2)],
    [(p + 1) ** x, (p + 1) ** (x + 2), (p + 2) ** (x + 1)],
    [gamma(p), gamma(p + 3), gamma(2 * p), gamma(3 * p), gamma(p + half)],
    [gamma(u), gamma(1 - u), gamma(3 - u), gamma(u + 2), gamma(half * 3 - u)],
    [gamma(p), gamma(2 - p / 2), gamma(p / 2), gamma(3 - p)],
    *([polygamma(order, t) for t in (u, u + 2, 2 * u, 1 - u, 2 - u)] for order in (0, 1, 2)),
    [
        sp.erfc(x),
        sp.erf(x),
        sp.erf(x + 1),
        sp.erf(-x - 1, evaluate=False),
        sp.erf(1 / p),
        sp.erf(p),
    ],
    [sp.erf(x), sp.erfi(x), sp.lowergamma(a, h)],
    [sp.uppergamma(a, h), sp.uppergamma(a + 1, h), sp.uppergamma(a + 1, p)],
    [sp.uppergamma(x, p), sp.uppergamma(x + 2, p)],
    [sp.expint(1, p), sp.expint(3, p), sp.expint(a, p), sp.expint(5 * third, p)],
    [sp.zeta(3, p), sp.zeta(2, p), sp.zeta(c, half), sp.zeta(c, 3), sp.zeta(c, third)],
    [sp.zeta(c, 3 * half), sp.zeta(c, p), sp.zeta(c, 1, evaluate=False)],
    *([f(v, p) for v in (half, -half, 3 * half, -5 * half, -third)] for f in (besseli, besselj)),
    [besselk(v, p) for v in (half, 5 * half, -third, a, -a - 1, b)],
    *([f(a, p), f(a + 1, p), f(a + 2, p), f(a + 3, c)] for f in (besseli, besselj, besselk)),
    [besseli(a, p), besseli(a - 1, p), besselk(a, p), besselk(a - 1, p)],
    [besseli(a, p), besselk(a, p), besseli(-c, p), besseli(-half - n, p), hyp1f1(a, b, p)],
    [binomial(x, 3), binomial(x, n), binomial(x + 1, n), binomial(x, n + 1), binomial(x, n - 1)],
    [binomial(n, k), binomial(n - 1, k), binomial(n, k - 1)],
    [incomplete_beta(a, b, u), incomplete_beta(b, a, 1 - u), incomplete_beta(a, c, u / 2)],
    [sp.betainc(a, b, 0, u), sp.betainc_regularized(a, b, u / 2, u), incomplete_beta(a, b, 1)],
    [sp.log(t) for t in (sp.sqrt(p + 1) + sp.sqrt(p), sp.sqrt(p + 1) - sp.sqrt(p), sp.sqrt(p) + 2)],
    [sp.atan(p), sp.atan(1 / p), sp.atan(x), sp.asin(u), sp.asin(y / 2)],
    [sp.atan(p - 3), sp.atan(1 / (3 - p)), sp.asin(1 / (1 + h))],
    [sp.atan(half), sp.atan(third), sp.atan(2), sp.atan(3)],
    [sp.atan(half), sp.atan(third), sp.atan(sp.Rational(1, 5)), sp.atan(sp.Rational(1, 7))],
    [total(1 / i), total(1 / i, 1, n + 2), total(1 / i, 2, n + 1), total(1 / i**2, 1, n + 1)],
    [total(sp.log(t)) for t in (2 * i + p, 2 * n + p - 2 * i, i**2 + 1, p * i + 1)],
    [total(sp.log(i), 1, n - 1), total(sp.log(n - i), 1, n - 1), total(sp.erf(i))],
    [hyp1f1(*row, x) for row in ((-2, b), (b + 2, b), (2, 4), (half, 5 * half), (2, 7 * half))],
    [hyp1f1(2, 4, p), hyp1f1(1, 2, -p), hyp1f1(half, 5 * half, p), hyp1f1(1, c, p)],
    [hyp1f1(a, b, x), hyp1f1(a + 1, b, x), hyp1f1(a, b + 2, x), hyp1f1(b - a, b, -x)],
    [hyperu(*row, p) for row in ((0, b), (a, a + 3), (1, b), (a, a), (2, b), (a + 1, a))],
    [hyperu(*row, p) for row in ((a, b), (a, b + 1), (a + 2, b), (a - b + 1, 2 - b))],
    [hyperu(a, half, h), hyperu(1, half, h), hyperu(a + half, 3 * half, h + 1), sp.erfc(h)],
    *(
        [hyp2f1(*row, t) for row in rows]
        for t in (u, -p)
        for rows in (
            [(-2, b, c), (a, c + 2, c), (a, a + half, 2 * a + 1), (a, a + half, 2 * a)],
            [(1, 1, 2), (1, b, 2), (1, a + 1, 2), (a, b, 2), (half, 1, 3 * half)],
            [(half, half, 3 * half), (half, b, 3 * half), (a, b, 2 * a), (a, b, 2 * a + 1)],
        )
    ),
    [hyp2f1(*row, u) for row in ((2, 3, 4), (2, half, 4), (1, b, 3), (2, 2, 3), (1, a, c))],
    [hyp2f1(*row, z) for row in ((-2, b, c), (a, c + 2, c), (a, a + half, 2 * a), (1, b, 3))],
    [hyp2f1(a, b, a + b + c, 1), hyp2f1(a + 1, b, a + b + c, 1), hyp2f1(-a, -b, c, 1)],
    [hyp2f1(*row, z) for row in ((a, b, c), (a + 1, b, c), (a, b + 1, c), (a, b, c + 2))],
    [hyp2f1(a, b, c, z), hyp2f1(b, a, c, z), hyp2f1(c - a, c - b, c, z)],
    [hyp2f1(a, b, c, z), hyp2f1(a, c - b, c, z / (z - 1)), hyp2f1(c - a, b, c, z / (z - 1))],
]

UNRELATED = [
    [polygamma(n, 2 * u), polygamma(n, u)],
    [besseli(n, x), besseli(n + 2, x), besselj(n, x), besselj(n + 2, x)],
    [binomial(c, a), binomial(c + 1, a), binomial(c, a + 1)],
    [hyp1f1(a, b, x), hyp1f1(a + 1, b, y), hyp1f1(a + 1, c, x)],
    [polygamma(0, u), polygamma(1, 1 - u), polygamma(2, u + 1)],
    [hyp2f1(1, 1, 2, z), hyp2f1(half, half, 3 * half, z)],
]

FORMULAS = [
    *(f(p + third) for f in (sp.cot, sp.csc, sp.coth, sp.csch, sp.acosh, sp.catalan, sp.loggamma)),
    *(f(x) for f in (sp.tan, sp.sec, sp.sinh, sp.cosh, sp.tanh, sp.sech, sp.asinh)),
    *(f(y) for f in (sp.acos, sp.atanh)),
    *(f(x, y, 1) for f in (sp.Max, sp.Min)),
    *(sp.harmonic(n, order) for order in (1, 2, 3)),
    *(sp.factorial2(count) for count in (n, 2 * n, 2 * n + 1)),
    *(sp.rf(*pair) for pair in ((p, a), (x, n), (h, n), (-n - p, n), (1 - n, n), (-p, n))),
    *(binomial(*pair) for pair in ((p + a, a), (n, n + 1 + k**2), (n, k), (x, n), (-n, n))),
    sp.ff(x, n),
    sp.sign(x - 1),
    sp.factorial(p),
    *(sp.asin(sp.sin(t)) for t in (u, -u, x, p, -p)),
    *(sp.atan(sp.tan(t)) for t in (u, p, -p)),
    *(f(times * sp.atan(x)) for f in (sp.sin, sp.cos) for times in (2, 3, 5 * half)),
    sp.sqrt(x**2 * p),
    sp.sqrt((u - 1) * (z - 1)),
    sp.sqrt((1 - u) * h),
    ((u - 1) ** 2 * h) ** a,
    (x**2) ** a,
    (x * y) ** a,
    abs((u - 1) * x) + abs(h * (z - 1)),
    sp.log((u - 1) * (z - 1)),
    sp.log(12 * sp.sqrt(p + 1) * sp.exp(x) / (x - 1) ** 2),
    sp.Product(x + i, (i, 1, n)),
    sp.Product(h * i, (i, 1, n)),
    sp.Product(p * i, (i, 2, n)),
    sp.Product(x + i, (i, 2, 4)),
    total(x + 1 / i, 3, 5),
    total(1 / i, 3, 2),
    total(i**3 + p * i + 1 / i + sp.sqrt(i), 2, n + 2),
    *(
        total(sp.Sum(term, (j, low, high)), 2, n + 1)
        for term, low, high in (
            (1 / j, 2, i),
            (1 / j, 2, i - 1),
            (1 / j, 1, i),
            (1 / j, 2, i + 1),
            (1 / (i + j), 2, i),
            (1 / (n + 1 - j), 2, i - 1),
        )
    ),
    total(sp.Product(x + j, (j, 1, i))),
]


def rewritings(calls):
    return list(alignments(sp.Add(*calls), FACTS, partial(equal, facts=FACTS)))


@pytest.mark.parametrize("calls", UNRELATED, ids=lambda calls: str(calls[0]))
def test_no_identity_is_offered_where_a_condition_fails(calls):
    assert not rewritings(calls)


@pytest.mark.parametrize("calls", FAMILIES, ids=lambda calls: str(calls[0]))
def test_an_identity_keeps_the_value(calls):
    offered = rewritings(calls)
    assert offered
    for call, rewritten in offered:
        assert_same_values(call, rewritten)


@pytest.mark.parametrize("formula", FORMULAS, ids=str)
def test_the_normal_form_keeps_the_value(formula):
    assert_same_values(formula, normal(formula, FACTS))


@pytest.mark.parametrize(
    ("left", "right", "is_true"),
    [
        (sp.sin(x + y), sp.sin(x) * sp.cos(y) + sp.cos(x) * sp.sin(y), True),
        (sp.cos(2 * x), 1 - 2 * sp.sin(x) ** 2, True),
        (sp.sin(x), sp.cos(x), False),
        (sp.sqrt(sp.sin(x) ** 2), sp.sin(x), False),
        (1 / (1 + p) + 1 / (1 + p) ** 2, (2 + p) / (1 + p) ** 2, True),
        (sp.exp(x) * (p - 1), sp.exp(2 * x) * (p - 1), False),
        (sp.Integral(sp.erfc(x), (x, 0, 1)) + sp.erfc(x), 1 - sp.erf(x), False),
        (sp.Product(2 / i, (i, 1, sp.oo)), 2 * sp.Product(1 / i, (i, 1, sp.oo)), False),
    ],
    ids=str,
)
def test_equality(left, right, is_true):
    assert equal(left, right) == is_true
