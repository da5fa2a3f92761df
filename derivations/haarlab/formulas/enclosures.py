"""What the ball evaluators sum or integrate where Arb's own functions stall."""

from collections.abc import Iterator
from dataclasses import replace

import sympy as sp

from haarlab.codegen import ARB, Formula
from haarlab.formulas import closed_forms
from haarlab.proof.functions import hyp1f1, hyperu, incomplete_beta, log_chi_mgf

half = sp.S.Half
k, x, w, s, b, z, j, rest = sp.symbols("k x w s b z j rest", positive=True)
a, u, mu = sp.symbols("a u mu", real=True)


def _formula(name, arguments, value, claim, description):  # type: ignore[no-untyped-def]
    return Formula(name, arguments, value, claim, description, targets=(ARB,))


def formulas() -> Iterator[Formula]:
    for stated in closed_forms.formulas():
        if stated.name.endswith(("_against", "_along", "_hotelling")):
            yield replace(stated, targets=(ARB,), supplied=(hyp1f1, incomplete_beta))
    c = "pending"
    yield _formula("chi_exponent", (k, a, u, x), k * u + x * (a - x / 2), c, "")
    yield _formula("chi_slope", (k, a, x), k + x * (a - x), c, "")
    yield _formula("chi_log_constant", (k,), (k / 2 - 1) * sp.log(2) + sp.loggamma(k / 2), c, "")
    g = sp.loggamma
    yield _formula("kummer_log_term", (a, b, u, j), g(a + j) - g(b + j) - g(j + 1) + j * u, c, "")
    yield _formula("kummer_ratio", (a, b, z, j), z * (a + j) / ((b + j) * (j + 1)), c, "")
    yield _formula(
        "beta_integrand", (a, b, x, w), sp.exp(-a * w) * (1 - x * sp.exp(-w)) ** (b - 1), c, ""
    )
    yield _formula("beta_factor", (a, b, x), sp.exp(a * sp.log(x) + g(a + b) - g(a) - g(b)), c, "")
    yield _formula(
        "cauchy_integrand",
        (k, rest, s, w),
        sp.exp(k / 2 * sp.log((1 + w) / (rest + w)) - s**2 * w / 2) / sp.sqrt(1 + w),
        c,
        "",
    )
    yield _formula("cauchy_factor", (s,), s / sp.sqrt(2 * sp.pi), c, "")
    yield _formula(
        "cauchy_integral_at_infinity",
        (k, s),
        sp.gamma(1 - k / 2) * hyperu(1 - k / 2, 3 * half, s**2 / 2),
        c,
        "",
    )
    yield _formula(
        "half_cauchy_integrand",
        (k, u, s, mu),
        2 * s / (sp.pi * (s**2 + mu**2)) * sp.exp(log_chi_mgf(k, u * mu) - mu**2 / 2),
        c,
        "",
    )
