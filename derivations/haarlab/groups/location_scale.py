"""The increasing affine maps of the line."""

import sympy as sp

from haarlab.groups.group import Element, Group
from haarlab.groups.location import Location
from haarlab.groups.scale import Scale


class LocationScale(Group):
    """(σ, μ) takes every observation x to σ x + μ. The sample is a column."""

    def element(self, suffix: str = "") -> Element:
        return (*Scale().element(suffix), *Location().element(suffix))

    def compose(self, g: Element, h: Element) -> Element:
        return g[0] * h[0], g[0] * h[1] + g[1]

    def inverse(self, g: Element) -> Element:
        return 1 / g[0], -g[1] / g[0]

    def act(self, g: Element, sample: sp.MatrixExpr) -> sp.MatrixExpr:
        return Location().act(g[1:], g[0] * sample)

    def multiplier(self, g: Element, n: sp.Expr) -> sp.Expr:
        return g[0] ** n

    def left_haar(self, g: Element) -> sp.Expr:
        return 1 / g[0] ** 2

    def right_haar(self, g: Element) -> sp.Expr:
        return 1 / g[0]

    def modular(self, g: Element) -> sp.Expr:
        return 1 / g[0]

    def frame(self, sample: sp.MatrixExpr) -> Element:
        return (*Scale().frame(Location().maximal_invariant(sample)), *Location().frame(sample))

    def acts_freely_if(self, sample: sp.MatrixExpr) -> list[sp.Basic]:
        return Scale().acts_freely_if(Location().maximal_invariant(sample))
