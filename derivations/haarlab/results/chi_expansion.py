"""The Riccati equation of L(k, a), and the expansion in 1/k that it gives, uniformly in a."""

from collections.abc import Iterator

import sympy as sp

from haarlab.papers import STANDARD
from haarlab.proof import (
    Domain,
    Evidence,
    Trial,
    agreement,
    claim,
    equal,
    equals,
    instances,
    numeric,
    proved,
)
from haarlab.proof.rules.differential import by_kummer
from haarlab.results.checking.points import fraction, label
from haarlab.results.p1.chi import a, k, mgf_1f1
from haarlab_numerics.oracles import definitions

w = sp.Symbol("w", real=True)
LAST_ORDER = 13  # No evaluator uses more.


def riccati(y: sp.Expr) -> sp.Expr:
    return y.diff(a) + y**2 - a * y - k


def root() -> sp.Expr:
    return sp.sqrt(a**2 + 4 * k)


def leading() -> sp.Expr:
    """The orders k and 1 of L(k, a)."""
    mode = (a + root()) / 2
    return k * sp.log(mode / sp.sqrt(k)) + a * mode / 2 + sp.log(1 - a / root()) / 2


def slope_polynomials(last: int) -> list[sp.Poly]:
    """p_0 to p_last, where dL/da ~ Σ s^(1 - 2j) p_j(w), s = √(a² + 4k) and w = a/s.

    They come from the Riccati equation, order by order, with ds/da = w and dw/da = (1 - w²)/s.
    """
    x = sp.Poly(w, w, domain="QQ")
    p = [(1 + x).quo_ground(2)]
    for j in range(1, last + 1):
        derivative = (3 - 2 * j) * x * p[-1] + (1 - x**2) * p[-1].diff()
        p.append(-derivative - sum((p[i] * p[j - i] for i in range(1, j)), 0 * x))
    return p


def corrections(last: int) -> dict[int, sp.Poly]:
    """G_2 to G_last: the integral from 0 of the j-th term of the slope is k^(1 - j) G_j(w)."""
    p = slope_polynomials(last)
    return {
        j: ((1 - w**2) ** (j - 2) * p[j]).integrate().quo_ground(4 ** (j - 1))
        for j in range(2, last + 1)
    }


@claim("chi.riccati", STANDARD, uses=("chi.mgf", "chi.mgf-1f1"))
def riccati_equation(_: Trial) -> Iterator[Evidence]:
    """The slope y = ∂L/∂a solves y′ + y² - a y - k = 0."""

    def linear(mgf: sp.Expr) -> sp.Expr:
        return mgf.diff(a).diff(a) - a * mgf.diff(a) - k * mgf

    mgf = sp.Function("M")(a)
    jets = {mgf.diff(a, order): sp.Symbol(f"M{order}", real=True) for order in (2, 1)}
    jets[mgf] = sp.Symbol("M", positive=True)
    sides = (side.xreplace(jets) for side in (riccati(mgf.diff(a) / mgf), linear(mgf) / mgf))
    yield proved(
        "for y = M′/M it is M″ - a M′ - k M = 0", equals(*sides), Domain(k, a, *jets.values())
    )
    closed_form = mgf_1f1.identity.right
    residual = by_kummer(linear(closed_form), closed_form)
    # Kummer's equation divides by a².
    away_from_zero = Domain(k, a, where=[sp.Ne(a, 0)])
    yield proved("the closed form solves that where a ≠ 0", equals(residual), away_from_zero)
    yield proved("and at a = 0", equals(linear(closed_form).subs(a, 0)), Domain(k))


@claim("chi.uniform-expansion", STANDARD, uses=("chi.riccati",))
def uniform_expansion(trial: Trial) -> Iterator[Evidence]:
    """For large k, and uniformly in a, L(k, a) is k log(r/√k) + a r/2 + log(1 - w)/2 plus the sum
    over j ≥ 2 of k^(1 - j) G_j(w), with polynomials G_j; here s = √(a² + 4k), r = (a + s)/2 and
    w = a/s. The coefficients are exact; the size of the remainder is measured, not bounded."""
    p, terms, domain = slope_polynomials(LAST_ORDER), corrections(LAST_ORDER), Domain(k, a)
    place = a / root()
    yield proved("ds/da = w", equals(root().diff(a), place), domain)
    yield proved("dw/da = (1 - w²)/s", equals(place.diff(a), (1 - place**2) / root()), domain)
    first_two = (root() * p[0].as_expr() + p[1].as_expr() / root()).subs(w, place)
    yield instances(
        "the leading terms",
        [
            ("a = 0", leading().subs(a, 0) == 0),
            ("their slope", equal(leading().diff(a), first_two) or None),
        ],
    )
    yield instances("the series solves the equation", _orders_that_vanish(p))
    yield instances(
        "G_j vanishes at 0, and has the j-th term for its slope",
        (
            (f"j = {j}", g.eval(0) == 0 and g.diff() * 4 ** (j - 1) == p[j] * (1 - w**2) ** (j - 2))
            for j, g in terms.items()
        ),
    )
    rows = []
    for point in trial.points(
        8, Domain(k, a, where=[sp.Ne(a, 0)], spans={k: (100, 1e9), a: (1e-3, 1e4)})
    ):
        at = place.subs(point).evalf(60)
        series = sum(point[k] ** (1 - j) * g.as_expr().subs(w, at) for j, g in terms.items())
        found = definitions.log_chi_mgf(fraction(point[k]), fraction(point[a]), 28)
        rows.append((label(point), leading().subs(point).evalf(40) + series, found))
    yield numeric(agreement("quadrature", f"{LAST_ORDER} orders, for k ≥ 100", rows, 23))


def _orders_that_vanish(p: list[sp.Poly]) -> Iterator[tuple[str, bool]]:
    """Put y = s Y(e, w), with e = 1/s², into the equation, and divide by s²."""
    e = sp.Symbol("e")
    x, small = sp.Poly(w, e, w, domain="QQ"), sp.Poly(e, e, w, domain="QQ")
    y = sum((small**j * each for j, each in enumerate(p)), 0 * x)
    slope = small * (x * (y - 2 * small * y.diff(e)) + (1 - x**2) * y.diff(w))
    residual = slope + y**2 - x * y - (1 - x**2).quo_ground(4)
    left_over = {order for (order, _), coefficient in residual.terms() if coefficient}
    for order in range(len(p)):
        yield f"order {order}", order not in left_over
