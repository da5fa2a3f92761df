"""Limits and convergence, at the borders between one order of growth and the next."""

import pytest
import sympy as sp
from sympy import atan, cos, erf, erfc, exp, log, oo, pi, sin, sqrt

from haarlab.proof import Domain, equal
from haarlab.proof.limits import is_integrable_at, limit

x, r, t = sp.symbols("x r t", real=True)
a, h = sp.Symbol("a", positive=True), sp.Symbol("h", nonnegative=True)
FACTS = Domain().facts

# (expression, end, the limit from above, or None if it is not the same for all parameters)
LIMITS = [
    (1 / x, 0, oo),
    (log(x), 0, -oo),
    (sp.cos(x) / (2 * x - sp.pi), sp.pi / 2, -sp.S.Half),
    (sp.sin(x) / (x - sp.pi), sp.pi, -1),
    (abs(x) / x, 0, 1),
    (abs(x) / x, -oo, -1),
    (r / x, 0, None),
    (h * x, oo, None),
    (x**r, oo, None),
    (exp(h * x), oo, None),
    (exp(x**h), oo, None),
    (exp(-exp(-h * x)), oo, None),
    (exp(x - x**2), oo, 0),
    (exp(x**a - x), oo, None),
    (exp(x) - x**a, oo, oo),
    (log(x) - sqrt(x), oo, -oo),
    (log(x**3 + 1) / log(2 * x), oo, 3),
    (log(log(x)) / log(x), oo, None),
    (log(exp(2 * x) + x) / x, oo, 2),
    (log(2 * x + 1) - log(x + a), oo, log(2)),
    (log(cos(x)) / x**2, 0, -sp.S.Half),
    ((3 * x + 1) / (2 * x - 1), oo, sp.Rational(3, 2)),
    ((x + 1) / (h * x + 1), oo, None),
    (1 / sqrt(h + 1 / x), oo, None),
    (log(h + 1 / x), oo, None),
    ((exp(a * x) - 1) / x, 0, a),
    (x * (pi / 2 - atan(3 * x)), oo, sp.Rational(1, 3)),
    (erf(x) / x, 0, 2 / sqrt(pi)),
    (sp.asin(x) * atan(2 * x) / x**2, 0, 2),
    (sin(x) / (x - pi), pi, -1),
    (cos(x) / (x - pi / 2), pi / 2, -1),
    (sp.gamma(x), 0, None),
    (sp.besselj(x, 1), oo, None),
    (sp.besseli(x, 1 / x), oo, None),
    (sin(x), oo, None),
    (sin(x) - cos(x), oo, None),
    (exp(sin(x)), oo, None),
    (1 / (x * sin(x)), oo, None),
    (atan(x), -oo, -pi / 2),
    (atan(x * sin(x)), oo, None),
    (erf(x), -oo, -1),
    (erf(a * x), oo, 1),
    (erfc(x), -oo, 2),
    (sp.lowergamma(a, x), oo, sp.gamma(a)),
    (sp.uppergamma(a, x) * exp(x) * x ** (1 - a), oo, 1),
    (sp.Integral(exp(-x * t), (t, 0, oo)) * x, 0, None),
    (sp.Derivative(x**2, x), 1, None),
]

# (integrand, end, side, whether it is shown to be integrable there)
ENDS = [
    (x ** (a - 1), 0, 1, True),
    (x ** (h - 1), 0, 1, False),
    (x ** (-a - 1), oo, -1, True),
    (x ** (-h - 1), oo, -1, False),
    (1 / (x * log(x)), oo, -1, False),
    (1 / x, -oo, 1, False),
    (exp(x), -oo, 1, True),
    (exp(-h * x), oo, -1, False),
    (exp(1 / (x - 1)), 1, -1, True),
    (exp(1 / (x - 1)), 1, 1, False),
    (sin(x) / x**2, oo, -1, True),
    (sin(x) ** 2 / x, oo, -1, False),
    (sp.Integral(t, (t, 0, x)) / x**2, oo, -1, False),
]


@pytest.mark.parametrize(("expression", "end", "wanted"), LIMITS, ids=str)
def test_limit(expression, end, wanted):
    found = limit(expression, x, sp.S(end), 1, FACTS)
    assert found == wanted or (None not in (found, wanted) and equal(found, wanted))


def test_a_limit_from_below():
    assert limit(atan(1 / (x - 2)), x, sp.S(2), -1, FACTS) == -pi / 2


def test_a_fact_about_the_variable_does_not_make_a_function_continuous():
    assert limit(abs(x) / x, x, sp.S.Zero, 1, Domain(where=[x > 0]).facts) == 1


@pytest.mark.parametrize(("body", "end", "side", "is_shown"), ENDS, ids=str)
def test_integrability(body, end, side, is_shown):
    assert is_integrable_at(body, x, sp.S(end), side, FACTS) == is_shown
