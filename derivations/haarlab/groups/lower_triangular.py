"""Lower-triangular matrices with a positive diagonal."""

from dataclasses import dataclass

import sympy as sp

from haarlab.groups.group import Element, Group
from haarlab.proof import INDICES
from haarlab.proof.matrices import Cholesky, Definite, Det, Entry, Triangular

i = INDICES[0]


@dataclass(frozen=True)
class LowerTriangular(Group):
    """Multiplies every observation, a vector of length d, by G."""

    d: sp.Expr

    def element(self, suffix: str = "") -> Element:
        return (Triangular(f"G{suffix}", self.d, self.d),)

    def compose(self, g: Element, h: Element) -> Element:
        return (g[0] * h[0],)

    def inverse(self, g: Element) -> Element:
        return (sp.Inverse(g[0]),)

    def act(self, g: Element, sample: sp.MatrixExpr) -> sp.MatrixExpr:
        return sample * sp.Transpose(g[0])

    def multiplier(self, g: Element, n: sp.Expr) -> sp.Expr:
        return Det(g[0]) ** n

    def left_haar(self, g: Element) -> sp.Expr:
        return sp.Product(Entry(g[0], i, i) ** -i, (i, 1, self.d))

    def right_haar(self, g: Element) -> sp.Expr:
        return sp.Product(Entry(g[0], i, i) ** (i - self.d - 1), (i, 1, self.d))

    def modular(self, g: Element) -> sp.Expr:
        return sp.Product(Entry(g[0], i, i) ** (self.d + 1 - 2 * i), (i, 1, self.d))

    def frame(self, sample: sp.MatrixExpr) -> Element:
        return (Cholesky(sample.T * sample),)

    def acts_freely_if(self, sample: sp.MatrixExpr) -> list[sp.Basic]:
        return [Definite(sample.T * sample)]
