"""Each entry of the tables has the right value, needs its conditions, and fits no other shape."""

import numpy as np
import pytest
import sympy as sp
from scipy.integrate import quad
from sympy import besseli, besselj, besselk, binomial, cos, exp, factorial, log, oo, pi, rf, sin

from haarlab.proof import Domain
from haarlab.proof.explicit import value
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, log_chi_mgf
from haarlab.proof.series import look_up_series
from haarlab.proof.table import is_established, look_up

a, b, c, s, u, w, x, z = sp.symbols("a b c s u w x z", real=True)
p, i = sp.Symbol("p", positive=True), sp.Symbol("i", integer=True)
n = sp.Symbol("n", integer=True, positive=True)
POINT = sp.Dict({a: 1.3, b: 1.7, c: 4.6, s: 1.4, u: 0.8, w: 0.6, z: 0.3, p: 2.3, n: 5})
HALF, LINE, UNIT = (0, oo), (-oo, oo), (0, 1)
POWER = x ** (s - 1)
ANY_VALUE = Domain().facts

# (integrand, range, the expressions that must be positive)
INTEGRALS = [
    (POWER * exp(-b * x**3), HALF, [s, b]),
    (exp(-b / x**2) / x ** (s + 1), HALF, [s, b]),
    (x**2 * exp(a * x - b * x**2), LINE, [b]),
    (cos(u + w * x) * exp(a * x - b * x**2), LINE, [b]),
    (sp.erf(u + w * x) * exp(a * x - b * x**2), LINE, [b]),
    (POWER * exp(a * x - b * x**2), HALF, [s, b]),
    (POWER * (u + w * x**2) ** -c, HALF, [s, u, w, 2 * c - s]),
    (POWER * (8 - x**3) ** a, (0, 2), [s, a + 1]),
    (POWER * exp(-a * x**2 - b / x**2), HALF, [a, b]),
    ((x - 1) ** (s - 1) * (3 - x) ** (a - 1) * exp(w * x), (1, 3), [s, a]),
    (POWER * (2 - x) ** (a - 1) * (3 + w * x) ** -c, (0, 2), [s, a, 3 + 2 * w]),
    ((x - 2) ** (s - 1) * exp(-b * x), (2, oo), [s, b]),
    (POWER * (2 + w * x) ** -c * exp(-b * x), HALF, [s, w, b]),
    (POWER * (2 + x) ** -c * (3 + 2 * x) ** -a, HALF, [s, a + c - s]),
    (x**s * exp(-a * x) / (exp(p * x) - 1), HALF, [s, a + p]),
    (x**p * exp(-a * x) / (exp(2 * x) + 1), HALF, [a + 2]),
    (POWER * log(x) ** 2 * exp(-b * x), HALF, [s, b]),
    (POWER * log(1 - x) * (1 - x) ** p, UNIT, [s]),
    (POWER * cos(w * x) * exp(-b * x**2), HALF, [s, b]),
    (POWER * sin(w * x) * exp(-b * x**2), HALF, [s + 1, b]),
    (POWER * sp.erf(w * x) * exp(-b * x**2), HALF, [s + 1, b]),
    (POWER * besselj(p, w * x) * exp(-b * x**2), HALF, [s + p, w, b]),
    (POWER * besseli(p, w * x) * exp(-2 * x), HALF, [s + p, w, 2 - w]),
    (POWER * sp.lowergamma(p, 2 * x) * exp(-b * x), HALF, [s + p, b]),
    (POWER * hyp1f1(a, c, w * x) * exp(-2 * x), HALF, [s, c, 2 - w]),
    (POWER * (1 - x) ** (b - 1) * hyp1f1(a, s, w * x), UNIT, [s, b]),
    (POWER * (1 - x) ** (b - 1) * hyp2f1(a, u, s, w * x), UNIT, [s, b, 1 - w]),
    (POWER * sp.erfc(w * x**2), HALF, [s, w]),
    (POWER * sp.uppergamma(a, w * x), HALF, [s, w, s + a]),
    (POWER * besselk(u, w * x), HALF, [w, s - u, s + u]),
    (POWER * hyp1f1(c, p + 1, -2 * x), HALF, [s, c - s, p + 1 - s]),
    (POWER * hyperu(c, u, w * x), HALF, [w, s, c - s, s - u + 1]),
    (POWER * cos(w * x) * exp(-b * x), HALF, [s, b]),
    (x**p * sin(w * x) * exp(-b * x), HALF, [b]),
    (sin(w * x) * exp(-b * x) / x, HALF, [b]),
    (cos(w * x) * (u + b * x**2) ** -c, HALF, [u, b, c, w]),
    (x * sin(-p * x) * (3 + 2 * x**2) ** -c, HALF, [2 * c - 1]),
    (exp(a * cos(x + 1)) * cos(2 * x + 2), (1, 1 + 2 * pi), []),
    (exp(a * cos(x)), (0, pi), []),
]

