"""A continuous group with its action, and the ratio of Haar integrals (P1 eq. 5)."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal

import sympy as sp

from haarlab.proof.matrices import MatrixIntegral
from haarlab.proof.rules.integrals import whole_range

Element = tuple[sp.Basic, ...]  # its coordinates
Density = Callable[[sp.MatrixExpr], sp.Expr]  # of the whole sample, at the group's identity
Side = Literal["left", "right"]


class Group(ABC):
    """A sample is a matrix with one row an observation. Haar measures are given as densities."""

    @abstractmethod
    def element(self, suffix: str = "") -> Element:
        """A generic element. Each coordinate ranges over all that its symbol allows."""

    @abstractmethod
    def compose(self, g: Element, h: Element) -> Element: ...

    @abstractmethod
    def inverse(self, g: Element) -> Element: ...

    @abstractmethod
    def act(self, g: Element, sample: sp.MatrixExpr) -> sp.MatrixExpr: ...

    @abstractmethod
    def multiplier(self, g: Element, n: sp.Expr) -> sp.Expr:
        """The factor by which g stretches volumes of samples of size n."""

    @abstractmethod
    def left_haar(self, g: Element) -> sp.Expr: ...

    @abstractmethod
    def right_haar(self, g: Element) -> sp.Expr: ...

    @abstractmethod
    def modular(self, g: Element) -> sp.Expr:
        """The factor by which the left Haar measure of a set B grows to that of B g."""

    @abstractmethod
    def frame(self, sample: sp.MatrixExpr) -> Element:
        """An element that moves with the sample: frame(g x) = g frame(x)."""

    @abstractmethod
    def acts_freely_if(self, sample: sp.MatrixExpr) -> list[sp.Basic]:
        """What a sample must satisfy to have a frame."""

    def maximal_invariant(self, sample: sp.MatrixExpr) -> sp.MatrixExpr:
        """The sample as seen from its own frame."""
        return self.act(self.inverse(self.frame(sample)), sample)


def density_at(group: Group, g: Element, density: Density, sample: sp.MatrixExpr) -> sp.Expr:
    """The density of g X, where X has the given one."""
    return density(group.act(group.inverse(g), sample)) / group.multiplier(g, sample.rows)


def haar_integral(
    group: Group, density: Density, sample: sp.MatrixExpr, side: Side = "right"
) -> sp.Expr:
    """The density of the sample, integrated over the group. The first coordinate is outermost."""
    g = group.element()
    haar = group.right_haar if side == "right" else group.left_haar
    integral = density_at(group, g, density, sample) * haar(g)
    for coordinate in reversed(g):
        if coordinate.is_Matrix:
            integral = MatrixIntegral(integral, coordinate)
        else:
            integral = sp.Integral(integral, (coordinate, *whole_range(coordinate)))
    return integral


def haar_ratio(
    group: Group, alternative: Density, null: Density, sample: sp.MatrixExpr, side: Side = "right"
) -> sp.Expr:
    """P1 eq. 5. With the left measure it is no e-statistic, unless the two measures agree."""
    numerator, denominator = (haar_integral(group, q, sample, side) for q in (alternative, null))
    return numerator / denominator
