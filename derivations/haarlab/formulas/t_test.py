"""The t-test ratio and the noncentral t density, rearranged so that float64 loses no digits."""

from collections.abc import Iterator

import sympy as sp
from sympy.codegen.cfunctions import hypot, log1p

from haarlab.codegen import Formula, Table
from haarlab.formulas import _identities
from haarlab.formulas._shared import FLOAT64, checked

CLAIM = "t-test.haar-integral"
k, df, c, mean, n_eff, ratio = sp.symbols("k df c chi_mean n_eff ratio", positive=True)
square = sp.Symbol("square", positive=True)
t, z, u, nc, a, delta, delta0 = sp.symbols("t z u nc a delta delta0", real=True)


def formulas() -> list[Formula | Table]:
    return checked(_formulas(), _identities.t_test)


def _formulas() -> Iterator[Formula]:
    yield Formula(
        "direction",
        (z,),
        (z * sp.sqrt(c), c),
        CLAIM,
        "u = t / sqrt(df + t^2) and c = 1 - u^2, from z = t / sqrt(df).",
        where={c: 1 / (1 + z**2)},
        targets=FLOAT64,
    )
    yield Formula(
        "log_c",
        (t, df),
        sp.log(df) - 2 * sp.log(hypot(t, sp.sqrt(df))),
        CLAIM,
        "log(1 - u^2), however large t is.",
        targets=FLOAT64,
    )
    yield Formula(
        "tilt_and_penalty",
        (u, c, n_eff, delta),
        (a, -c * (n_eff * delta**2 / 2) - sp.Min(a, 0) ** 2 / 2),
        CLAIM,
        "The argument a of L, and what the log e-statistic adds to L - max(a, 0)^2 / 2.",
        where={a: sp.sqrt(n_eff) * delta * u},
        targets=FLOAT64,
    )
    inner, rest = sp.Symbol("along", real=True), sp.Symbol("rest", positive=True)
    yield Formula(
        "t_of_projection",
        (inner, rest, df),
        inner * sp.sqrt(ratio),
        CLAIM,
        "The t with u = along / sqrt(along^2 + rest).",
        "rest > 0, df > 0",
        {ratio: df / rest},
        FLOAT64,
    )
    a0, rise, step = sp.symbols("a0 rise step", real=True)
    yield Formula(
        "tilts_and_penalty",
        (u, c, n_eff, delta, delta0),
        (a, a0, rise, -c * n_eff * step * (delta + delta0) / 2 - rise * sp.Min(a + a0, 0) / 2),
        CLAIM,
        "The same for two effects: both arguments, their difference, and that of the penalties.",
        "delta and delta0 of one sign",
        {
            a: sp.sqrt(n_eff) * delta * u,
            a0: sp.sqrt(n_eff) * delta0 * u,
            step: delta - delta0,
            rise: sp.sqrt(n_eff) * step * u,
        },
        FLOAT64,
    )
    yield Formula(
        "even_part",
        (k, u, n_eff, delta),
        (k / 2, sp.S.Half, square * u**2, -square),
        CLAIM,
        "A, B, z and p, where the two-sided log e-statistic is p + log 1F1(A; B; z).",
        where={square: n_eff * delta**2 / 2},
        targets=FLOAT64,
    )
    along, against, both = sp.symbols("along against both", real=True)
    yield Formula(
        "both_sides",
        (along, against),
        along + log1p(sp.exp(against - along)) - sp.log(2),
        CLAIM,
        "The log of the mean of two e-statistics.",
        "against <= along",
        targets=FLOAT64,
    )
    yield Formula(
        "other_side",
        (both, against),
        both + sp.log(2 - sp.exp(against - both)),
        CLAIM,
        "The inverse of both_sides in its first argument.",
        "against <= both",
        targets=FLOAT64,
    )
    yield from _noncentral_t()


def _noncentral_t() -> Iterator[Formula]:
    """Completing the square at the mode of the integrand leaves two terms of one sign."""
    s, small, mode, miss, surplus, log_ratio = sp.symbols(
        "s small_root mode miss surplus log_ratio", real=True
    )
    yield Formula(
        "nct_mode",
        (k, u, c, nc),
        (a, a / s, mode, miss, u * mode * miss / k),
        "nct.density",
        "a = nc u; w; the mode r of x^k exp(a x - x^2 / 2); nc - u r; and c r^2 / k - 1.",
        where={
            a: nc * u,
            s: sp.sqrt(a**2 + 4 * k),
            small: 2 * k / (s + sp.Abs(a)),
            mode: small + sp.Max(a, 0),
            miss: c * nc + u * (sp.Min(a, 0) - small),
        },
        targets=FLOAT64,
    )
    log_c = sp.Symbol("log_c")
    yield Formula(
        "nct_log_ratio",
        (k, mode, log_c),
        log_c + sp.log(mode**2 / k),
        "nct.density",
        "log(c r^2 / k), for where c r^2 / k - 1 is too near -1 to tell.",
        targets=FLOAT64,
    )
    yield Formula(
        "nct_leading",
        (df, a, mode, miss, surplus, log_ratio, mean),
        k * (log_ratio - surplus) / 2
        - miss**2 / 2
        + sp.log(df / (sp.pi * mean**2 * (2 + a * mode / k))) / 2,
        "nct.density",
        "The log density, with the first two orders of L in place of L; chi_mean is E R.",
        where={k: df + 1},
        targets=FLOAT64,
    )
