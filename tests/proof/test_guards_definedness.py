"""A formula is defined under its conditions, and no longer when any one of them is relaxed."""

import pytest
import sympy as sp

from haarlab.proof import Derivation, Domain, holds
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, incomplete_beta, log_chi_mgf
from haarlab.proof.matrices import Entry, PositiveDefinite, Triangular
from haarlab.proof.rule import require_defined

a, b, c, x, y = sp.symbols("a b c x y", real=True)
i, j, m, n = sp.symbols("i j m n", integer=True)
p, h = sp.Symbol("p", positive=True), sp.Symbol("h", nonnegative=True)
oo, D, Integral = sp.oo, sp.Derivative, sp.Integral
BELL = sp.exp(-(y**4))

CONDITIONS = [
    *((f(x), [x > 0]) for f in (sp.log, sp.gamma, sp.loggamma, sp.digamma, sp.trigamma)),
    *((f(x), [sp.Ne(sp.cos(x), 0)]) for f in (sp.tan, sp.sec)),
    *((f(x), [sp.Ne(sp.sin(x), 0)]) for f in (sp.cot, sp.csc)),
    *((f(x), [sp.Ne(x, 0)]) for f in (sp.coth, sp.csch, sp.sign, sp.Ei)),
    *((f(x), [x >= -1, x <= 1]) for f in (sp.asin, sp.acos)),
    *((f(a, x), [x > 0]) for f in (sp.besseli, sp.besselj, sp.besselk, sp.expint, sp.uppergamma)),
    (sp.besseli(n, x), [x > 0]),
    (sp.besselj(p, x), [x > 0]),
    (sp.atanh(x), [x > -1, x < 1]),
    (sp.acosh(x), [x >= 1]),
    (sp.beta(a, b), [a > 0, b > 0]),
    (hyp1f1(a, b, x), [b > 0]),
    (hyp1f1(a, b, 0), [b > 0]),
    (hyp2f1(a, b, c, x), [c > 0, x < 1]),
    (hyp2f1(a, b, c, 0), [c > 0]),
    (hyp2f1(a, b, c, 1), [c > 0, c > a + b]),
    (hyperu(p, 1, x), [x > 0]),
    (hyperu(p, sp.S.Half, x), [x >= 0]),
    (log_chi_mgf(a, x), [a > 0]),
    (incomplete_beta(a, b, x), [a > 0, b > 0, x >= 0, x <= 1]),
    (sp.factorial(x), [x > -1]),
    (sp.factorial2(n), [n >= -1]),
    (sp.catalan(x), [x >= 0]),
    (sp.harmonic(x, n), [x > -1, n > 0]),
    (sp.polygamma(n, x), [x > 0, n >= 0]),
    (sp.zeta(x, a), [x > 1, a > 0]),
    (sp.lowergamma(a, x), [a > 0, x >= 0]),
    (sp.uppergamma(p, x), [x >= 0]),
    (x**n, [n >= 0]),
    (x**-2, [sp.Ne(x, 0)]),
    (x**a, [x >= 0, a > 0]),
    (x**a, [x > 0]),
    (sp.rf(x, n), [n >= 0]),
    (sp.rf(x, a), [x > 0, x + a > 0]),
    (sp.rf(x, p), [x > 0]),
    (sp.ff(x, a), [x > -1, x - a > -1]),
    (sp.binomial(x, n), [x > -1]),
    (sp.binomial(x, a), [x > -1, a > -1, x - a > -1]),
    (Entry(sp.MatrixSymbol("B", 3, 5), i, j), [i >= 1, i <= 3, j >= 1, j <= 5]),
    (sp.Sum(i, (i, m, n)), [n >= m - 1]),
    (sp.Sum(1 / i, (i, m, oo)), [m > 0]),
    (sp.Sum(1 / i, (i, -oo, m)), [m < 0]),
    (Integral(1 / y, (y, a, oo)), [a >= 0]),
    (Integral(1 / y, (y, -oo, a)), [a <= 0]),
    (Integral(y, (y, sp.log(a), sp.log(b))), [a > 0, b > 0]),
    (Integral(p, (p, a, oo)), [a >= 0]),
    (D(sp.log(x), x), [x > 0]),
    (D(sp.sqrt(x), x), [x > 0]),
    (D(sp.asin(x), x), [x > -1, x < 1]),
    (D(sp.exp(abs(x)), x), [sp.Ne(x, 0)]),
    (D(sp.sqrt(a) * x, x), [a >= 0]),
    (D(h**2, h), [h > 0]),
    (D(x**2, (x, n)), [n >= 0]),
    (D(sp.Sum(abs(x + i), (i, 0, abs(n))), x), [x > 0]),
    (D(Integral(sp.exp(-x * y), (y, 0, oo)), x), [x > 0]),
    (D(Integral(sp.sqrt(y) * BELL, (y, 0, x)), x), [x > 0]),
    (D(Integral(BELL, (y, 0, abs(x))), x), [sp.Ne(x, 0)]),
    (D(Integral(BELL * y**a, (y, 0, p)), p), [a > -1]),
    (D(Integral(sp.atan(y) * y**a, (y, p, oo)), p), [a < -1]),
]

