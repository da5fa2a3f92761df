"""P1 Appendix C.1 calls κ the prior's variance, and computes with it as a standard deviation."""

from collections.abc import Iterator

import sympy as sp

from haarlab.papers import P1
from haarlab.proof import CrossCheck, Evidence, Trial, agreement, claim, counterexample
from haarlab.results.p1.anytime.two_observations import (
    kappa,
    mixed_by_quadrature,
    two_observations,
    x1,
    x2,
)

KAPPA, DATA = sp.Integer(2), (1, 1)


def with_deviation(deviation: sp.Expr) -> sp.Expr:
    """The e-statistic of the witness's data."""
    return two_observations.identity.right.subs({kappa: deviation, x1: DATA[0], x2: DATA[1]})


@claim(
    "erratum.kappa-variance",
    P1("Appendix C.1"),
    uses=(two_observations.id,),
    corrected_by=two_observations.id,
    remark=(
        "One word is amiss. All the formulas of the appendix take κ² for the variance, and its "
        "counterexample stands."
    ),
)
def as_printed(trial: Trial) -> Iterator[Evidence]:
    """For a normal prior with variance κ, the e-statistic of two observations is
    √(2κ² + 1) (x₁² + x₂²) / (κ² (x₁ - x₂)² + x₁² + x₂²)."""
    yield counterexample(
        "the e-statistic for variance κ (left) is not the formula (right)",
        {"kappa": KAPPA, "x": DATA},
        with_deviation(sp.sqrt(KAPPA)),
        "==",
        with_deviation(KAPPA),
    )


@as_printed.check
def by_quadrature(trial: Trial) -> CrossCheck:
    rows = [
        (f"variance {s**2}", float(with_deviation(s)), mixed_by_quadrature(*DATA, float(s)))
        for s in (sp.sqrt(KAPPA), KAPPA)
    ]
    return agreement("quadrature", "the ratio of eq. 6, averaged over each prior", rows, 10)
