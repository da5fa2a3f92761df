"""The trusted pieces on random formulas: whatever they assert must agree with numbers.

HAARLAB_FUZZ multiplies the number of formulas, and HAARLAB_SEED changes them.
"""

import os
import random
from functools import partial

import mpmath
import pytest
import sympy as sp

from haarlab.numeric import Divergent, Evaluator, Undecided, Undefined
from haarlab.proof import Domain, equal
from haarlab.proof.algebra import unmet_requirements
from haarlab.proof.alignments import alignments
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu
from haarlab.proof.limits import limit
from haarlab.proof.normal import normal
from haarlab.prover import closed_form

SCALE, SEED = int(os.environ.get("HAARLAB_FUZZ", 1)), int(os.environ.get("HAARLAB_SEED", 0))
a, b, p = sp.symbols("a b p", positive=True)
r, q, x = sp.symbols("r q x", real=True)
n, j = sp.Symbol("n", integer=True, positive=True), sp.Symbol("j", integer=True)
HALF = sp.S.Half
DOMAIN = Domain(
    *(a, b, p, r, q, n),
    where=[p < 1, q > -1, q < 1],
    spans={a: (0.3, 4), b: (0.3, 4), p: (0.2, 0.9), r: (0.2, 3), q: (0.2, 0.8), n: (1, 5)},
)
FACTS = DOMAIN.facts


@pytest.fixture
def pick(request):
    rng = random.Random(f"{SEED} {request.node.name}")
    return lambda *options: sp.sympify(rng.choice(options))


@pytest.fixture(scope="module")
def points():
    return DOMAIN.points(12, SEED)


def number(expression, point):
    point = {s: v for s, v in point.items() if s in expression.free_symbols}
    return Evaluator(expression)(point, 15).value


def count_agreements(pairs, points):
    """A side that diverges or is undefined raises an error, and so fails the test."""
    count = 0
    for place, (left, right) in enumerate(pairs):
        for point in (points[place % 6], points[6 + place % 6]):
            try:
                found, wanted = number(right, point), number(left, point)
            except Undecided:
                continue
            except (Divergent, Undefined) as error:
                pytest.fail(f"{left} = {right} at {point}: {error}")
            assert abs(found - wanted) <= 1e-9 * (1e-4 + abs(wanted)), (left, right, point)
            count += 1
    return count


def closed_forms(expressions):
    proofs = ((e, closed_form(e, DOMAIN, seconds=0.15)) for e in expressions)
    return ((e, proof.line) for e, proof in proofs if proof and proof.line != e)


def on_the_half_line(pick):
    w, c = pick(1, 2, a, r, q), pick(1, b, HALF, r)
    power = x ** pick(0, 0, 1, 2, -1, -HALF, a - 1, p - 1, a, -p, r)
    decay = sp.exp(-c * x ** pick(1, 1, 2, 2, -1, HALF, a))
    other = pick(
        *(1, sp.sin(w * x), sp.cos(w * x), sp.erf(w * x), sp.erfc(w * x), sp.exp(-w / x)),
        *(sp.log(x), sp.log(x) ** 2, sp.besselk(pick(0, p), w * x), sp.besseli(pick(0, p), w * x)),
        *(sp.besselj(pick(0, 1), w * x), hyp1f1(a, b, pick(p, -a, r) * x), sp.uppergamma(a, w * x)),
        *(
            sp.lowergamma(a, w * x),
            (c + x) ** pick(-1, -2, -a, r),
            1 / (sp.exp(c * x) + pick(1, -1)),
        ),
        *((c + x**2) ** pick(-1, -2, -a - 1), sp.exp(w * x), sp.atan(w * x), abs(x - w)),
    )
    weight = pick(decay, decay, decay, 1, (1 + a * x ** pick(1, 2)) ** pick(-1, -2, -b - 1))
    return sp.Integral(power * weight * other, (x, pick(0, 0, 0, 0, 1, a, r), sp.oo))


