"""Each closed form as it is stated, with no care for cancellation."""

from collections.abc import Iterator

import sympy as sp

from haarlab.codegen import ARB, MPMATH, Formula
from haarlab.proof.functions import hyp1f1, hyperu, incomplete_beta, log_chi_mgf

EXACT = (MPMATH, ARB)
L = log_chi_mgf
half = sp.S.Half


def formulas() -> Iterator[Formula]:
    k, n, d, df, n_eff, v, norm = sp.symbols("k n d df n_eff variance norm", positive=True)
    a, t, u, delta, delta0, y, nc, inner = sp.symbols("a t u delta delta0 y nc inner", real=True)
    earlier, gamma, y2, rho, q, side = sp.symbols("earlier gamma y2 rho q side", real=True)

    def formula(name, arguments, value, where=None):  # type: ignore[no-untyped-def]
        return Formula(name, arguments, value, "pending", name, "", where or {}, EXACT)

    odd = sp.sqrt(2) * a * sp.gamma((k + 1) / 2) / sp.gamma(k / 2)
    z = a**2 / 2
    yield formula(
        "chi_mgf_1f1", (k, a), hyp1f1(k / 2, half, z) + odd * hyp1f1((k + 1) / 2, 3 * half, z)
    )
    yield formula(
        "chi_mgf_u", (k, a), sp.gamma((k + 1) / 2) / sp.sqrt(sp.pi) * hyperu(k / 2, half, z)
    )
    yield formula("t_direction", (t, df), t / sp.sqrt(df + t**2))
    one = -n_eff * delta**2 / 2 + L(df + 1, sp.sqrt(n_eff) * delta * u)
    yield formula("log_e_t", (u, df, n_eff, delta), one)
    yield formula(
        "lower_triangular_term",
        (k, n, delta, y, earlier),
        -n * delta**2 / 2 + L(k, delta * y) + delta**2 * earlier / 2,
    )
    yield formula(
        "log_e_regression", (k, norm, inner, delta), -(delta**2) * norm / 2 + L(k, delta * inner)
    )
    t2 = sp.Symbol("t2")
    yield formula("hotelling_y2", (t2, n), n * t2 / (n - 1 + t2))
    yield formula(
        "log_e_hotelling",
        (y2, n, d, gamma),
        -n * gamma / 2 + sp.log(hyp1f1(n / 2, d / 2, gamma * y2 / 2)),
    )
    prior = {rho: 1 / (1 + n_eff * v), q: (1 - rho) * u**2}
    normal = sp.log(rho) / 2 - (df + 1) / 2 * sp.log(1 - q)
    yield formula("log_e_t_gaussian", (u, df, n_eff, v), normal, prior)
    tail = incomplete_beta((df + 1) / 2, half, 1 - q)
    yield formula("log_e_t_gaussian_against", (u, df, n_eff, v), normal + sp.log(tail), prior)
    yield formula("log_e_t_gaussian_along", (u, df, n_eff, v), normal + sp.log(2 - tail), prior)
    yield formula(
        "log_e_t_moment",
        (u, df, n_eff, v),
        normal + sp.log(rho) + sp.log((1 + df * q) / (1 - q)),
        prior,
    )
    s = sp.Symbol("s")
    edge = 2 * s * sp.gamma(df / 2 + 1) / (sp.sqrt(sp.pi) * sp.gamma((df + 1) / 2))
    for name, mass in (("against", tail), ("along", 2 - tail)):
        inside = (1 + df * q) * (1 - q) ** (-(df + 1) / 2) * mass + edge
        yield formula(
            f"log_e_t_moment_{name}",
            (u, df, n_eff, v),
            3 * sp.log(rho) / 2 + sp.log(inside / (1 - q)),
            prior | {s: sp.sqrt(1 - rho) * u},
        )
    r = sp.Symbol("scale")
    yield formula(
        "cauchy_mixing_density",
        (v, r),
        r / sp.sqrt(2 * sp.pi) * v ** (-3 * half) * sp.exp(-(r**2) / (2 * v)),
    )
    yield formula("cauchy_density", (delta, r), 1 / (sp.pi * r * (1 + (delta / r) ** 2)))
    central = (
        sp.loggamma((df + 1) / 2)
        - sp.loggamma(df / 2)
        - sp.log(sp.pi * df) / 2
        - (df + 1) / 2 * sp.log(1 + t**2 / df)
    )
    yield formula(
        "nct_logpdf",
        (t, df, nc),
        central + one.subs({n_eff: 1, delta: nc}),
        {u: t / sp.sqrt(df + t**2)},
    )
