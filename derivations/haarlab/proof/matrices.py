"""Matrices of symbolic size, and the scalars made from them. Indices start at 1.

These classes only hold their arguments. `words` has their algebra.
"""

from typing import Any

import sympy as sp


class NonzeroEntries(sp.MatrixSymbol):
    """A real matrix with no entry that is 0."""


class PositiveEntries(NonzeroEntries):
    """A matrix whose entries are all positive."""


class Triangular(sp.MatrixSymbol):
    """A square lower-triangular matrix with a positive diagonal."""


class PositiveDefinite(sp.MatrixSymbol):
    """A symmetric positive definite matrix."""


class Cholesky(sp.MatrixExpr):
    """The lower-triangular A with a positive diagonal for which A A' is the argument."""

    @property
    def shape(self) -> tuple[sp.Expr, sp.Expr]:
        return self.args[0].shape

    def _latex(self, printer: Any) -> str:
        return rf"\operatorname{{chol}}\!\left({printer._print(self.args[0])}\right)"


class _Scalar(sp.Expr):
    """A real number made from matrices."""

    is_commutative = True
    is_real: bool | None = True
    is_number = False

    def __new__(cls, *args: Any) -> _Scalar:
        return super().__new__(cls, *map(sp.sympify, args))


class Inner(_Scalar):
    """The sum of the entrywise products of two matrices of one shape: tr(A' B)."""

    def __new__(cls, left: sp.MatrixExpr, right: sp.MatrixExpr) -> Inner:
        if left.shape != right.shape:
            raise sp.ShapeError(f"no inner product of shapes {left.shape} and {right.shape}")
        return super().__new__(cls, left, right)

    def _eval_is_extended_nonnegative(self) -> bool | None:
        return True if self.args[0] == self.args[1] else None

    def _latex(self, printer: Any) -> str:
        left, right = map(printer._print, self.args)
        if self.args[1].is_Identity:
            return rf"\operatorname{{tr}}\!\left({left}\right)"
        if left == right:
            return rf"{{\left\lVert {left} \right\rVert^{{2}}}}"
        return rf"\left\langle {left}, {right} \right\rangle"


class Det(_Scalar):
    """The determinant."""

    def _latex(self, printer: Any) -> str:
        return rf"\det\!\left({printer._print(self.args[0])}\right)"


class Entry(_Scalar):
    """The entry in a row and a column. A vector needs the row alone."""

    def __new__(cls, matrix: sp.MatrixExpr, row: Any, column: Any = 1) -> Entry:
        return super().__new__(cls, matrix, row, column)

    def _eval_is_extended_positive(self) -> bool | None:
        matrix, row, column = self.args
        if isinstance(matrix, PositiveEntries):
            return True
        return True if row == column and isinstance(matrix, Triangular | Cholesky) else None

    def _eval_is_zero(self) -> bool | None:
        return False if isinstance(self.args[0], NonzeroEntries) else None

    @property
    def indices(self) -> tuple[sp.Expr, ...]:
        """The indices as they are written."""
        return self.args[1:2] if self.args[0].cols == 1 else self.args[1:]

    def _latex(self, printer: Any) -> str:
        matrix = printer._print(self.args[0])
        if not isinstance(self.args[0], sp.MatrixSymbol | Cholesky):
            matrix = rf"\left({matrix}\right)"
        return f"{{{{{matrix}}}_{{{','.join(map(printer._print, self.indices))}}}}}"


class Jacobian(_Scalar):
    """|det| of the derivative of an image with respect to a matrix variable's free entries."""

    def _eval_is_extended_positive(self) -> bool | None:
        # That of v ↦ A v, for a triangular A, is det A.
        image, variable = self.args
        if isinstance(image, sp.MatMul) and image.args[1:] == (variable,):
            factor = image.args[0]
            return (isinstance(factor, Triangular | Cholesky) and not factor.has(variable)) or None
        return None

    def _latex(self, printer: Any) -> str:
        image, variable = map(printer._print, self.args)
        return rf"\left|\frac{{\partial\left({image}\right)}}{{\partial {variable}}}\right|"


class MatrixIntegral(_Scalar):
    """An integral over every matrix of the variable's class, in its free entries."""

    # It may diverge, so SymPy must not assume that it is finite.
    is_real = None

    def _latex(self, printer: Any) -> str:
        body, variable = self.args
        text = printer.parenthesize(body, sp.printing.precedence.PRECEDENCE["Mul"], strict=True)
        return rf"\left[\int {text}\, d{printer._print(variable)}\right]"


class Definite(sp.Basic):
    """The statement that a matrix is positive definite."""

    def _latex(self, printer: Any) -> str:
        return rf"{printer._print(self.args[0])} \succ 0"


def norm2(matrix: sp.MatrixExpr) -> Inner:
    """The sum of the squared entries."""
    return Inner(matrix, matrix)


def trace(matrix: sp.MatrixExpr) -> Inner:
    return Inner(matrix, sp.Identity(matrix.rows))


def vector(name: str, size: sp.Expr) -> sp.MatrixSymbol:
    """A column of real numbers."""
    return sp.MatrixSymbol(name, size, 1)
