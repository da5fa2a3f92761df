"""L(k, a) in float64: leading terms that hold for every a, and a small remainder."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import sympy as sp
from flint import arb, arb_mat, ctx
from sympy.codegen.cfunctions import log1p

from haarlab.codegen import ARB, Formula, Table, compiled
from haarlab.formulas import _identities, closed_forms
from haarlab.formulas._shared import FLOAT64, Where, checked
from haarlab.results.chi_expansion import corrections, slope_polynomials, w

CLAIM = "chi.uniform-expansion"
k, h, h0, x = sp.symbols("k h h0 x", positive=True)
a, a0, b, b0, rise, damped, excess = sp.symbols("a a0 b b0 rise damped excess", real=True)

# The first order left out is below 2e-15 of L from these k on.
LONG_SERIES_FROM, LONG_ORDER = 100, 6
SHORT_SERIES_FROM, SHORT_ORDER = 1000, 4
MEAN_SHIFT, MEAN_ORDER = 18, 13  # E R comes from the expansion at k + MEAN_SHIFT.
TABLE_FROM, CELL_DEGREE = sp.S.Half, 7
# Chebyshev nodes in k, and in a for each sign of a. The last coefficients are below NEGLIGIBLE.
K_NODES, A_NODES, NEGLIGIBLE = 38, {-1: 50, 1: 92}, 2e-17

SCALED = {
    b: a / (2 * sp.sqrt(k)),
    h: sp.sqrt(1 + b**2),
    damped: b / (h + sp.Abs(b)),
    excess: damped + b * (b + sp.Abs(b)),
}
# This is leading_damped plus max(a, 0)^2 / 2. It takes one root less, and no asinh, which is slow.
four_k, s = sp.symbols("four_k s", positive=True)
growth = sp.Symbol("growth", real=True)
LEADING = Formula(
    "leading",
    (k, a),
    (k * (excess + growth - log1p(a**2 / four_k) / 2) - growth / 2, a / s),
    CLAIM,
    "The first two orders of L(k, a), and w = a / sqrt(a^2 + 4k).",
    "k > 0",
    {
        four_k: 4 * k,
        s: sp.sqrt(a**2 + four_k),
        excess: a * ((a + sp.Abs(a)) / four_k + 1 / (s + sp.Abs(a))),
        growth: log1p(excess),
    },
    FLOAT64,
)

A_UNIT = 2 * sp.sqrt(k) + 4
K_PLACE = 3 * (1 / sp.sqrt(k) - 1 / sp.sqrt(LONG_SERIES_FROM)) / 4


def formulas() -> list[Formula | Table]:
    return checked(_formulas(), _identities.chi)


def _formulas() -> Iterator[Formula | Table]:
    yield LEADING
    yield Formula(
        "leading_damped",
        (k, a),
        (k * (sp.asinh(b) + damped) - log1p(excess) / 2, b / h),
        CLAIM,
        "The first two orders of L(k, a) - max(a, 0)^2 / 2, and w.",
        "k > 0",
        SCALED,
        FLOAT64,
    )
    yield _leading_rise()
    yield _mean()
    yield _series("long_series", 2, LONG_ORDER, LONG_SERIES_FROM)
    yield _series("short_series_head", 2, 2, SHORT_SERIES_FROM)
    yield _series("short_series_tail", 3, SHORT_ORDER, SHORT_SERIES_FROM)
    yield Formula(
        "table_places",
        (k, a),
        (K_PLACE, a / (sp.Abs(a) + A_UNIT)),
        CLAIM,
        "Where k lies in the table, from 0 to 1, and where a lies, from -1 to 1.",
        f"{TABLE_FROM} <= k <= {LONG_SERIES_FROM}",
        targets=FLOAT64,
    )
    yield from _cell_polynomials()
    yield Table(
        "LIMITS",
        (TABLE_FROM, LONG_SERIES_FROM, SHORT_SERIES_FROM),
        CLAIM,
        "The k from which the table, the long series and the short series hold.",
    )
    for name, sign in (("NEGATIVE", -1), ("POSITIVE", 1)):
        yield Table(
            name,
            _chebyshev_table(sign),
            "chi.mgf-1f1",
            f"(L - leading) / w for {name.lower()} a. Entry (i, j) multiplies T_i(2p - 1) "
            "T_j(2|x| - 1), where p and x are the places of k and a.",
        )


def _leading_rise() -> Formula:
    damped0, excess0, sinh_rise = sp.symbols("damped0 excess0 sinh_rise", real=True)
    at_a0 = {a: a0, b: b0, h: h0, damped: damped0, excess: excess0}
    where = SCALED | {at_a0[name]: meaning.xreplace(at_a0) for name, meaning in SCALED.items()}
    where[sinh_rise] = rise / (2 * sp.sqrt(k)) * (b + b0) / (b * h0 + b0 * h)
    first = sp.asinh(sinh_rise) + sinh_rise / ((h + sp.Abs(b)) * (h0 + sp.Abs(b0)))
    return Formula(
        "leading_damped_rise",
        (k, a, a0, rise),
        (k * first + (log1p(excess0) - log1p(excess)) / 2, b / h, b0 / h0),
        CLAIM,
        "What leading_damped gains from a0 to a, without subtracting the two; and w at both.",
        "k > 0, a and a0 of one sign, rise = a - a0",
        where,
        FLOAT64,
    )


def _mean() -> Formula:
    """A difference of log gammas would lose digits at large k."""
    shifted = sp.Symbol("shifted", positive=True)
    at_zero = [p.nth(0) * 2 / 4**j for j, p in enumerate(slope_polynomials(MEAN_ORDER))]
    total, steps = _horner([sp.Float(coefficient, 17) for coefficient in at_zero], x)
    where = {shifted: k + MEAN_SHIFT, x: 1 / shifted} | steps
    down = sp.prod(_identities.mean_step(k + i) for i in range(0, MEAN_SHIFT, 2))
    description = "E R: the slope of L at a = 0 and a larger k, brought down by steps of 2."
    return Formula(
        "mean", (k,), sp.sqrt(shifted) * total * down, CLAIM, description, "k > 0", where, FLOAT64
    )


def _series(name: str, lowest: int, last: int, start: int) -> Formula:
    """Horner's rule in w outside and in 1/k inside, so that a single k costs little."""
    terms = corrections(last)
    where: Where = {}
    total, first = sp.S.Zero, last
    for power in range(terms[last].degree(), 0, -1):
        if first > lowest and terms[first - 1].degree() >= power:  # A lower order joins in.
            total, first = x * total, first - 1
        inner = sp.S.Zero
        for j in range(last, first - 1, -1):
            inner = x * inner + sp.Float(terms[j].nth(power), 17)
        meaning, total = inner + w * total, sp.Dummy("total")
        where[total] = meaning
    total = where.pop(total)
    orders = f"Order {last}" if lowest == last else f"The orders {lowest} to {last}"
    description = f"{orders} of (L - leading) / w, divided by {x ** (lowest - 1)}."
    domain = f"x = 1/k, k >= {start}"
    return Formula(name, (x, w), total, CLAIM, description, domain, where, FLOAT64)


