"""Steps that miss exactly one side condition of a rule, from a line that is itself defined."""

import pytest
import sympy as sp
from sympy import Derivative, Integral, Product, Sum, exp, log, oo, sqrt

from haarlab.papers import STANDARD
from haarlab.proof import Derivation, Domain, Identity, Status, derived, equal, replace, rules
from haarlab.proof.functions import hyp1f1
from haarlab.proof.matrices import Entry, Triangular
from haarlab.proof.rule import Rewrite, Rule

x, y, r = sp.symbols("x y r", real=True)
a, v, h = *sp.symbols("a v", positive=True), sp.Symbol("h", nonnegative=True)
w, namesake = sp.Symbol("w", negative=True), sp.Symbol("r", positive=True)
i, j, m = sp.symbols("i j m", integer=True)
n = sp.Symbol("n", integer=True, positive=True)
T = Triangular("T", n + 1, n + 1)
DOMAIN = Domain(a, h, r, m, n, T)
ZERO, ONE, half = sp.S.Zero, sp.S.One, sp.S.Half


def over(body, low=0, high=oo):
    return Integral(body, (x, low, high))


def lemma(left, right, *symbols, where=()):
    identity = Identity(left, right, Domain(*symbols, where=where))
    return derived("lemma", STANDARD, lambda: identity)(lambda proof: proof)


def directly(left, right, facts):
    return Derivation.start(left, facts).conclude(right)


DIVERGENT = Integral(1 / v, (v, 1, oo))
BELL = exp(r * x - x**2 / 2)
KUMMER = [exp(r**2 / 2), r * hyp1f1(1, 3 * half, r**2 / 2)]
RATE = lemma(over(exp(-r * x)), 1 / r, r, where=[r > 0])
CORNER = lemma(Entry(T, i, j), ZERO, T, i, j, where=[i < j])

