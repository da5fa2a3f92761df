"""LaTeX for a user's own expression: nothing is cancelled, and the terms keep their order."""

import re

import sympy as sp
from sympy.printing.latex import LatexPrinter

from haarlab.reading.literal import OPERATORS, literal, printable

#: Their signs reach to the right, with nothing to close them.
_OPEN_ENDED = (sp.Sum, sp.Product, sp.Limit, sp.Derivative)


def as_written(expression: sp.Expr) -> str:
    """LaTeX for a literal expression."""
    return _AsWritten().doprint(printable(expression)).replace(r"\int\limits", r"\int")


class _AsWritten(LatexPrinter):
    def _print_Add(self, total: sp.Add, order: None = None) -> str:
        text = ""
        for term in total.args:
            negative, rest = _unsigned(term)
            grouped = rest.is_Add or _unsigned(rest)[0] or isinstance(rest, sp.Limit)
            sign = " - " if negative else " + " if text else ""
            text += sign + self._bracketed(rest, grouped)
        return text.strip()

    def _print_Mul(self, product: sp.Mul) -> str:
        negative, rest = _unsigned(product)
        if negative:
            return f"- {self._bracketed(rest, rest.is_Add or _unsigned(rest)[0])}"
        divisors, factors = sp.sift(product.args, lambda f: f.is_Pow and f.exp == -1, binary=True)
        if not divisors:
            return self._side_by_side(factors)
        # In a fraction, an integral and all that it holds would shrink. It stands beside.
        tall, factors = sp.sift(factors, lambda f: isinstance(f, OPERATORS), binary=True)
        below = self._side_by_side([divisor.base for divisor in divisors])
        fraction = rf"\frac{{{self._side_by_side(factors) or 1}}}{{{below}}}"
        return f"{fraction} {self._side_by_side(tall)}".strip()

    def _side_by_side(self, factors: list[sp.Expr]) -> str:
        text = ""
        for place, factor in enumerate(factors, start=1):
            reaches_on = place < len(factors) and any(
                isinstance(part, _OPEN_ENDED) for part in sp.Mul.make_args(factor)
            )
            loose = factor.is_Add or _unsigned(factor)[0] or isinstance(factor, sp.Piecewise)
            printed = self._bracketed(factor, reaches_on or (loose and len(factors) > 1))
            text += (
                r" \cdot " if text and re.match(r"\{*\d|\\frac|\{+\}_", printed) else " "
            ) + printed
        return text.strip()

    def _print_Pow(self, power: sp.Pow) -> str:
        base, exponent = power.args
        if exponent == -1:
            return rf"\frac{{1}}{{{self._print(base)}}}"
        if exponent == sp.S.Half:
            return rf"\sqrt{{{self._print(base)}}}"
        plain = base.is_Symbol or base.is_NumberSymbol or (base.is_Integer and base >= 0)
        return f"{{{self._bracketed(base, not plain)}}}^{{{self._print(exponent)}}}"

    def _print_ExpBase(self, node: sp.exp, exp: None = None) -> str:
        argument = self._print(node.args[0])
        short = len(argument) < 24 and r"\frac" not in argument
        return f"e^{{{argument}}}" if short else rf"\exp\left({argument}\right)"

    def _bracketed(self, part: sp.Basic, needed: bool) -> str:
        return rf"\left({self._print(part)}\right)" if needed else self._print(part)


def _unsigned(term: sp.Expr) -> tuple[bool, sp.Expr]:
    """Whether it is written with a leading minus, and what follows that."""
    first, *rest = sp.Mul.make_args(term)
    if not (first.is_Number and first.is_extended_negative):
        return False, term
    return True, literal(sp.Mul, *(rest if first == -1 and rest else (-first, *rest)))
