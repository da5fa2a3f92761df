"""The regression group, P1 Section 4.2."""

from haarlab.groups.regression import Regression
from haarlab.papers import P1
from haarlab.results.p1.groups.example import Example, claims_about, with_a_regressor
from haarlab.results.p1.regression import Z, d, delta, x


def example() -> Example:
    sigma, beta = Regression(Z).element()
    return with_a_regressor(Regression(Z), sigma * delta * x + Z * beta, sigma, d, Z)


action, model, haar, modular, maximal_invariant = claims_about(
    "regression", example, P1("Section 4.2")
)
