"""The scale group of the t-test, where x is a column of ones."""

from haarlab.groups.scale import Scale
from haarlab.papers import P1
from haarlab.results.p1.groups.example import Example, claims_about, with_a_regressor
from haarlab.results.p1.regression import delta, x


def example() -> Example:
    (sigma,) = Scale().element()
    return with_a_regressor(Scale(), sigma * delta * x, sigma)


action, model, haar, modular, maximal_invariant = claims_about("scale", example, P1("Example 1"))
