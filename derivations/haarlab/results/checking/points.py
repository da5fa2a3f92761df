"""Sample points: their labels, their exact values, and a formula's value at one."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath
import numpy as np
import sympy as sp

import haarlab_numerics as hn
from haarlab.proof import Point
from haarlab_numerics.errors import PrecisionError

_MOST_DIGITS = 4000


def label(point: Point) -> str:
    """The numbers of a point, without its matrices."""
    scalars = ((s, x) for s, x in point.items() if np.ndim(x) == 0)
    return ", ".join(f"{symbol} = {float(x):g}" for symbol, x in scalars)


def fraction(number: Any) -> Fraction:
    """A SymPy rational or a float, exactly, as the evaluators and oracles take it."""
    return Fraction(number.p, number.q) if isinstance(number, sp.Rational) else Fraction(number)


def precise_log(formula: sp.Expr, point: Point, digits: int) -> mpmath.mpf:
    """The log of a positive formula as written, at a precision that outlasts its cancellation."""
    function = _in_mpmath(formula, tuple(point))
    previous, working = None, digits + 10
    while working < _MOST_DIGITS:
        with mpmath.workdps(working):
            result = function(*(mpmath.mpmathify(fraction(x)) for x in point.values()))
            if previous and abs(result / previous - 1) < mpmath.mpf(10) ** -digits:
                return mpmath.log(result) if result > 0 else mpmath.nan
        previous, working = result, working * 3 // 2
    raise PrecisionError(f"{formula} did not settle at {label(point)}")


@cache
def _in_mpmath(formula: sp.Expr, symbols: tuple[sp.Basic, ...]) -> Callable[..., mpmath.mpf]:
    names = {
        "log_chi_mgf": lambda k, a: hn.mp.log_chi_mgf(k, a, digits=mpmath.mp.dps),
        "incomplete_beta": lambda a, b, x: mpmath.betainc(a, b, 0, x, regularized=True),
    }
    return sp.lambdify(symbols, formula, [names, "mpmath"], dummify=True)
