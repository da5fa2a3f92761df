"""Special functions that SymPy lacks, or spells in a way that rewrites itself."""

from typing import Any

import sympy as sp
from sympy.core.function import ArgumentIndexError


class _Hypergeometric(sp.Function):
    """Analytic in its last argument. The class names are mpmath's, so `evalf` finds them."""

    latex_name: str

    def _derivative(self) -> sp.Expr:
        raise NotImplementedError

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        if argindex != len(self.args):
            raise ArgumentIndexError(self, argindex)
        return self._derivative()

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        *parameters, z = map(printer._print, self.args)
        call = rf"{self.latex_name}\!\left({', '.join(parameters)}; {z}\right)"
        return call if exp is None else f"{call}^{{{exp}}}"


class hyp1f1(_Hypergeometric):
    """Kummer's function M(a, b, z)."""

    nargs = 3
    latex_name = "{}_1F_1"

    @classmethod
    def eval(cls, a: sp.Expr, b: sp.Expr, z: sp.Expr) -> sp.Expr | None:
        return sp.S.One if z.is_zero and b.is_positive else None

    def _derivative(self) -> sp.Expr:
        a, b, z = self.args
        return a / b * hyp1f1(a + 1, b + 1, z)


class hyp2f1(_Hypergeometric):
    """Gauss's function F(a, b; c; z)."""

    nargs = 4
    latex_name = "{}_2F_1"

    @classmethod
    def eval(cls, a: sp.Expr, b: sp.Expr, c: sp.Expr, z: sp.Expr) -> sp.Expr | None:
        return sp.S.One if z.is_zero and c.is_positive else None

    def _derivative(self) -> sp.Expr:
        a, b, c, z = self.args
        return a * b / c * hyp2f1(a + 1, b + 1, c + 1, z)


class hyperu(_Hypergeometric):
    """Tricomi's function U(a, b, z)."""

    nargs = 3
    latex_name = "U"

    @classmethod
    def eval(cls, a: sp.Expr, b: sp.Expr, z: sp.Expr) -> sp.Expr | None:
        if z.is_zero and (1 - b).is_positive and a.is_positive:  # DLMF 13.2.20 to 13.2.22
            return sp.gamma(1 - b) / sp.gamma(a - b + 1)
        return None

    def _derivative(self) -> sp.Expr:
        a, b, z = self.args
        return -a * hyperu(a + 1, b + 1, z)


class log_chi_mgf(sp.Function):
    """L(k, a) = log E exp(a R), where R is chi with k > 0 degrees of freedom."""

    nargs = 2

    @classmethod
    def eval(cls, k: sp.Expr, a: sp.Expr) -> sp.Expr | None:
        return sp.S.Zero if a.is_zero else None

    def _eval_is_real(self) -> bool | None:
        k, a = self.args
        return True if k.is_positive and a.is_real else None

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        call = rf"L\!\left({', '.join(map(printer._print, self.args))}\right)"
        return call if exp is None else f"{call}^{{{exp}}}"

    def _sympystr(self, printer: Any) -> str:
        return f"L({', '.join(map(printer._print, self.args))})"


class Magnitude(sp.Function):
    """|x| for a real x. Unlike `Abs`, it never guesses the sign of x."""

    nargs = 1

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return self / self.args[0]


class incomplete_beta(sp.Function):
    """The regularised incomplete beta function I_x(a, b), called as (a, b, x)."""

    nargs = 3

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        a, b, x = map(printer._print, self.args)
        call = rf"I_{{{x}}}\!\left({a}, {b}\right)"
        return call if exp is None else f"{call}^{{{exp}}}"