def on_the_line(pick):
    line = pick(1, a, r) * x + pick(0, 1, q)
    weight = pick(
        sp.exp(-b * (x - r) ** 2), sp.exp(-abs(x - q)), (a + x**2) ** pick(-1, -2, -b - 1)
    )
    other = pick(
        1, sp.sin(line), sp.cos(line), sp.erf(line), sp.erfc(line), abs(line), sp.exp(line)
    )
    ends = pick((-sp.oo, sp.oo), (-sp.oo, sp.oo), (-sp.oo, q), (r, sp.oo), (q, r), (sp.oo, r))
    return sp.Integral(x ** pick(0, 0, 1, 2) * weight * other, (x, *ends))


def on_an_interval(pick):
    low, high = pick((0, 1), (0, 1), (0, a), (-1, 1), (r, r + a), (0, p), (1, a), (q, 1))
    powers = (0, 0, 1, -1, -HALF, a - 1, b, -p, r)
    ends = (x - low) ** pick(*powers) * (high - x) ** pick(*powers)
    other = pick(1, sp.exp(r * x), (1 - q * x) ** pick(-1, -2, r), sp.log(x), sp.log(1 - x), 1 / x)
    return sp.Integral(ends * other, (x, low, high))


def on_the_circle(pick):
    s, c = sp.sin(x), sp.cos(x)
    body = pick(1, s, c**2, s**a, c**b, sp.cos(n * x), abs(c), x) * pick(
        1, sp.exp(r * c), sp.exp(r * s), 1 / (1 + q * c), 1 / (c**2 + a * s**2), 1 / c**2, s**2
    )
    quarters = pick((0, 1), (0, 2), (0, 4), (-2, 2), (-1, 1))
    return sp.Integral(body, (x, *(end * sp.pi / 2 for end in quarters)))


def finite_sum(pick):
    z = pick(1, -1, 2, p, r, q)
    term = pick(sp.binomial(n, j), sp.binomial(n, j), 1, 1 / sp.factorial(n - j)) * pick(
        *(z**j, z**j * pick(r, 1 - p, q) ** (n - j), sp.binomial(pick(n, 3, a), n - j)),
        *(sp.beta(j + a, n - j + b), z**j / (j + a), z**j / sp.factorial(j), sp.rf(r, j)),
    )
    return sp.Sum(pick(1, 1, j, j**2, j - a) * term, (j, pick(0, 0, 1), pick(n, n, n, n - 1)))


def series(pick):
    z = pick(1, -1, HALF, p, r, q, -a)
    tops = (
        1,
        1,
        j,
        j**2,
        sp.gamma(j + a),
        sp.rf(r, j),
        sp.binomial(r, j),
        sp.binomial(2 * j, j) / 4**j,
    )
    bottoms = (
        1,
        sp.factorial(j),
        sp.factorial(2 * j + 1),
        sp.gamma(j + b),
        j + 1,
        j + a,
        2 * j + 1,
    )
    term = z**j * pick(*tops) / (pick(*bottoms) * pick(*bottoms, (j + b) ** (a + 1), (j + 2) ** 2))
    return sp.Sum(term, (j, pick(0, 0, 1, 2), sp.oo))


@pytest.mark.parametrize(
    "family", [on_the_half_line, on_the_line, on_an_interval, on_the_circle, finite_sum, series]
)
def test_closed_forms_have_the_right_values(family, pick, points):
    expressions = [family(pick) for _ in range(8 * SCALE)]
    assert count_agreements(closed_forms(expressions), points) > 0


