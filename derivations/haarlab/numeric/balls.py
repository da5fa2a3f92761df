"""Small helpers for Arb's balls."""

import math
from fractions import Fraction
from typing import Any

import sympy as sp
from flint import acb, arb, fmpq


def fraction(number: Any) -> fmpq:
    """An int, a float, a Fraction, decimal text or a SymPy number, exactly."""
    if isinstance(number, fmpq):
        return number
    if isinstance(number, sp.Basic):
        return fmpq(*map(int, sp.Rational(number).as_numer_denom()))
    return fmpq(*Fraction(number).as_integer_ratio())


def size(value: acb | arb) -> arb:
    """The modulus of the midpoint, as an exact number, so that any two can be compared."""
    return abs(value.mid()).mid()


def log2(value: arb) -> int:
    """About log2 of the modulus; 0 for 0."""
    mantissa, exponent = value.mid().man_exp()
    return int(exponent) + mantissa.bit_length()


def widened(value: acb, radius: arb) -> acb:
    """The ball with `radius` added. A real ball stays real."""
    error = arb(0, radius)
    return value + (error if value.imag.is_zero() else acb(error, error))


def bound_text(value: acb | arb) -> str:
    """A power of ten that the modulus does not exceed, and no unreadably small one."""
    exponent = float(value.abs_upper().log_base(10).upper())
    return f"1e{math.ceil(max(exponent, -9999))}" if exponent < 1e15 else "oo"


def sign(value: arb) -> int:
    """1 or -1 where that is certain, and otherwise 0."""
    return 1 if value > 0 else -1 if value < 0 else 0
