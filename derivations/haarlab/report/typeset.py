"""Formulas in LaTeX, cut into pieces between which a page may break the line."""

from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

import sympy as sp
from latex2mathml.converter import convert_to_element
from sympy.core.function import AppliedUndef
from sympy.printing.latex import LatexPrinter

from haarlab.proof.binders import binder
from haarlab.proof.matrices import MatrixIntegral
from haarlab.report.outline import reading_order

WIDEST_PIECE = 52  # in characters of ordinary size
_SYMBOLS = {"n_eff": r"n_{\mathrm{eff}}", "df": r"\mathrm{df}"}
_WORDS = ("inner", "nc", "norm", "scale", "variance")
_SYMBOLS |= {word: rf"{{\,\mathrm{{{word}}}\,}}" for word in _WORDS}


class _Printer(LatexPrinter):
    def _as_ordered_terms(self, total: sp.Expr, order: Any = None) -> list[sp.Expr]:
        return list(total.args) if total.is_Matrix else reading_order(total)

    def _print_Symbol(self, symbol: sp.Basic, style: str = "plain") -> str:
        name = symbol.name
        if name.startswith("|"):  # a magnitude, named by a rule
            return rf"{{\left|{self._print(sp.Symbol(name.strip('|')))}\right|}}"
        return _SYMBOLS.get(name) or super()._print_Symbol(sp.Symbol(name.lstrip("_")), style)

    _print_Dummy = _print_Symbol

    def _print_ExpBase(self, node: sp.exp, exp: str | None = None) -> str:
        argument = self._print(node.args[0])
        if r"\left" not in argument and _width(argument) < 8:
            return self._do_exponent(f"e^{{{argument}}}", exp)
        call = rf"\exp\!\left({argument}\right)"
        return call if exp is None else f"{call}^{{{exp}}}"

    def _print_Mul(self, node: sp.Mul) -> str:
        if node.is_Matrix or not node.is_Mul:  # SymPy sends negative powers here too
            return super()._print_Mul(node)
        # In a fraction, an integral or a Π and all that it holds would shrink. They stand beside.
        tall, rest = sp.sift(node.args, _is_tall, binary=True)
        divisors, rest = sp.sift(rest, _is_inverse_integral, binary=True)
        rest = sp.Mul(*rest)
        if not tall or len(divisors) > 1 or rest.has(sp.Sum, sp.Product):
            return super()._print_Mul(node)
        lead = "" if rest == 1 else "-" if rest == -1 else self._print(rest)
        parts = [rf"\left({lead}\right)" if rest.is_Add else lead]
        tall.sort(key=lambda f: (isinstance(f, sp.Product), _is_integral(f)))
        for factor in tall:
            is_open_ended = isinstance(factor, sp.Product) and (divisors or factor is not tall[-1])
            printed = self._print(factor)
            parts.append(rf"\left({printed}\right)" if is_open_ended else printed)
        parts += [rf"\Big/ {self._print(divisor.base)}" for divisor in divisors]
        return " ".join(filter(None, parts))

    def _print_Integral(self, node: sp.Integral) -> str:
        return super()._print_Integral(node).replace(r"\int\limits", r"\int")

    def _print_Piecewise(self, node: sp.Piecewise, exp: str | None = None) -> str:
        cases = super()._print_Piecewise(node)  # SymPy's takes no exponent.
        return cases if exp is None else rf"\left({cases}\right)^{{{exp}}}"

    def _print_Transpose(self, node: sp.Transpose) -> str:
        inner = self._print(node.arg)
        return f"{{{inner}}}'" if node.arg.is_symbol else rf"\left({inner}\right)'"

    def _print_Derivative(self, node: sp.Derivative) -> str:
        if isinstance(node.expr, AppliedUndef) and len(node.expr.args) == 1:
            primes = "'" * node.derivative_count
            return f"{node.expr.func.__name__}{primes}({self._print(*node.expr.args)})"
        return super()._print_Derivative(node)

    def _print_Identity(self, _: sp.Basic) -> str:
        return "I"

    def _print_OneMatrix(self, node: sp.MatrixExpr) -> str:
        sides = zip(node.shape, (r"\mathbf{1}", r"\mathbf{1}'"), strict=True)
        return " ".join(ones for size, ones in sides if size != 1) or "1"

    def _print_Understood(self, node: sp.Basic) -> str:
        return rf"\text{{the kernel can interpret }} {self._print(node.args[0])}"


def _is_integral(node: sp.Basic) -> bool:
    return isinstance(node, sp.Integral | MatrixIntegral)


def _is_inverse_integral(node: sp.Basic) -> bool:
    return node.is_Pow and node.exp == -1 and _is_integral(node.base)


def _is_tall(node: sp.Basic) -> bool:
    return _is_integral(node) or isinstance(node, sp.exp | sp.Product)


