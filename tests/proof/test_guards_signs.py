"""The signs of expressions, above all whether zero is among them."""

import pytest
import sympy as sp

from haarlab.proof import Domain, at_least, differs, equals, holds
from haarlab.proof.functions import hyp1f1, hyperu, incomplete_beta

x, y, t = sp.symbols("x y t", real=True)
p, h = sp.Symbol("p", positive=True), sp.Symbol("h", nonnegative=True)
i, m = sp.symbols("i m", integer=True)
n, even = sp.Symbol("n", integer=True, positive=True), sp.Symbol("e", even=True)
oo, pi, sin, cos, exp = sp.oo, sp.pi, sp.sin, sp.cos, sp.exp
ODD = (sp.sign, sp.erf, sp.atan, sp.sinh, sp.tanh, sp.asinh, sp.asin, sp.atanh)


def integral(body, low, high):
    return sp.Integral(body, (t, low, high))


SIGNS = [
    *((f(x), [x <= 0], "-0") for f in ODD),
    *((f(x), [], "+") for f in (exp, sp.cosh, sp.erfc)),
    (abs(x), [], "0+"),
    (abs(x), [x < 0], "+"),
    (sp.log(p), [p <= 1], "-0"),
    (x**2, [], "0+"),
    (x**3, [x <= 0], "-0"),
    (x**-2, [], "+"),
    (x**m, [x < 0], "-+"),
    (x**n, [x <= 0], "-0+"),
    (x**even, [], "0+"),
    (x ** (n - 1), [sp.Eq(x, 0)], "0+"),
    (x**p, [x >= 0], "0+"),
    (x**y, [x > 0], "+"),
    (x + y, [x >= 0, y >= 0], "0+"),
    (x + y, [x > 0, y >= 0], "+"),
    (x - y, [x > 0, y > 0], "-0+"),
    (x * y, [x < 0, y >= 0], "-0"),
    (3 - x, [2 * x <= 6], "0+"),
    (x, [-p * x > 0], "-"),
    (x, [h * x >= 0], "-0+"),
    (x, [sp.Ne(x, 0)], "-+"),
    (m + 1, [m < 0], "-0"),
    (m - 1, [m > 0], "0+"),
    (m - 1, [m >= 0], "-0+"),
    (m + 1, [sp.Ne(m, 0)], "-0+"),
    (x + 1, [x < 0], "-0+"),
    (p - 1, [], "-0+"),
    (m - 1, [], "-0+"),
    (x**2 - 2 * x + 1, [], "0+"),
    (x**2 - x + 1, [], "+"),
    (x - x**2 - 1, [], "-"),
    (x**2 - 3 * x + 2, [], "-0+"),
    (x**2 + 2 * x * y + y**2 + h, [], "0+"),
    (sin(x), [x > 0, x < pi], "+"),
    (sin(x), [x >= 0, x < pi], "0+"),
    (sin(x), [x > 0, x <= pi], "0+"),
    (sin(x), [x > 0, x < 2 * pi], "-0+"),
    (sin(x), [x > -pi, x < 0], "-"),
    (sin(x), [x > pi, x < 2 * pi], "-"),
    (cos(x), [x > -pi / 2, x < pi / 2], "+"),
    (cos(x), [x > 0, x < pi], "-0+"),
    (1 - sin(x), [], "0+"),
    (1 + cos(x), [], "0+"),
    (1 - cos(x), [x > 0, x < pi], "+"),
    (1 - sin(x), [x > 0, x < pi], "0+"),
    (1 + 2 * sin(x), [], "-0+"),
    (1 - 2 * sin(x), [], "-0+"),
    (1 - sin(x) ** 2, [], "0+"),
    (2 - 3 * sin(x) ** 2, [], "-0+"),
    (2 - 1 / sin(x), [], "-0+"),
    (1 - sp.erf(x), [], "+"),
    (1 + sp.tanh(x), [], "+"),
    (1 - sp.atan(x), [], "-0+"),
    (1 - x * y, [x > 0, x < 1, y > 0, y < 1], "+"),
    (1 - x * y, [x >= 0, x <= 1, y >= 0, y <= 1], "0+"),
    (1 - x * y, [x < 1, y < 1], "-0+"),
    (1 - x + x * p, [x >= 0, x <= 1], "+"),
    (1 - x + x * h, [x >= 0, x <= 1], "0+"),
    (1 - x + x * h, [x >= 0, x < 1], "+"),
    (1 - x - x * p, [x > 0, x < 1], "-0+"),
    (exp(x) - 1, [x >= 0], "0+"),
    (1 - exp(x), [x > 0], "-"),
    (exp(x) - 2, [x > 0], "-0+"),
    (2 * exp(x) - 1, [x < 0], "-0+"),
    (y * exp(x) - 1, [x > 0], "-0+"),
    (p**x - 1, [p > 1, x < 0], "-"),
    (p**x - 1, [x > 0], "-0+"),
    (sp.gamma(x), [x > 0], "+"),
    (sp.beta(p, x), [], "-0+"),
    (hyperu(x, p, p), [], "-0+"),
    (hyp1f1(h, p, h), [], "+"),
    (hyp1f1(x, p, p), [], "-0+"),
    (sp.besseli(0, x), [], "+"),
    (sp.besseli(h, p), [], "+"),
    (sp.besseli(1, x), [], "-0+"),
    (sp.besseli(x, p), [], "-0+"),
    (integral(exp(t), 0, h), [], "0+"),
    (integral(exp(t), p, 0), [], "-"),
    (integral(exp(t), x, y), [x + y > 0], "-0+"),
    (integral(exp(t), -oo, x), [], "+"),
    (integral(-exp(-t), x, oo), [], "-"),
    (integral(t, -p, 0), [], "-"),
    (integral(t, 0, -p), [], "+"),
    (sp.Sum(1 / i, (i, 1, n)), [], "+"),
    (sp.Sum(1 / i, (i, 1, n - 1)), [], "0+"),
    (sp.Sum(1 / i, (i, n, n)), [], "+"),
    (sp.Sum(i, (i, 0, n - 1)), [], "0+"),
    (sp.Product(h * i, (i, 1, n)), [], "0+"),
    (sp.Product(sp.S.Zero, (i, 1, n - 1)), [], "0+"),
]