NEVER = [
    sp.floor(x),
    sp.polygamma(p, p),
    sp.harmonic(p, p),
    sp.factorial2(p),
    Entry(sp.MatrixSymbol("B", 3, 3), 1 + 1 / (1 + p), 1),
    Integral(1, (sp.Symbol("complex"), 0, 1)),
    Integral(y, (y, 0, y)),
    Integral(y, (y, oo, oo)),
    Integral(1, (y, 0, Integral(1 / p, (p, 1, oo)))),
    sp.Sum(i, (i, oo, 0)),
    sp.Sum(i, (i, 0, -oo)),
    Integral(n, (n, 0, 1)),
    D(n**2, n),
    D(sp.exp(x), (x, p)),
    D(sp.Max(x, 0), x),
    D(sp.Min(x, 0), x),
    D(D(abs(x), a), x),
    D(sp.Sum(x**i / i**2, (i, 1, oo)), x),
    D(Integral(abs(x - y) * BELL, (y, 0, 1)), x),
    D(Integral(BELL * abs(y), (y, -1, x)), x),
    D(Integral(BELL * abs(x), (y, 0, x)), x),
    D(Integral(sp.atan(y) / y, (y, p, oo)), p),
    D(Integral(BELL * abs(a), (y, 0, x)), x, a),
    D(Integral(abs(x) * sp.exp(-y), (y, 0, oo)), x),
]


def is_defined(formula, where=()):
    return not require_defined(formula, Domain(where=where).facts)


def relaxed(condition):
    """The statements that let in a little more: the boundary, or a step beyond it."""
    if isinstance(condition, sp.Ne):
        return []
    gap = condition.gts - condition.lts
    return [gap >= (0 if condition.rel_op in ("<", ">") else -1 if gap.is_integer else -sp.S.Half)]


@pytest.mark.parametrize(("formula", "where"), CONDITIONS, ids=str)
def test_each_condition_is_needed_in_full(formula, where):
    assert is_defined(formula, where)
    for place, condition in enumerate(where):
        assert not is_defined(formula, [*where[:place], *relaxed(condition), *where[place + 1 :]])


@pytest.mark.parametrize("formula", NEVER, ids=str)
def test_what_the_kernel_does_not_understand_is_not_defined(formula):
    assert not is_defined(formula)


def test_a_bound_that_holds_only_at_the_point_gives_no_derivative():
    kinked = D(Integral(abs(x) * sp.exp(-y), (y, 0, oo)), x)
    assert is_defined(kinked, [x > 0])
    assert not is_defined(kinked, [x >= 0])


def test_the_statements_of_a_domain_must_be_defined():
    assert Derivation.start(x, Domain(x, where=[sp.log(x) > 0])).unmet


def symbol(**assumptions):
    return sp.Symbol("s", **assumptions)


@pytest.mark.parametrize(
    ("variable", "inside", "outside"),
    [
        (symbol(positive=True), p, [h, -p]),
        (symbol(negative=True), -p, [-h, p]),
        (symbol(nonnegative=True), h, [x, -p]),
        (symbol(nonpositive=True), -h, [x, p]),
        (symbol(nonzero=True), -p, [h]),
        (symbol(integer=True), n, [x, n / 2]),
        (symbol(rational=True), n / 2, [x]),
        (symbol(even=True), 2 * n, [n]),
        (symbol(odd=True), 2 * n**2 + 1, [n**2 + 1]),
        (Triangular("T", n, n), Triangular("U", n, n), [PositiveDefinite("W", n, n)]),
        (sp.MatrixSymbol("B", n, n), Triangular("U", n, n), [sp.MatrixSymbol("C", n, m)]),
    ],
    ids=str,
)
def test_a_value_stands_for_a_symbol_only_if_it_has_its_assumptions(variable, inside, outside):
    def is_admitted(value):
        demands = Domain(variable).demands({variable: value})
        return all(holds(demand, Domain().facts) for demand in demands)

    assert is_admitted(inside)
    assert not any(map(is_admitted, outside))
