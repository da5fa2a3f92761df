"""The location group: a regression with an intercept and a known variance."""

import sympy as sp

from haarlab.groups.location import Location
from haarlab.papers import STANDARD
from haarlab.results.p1.groups.example import Example, claims_about, with_a_regressor
from haarlab.results.p1.regression import delta, n, x


def example() -> Example:
    (mu,) = Location().element()
    return with_a_regressor(Location(), delta * x + mu * sp.OneMatrix(n, 1), sp.S.One)


action, model, haar, modular, maximal_invariant = claims_about("location", example, STANDARD)
