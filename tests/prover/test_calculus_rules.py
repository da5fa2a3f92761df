"""Each rule on a case where it holds, checked by numbers, and on one where it must refuse."""

import re
from pathlib import Path

import pytest
import sympy as sp

from haarlab.numeric import evaluate
from haarlab.proof import Derivation, Domain, Status, equal, rules
from haarlab.proof.limits import limit
from haarlab.proof.rules import (
    antiderivative,
    backwards,
    by_cases,
    converges,
    differentiate,
    known_integral,
    known_sum,
    same_derivative,
    split_range,
    swap_limits,
    termwise,
    unfold,
)
from haarlab.prover import closed_form, prove

a, h = sp.Symbol("a", positive=True), sp.Symbol("h", nonnegative=True)
x, r = sp.symbols("x r", real=True)
j, n = sp.Symbol("j", integer=True), sp.Symbol("n", integer=True, positive=True)
DOMAIN = Domain(a, h, r, n)
POINT = {a: sp.Rational(7, 5), h: sp.Rational(2, 3), r: sp.Rational(-3, 4), n: 4}
oo, exp, D = sp.oo, sp.exp, sp.Derivative


def integral(body, low, high):
    return sp.Integral(body, (x, low, high))


def number(expression):
    point = {s: v for s, v in POINT.items() if s in expression.free_symbols}
    return complex(evaluate(expression, point, 15).value)


def by_sign(target, symbol):
    return by_cases(target, symbol, sp.S.Zero, prove)


HOLDS = [
    (integral(exp(-x), oo, r), swap_limits()),
    (integral(1 / x, 1, a), antiderivative(sp.log(x))),
    (integral(x * exp(-a * x), 0, oo), antiderivative(-x * exp(-a * x) / a)),
    (integral(1 / (1 + x**2), oo, r), antiderivative(sp.atan(x))),
    (integral(sp.log(x), 0, a), antiderivative(x * sp.log(x) - x)),
    (integral(exp(-(x**2)), -1, a), split_range(0)),
    (sp.Sum(a**j / sp.factorial(j), (j, 2, oo)), split_range(0)),
    (sp.Sum(1 / j, (j, 1, n)), split_range(2)),
    (integral((1 + r * x) * exp(-x), 0, oo), termwise([exp(-x), r * x * exp(-x)])),
    (integral(exp(-sp.cosh(x)), 0, oo), unfold()),
    (integral(sp.log(x) / (1 + x**3), 0, oo), converges()),
    (sp.Sum(j * r**j / sp.factorial(j), (j, 0, oo)), known_sum()),
    (D(sp.Abs(a + 1) * sp.erf(a), a, 2), differentiate()),
    (D(integral(exp(-a * x**2), 0, oo), a), differentiate()),
    (D(r * integral(exp(-(x**4)), -oo, r**2), r), differentiate()),
    (sp.asin(r / sp.sqrt(1 + r**2)), same_derivative(sp.atan(r), r, sp.S.Zero)),
    (integral(exp(-abs(x - r) - abs(x)), -oo, oo), by_sign((1 + abs(r)) / exp(abs(r)), r)),
]

