"""The t-test under normal, moment and Cauchy priors, in forms that suit float64."""

from collections.abc import Iterator

import sympy as sp
from sympy.codegen.cfunctions import log1p

from haarlab.codegen import NUMPY, Formula, Table
from haarlab.formulas import _identities
from haarlab.formulas._shared import FLOAT64, checked, softplus

k, g, n_eff, scale, odds, mean = sp.symbols("k g n_eff scale odds chi_mean", positive=True)
q, q_bar, ratio = sp.symbols("q q_bar ratio", positive=True)
p, i, j = sp.symbols("p i j", real=True)


def formulas() -> list[Formula | Table]:
    return checked(_formulas(), _identities.priors)


def _formulas() -> Iterator[Formula]:
    yield from _normal()
    yield from _cauchy()


def _normal() -> Iterator[Formula]:
    """The prior |z|^p φ(z), p = 0 or 2, gives rho^((p + 1)/2) m_p with m_p = E |z|^p M(s z)."""
    claim = "t-test.gaussian-prior"
    t, df, slope = sp.symbols("t df slope", real=True)
    # Dividing by t twice keeps its square from leaving the range of floats.
    shrunk = {g: n_eff * scale**2, slope: df / t, ratio: slope / t, odds: g / (1 + (1 + g) * ratio)}
    log_rho, growth = sp.symbols("log_rho growth", real=True)
    yield Formula(
        "shrinkage",
        (t, df, n_eff, scale),
        (-log1p(g), odds),
        claim,
        "log(rho), and the odds q / (1 - q), where rho = 1 / (1 + g) and q = (1 - rho) u^2.",
        where=shrunk,
        targets=FLOAT64,
    )
    yield Formula(
        "shares",
        (odds,),
        (odds * q_bar, q_bar),
        claim,
        "q and 1 - q.",
        where={q_bar: 1 / (1 + odds)},
        targets=FLOAT64,
    )
    yield Formula(
        "log_gaussian",
        (k, odds),
        k * log1p(odds) / 2,
        claim,
        "log m_0, over both signs of z.",
        targets=FLOAT64,
    )
    yield Formula(
        "log_moment",
        (k, odds),
        k * log1p(odds) / 2 + log1p(k * odds),
        claim,
        "log m_2, over both signs of z.",
        targets=FLOAT64,
    )
    yield Formula(
        "log_e",
        (p, log_rho, growth),
        (p + 1) * log_rho / 2 + growth,
        claim,
        "The log e-statistic, from growth = log m_p.",
        targets=FLOAT64,
    )
    yield Formula(
        "first_odd_term",
        (p, q, mean),
        (1 + p / 2) * sp.sqrt(2 / sp.pi) * mean * sp.sqrt(q),
        claim,
        "The term of first order in s = sqrt(q) of m_p over z > 0.",
        "p is 0 or 2",
        targets=FLOAT64,
    )
    yield Formula(
        "odd_term_ratio",
        (i, p, k, q),
        q * (k + j) * ratio,
        claim,
        "The term of order j + 2 of that series over the term of order j = 2i + 1.",
        where={j: 2 * i + 1, ratio: (p + j + 1) / ((j + 1) * (j + 2))},
        targets=FLOAT64,
    )
    kq = sp.Symbol("kq", positive=True)
    yield Formula(
        "moment_ratio",
        (p, kq, q_bar, ratio),
        p * (p - 1) / (p + kq + q_bar * (p + 1 - ratio)),
        claim,
        "m_p / m_(p - 2) from ratio = m_(p + 2) / m_p: one step of a continued fraction.",
        "p >= 2",
        targets=FLOAT64,
    )
    yield Formula(
        "tail_moment",
        (k, q, q_bar, ratio, mean),
        sp.sqrt(2 / sp.pi) * mean * sp.sqrt(q) / (k * q + q_bar * (1 - ratio)),
        claim,
        "m_0 over z < 0, from ratio = m_2 / m_0.",
        targets=FLOAT64,
    )


def _cauchy() -> Iterator[Formula]:
    claim = "t-test.cauchy-prior"
    log_g, log_b, log_u2, log_c, log_nc = sp.symbols("log_g log_b log_u2 log_c log_nc", real=True)
    log_ratio, log_odds = sp.symbols("log_ratio log_odds", real=True)
    yield Formula(
        "cauchy_mixture",
        (log_g, k, log_u2, log_c, log_b),
        (log_ratio - sp.exp(log_ratio) - softplus(log_g) + k * softplus(log_odds)) / 2
        - sp.log(2 * sp.pi) / 2,
        claim,
        "The log integrand over log g of the mixture of normal priors; b = n_eff scale^2.",
        where={log_ratio: log_b - log_g, log_odds: log_g + log_u2 - softplus(log_g + log_c)},
        targets=(NUMPY,),
    )
    yield Formula(
        "half_cauchy",
        (log_nc, log_b),
        log_ratio - softplus(2 * log_ratio) + sp.log(2 / sp.pi),
        claim,
        "The log density of log(nc), where nc = sqrt(n_eff) delta and delta is half Cauchy.",
        where={log_ratio: log_nc - log_b / 2},
        targets=(NUMPY,),
    )
