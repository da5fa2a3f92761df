"""Refuse numbers too large to work with, before anything tries to compute them."""

import math
from contextlib import suppress
from dataclasses import dataclass

import sympy as sp
from flint import acb, arb

MAX_DIGITS = 100_000
MAX_EXPONENT = 10**6
MAX_EXP_ARGUMENT = 10**15
MAX_FACTORIAL = 20_000
MAX_ORDER = 1000

_FACTORIAL_LIKE = (
    *(sp.factorial, sp.factorial2, sp.gamma, sp.loggamma, sp.beta, sp.binomial),
    *(sp.RisingFactorial, sp.FallingFactorial, sp.fibonacci, sp.catalan),
    *(sp.digamma, sp.trigamma, sp.harmonic),
)
# SymPy expands these term by term when their first argument is a whole number.
_WITH_ORDER = (
    *(sp.zeta, sp.polygamma, sp.lowergamma, sp.uppergamma, sp.expint, sp.legendre, sp.hermite),
    *(sp.laguerre, sp.assoc_laguerre, sp.gegenbauer, sp.chebyshevt, sp.chebyshevu),
)
_ROUGHLY = {
    sp.exp: acb.exp,
    sp.sinh: acb.sinh,
    sp.cosh: acb.cosh,
    sp.log: acb.log,
    sp.gamma: acb.gamma,
    sp.factorial: lambda n: (n + 1).gamma(),
    **dict.fromkeys((sp.floor, sp.ceiling, sp.Abs), lambda x: x),
}


class TooLarge(ArithmeticError):
    """The message names the limit."""


@dataclass(frozen=True)
class Size:
    """A rough value (None if unknown), and the digits that exact arithmetic could need."""

    value: acb | None
    digits: float

    def exceeds(self, limit: int) -> bool:
        return self.value is not None and self.value.is_finite() and abs(self.value.mid()) > limit


def size_of(expression: sp.Basic, known: dict[sp.Basic, Size]) -> Size:
    """The size of a literal expression. `known` remembers its parts, so each is visited once."""
    if expression not in known:
        known[expression] = _size(expression, [size_of(part, known) for part in expression.args])
    return known[expression]


def digits_of_constants(expression: sp.Basic) -> int:
    """How many digits it takes to see its longest, largest or smallest constant beside 1."""
    known: dict[sp.Basic, Size] = {}
    with suppress(TooLarge):  # Only text is held to the limits, and SymPy objects are not.
        size_of(expression, known)
    lengths = [size.digits for part, size in known.items() if part.is_Rational]
    values = [size.value for size in known.values() if size.value is not None]
    scales = [_digits(v) + _digits(1 / v) for v in values if not v.contains(0)]
    return math.ceil(min(max([0, *lengths, *scales]), MAX_DIGITS))


def _size(expression: sp.Basic, parts: list[Size]) -> Size:
    head = expression.func
    if expression.is_Rational:
        p, q = expression.p, expression.q
        return Size(acb(p) / q, math.log10(max(abs(p), q)))
    if expression.is_NumberSymbol:
        return Size(acb(float(expression)), 0)
    if head in _FACTORIAL_LIKE and any(part.exceeds(MAX_FACTORIAL) for part in parts):
        raise TooLarge(f"A constant argument of {head} may be at most {MAX_FACTORIAL:,}.")
    if head in _WITH_ORDER and parts[0].exceeds(MAX_ORDER):
        raise TooLarge(f"A constant order of {head} may be at most {MAX_ORDER:,}.")
    if head in (sp.exp, sp.sinh, sp.cosh) and parts[0].exceeds(MAX_EXP_ARGUMENT):
        raise TooLarge(f"A constant argument of {head} may be at most 10^15.")

    digits = sum(part.digits for part in parts) if head in (sp.Add, sp.Mul) else 0.0
    if head is sp.Pow:
        digits = _digits_of_power(*parts)
    values = [part.value for part in parts if part.value is not None]
    if len(values) < len(parts):
        return Size(None, digits)
    if head is sp.Add:
        return Size(sum(values, acb(0)), digits)
    if head is sp.Mul:
        return Size(math.prod(values, start=acb(1)), digits)
    if head is sp.Pow:
        return Size(values[0] ** values[1], digits)
    if head in _ROUGHLY and len(values) == 1:
        value = _ROUGHLY[head](values[0])
        return Size(value, _digits(value) if head in _FACTORIAL_LIKE else 0)
    return Size(None, digits)


def _digits_of_power(base: Size, exponent: Size) -> float:
    if exponent.value is None or not exponent.value.is_finite():
        return 0
    if exponent.exceeds(MAX_EXPONENT):
        raise TooLarge(f"A constant exponent may be at most {MAX_EXPONENT:,}.")
    digits = base.digits * float(abs(exponent.value.mid()))
    if digits > MAX_DIGITS:
        raise TooLarge(f"This power would have more than {MAX_DIGITS:,} digits.")
    return digits


def _digits(value: acb) -> float:
    return float((abs(value.mid()) + 1).log() / arb(10).log()) if value.is_finite() else 0