# Here the kernel may allow more signs than there are.
TAKEN = [
    (h * x**2 + h * x + h, [], "0+"),
    (sin(x), [x > 2 * pi, x < 3 * pi], "+"),
    (incomplete_beta(p, p, h), [h <= 1], "0+"),
    (integral(exp(-t), oo, 0), [], "-"),
    (integral(t, 0, x), [], "0+"),
    (integral(t * exp(t), -oo, x), [], "-0+"),
    (integral(exp(t), x, x), [], "0"),
    (integral(t, -1, 1), [t > 0], "0"),
    (sp.Product(-i, (i, 1, n)), [], "-+"),
    (sp.Product(1 / i, (i, 1, oo)), [], "0"),
    (sp.Product(-1 / i, (i, -oo, -1)), [], "0"),
]


def signs(expression, where):
    return {"-0+"[sign + 1] for sign in Domain(where=where).facts.signs(expression)}


@pytest.mark.parametrize(("expression", "where", "taken"), SIGNS, ids=str)
def test_finds_exactly_the_signs_that_are_taken(expression, where, taken):
    assert signs(expression, where) == set(taken)


@pytest.mark.parametrize(("expression", "where", "taken"), TAKEN, ids=str)
def test_excludes_no_sign_that_is_taken(expression, where, taken):
    assert signs(expression, where) >= set(taken)


@pytest.mark.parametrize(
    ("statement", "follows"),
    [
        (at_least(sp.gamma(p + 1), p * sp.gamma(p)), True),
        (differs(sp.gamma(p + 1), p * sp.gamma(p)), False),
        (differs(h), False),
        (equals(h), False),
        (at_least(x), False),
        (sp.false, False),
        (sp.Or(x > 0, y > 0), False),
    ],
    ids=str,
)
def test_statements(statement, follows):
    assert holds(statement, Domain().facts) == follows