@cache  # `pieces` measures the same parts again and again
def formula_latex(formula: sp.Basic) -> str:
    return _Printer().doprint(formula)


def pieces(formula: sp.Basic) -> list[str]:
    """LaTeX for the formula. Each piece stands alone, and is narrow if the formula allows."""
    return list(_pieces(formula))


def _pieces(node: sp.Basic) -> Iterator[str]:
    whole = formula_latex(node)
    if _width(whole) <= WIDEST_PIECE:
        yield whole
    elif node.is_Relational:
        sign = formula_latex(node.func(*sp.symbols("x y"), evaluate=False))[1:-1]
        yield from _pieces(node.lhs)
        yield from _between(f"{{}}{sign}", node.rhs, "")
    elif isinstance(node, sp.Add):
        for place, term in enumerate(reading_order(node)):
            if term.could_extract_minus_sign():
                yield from _between("{} -", -term, "", grouped=(-term).is_Add)
            else:
                yield from _between("{} +" if place else "", term, "")
    elif isinstance(node, sp.MatMul):
        for place, factor in enumerate(node.args):
            grouped = isinstance(factor, sp.Add) or factor.could_extract_minus_sign()
            yield from _between(r"{} \cdot" if place else "", factor, "", grouped)
    elif isinstance(node, sp.Mul):
        yield from _product(node)
    elif isinstance(node, sp.Pow):
        yield from _between(r"\Big(", node.base, rf"\Big)^{{{formula_latex(node.exp)}}}")
    elif (bound := binder(node)) is not None:
        variable, limits = formula_latex(bound.variable), [formula_latex(x) for x in bound.limits]
        if bound.is_discrete:
            sign = r"\sum" if bound.kind is sp.Sum else r"\prod"
            opening = rf"{sign}_{{{variable}={limits[0]}}}^{{{limits[1]}}} \Big["
            yield from _between(opening, bound.body, r"\Big]")
        else:
            span = "" if bound.kind is MatrixIntegral else f"_{{{limits[0]}}}^{{{limits[1]}}}"
            closing = rf"\, d{variable} \Big]"
            yield from _between(rf"\Big[ \int{span}", bound.body, closing, bound.body.is_Add)
    elif isinstance(node, sp.Function):
        name = {"exp": r"\exp", "log": r"\log", "gamma": r"\Gamma", "log_chi_mgf": "L"}
        plain = node.func.__name__.replace("_", r"\_")
        opening = name.get(node.func.__name__, rf"\operatorname{{{plain}}}") + r"\Big("
        for place, argument in enumerate(node.args, 1):
            closing = r"\Big)" if place == len(node.args) else ","
            yield from _between(opening if place == 1 else "", argument, closing)
    else:
        yield whole


def _product(node: sp.Mul) -> Iterator[str]:
    divisors, others = sp.sift(node.args, _is_inverse_integral, binary=True)
    if len(divisors) == 1:
        dividend = sp.Mul(*others)
        yield from _between("", dividend, "", not _is_integral(dividend))
        yield from _between(r"\Big/", divisors[0].base, "")
        return
    # Short factors stay together as one fraction.
    long, short = sp.sift(node.args, lambda f: _width(formula_latex(f)) > 14, binary=True)
    factors = [sp.Mul(*short), *long]
    if _width(formula_latex(factors[0])) > WIDEST_PIECE:
        factors = list(node.args)
    factors = sorted((f for f in factors if f != 1), key=lambda f: f.has(sp.Product))
    for place, factor in enumerate(factors):
        reaches_on = any(isinstance(f, sp.Sum | sp.Product) for f in sp.Mul.make_args(factor))
        is_open_ended = reaches_on and factor is not factors[-1]
        grouped = (
            factor.is_Add or is_open_ended or (place > 0 and factor.could_extract_minus_sign())
        )
        yield from _between(r"{} \cdot" if place else "", factor, "", grouped)


def _between(opening: str, node: sp.Basic, closing: str, grouped: bool = False) -> list[str]:
    if grouped:
        opening, closing = rf"{opening} \Big(", rf"\Big) {closing}"
    inner = pieces(node)
    inner[0] = f"{opening} {inner[0]}".strip()
    inner[-1] = f"{inner[-1]} {closing}".strip()
    return inner


@cache
def _width(latex: str) -> float:
    return _element_width(convert_to_element(latex))


def _element_width(element: Element) -> float:
    widths = [_element_width(child) for child in element]
    if element.tag in ("mfrac", "munderover", "munder", "mover"):
        return max(widths)
    if element.tag in ("msub", "msup", "msubsup"):
        return widths[0] + 0.7 * max(widths[1:])
    text = element.text or ""
    return sum(widths) + (1.4 if element.tag == "mo" else 1.1 if text[:1] == "&" else len(text))
