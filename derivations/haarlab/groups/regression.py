"""The group of a linear regression: a change of scale, and a shift along the covariates."""

from dataclasses import dataclass

import sympy as sp

from haarlab.groups.group import Element, Group
from haarlab.groups.scale import Scale
from haarlab.proof.matrices import Cholesky, Definite, vector


@dataclass(frozen=True)
class Regression(Group):
    """(σ, β) takes the column of responses y to σ y + Z β, for covariates Z that are n by d."""

    covariates: sp.MatrixExpr

    def element(self, suffix: str = "") -> Element:
        return (*Scale().element(suffix), vector(f"beta{suffix}", self.covariates.cols))

    def compose(self, g: Element, h: Element) -> Element:
        return g[0] * h[0], g[0] * h[1] + g[1]

    def inverse(self, g: Element) -> Element:
        return 1 / g[0], -g[1] / g[0]

    def act(self, g: Element, sample: sp.MatrixExpr) -> sp.MatrixExpr:
        return g[0] * sample + self.covariates * g[1]

    def multiplier(self, g: Element, n: sp.Expr) -> sp.Expr:
        return g[0] ** n

    def left_haar(self, g: Element) -> sp.Expr:
        return 1 / g[0] ** (self.covariates.cols + 1)

    def right_haar(self, g: Element) -> sp.Expr:
        return 1 / g[0]

    def modular(self, g: Element) -> sp.Expr:
        return 1 / g[0] ** self.covariates.cols

    def frame(self, sample: sp.MatrixExpr) -> Element:
        return (*Scale().frame(self.residual(sample)), self.coefficients(sample))

    def acts_freely_if(self, sample: sp.MatrixExpr) -> list[sp.Basic]:
        full_rank = Definite(self.covariates.T * self.covariates)
        return [full_rank, *Scale().acts_freely_if(self.residual(sample))]

    def coefficients(self, column: sp.MatrixExpr) -> sp.MatrixExpr:
        """Those of least squares, (Z′Z)⁻¹ Z′ column."""
        root = sp.Inverse(Cholesky(self.covariates.T * self.covariates))
        return sp.MatMul(sp.Transpose(root), root, sp.Transpose(self.covariates), column)

    def residual(self, column: sp.MatrixExpr) -> sp.MatrixExpr:
        return column - self.covariates * self.coefficients(column)