DIVERGENT = sp.Integral(1 / a, (a, 1, oo))
REFUSED = {
    "a divergent factor": (integral(exp(-x) * DIVERGENT, 0, oo), converges()),
    "a divergent limit": (integral(1, DIVERGENT, DIVERGENT + 1), known_integral()),
    "a limit that may reach a pole": (integral(1 / x, 1, h), antiderivative(sp.log(x))),
    "a pole inside": (integral(1 / x**2, -1, 1), antiderivative(-1 / x)),
    "a jump in F": (integral(1 / (1 + x**2), -1, 1), antiderivative(-sp.atan(1 / x))),
    "a kink in F": (integral(x, -1, 2), antiderivative(abs(x))),
    "an infinite limit": (integral(1 / x, 1, oo), antiderivative(sp.log(x))),
    "no limit": (integral(sp.cos(x), 0, oo), antiderivative(sp.sin(x))),
    "a rate of unknown sign": (integral(r * exp(-r * x), 0, oo), antiderivative(-exp(-r * x))),
    "a rate that may be zero": (integral(h * exp(-h * x), 0, oo), antiderivative(-exp(-h * x))),
    "a range that may be empty": (integral(h / (h + x) ** 2, 0, h), antiderivative(-h / (h + x))),
    "a point outside": (integral(x, 0, 1), split_range(2)),
    "an undefined term": (sp.Sum(1 / j, (j, 1, n)), split_range(0)),
    "wrong parts": (integral(1 + x, 0, 1), termwise([x, x**2])),
    "an odd integrand": (integral(x * exp(-(x**2)), 0, oo), unfold()),
    "a harmonic tail": (integral(sp.log(x) / x, 1, oo), converges()),
    "a pole at the end": (integral(x ** (a - 2), 0, 1), converges()),
    "outside the radius": (sp.Sum(a**j, (j, 0, oo)), known_sum()),
    "the harmonic series": (sp.Sum(1 / j, (j, 1, oo)), known_sum()),
    "Grandi's series": (sp.Sum((-1) ** j, (j, 0, oo)), known_sum()),
    "a growing factor": (integral(exp(-x) * sp.besseli(0, 2 * x), 0, oo), known_integral()),
    "a corner": (D(abs(r), r), differentiate()),
    "a boundary": (D(sp.sqrt(h) ** 3, h), differentiate()),
    "a corner in an integral": (D(integral(sp.cos(r * x) / (1 + x**2), 0, oo), r), differentiate()),
    "another constant": (sp.atan(a), same_derivative(-sp.atan(1 / a), a, sp.S.One)),
    "another slope": (sp.sin(r), same_derivative(r, r, sp.S.Zero)),
    "one case false": (abs(r), by_sign(r, r)),
    "zero times infinity": (h**2 * integral(exp(-h * x), 0, oo), by_sign(h, h)),
    "another end": (a + 1, backwards(prove(sp.gamma(a + 1) / sp.gamma(a), a, DOMAIN))),
    "other facts": (r, backwards(prove(abs(r), r, DOMAIN.narrowed(r > 0)))),
    "no conclusion": (r, backwards(Derivation.start(abs(r), DOMAIN).conclude(r))),
}


@pytest.mark.parametrize(("line", "rule"), HOLDS, ids=lambda part: getattr(part, "name", ""))
def test_a_rule_keeps_the_value(line, rule):
    proof = Derivation.start(line, DOMAIN).then(rule)
    assert not proof.unmet
    assert number(proof.line) == pytest.approx(number(line), rel=1e-11)


@pytest.mark.parametrize("reason", REFUSED)
def test_a_rule_refuses(reason):
    line, rule = REFUSED[reason]
    assert Derivation.start(line, DOMAIN).then(rule).unmet


@pytest.mark.parametrize(
    ("expression", "end", "wanted"),
    [
        (x**a * sp.log(x) ** 2, 0, 0),
        ((1 - sp.cos(a * x)) / x**2, 0, a**2 / 2),
        (x * sp.erfc(x) * exp(x**2), oo, 1 / sp.sqrt(sp.pi)),
        (sp.log(a * x + 1) - sp.log(x), oo, sp.log(a)),
        (sp.sin(x) / x, oo, 0),
        (x - x**a, oo, None),
        (x**h, oo, None),
        (sp.atan(r * x), oo, None),
        (x * sp.sin(x), oo, None),
    ],
)
def test_a_limit_is_found_only_if_it_is_the_same_on_the_whole_domain(expression, end, wanted):
    found = limit(expression, x, sp.S(end), 1, DOMAIN.facts)
    assert found is None if wanted is None else equal(found, wanted)


def test_a_divergent_integral_equals_nothing():
    divergent = integral(1 / x, 1, oo)
    assert prove(divergent, divergent, DOMAIN) is None
    assert closed_form(integral(x / (1 + x**2), -oo, oo), DOMAIN) is None


def test_two_integrals_without_a_closed_form_are_joined_by_a_substitution():
    left, right = (
        integral(exp(-(x**3)) / (1 + x), 1, oo),
        integral(exp(-((x + 1) ** 3)) / (2 + x), 0, oo),
    )
    assert prove(left, right, DOMAIN, 0.1).status is Status.SYMBOLIC
    assert prove(left, 2 * right, DOMAIN, 0.1) is None


def test_the_manual_lists_every_rule():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(\w+)` \|", page.split("## The rules")[1], flags=re.MULTILINE)
    assert sorted(listed) == sorted(rules.__all__)
