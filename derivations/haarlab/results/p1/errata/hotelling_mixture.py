"""P1 Section 5.1 takes the ratio of Hotelling's T² for a mixture of eq. 21, and so for GROW.

The data enter through y = chol(X′X)⁻¹ Σx. The ratio of T² is even in y₁ and in y₂, so a prior may
be taken symmetric in the signs of δ. It is then a law of b = δ₂²/γ.
"""

from collections.abc import Iterator

import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.papers import P1
from haarlab.proof import (
    CrossCheck,
    Evidence,
    Trial,
    Twice,
    agreement,
    claim,
    counterexample,
    numeric,
    simulation,
)
from haarlab.proof.functions import log_chi_mgf
from haarlab.results.checking.comparing import ordering
from haarlab.results.checking.frequencies import t_squared
from haarlab.results.p1 import chi, hotelling
from haarlab.results.p1.lower_triangular.bartlett import row_term
from haarlab.results.p1.lower_triangular.likelihood_ratio import product
from haarlab.results.p1.optimality.hotelling_growth import IntegratedPlane, Plane

N, GAMMA = 3, 2
RIVAL = {0.0: 0.0833, 0.6: 0.1876, 0.8: 0.1729, 1.0: 0.5562}  # weights on b
b, s = sp.symbols("b s", positive=True)


def mixed_coefficient(n: sp.Expr, axis: int, power: int) -> sp.Expr:
    """On an axis of y, the coefficient of (γ‖y‖²/2)^power in eq. 21, as a polynomial in b.

    The factor exp(-nγ/2), which the ratio of T² has too, is left out.
    """
    y1, y2 = (s, sp.S.Zero) if axis == 1 else (sp.S.Zero, s)
    log_ratio = row_term(n, sp.sqrt(1 - b), y1, 0) + row_term(n - 1, sp.sqrt(b), y2, y1**2)
    kummer = chi.mgf_1f1.identity.right
    ratio = log_ratio.replace(log_chi_mgf, lambda k, a: sp.log(kummer.subs({chi.k: k, chi.a: a})))
    return _coefficient(sp.expand_power_exp(sp.exp(ratio)), power)


def hotelling_coefficient(n: sp.Expr, power: int) -> sp.Expr:
    sizes = {hotelling.n: n, hotelling.d: 2, hotelling.y2: s**2 / hotelling.gamma}
    ratio = hotelling.likelihood_ratio.identity.right.subs(sizes)
    return _coefficient(ratio / ratio.subs(s, 0), power)


def _coefficient(function: sp.Expr, power: int) -> sp.Expr:
    derivative = sp.diff(function, s, 2 * power).subs(s, 0)
    return sp.expand(derivative * 2**power / sp.factorial(2 * power))


def forced_moments(n: sp.Expr) -> dict[sp.Expr, sp.Expr]:
    """E b and E b², as they must be for the two ratios to agree on the axis y₁ = 0."""
    return {
        b**power: sp.cancel(
            hotelling_coefficient(n, power) * b**power / mixed_coefficient(n, 2, power)
        )
        for power in (2, 1)
    }


@claim(
    "optimality.hotelling",
    P1("Section 5.1"),
    uses=(product.id, hotelling.likelihood_ratio.id),
    remark="By Gibbs' inequality, no invariant e-statistic has a worst-case growth above the KL "
    "divergence of any mixture of the alternatives.",
)
def nearly_optimal(trial: Trial) -> Iterator[Evidence]:
    """For d = 2, n = 3 and γ = 2, the ratio of T² is an e-statistic with the same growth in every
    direction of δ. No e-statistic that is invariant under the lower-triangular group has a
    worst-case growth that is higher by as much as 0.0001."""
    plane, integrated = Plane(N, GAMMA), IntegratedPlane(N, GAMMA, trial.count(18))
    curve, ratio = integrated.growth_curve(integrated.hotelling()), plane.hotelling()
    kl = plane.null_mean(ratio * np.log(ratio))
    rows = [("null mean", 1.0, plane.null_mean(ratio))]
    rows += [(f"growth at b = {share}", kl, curve(share)) for share in (0, 0.3, 0.7, 1)]
    yield numeric(agreement("quadrature", f"null mean 1, and growth {kl:.12f}", rows, 12))
    mixture = plane.mixture(RIVAL)
    ceiling = plane.null_mean(mixture * np.log(mixture))
    what = "the KL divergence of a mixture is less than 0.0001 higher"
    yield numeric(ordering("quadrature", what, [("γ = 2", ceiling, kl + 1e-4)]))


@claim(
    "erratum.hotelling-mixture",
    P1("Section 5.1"),
    uses=(product.id, chi.mgf_1f1.id, hotelling.likelihood_ratio.id),
    corrected_by=nearly_optimal.id,
    remark=(
        "In the witnesses, y = chol(X′X)⁻¹ Σx carries the data, and b = δ₂²/γ the direction of δ. "
        "This is a point of the discussion, and no theorem of P1 rests on it; Appendix B takes "
        "it up as an example. The ratio of T² remains an e-statistic, and the loss of growth at "
        "the witness is tiny. We did not consult the works that P1 cites for the mixture."
    ),
)
def as_printed(trial: Trial) -> Iterator[Evidence]:
    """For d = 2 and n = 3, the likelihood ratio of Hotelling's T² is a mixture of the ratios of
    eq. 21 over a prior on ‖δ‖² = γ, and is therefore GROW."""
    n = sp.Integer(N)
    moments = forced_moments(n)
    yield counterexample(
        "a prior that fits on y₁ = 0 has, on y₂ = 0, another coefficient of (γ y₁²/2)² than T²",
        {"d": 2, "n": n, "E b": moments[b], "E b^2": moments[b**2]},
        mixed_coefficient(n, 1, 2).xreplace(moments),
        "==",
        hotelling_coefficient(n, 2),
    )
    planes = Plane(N, GAMMA), IntegratedPlane(N, GAMMA, 18)
    yield counterexample(
        "the ratio of T² (left) has a lower worst-case growth than a mixture",
        {"d": 2, "n": n, "gamma": GAMMA, "weights on b": RIVAL},
        Twice(*(plane.worst_growth(plane.hotelling()) for plane in planes)),
        ">=",
        Twice(*(plane.worst_growth(plane.mixture(RIVAL)) for plane in planes)),
    )


@nearly_optimal.check
@as_printed.check
def on_raw_samples(trial: Trial) -> CrossCheck:
    # Both quadratures take the null law of y from one formula. Raw samples know nothing of it.
    plane, rows = Plane(N, GAMMA), []
    for share in (0.0, 0.7):
        samples = plane.effect(share) + trial.rng.standard_normal((trial.count(100_000), N, 2))
        logs = hn.log_e_hotelling(t_squared(samples @ [[2, 1], [0, 3]]), N, 2, GAMMA)
        rows.append((f"b = {share}", plane.growth_curve(plane.hotelling())(share), logs))
    return simulation("the growth of T², on normal samples", rows)
