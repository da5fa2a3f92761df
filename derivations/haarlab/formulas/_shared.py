"""What the float64 formulas have in common."""

import sympy as sp

from haarlab.codegen import MATH, NUMPY

FLOAT64 = (NUMPY, MATH)
Where = dict[sp.Symbol, sp.Expr]


class softplus(sp.Function):
    """log(1 + exp(x)), which float64 evaluates without overflow."""