REFUSED = {
    "antiderivative, of a sum": (Sum(i, (i, 0, n)), rules.antiderivative(i**2 / 2)),
    "antiderivative, undefined inside": (over(x, -1, 1), rules.antiderivative(x + sp.floor(a))),
    "antiderivative, divergent": (over(x, 0, 1), rules.antiderivative(x**2 / 2 + DIVERGENT)),
    "antiderivative, a jump": (over(x, -1, 2), rules.antiderivative(x**2 / 2 + sp.sign(x))),
    "antiderivative, infinite above": (over(1 / x, 1), rules.antiderivative(log(x))),
    "antiderivative, infinite below": (over(1 / x, 0, 1), rules.antiderivative(log(x))),
    "termwise, of a product": (Product(i + 1, (i, 1, n)), rules.termwise([i, ONE])),
    "termwise, undefined parts": (over(x, -1, 1), rules.termwise([x + 1 / r, -1 / r])),
    "termwise, divergent parts": (over(x, 0, 1), rules.termwise([x + DIVERGENT, -DIVERGENT])),
    "split, a product": (Product(i, (i, 1, n + 2)), rules.split_range(2)),
    "split, at infinity": (over(exp(-x)), rules.split_range(oo)),
    "split, before the start": (over(exp(-x), 1), rules.split_range(0)),
    "split, maybe before the start": (over(exp(-x), r), rules.split_range(0)),
    "split, after the end": (Sum(i, (i, 1, n)), rules.split_range(n + 2)),
    "swap, of a sum": (Sum(i, (i, 1, 2)), rules.swap_limits()),
    "unfold, not from 0": (over(exp(-(x**2)), 1), rules.unfold()),
    "unfold, a captured name": (
        Integral(exp(-((r * namesake) ** 2)), (namesake, 0, 1)),
        rules.unfold(),
    ),
    "converges, backwards": (over(exp(1 / x), 1, 0), rules.converges()),
    "converges, from minus infinity": (over(exp(-x), -oo, 0), rules.converges()),
    "converges, of a series": (Sum(i**-2, (i, 1, oo)), rules.converges()),
    "bounded factor, on the line": (over(exp(-x), -oo), rules.bounded_factor(exp(-x))),
    "bounded factor, a series": (Sum(exp(-i), (i, 0, oo)), rules.bounded_factor(exp(-i))),
    "bounded factor, divergent": (over(exp(-x) * DIVERGENT), rules.bounded_factor(exp(-x))),
    "bounded factor, a wave as weight": (
        over(sp.cos(x) / sqrt(x) / (1 + x)),
        rules.bounded_factor(sp.cos(x) / sqrt(x)),
    ),
    "substitute, in a sum": (Sum(exp(-i), (i, 0, oo)), rules.substitute(i, 2 * v, v)),
    "substitute, another variable": (over(exp(-x)), rules.substitute(y, 2 * v, v)),
    "substitute, a parameter": (over(a * exp(-x)), rules.substitute(a, 2 * v, v)),
    "substitute, the old variable stays": (
        over(x, 0, 1),
        rules.substitute(x, y ** (x**2 + 1), y, (0, 1)),
    ),
    "substitute, a captured parameter": (over(r * x, 0, 1), rules.substitute(x, r, r, (0, 1))),
    "substitute, limits out of order": (over(x, 1, 0), rules.substitute(x, y, y, (1, 0))),
    "substitute, a jump": (over(x, -2, 2), rules.substitute(x, y + sp.sign(y), y, (-1, 1))),
    "substitute, a kink": (over(x, -1, 3), rules.substitute(x, 2 * y + abs(y), y, (-1, 1))),
    "substitute, a flat map": (over(x, 0, h), rules.substitute(x, h * y, y, (0, 1))),
    "substitute, another lower limit": (over(x, 0, 2), rules.substitute(x, y, y, (1, 2))),
    "substitute, the other infinity": (over(x, 0, -oo), rules.substitute(x, v, v)),
    "exchange, a product outside": (
        Product(over(exp(-i * x)), (i, 1, n)),
        rules.exchange_integrals(i),
    ),
    "exchange, a product inside": (
        over(Product(1 + x / i**2, (i, 1, oo)), 0, 1),
        rules.exchange_integrals(x),
    ),
    "exchange, a captured parameter": (
        over(r**2 * Integral(exp(r * x), (r, 0, 1)), 0, 1),
        rules.exchange_integrals(x),
    ),
    "exchange, limits in any order": (
        over(Integral(exp(x * y), (y, 0, r)), 0, 1),
        rules.exchange_integrals(x),
    ),
    "exchange, another variable": (
        over(Integral(exp(x * y), (y, 0, 1)), 0, 1),
        rules.exchange_integrals(r),
    ),
    "telescope, a product": (Product(2 * i - 1, (i, 1, n)), rules.telescope(lambda k: k**2)),
    "telescope, a series": (Sum(2 * i - 1, (i, 1, oo)), rules.telescope(lambda k: k**2)),
    "tail, of a series": (Sum((1 + i**2) ** -2, (i, 0, oo)), rules.student_tail(2)),
    "tail, on the line": (over((1 + x**2) ** -2, -oo), rules.student_tail(2)),
    "tail, a power of a wave": (over(sp.sin(x) ** 2 / (1 + x**2) ** 2), rules.student_tail(2)),
    "tail, a root": (over(sqrt(x) * (1 + x**2) ** -2), rules.student_tail(2)),
    "tail, a varying power": (over((1 + x**2) ** (-x - 1)), rules.student_tail(x + 1)),
    "tail, a divergent factor": (over(DIVERGENT / (1 + x**2)), rules.student_tail(1)),
    "equation, another range": (over(BELL, 1), rules.differential_equation(r, KUMMER)),
    "equation, divergent": (
        over(exp(r * x + (a - 1) * x**2)),
        rules.differential_equation(r, KUMMER),
    ),
    "equation, no Laplace transform": (
        over(exp(2 * r * x - x**2 / 2)),
        rules.differential_equation(r, KUMMER),
    ),
    "equation, of third order": (
        over(exp(r * x - x**2 / 2 - x**3)),
        rules.differential_equation(r, KUMMER),
    ),
    "derivative, of unknown order": (Derivative(exp(2 * r), (r, n)), rules.differentiate()),
    "lemma, outside its domain": (over(exp(-h * x)), rules.by(RATE, {r: h})),
    "lemma, by default outside": (over(exp(-r * x)), rules.by(RATE)),
    "lemma, at an undefined value": (ONE, rules.by_reverse(lemma(r - r + 1, ONE, r), {r: 1 / h})),
    "lemma, another entry": (Entry(T, 2, 1), rules.by(CORNER)),
    "lemma, reversed over zero": (a, rules.by_reverse(lemma(log(exp(r)), r, r), {r: h})),
    "backwards, to another line": (a, rules.backwards(directly(h, h, DOMAIN.facts))),
    "cases, false above": (abs(r), rules.by_cases(-r, r, ZERO, directly)),
    "cases, a moving point": (r, rules.by_cases(r, r, 2 * r, directly)),
    "cases, an undefined point": (r, rules.by_cases(r, r, log(h), directly)),
    "cases, no proof": (r, rules.by_cases(r, r, ZERO, lambda *goal: None)),
    "cases, a proof of something else": (
        r,
        rules.by_cases(2 * r, r, ZERO, lambda left, _, facts: directly(left, left, facts)),
    ),
    "cases, at a derivative": (
        Derivative(r**2, r),
        rules.by_cases(Derivative(r**2, r), r, ZERO, directly),
    ),
    "same slope, a moving start": (r, rules.same_derivative(r, r, 2 * r)),
    "same slope, whole numbers": (sp.sin(m), rules.same_derivative(sp.sin(m), m, ZERO)),
    "same slope, across a jump": (
        sp.atan(a),
        rules.same_derivative(-sp.atan(1 / a) - sp.pi / 2, a, -ONE),
    ),
    "same slope, across a kink": (abs(r), rules.same_derivative(abs(r), r, ONE)),
    "same slope, an undefined start": (r, rules.same_derivative(r, r, log(h))),
    "same slope, no limit": (a, rules.same_derivative(a + 1, a, oo)),
    "same slope, divergent": (r + DIVERGENT, rules.same_derivative(r + DIVERGENT, r, ZERO)),
}

