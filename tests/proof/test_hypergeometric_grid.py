"""The hypergeometric identities on a whole grid of parameters, against mpmath.

The grid holds each identity's near misses, so a wrong condition gives a wrong value somewhere.
"""

from itertools import product

import mpmath
import pytest
import sympy as sp

from haarlab.proof import Domain, equal
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu
from haarlab.proof.hypergeometric import raised, special_value, towards

FACTS = Domain().facts
HALVES = [sp.Rational(k, 2) for k in range(-4, 9)]
POSITIVE = [half for half in HALVES if half > 0]
third, seventh = sp.Rational(1, 3), sp.Rational(1, 7)
a, b, c, z = sp.symbols("a b c z", positive=True)


def number(expression):
    if expression.is_Rational:
        return mpmath.mpf(expression.p) / expression.q
    arguments = [number(part) for part in expression.args]
    if isinstance(expression, hyp1f1 | hyp2f1 | hyperu):
        return getattr(mpmath, expression.func.__name__)(*arguments, zeroprec=200)
    if expression.is_Add or expression.is_Mul:
        return (mpmath.fsum if expression.is_Add else mpmath.fprod)(arguments)
    return mpmath.mpmathify(expression.evalf())


def assert_same(call, rewritten):
    assert float(number(rewritten)) == pytest.approx(float(number(call)), 1e-8, 1e-9), call


@pytest.mark.parametrize(
    ("function", "grid", "at"),
    [
        (hyp1f1, (HALVES, POSITIVE), -third),
        (hyperu, (POSITIVE, HALVES), third),
        (hyp2f1, (HALVES, POSITIVE, POSITIVE), third),
        (hyp2f1, (POSITIVE[:4], POSITIVE[:4], POSITIVE), -2 * third),
    ],
)
def test_every_special_value(function, grid, at):
    calls = [function(*row, at) for row in product(*grid)]
    found = {call: value for call in calls if (value := special_value(call, FACTS)) is not None}
    assert len(found) > len(calls) / 4
    for call, value in found.items():
        assert_same(call, value)


@pytest.mark.parametrize(("function", "count"), [(hyp1f1, 2), (hyperu, 2), (hyp2f1, 3)])
def test_every_contiguous_relation(function, count):
    start = [seventh, 1 + third, 3 * seventh + 2][:count]
    one = function(*start, third)
    for gaps in product(range(3), repeat=count):
        rewritten = raised(one, function(*map(sp.Add, start, gaps, strict=True), third), equal)
        # Two neighbours span the family, so only what lies further off must be reached.
        assert rewritten is not None or sum(gaps) <= 1
        assert_same(one, one if rewritten is None else rewritten)


@pytest.mark.parametrize(
    "other",
    [
        hyp2f1(c - a, c - b, c, -z),
        *(hyp2f1(*row, c, z / (z + 1)) for row in [(a, c - b), (c - b, a), (b, c - a), (c - a, b)]),
    ],
    ids=str,
)
def test_every_transformation(other):
    one, point = hyp2f1(a, b, c, -z), {a: seventh, b: third, c: 2 + seventh / 2, z: 2 * seventh}
    assert_same(one.subs(point), towards(one, other, FACTS, equal).subs(point))


def test_tricomis_function_at_zero():
    near = mpmath.hyperu(number(seventh), number(third), 1e-30)
    assert float(hyperu(seventh, third, 0)) == pytest.approx(float(near))