# These fall too slowly for plain quadrature. The values are those at s = 1/2.
WAVES = [
    (POWER * sin(2 * x), [s + 1, 1 - s], sp.sqrt(pi) / 2),
    (POWER * sin(-p * x), [s + 1, 1 - s], -sp.sqrt(pi / (2 * p))),
    (POWER * cos(2 * x), [s, 1 - s], sp.sqrt(pi) / 2),
    (POWER * besselj(1, 2 * x), [s + 1, 3 - 2 * s], sp.gamma(0.75) / sp.gamma(1.25) / 2),
]

NOT_IN_THE_TABLE = [
    (exp(-(x**a)), HALF),
    (exp(-(x**2)) / x**2, LINE),
    (x**n * exp(-(x**2)), LINE),
    (sp.atan(x + 1) * exp(-(x**2)), LINE),
    (cos(x**3) * exp(-(x**2)), LINE),
    (exp(-(x**2) - 1 / x), HALF),
    ((1 + x) ** -p * (1 + x**2) ** -2, HALF),
    ((1 + x + x**2) ** -(p + 1), HALF),
    (x * (1 / x**2 - 1) ** p, UNIT),
    (exp(-x) * (1 + x) ** p * (2 + x) ** p, HALF),
    (exp(x) * (1 + x) ** p, UNIT),
    ((1 + x) ** -2 * (2 + x) ** -p * (3 + x) ** -(p / 2), HALF),
    (x**2 / (exp(x) + 2), HALF),
    (x**2 / (exp(x) + 1) ** 2, HALF),
    (x**2 / (exp(x**2) + 1), HALF),
    (x**2 / (x**4 * exp(x) + 1), HALF),
    (exp(-x) / log(x + 2), HALF),
    (exp(-x) * sp.sqrt(log(x + 1)), HALF),
    (exp(-x) * besselj(x, x), HALF),
    (exp(-x) * sp.erf(x + 1), HALF),
    (exp(-(x**3)) * cos(x), HALF),
    (exp(-1 / x) * sp.erf(1 / x) / x**3 * hyp2f1(p, p, 1, -1 / x), HALF),
    (exp(-x) * hyp2f1(p, p, p + 1, -x), HALF),
    (hyp1f1(p, 2, x**2), UNIT),
    (hyp1f1(p, 2, x) ** 2, UNIT),
    (besselk(x, x), HALF),
    (sp.erfc(x + 1), HALF),
    (sp.erfc(x) ** 2, HALF),
    (hyp1f1(3, 4 + p, x), HALF),
    (cos(x + 1) / (1 + x**2), HALF),
    (sin(x) / (1 + x**2), HALF),
    (x * cos(x) / (1 + x**2) ** 2, HALF),
    (cos(x) / (1 + x + x**2), HALF),
    (exp(cos(x)), (1, 1 + pi)),
    (exp(sin(x)), (0, pi)),
    (exp(cos(x / 2)), (0, 2 * pi)),
    (exp(-x) * sp.sqrt(log(x)), HALF),
    (x * exp(cos(x)), (0, 2 * pi)),
    (exp(cos(x)) * cos(x / 2), (0, 2 * pi)),
    (exp(cos(x)) * sin(2 * x), (0, pi)),
    (exp(sin(x)) * cos(2 * x), (0, 2 * pi)),
]

