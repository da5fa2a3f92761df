"""Each error bound holds where the error is large enough to see, and is needed there."""

import cmath

import pytest
from flint import acb, arb, ctx
from hypothesis import given
from hypothesis import strategies as st

from haarlab.formulas import enclosures
from haarlab_numerics.ball import cauchy, chi, quadrature, special


@pytest.fixture(autouse=True)
def _ample_precision():
    with ctx.workprec(300):
        yield


def coarse_trapezoid(monkeypatch, module, value, *, aliasing=True, tails=True):
    """A sum to 10 bits in ample precision, so that rounding cannot hide a missing bound."""

    def trapezoid(terms, decay, bound, bits):
        with ctx.workprec(300):
            ratio = decay if tails else lambda *_: arb(0)
            return quadrature.trapezoid(terms, ratio, bound * aliasing, bits if aliasing else 200)

    monkeypatch.setattr(module, "magnitude", lambda x: 0)
    monkeypatch.setattr(module, "trapezoid", trapezoid)
    monkeypatch.setattr(module, "ctx", type("Fixed", (), {"workprec": lambda _: ctx.workprec(300)}))
    return value()


SUMS = [
    (chi, lambda bits, k=k, a=a: chi._by_trapezoid(arb(k), arb(a), bits))
    for k, a in [(30, -3), (30, 20), (1e9, 1e6), (1e4, -1e6)]
] + [
    (special, lambda bits, p=p: special._every_few_terms(*map(arb, p), bits))
    for p in [(500, 1, 300), (5e8, 2.5, 1e6), (1e4, 9e3, 1e5)]
]


@pytest.mark.parametrize(("module", "value"), SUMS)
def test_trapezoid_bounds(monkeypatch, module, value):
    true = value(200)
    assert coarse_trapezoid(monkeypatch, module, lambda: value(10)).contains(true)
    planted = coarse_trapezoid(monkeypatch, module, lambda: value(10), aliasing=False)
    assert not planted.overlaps(true)


def test_trapezoid_tails_are_bounded():
    def terms(direction):
        return (arb(0.9) ** j for j in range(direction < 0, 10**6))

    true = (1 + arb(0.9)) / (1 - arb(0.9))
    assert quadrature.trapezoid(terms, lambda *_: arb(0.91), arb(0), 10).contains(true)
    assert not quadrature.trapezoid(terms, lambda *_: arb(0.8), arb(0), 10).contains(true)
    assert quadrature.trapezoid(terms, lambda *_: arb(1), arb(0), 10).is_nan()


K, U, S = 7.5, 0.75, 1.5
REST = 1 - U * U


def two_sided_at(v):
    w = REST * (cmath.exp(v) - 1)
    return (1 + w) ** ((K - 1) / 2) * abs(REST + w) ** (1 - K / 2) * cmath.exp(-S * S * w / 2)


def against_at(mu):
    a, k = -U * acb(mu), acb(K)
    odd = acb(2).sqrt() * a * ((k + 1) / 2).gamma() / (k / 2).gamma()
    z = a * a / 2
    mgf = z.hypgeom_1f1(k / 2, 0.5) + odd * z.hypgeom_1f1((k + 1) / 2, 1.5)
    return complex(mgf) * cmath.exp(-mu * mu / 2) * 2 * S / (cmath.pi * (S * S + mu * mu))


INTEGRALS = {
    "two-sided": (
        cauchy,
        "gauss_legendre",
        lambda: cauchy.two_sided(arb(K), arb(U), arb(REST), arb(S)),
        two_sided_at,
    ),
    "against": (cauchy, "taylor", lambda: cauchy.against(arb(K), arb(-U), arb(S)), against_at),
    "beta": (
        special,
        "gauss_legendre",
        lambda: special.incomplete_beta(arb(1000), arb(0.5), arb(0.625)),
        lambda w: cmath.exp(-1000 * w) / cmath.sqrt(1 - 0.625 * cmath.exp(-w)),
    ),
}


@pytest.mark.parametrize("name", INTEGRALS)
def test_integral_bounds(monkeypatch, name):
    module, rule, value, _ = INTEGRALS[name]
    true = value()

    def coarse(understated):
        def patched(function, size, tail, scale, bits):
            return getattr(quadrature, rule)(
                function, lambda box: size(box) * understated, tail, scale, 20
            )

        monkeypatch.setattr(module, rule, patched)
        return value()

    assert coarse(1).contains(true)
    assert not coarse(1e-5).contains(true)


@pytest.mark.parametrize("name", INTEGRALS)
def test_size_bounds_the_modulus(monkeypatch, name):
    module, rule, value, modulus_of = INTEGRALS[name]
    sizes = []
    monkeypatch.setattr(module, rule, lambda _, size, *rest: sizes.append(size) or arb(1))
    value()
    bounded = []

    @given(st.floats(0, 4), st.floats(0.01, 1.2), st.floats(0.01, 3.5))
    def check(centre, width, height):
        bound = sizes[0](acb(arb(centre, width), arb(0, height)))
        if bound.is_finite():
            bounded.append(bound)
            for x in (-1, -0.3, 0, 1):
                for y in (0, 0.4, 1):
                    point = complex(centre + x * width, y * height)
                    assert abs(modulus_of(point)) <= float(bound.upper()) * (1 + 1e-9)

    check()
    assert len(bounded) > 5


@pytest.mark.parametrize(("k", "u"), [(K, -U), (1e6, -1), (1, 0)])
def test_the_head_of_a_narrow_prior_is_bounded(k, u):
    point = (arb(k), arb(u), arb(1e-5), arb(1 / (1 + abs(u) * k**0.5)))
    true, coarse = cauchy._head(*point, 200), cauchy._head(*point, 4)
    assert coarse.contains(true)
    assert not true.contains(coarse.mid())


@pytest.mark.parametrize("point", [(300, 0.5, 0.5), (0.5, 300, 0.125)])
def test_the_tail_of_the_beta_series_is_bounded(monkeypatch, point):
    a, b, x = map(arb, point)
    true = x.beta_lower(a, b, regularized=True)
    for tails in (True, False):

        def coarse(terms, decay, aliasing, _, tails=tails):
            return quadrature.trapezoid(terms, lambda *at: decay(*at) * tails, aliasing, 10)

        monkeypatch.setattr(special, "trapezoid", coarse)
        assert special._beta_series(a, b, x).overlaps(true) == tails


def test_the_radius_of_an_argument_is_carried():
    for k, a in [(3, 5), (1000, -10), (1000, 100)]:
        found = chi.log_mgf(arb(k), arb(a, 0.125))
        assert all(found.contains(chi.log_mgf(arb(k), arb(a + end))) for end in (-0.125, 0.125))


def test_a_wrong_rewriting_is_not_generated(monkeypatch):
    monkeypatch.setattr(enclosures, "half", 1)
    with pytest.raises(ArithmeticError, match="not shown to equal"):
        list(enclosures.formulas())