def _cell_polynomials() -> Iterator[Formula | Table]:
    """Horner's rule written out, which for one point is twice as quick as a loop."""
    y, c, index = sp.Symbol("y"), sp.IndexedBase("c"), itertools.count()
    rows = [[c[next(index)] for _ in range(length)] for length in range(CELL_DEGREE + 1, 0, -1)]
    yield Table("DEGREE", CELL_DEGREE, CLAIM, "The total degree on a cell of the table.")
    value, where = _horner(rows[0], x)
    yield Formula(
        "polynomial_in_one", (x, c.label), value, CLAIM, "The sum of c[i] x^i.", "", where, FLOAT64
    )
    inner = [sp.horner(sp.Poly(row[::-1], x)) for row in rows]
    value, where = _horner(inner, y)
    arguments = (x, y, c.label)
    yield Formula(
        "polynomial_in_two",
        arguments,
        value,
        CLAIM,
        "The sum over j and then i of the next c times x^i y^j.",
        "",
        where,
        FLOAT64,
    )


def _horner(coefficients: Sequence[sp.Expr], variable: sp.Symbol) -> tuple[sp.Expr, Where]:
    """A polynomial, with the steps of its running total. The constant term comes first."""
    where, value = {}, coefficients[-1]
    for coefficient in coefficients[-2::-1]:
        total = sp.Dummy("total")
        where[total], value = value, total * variable + coefficient
    return value, where


def _chebyshev_table(sign: int) -> list[list[float]]:
    """Interpolate the remainder, evaluated in balls from the closed forms."""
    remainder = _remainder_in_balls()
    with ctx.workprec(128):
        k_places, k_transform = _chebyshev_nodes(K_NODES)
        a_places, a_transform = _chebyshev_nodes(A_NODES[sign])
        (inverse,) = sp.solve(K_PLACE - x, k)
        k_at = compiled(Formula("k_at", (x,), inverse, CLAIM, "The k at a place."), ARB)
        unit = compiled(Formula("unit", (k,), A_UNIT, CLAIM, "The unit of a."), ARB)
        values = [
            [remainder(size, (sign * unit(size) * place / (1 - place)).mid()) for place in a_places]
            for size in (k_at(place).mid() for place in k_places)
        ]
        table = (k_transform * arb_mat(values) * a_transform.transpose()).tolist()
    rows = [[round(float(entry), 19) for entry in row] for row in table]
    for row in rows:
        while row and abs(row[-1]) < NEGLIGIBLE:
            row.pop()
    if rows[-1] or max(map(len, rows)) == A_NODES[sign]:
        raise ArithmeticError("The Chebyshev series of the remainder has not converged.")
    while not rows[-1]:
        rows.pop()
    return rows


def _chebyshev_nodes(count: int) -> tuple[list[arb], arb_mat]:
    """Nodes in (0, 1), and the matrix that takes values there to coefficients."""
    turns = [arb(2 * node + 1) / (2 * count) for node in range(count)]
    transform = [
        [(degree * turn).cos_pi() * (2 if degree else 1) / count for turn in turns]
        for degree in range(count)
    ]
    return [(1 + turn.cos_pi()) / 2 for turn in turns], arb_mat(transform)


def _remainder_in_balls() -> Callable[[arb, arb], arb]:
    by_name = {formula.name: formula for formula in closed_forms.formulas()}
    kummer, tricomi = (compiled(by_name[name], ARB) for name in ("chi_mgf_1f1", "chi_mgf_u"))
    leading = compiled(LEADING, ARB)

    def remainder(size: arb, tilt: arb) -> arb:
        # Tricomi's form is quick only far out, and Kummer's cancels more the further it goes.
        mgf = tricomi if tilt < -30 else kummer
        for bits in (160, 400, 1000, 2500):
            with ctx.workprec(bits):
                first_orders, place = leading(size, tilt)
                value = (mgf(size, tilt).log() - first_orders) / place
            if value.rad() < 1e-30:
                return value
        raise ArithmeticError(f"L({size}, {tilt}) could not be enclosed.")

    return remainder