COMPUTED = [
    (over(x * exp(-x)), rules.antiderivative(-x * exp(-x)), over(exp(-x))),
    (over(1 / x**2, 2, 1), rules.antiderivative(-1 / x), -half),
    (over(1 / (1 + x**2), 0, -1), rules.antiderivative(-sp.atan(1 / x)), -sp.pi / 4),
    (over(1 / sqrt(x - 1), 1, 1 + a), rules.antiderivative(2 * sqrt(x - 1)), 2 * sqrt(a)),
    (Sum(1 / i, (i, 1, n)), rules.split_range(n + 1), Sum(1 / i, (i, 1, n))),
    (Sum(2 * i - 1, (i, 3, n + 2)), rules.telescope(lambda k: k**2), (n + 2) ** 2 - 4),
    (over(exp(x), -oo, 0), rules.substitute(x, -v, v), Integral(exp(-v), (v, 0, oo))),
    (over(exp(-x)), rules.substitute(x, -w, w), over(exp(x), -oo, 0)),
    (Derivative(Derivative(r**3 * a**2, a), r, 2), rules.differentiate(), 12 * r * a),
    (Derivative(abs(a - 2 * a * (1 + h)), a), rules.differentiate(), 1 + 2 * h),
    (over(3 * exp(-a * x)), rules.by(RATE, {r: a}), 3 / a),
    (Entry(T, 1, 2) + Entry(T, 2, 1), rules.by(CORNER), Entry(T, 2, 1)),
]


@pytest.mark.parametrize("reason", REFUSED)
def test_a_rule_refuses(reason):
    line, rule = REFUSED[reason]
    start = Derivation.start(line, DOMAIN)
    assert not start.unmet
    assert start.then(rule).unmet


@pytest.mark.parametrize(("line", "rule", "wanted"), COMPUTED, ids=lambda p: getattr(p, "name", ""))
def test_a_rule_computes(line, rule, wanted):
    proof = Derivation.start(line, DOMAIN).then(rule)
    assert not proof.unmet
    assert equal(proof.line, wanted)


def test_each_case_keeps_the_other_facts_and_no_more():
    goals = []

    def noting(left, right, facts):
        goals.append((left, facts.signs(r), facts.signs(a - 1), facts.signs(a - 2)))
        return directly(left, right, facts)

    start = Derivation.start(r + a, DOMAIN.narrowed(a > r + 1))
    assert not start.then(rules.by_cases(r + a, r, ZERO, noting)).unmet
    unknown = {-1, 0, 1}
    assert goals[:2] == [(r + a, {1}, {1}, unknown), (r + a, {-1}, unknown, unknown)]
    assert goals[2:] == [(a, unknown, {1}, unknown)]


def test_what_holds_at_a_point_is_not_used_under_a_derivative():
    at_zero = Rule("", lambda node, facts: Rewrite(ZERO) if node == sp.sin(r) else None)
    start = Derivation.start(Derivative(sp.sin(r), r), DOMAIN.narrowed(sp.Eq(r, 0)))
    assert start.then(at_zero).unmet


def test_a_fact_about_a_parameter_is_not_one_about_a_bound_variable_of_that_name():
    start = Derivation.start(Integral(abs(r), (r, -1, 1)), DOMAIN.narrowed(r > 0))
    assert start.then(rules.simplify()).line == start.line


def test_one_convergent_integral_does_not_vouch_for_another():
    slow = over(1 / (1 + x**3 + exp(-x)))
    known = rules.at(slow, rules.converges())
    for other, status in ((2 * slow, Status.SYMBOLIC), (DIVERGENT, Status.OPEN)):
        assert Derivation.start(slow + other, DOMAIN).then(known).conclude().status is status


def test_the_stated_side_must_be_defined_and_converge():
    start = Derivation.start(ONE, DOMAIN)
    assert start.conclude((r**2 + r) / r - r).status is Status.OPEN
    assert start.conclude(1 + over(2 * x) - 2 * over(x)).status is Status.OPEN


def test_a_lemma_is_recorded_even_inside_a_side_condition():
    inner = Derivation.start(over(exp(-a * x)), DOMAIN).then(rules.by(RATE, {r: a})).conclude()
    outer = Derivation.start(1 / a, DOMAIN).then(rules.backwards(inner)).conclude()
    assert outer.status is Status.SYMBOLIC
    assert outer.uses == ("lemma",)
    assert Derivation.start(a, DOMAIN).then(rules.by_reverse(RATE, {r: a})).uses == ("lemma",)


@pytest.mark.parametrize(
    ("node", "values"),
    [
        (Derivative(x * y, x), {x: 1}),
        (Derivative(x * y, x), {y: x}),
        (Derivative(x * y, x), {x: y}),
        (Integral(x * y, x), {y: x}),
    ],
    ids=str,
)
def test_no_value_is_put_where_it_would_change_the_meaning(node, values):
    with pytest.raises(NotImplementedError):
        replace(node, values)
