"""The real numbers under addition."""

import sympy as sp

from haarlab.groups.group import Element, Group
from haarlab.proof.matrices import Inner


class Location(Group):
    """Adds μ to every observation. The sample is a column."""

    def element(self, suffix: str = "") -> Element:
        return (sp.Symbol(f"mu{suffix}", real=True),)

    def compose(self, g: Element, h: Element) -> Element:
        return (g[0] + h[0],)

    def inverse(self, g: Element) -> Element:
        return (-g[0],)

    def act(self, g: Element, sample: sp.MatrixExpr) -> sp.MatrixExpr:
        return sample + g[0] * sp.OneMatrix(sample.rows, 1)

    def multiplier(self, g: Element, n: sp.Expr) -> sp.Expr:
        return sp.S.One

    def left_haar(self, g: Element) -> sp.Expr:
        return sp.S.One

    def right_haar(self, g: Element) -> sp.Expr:
        return sp.S.One

    def modular(self, g: Element) -> sp.Expr:
        return sp.S.One

    def frame(self, sample: sp.MatrixExpr) -> Element:
        return (Inner(sample, sp.OneMatrix(sample.rows, 1)) / sample.rows,)

    def acts_freely_if(self, sample: sp.MatrixExpr) -> list[sp.Basic]:
        return []