# One integrand for each kind of entry; the test spoils it in each part of its shape.
KINDS = [
    (x * exp(-(x**3)), HALF),
    (exp(x - x**2), LINE),
    (x**p * exp(x - x**2), HALF),
    ((1 + x**2) ** (-1 - p), HALF),
    (exp(-x - 1 / x), HALF),
    (x**p / (exp(x) + 1), HALF),
    (exp(-(x**2)) * besselj(0, x), HALF),
    (hyp1f1(p, 1, x), UNIT),
    (besselk(0, x), HALF),
    (cos(x) * exp(-x), HALF),
    (cos(x) / (1 + x**2), HALF),
    (exp(cos(x)), (0, pi)),
]

# (term, first index, last index, the expressions that must be positive)
SUMS = [
    (i**2 * a**i / factorial(i), 1, oo, []),
    (i * z**i, 2, oo, [1 - z, 1 + z]),
    (z**i / (i + 2), 0, oo, [1 - z, 1 + z]),
    (binomial(a, i) * z**i, 0, oo, [1 - z, 1 + z]),
    (binomial(2 * i, i) * (z / 4) ** i, 0, oo, [1 - z, 1 + z]),
    (rf(a, i) * z**i / (sp.gamma(c + i) * factorial(i)), 0, oo, [c]),
    *((t**i / factorial(2 * i + k), 0, oo, []) for t in (p, -p) for k in (0, 1)),
    *((t**i / (factorial(i) * sp.gamma(p + i)), 0, oo, []) for t in (p, -p)),
    (rf(a, i) / sp.gamma(p + 8 + i), 0, oo, [p + 7 - a]),
    (i * rf(a, i) / sp.gamma(p + 8 + i), 0, oo, [p + 6 - a]),
    ((-1) ** i * rf(a, i) / sp.gamma(p + 8 + i), 0, oo, [p + 8 - a]),
    ((2 * i + 3) ** -c, 0, oo, [c - 1]),
    ((-1) ** i * (i + a) ** (-p - 1), 1, oo, [a + 1]),
    (1 / ((2 * i + 1) * (i + 2)), 0, oo, []),
    ((-1) ** i / ((i + 1) * (3 * i + 1)), 0, oo, []),
    (i * binomial(n, i) * a**i * b ** (n - i), 0, n, []),
    (i * binomial(n, i) * (-1) ** i * sp.gamma(p + i) / sp.gamma(2 * p + i), 0, n, []),
    (binomial(n, i) * a**i / factorial(i), 0, n, []),
    (3 * i * binomial(a, i) * binomial(c, n - i), 0, n, []),
]

NOT_A_KNOWN_SUM = [
    (factorial(i) * z**i, 0, oo),
    (z ** (i**2), 0, oo),
    (sp.sqrt(i) / factorial(i), 0, oo),
    (sp.erf(i) / factorial(i), 0, oo),
    (1 / sp.gamma(p * i + 1), 0, oo),
    (binomial(a, 2 * i) / factorial(i), 0, oo),
    (besselj(a, i) / factorial(i), 0, oo),
    (1 / (i**2 + 1), 0, oo),
    (1 / (i + 1) + 1 / (i + 2), 0, oo),
    (1 / sp.sqrt(i + 1), 0, oo),
    ((-1) ** (i**2 * (i + 1) / 2) / (i + 1) ** 2, 0, oo),
    (1 / (1 - i) ** 2, -oo, 0),
    (binomial(n + 1, i), 0, n),
    (binomial(n, i), 0, n - 2),
    (binomial(n, i) * a ** (n - i) / factorial(i), 0, n),
    (binomial(a, i) * binomial(b, n + 1 - i), 0, n),
    (binomial(a + i, i) * binomial(b, n - i), 0, n),
    (binomial(a, i) * binomial(b, n - i) * binomial(c, 2 * i), 0, n),
    (binomial(a, i) * binomial(b, n - i) * 2**i, 0, n),
]


