"""Growth rates for Hotelling's hypotheses in the plane: ‖δ‖² = γ against δ = 0.

A direction of δ is given by its share b = δ₂²/γ, and both signs of each coordinate count alike.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import haarlab_numerics as hn
from haarlab.proof.explicit import value
from haarlab.results.p1.lower_triangular import likelihood_ratio as lemma_1
from haarlab_numerics.oracles import growth
from haarlab_numerics.oracles.growth import Array


@dataclass(frozen=True)
class Plane:
    """A statistic is its values at the nodes of `law`. The ratios come from the closed forms."""

    n: int
    gamma: float
    nodes: int = 24

    @cached_property
    def law(self) -> tuple[Array, Array]:
        return growth.planar_null_law(self.n, self.nodes)

    def effect(self, share: float) -> Array:
        return np.sqrt(self.gamma * np.array([1 - share, share]))

    def ratio(self, share: float) -> Array:
        """The ratio of eq. 21, averaged over the signs of δ."""
        signs = np.array([[[1, 1]], [[1, -1]], [[-1, 1]], [[-1, -1]]])
        point = {lemma_1.d: 2, lemma_1.n: self.n, lemma_1.y: self.law[0][..., None]}
        point[lemma_1.delta] = (signs * self.effect(share))[..., None]
        return np.exp(value(lemma_1.log_ratio(lemma_1.delta), point)).mean(axis=0)

    def hotelling(self) -> Array:
        """The likelihood ratio of T²."""
        y2 = (self.law[0] ** 2).sum(axis=-1)
        return np.exp(hn.log_e_hotelling((self.n - 1) * y2 / (self.n - y2), self.n, 2, self.gamma))

    def mixture(self, prior: Mapping[float, float]) -> Array:
        """The ratio under a prior {share: weight}."""
        mixed = [self.ratio(share) for share in prior]
        return np.average(mixed, axis=0, weights=list(prior.values()))

    def null_mean(self, statistic: Array) -> float:
        return float(self.law[1] @ statistic)

    def growth_curve(self, statistic: Array) -> Callable[[float], float]:
        """E log of the statistic, as a function of the true share."""
        return lambda share: self.null_mean(self.ratio(share) * np.log(statistic))

    def worst_growth(self, statistic: Array) -> float:
        return growth.least_value(self.growth_curve(statistic))


class IntegratedPlane(Plane):
    """The same, with every ratio by quadrature."""

    def ratio(self, share: float) -> Array:
        return growth.planar_ratio(self.n, self.effect(share), self.law[0])

    def hotelling(self) -> Array:
        return growth.hotelling_ratio(self.n, self.gamma, self.law[0])
