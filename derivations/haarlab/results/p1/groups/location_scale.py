"""The location-scale group of the two-sample t-test, where x indicates one sample."""

import sympy as sp

from haarlab.groups.location_scale import LocationScale
from haarlab.papers import STANDARD
from haarlab.results.p1.groups.example import Example, claims_about, with_a_regressor
from haarlab.results.p1.regression import delta, n, x


def example() -> Example:
    sigma, mu = LocationScale().element()
    return with_a_regressor(LocationScale(), sigma * delta * x + mu * sp.OneMatrix(n, 1), sigma)


action, model, haar, modular, maximal_invariant = claims_about("location-scale", example, STANDARD)