def facts_of(positive):
    return Domain(where=[part > 0 for part in positive]).facts


def checked_entry(find, node, positive):
    """The entry for a node, which must need each condition, and as a strict inequality."""
    known = find(node, facts_of(positive))
    assert is_established(known, facts_of(positive))
    for place, part in enumerate(positive):
        where = [each >= 0 if at == place else each > 0 for at, each in enumerate(positive)]
        assert not is_established(known, Domain(where=where).facts), part
    return known


def function_of(expression, variable, library):
    return sp.lambdify(variable, expression.xreplace(POINT), library, docstring_limit=0)


def number(expression):
    at_point = expression.xreplace(POINT)
    return float(value(at_point, {}) if at_point.has(log_chi_mgf) else at_point)


@pytest.mark.parametrize(("body", "limits", "positive"), INTEGRALS, ids=str)
def test_an_integral(body, limits, positive):
    known = checked_entry(look_up, sp.Integral(body, (x, *limits)), positive)
    integrand = function_of(body, x, "scipy")
    with np.errstate(all="ignore"):  # far out, a factor overflows where the product is 0
        found, _ = quad(lambda t: np.nan_to_num(integrand(t)), *map(float, limits), epsrel=1e-5)
    assert number(known.value) == pytest.approx(found, rel=1e-4)


@pytest.mark.parametrize(("body", "positive", "wanted"), WAVES, ids=str)
def test_the_integral_of_a_wave(body, positive, wanted):
    known = checked_entry(look_up, sp.Integral(body, (x, *HALF)), positive)
    assert float((known.value / wanted).subs({s: sp.S.Half, p: 3})) == pytest.approx(1)


@pytest.mark.parametrize("wave", [sin, cos])
def test_a_damped_wave_of_any_degree(wave):
    body = POWER * exp(-b * x) * wave(w * x)
    known = look_up(sp.Integral(body, (x, 0, oo)), facts_of([b, s]))
    wanted, _ = quad(sp.lambdify(x, body.subs(dict(POINT))), 0, np.inf)
    assert number(known.value) == pytest.approx(wanted)


def is_known(body, limits):
    return is_established(look_up(sp.Integral(body, (x, *limits)), ANY_VALUE), ANY_VALUE)


@pytest.mark.parametrize(("body", "limits"), NOT_IN_THE_TABLE, ids=str)
def test_an_integral_that_only_resembles_an_entry(body, limits):
    assert not is_known(body, limits)


@pytest.mark.parametrize(("body", "limits"), KINDS, ids=str)
def test_an_entry_overlooks_no_factor_and_no_limit(body, limits):
    assert is_known(body, limits)
    assert not is_known(body * sp.atan(x), limits)
    assert not is_known(body * exp(sp.atan(x)), limits)
    assert not is_known(body, (limits[0], sp.Rational(1, 2)))
    assert not is_known(body, (sp.Rational(1, 2), limits[1]))


@pytest.mark.parametrize(("term", "first", "last", "positive"), SUMS, ids=str)
def test_a_sum(term, first, last, positive):
    known = checked_entry(look_up_series, sp.Sum(term, (i, first, last)), positive)
    term_at = function_of(term, i, "mpmath")
    # The slowest of the series miss by a multiple of 1 / count, which Richardson's step removes.
    terms = [term_at(index) for index in range(first, first + 120 if last == oo else POINT[n] + 1)]
    found = 2 * sum(terms) - sum(terms[:60])
    assert number(known.value) == pytest.approx(float(found), rel=1e-3)


@pytest.mark.parametrize(("term", "first", "last"), NOT_A_KNOWN_SUM, ids=str)
def test_a_sum_that_only_resembles_an_entry(term, first, last):
    known = look_up_series(sp.Sum(term, (i, first, last)), ANY_VALUE)
    assert not is_established(known, ANY_VALUE)