def related_calls(pick):
    def near(*parameters):
        return [parameter + pick(0, 0, 1, 2, -1) for parameter in parameters]

    u, v, z = pick(a, r, 1, HALF, 0), pick(a, b, 2, HALF, a + 1), pick(r, a, -a, p, q)
    kinds = (
        lambda: hyp1f1(*near(pick(u, v - u), v), pick(z, -z)),
        lambda: hyperu(*near(*pick((u, v), (u - v + 1, 2 - v))), z),
        lambda: hyp2f1(
            *near(u, pick(b, 1, HALF, u + HALF), pick(v, 2 * u)), pick(z, z, z / (z - 1), 1)
        ),
        lambda: pick(sp.besseli(*near(u), z), sp.besselk(*near(pick(u, -u)), z), hyp1f1(a, b, z)),
        lambda: sp.besselj(*near(u), z),
        lambda: sp.gamma(*near(pick(p, 2 * p, 1 - p, p + HALF))),
        lambda: sp.polygamma(pick(0, 0, 1, 2), *near(pick(p, 2 * p, 1 - p))),
        lambda: pick(sp.uppergamma(*near(u), z), sp.lowergamma(*near(u), z), sp.erfc(z), sp.erf(z)),
        lambda: pick(sp.atan(pick(z, 1 / z, -1 / z, 2 * z / (1 - z**2))), sp.asin(z), sp.acos(z)),
        lambda: pick(sp.binomial(*near(pick(n, r), 3)), sp.binomial(*near(3, n)), z ** near(n)[0]),
        lambda: pick(
            sp.rf(z, n), sp.ff(z, n), sp.harmonic(n, 2), sp.factorial2(2 * n - 1), sp.Min(z, u)
        ),
        lambda: pick(sp.tanh(z), sp.csch(z), sp.acosh(1 + a), sp.atanh(z), sp.sin(3 * sp.atan(z))),
        lambda: pick(sp.betainc_regularized(a, b, 0, p), sp.zeta(a + 1, 3 * HALF), sp.expint(3, z)),
    )
    kind = kinds[pick(*range(len(kinds)))]
    return sp.Add(*(pick(1, 2, 3) * kind() for _ in range(3)))


def test_identities_keep_values(pick, points):
    pairs = set()
    for expression in (related_calls(pick) for _ in range(80 * SCALE)):
        if expression.has(sp.zoo, sp.nan, sp.oo) or unmet_requirements(expression, FACTS):
            continue
        form = normal(expression, FACTS)
        pairs |= {(expression, form), *alignments(form, FACTS, partial(equal, facts=FACTS))}
    assert count_agreements(sorted(pairs, key=sp.default_sort_key), points) > 50


def formula(pick, leaves, depth):
    if depth == 0:
        return pick(*leaves)
    u, v = (formula(pick, leaves, depth - 1) for _ in range(2))
    w = pick(*leaves)
    return pick(
        *(u + v, u - v, u - w, 1 - u, u * v, u * w, u / w, u**2, u ** pick(HALF, a, -p)),
        *(sp.exp(w), sp.log(u), sp.sin(u), sp.cos(u), sp.erf(u), sp.atan(u), abs(u)),
    )


def formulas(pick, leaves, count, facts):
    drawn = (formula(pick, leaves, pick(2, 2, 3)) for _ in range(count * SCALE))
    return (e for e in drawn if not e.has(sp.zoo, sp.nan) and not unmet_requirements(e, facts))


def test_signs_include_the_true_one(pick, points):
    decided = 0
    for expression in formulas(pick, (a, p, q, q, r, 1, 2, sp.pi * p), 150, FACTS):
        signs = FACTS.signs(expression)
        decided += len(signs) < 3
        function = sp.lambdify(DOMAIN.symbols, expression, "mpmath")
        for point in points if len(signs) < 3 else ():
            value = function(*(mpmath.mpf(float(point[s])) for s in DOMAIN.symbols))
            assert abs(value) < 1e-12 or int(mpmath.sign(value)) in signs, (
                expression,
                point,
                signs,
            )
    assert decided > 20


@pytest.mark.parametrize(("end", "near"), [(0, "1e-400"), (sp.oo, "1e400")])
def test_limits_are_approached(pick, points, end, near):
    t, found = sp.Symbol("t", positive=True), 0
    for expression in formulas(pick, (t, t, t, 1 / t, -t, a, r, 1), 60, FACTS):
        value = limit(expression, t, sp.S(end), 1, FACTS)
        if value is None or not expression.has(t):
            continue
        point = points[-1 - found % 6]
        found += 1
        with mpmath.workdps(2500):
            is_mild = not any(e.has(t) for e in expression.atoms(sp.exp))
            place = mpmath.mpf(near) ** (1 if is_mild else mpmath.mpf(3) / 400)
            close = sp.lambdify(t, expression.xreplace(point), "mpmath")(place)
        if value.is_infinite:
            assert close * sp.sign(value) > 1, (expression, value, point)
        else:
            wanted = float(value.xreplace(point))
            assert abs(close - wanted) < 0.3 * (1 + abs(wanted)) * (0.1 if is_mild else 1), (
                expression,
                value,
                point,
            )
    assert found > 5
