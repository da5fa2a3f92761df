"""The positive numbers under multiplication."""

import sympy as sp

from haarlab.groups.group import Element, Group
from haarlab.proof import above
from haarlab.proof.matrices import norm2


class Scale(Group):
    """Multiplies every observation by σ."""

    def element(self, suffix: str = "") -> Element:
        return (sp.Symbol(f"sigma{suffix}", positive=True),)

    def compose(self, g: Element, h: Element) -> Element:
        return (g[0] * h[0],)

    def inverse(self, g: Element) -> Element:
        return (1 / g[0],)

    def act(self, g: Element, sample: sp.MatrixExpr) -> sp.MatrixExpr:
        return g[0] * sample

    def multiplier(self, g: Element, n: sp.Expr) -> sp.Expr:
        return g[0] ** n

    def left_haar(self, g: Element) -> sp.Expr:
        return 1 / g[0]

    def right_haar(self, g: Element) -> sp.Expr:
        return 1 / g[0]

    def modular(self, g: Element) -> sp.Expr:
        return sp.S.One

    def frame(self, sample: sp.MatrixExpr) -> Element:
        return (sp.sqrt(norm2(sample)),)

    def acts_freely_if(self, sample: sp.MatrixExpr) -> list[sp.Basic]:
        return [above(norm2(sample))]
