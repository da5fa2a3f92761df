"""Hotelling's ratio, from the terms of Kummer's series M(A, B, z) with A = n/2 and B = d/2."""

from collections.abc import Iterator

import sympy as sp
from sympy.codegen.cfunctions import log1p

from haarlab.codegen import NUMPY, Formula, Table
from haarlab.formulas import _identities
from haarlab.formulas._shared import FLOAT64, checked

CLAIM = "hotelling.likelihood-ratio"
STIRLING_TERMS = 5
n, d, gamma, upper, lower, gap, z, x, j = sp.symbols(
    "n d gamma upper lower gap z x j", positive=True
)
t2, lead = sp.symbols("t2 lead", real=True)


def formulas() -> list[Formula | Table]:
    return checked(_formulas(), _identities.hotelling)


def _formulas() -> Iterator[Formula]:
    share, df = sp.symbols("share df")
    yield Formula(
        "parameters",
        (t2, n, d, gamma),
        (n / 2, d / 2, share * t2, -share * df),
        CLAIM,
        "A, B, z, and what the log ratio adds to log M - z.",
        where={df: n - 1, share: n * gamma / (df + t2) / 2},
        targets=FLOAT64,
    )
    yield Formula(
        "term_ratio",
        (j, upper, lower, z),
        z * (upper + j) * share,
        CLAIM,
        "Term j + 1 of the series over term j.",
        where={share: 1 / ((lower + j) * (j + 1))},  # Mostly one number, so no array is divided.
        targets=FLOAT64,
    )
    yield Formula(
        "peak_lead",
        (upper, lower, z),
        2 * gap * z / (lower + z + sp.sqrt((lower + z) ** 2 + 4 * gap * z)),
        CLAIM,
        "j - z at the largest term: there, z (A + j) = (B + j) j.",
        where={gap: upper - lower},
        targets=FLOAT64,
    )
    yield Formula(
        "peak_width",
        (j, upper, lower),
        1 / sp.sqrt(1 / j + 1 / (lower + j) - 1 / (upper + j)),
        CLAIM,
        "The standard deviation of the bell that the terms form around their peak j.",
        targets=(NUMPY,),
    )
    yield Formula(
        "stirling_rest",
        (x,),
        sp.loggamma(x) - (x - sp.S.Half) * sp.log(x) + x - sp.log(2 * sp.pi) / 2,
        CLAIM,
        "What Stirling's formula leaves of log Gamma(x).",
        "x > 0, and small enough not to cancel",
        supplied=(sp.loggamma,),
        targets=(NUMPY,),
    )
    square = sp.Symbol("inverse_square")
    series = sp.S.Zero
    for order in range(2 * STIRLING_TERMS, 0, -2):
        series = square * series + sp.bernoulli(order) / (order * (order - 1))
    yield Formula(
        "stirling_series",
        (x,),
        series / x,
        CLAIM,
        "The asymptotic series of stirling_rest (DLMF 5.11.1).",
        "x >= 15",
        {square: 1 / x**2},
        (NUMPY,),
    )
    yield Formula(
        "log_term",
        (lead, upper, lower, z),
        j * log1p((gap * z - lead * (lower + j)) / ((lower + j) * j))
        + lead
        + gap * log1p(j / upper)
        - (lower - sp.S.Half) * log1p(j * gap / (lower * (upper + j)))
        - sp.log(2 * sp.pi * j) / 2,
        CLAIM,
        "log(term j) - z at j = z + lead, with Stirling's formula for each gamma function.",
        where={j: z + lead, gap: upper - lower},
        targets=(NUMPY,),
    )
