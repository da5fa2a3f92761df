"""A formula's expressions as Python statements, laid out as `ruff format` would leave them.

SymPy's own printers leave integers to Python's float division and never break a line. This one
keeps numbers exact, and names whatever is repeated or too long for a line.
"""

import itertools
import keyword
import re
from collections import Counter
from enum import IntEnum
from typing import NamedTuple

import sympy as sp
from sympy.core.relational import Relational

from haarlab.codegen.formula import Formula
from haarlab.codegen.targets import Target

LONGEST_EXPRESSION = 76  # With the indent and a name, a statement fits in 100 columns.
_TAKEN = {"abs", "arb", "math", "max", "min", "mp", "mpmath", "np", "special", "l", "I", "O"}


class UnprintableError(ValueError):
    """The expression holds something that the target cannot evaluate."""


class Binding(IntEnum):
    """How tightly a piece of code holds together."""

    COMPARISON = 0
    SUM = 1
    PRODUCT = 2
    POWER = 3
    CALL = 4
    NAME = 5


class Code(NamedTuple):
    text: str
    binding: Binding

    def at_least(self, binding: Binding) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def identifier(text: str) -> str:
    """A Python name for any text, so that a user's name can never become code."""
    name = re.sub(r"\W|^(?=\d)|^$", "_", text, flags=re.ASCII)
    return f"{name}_" if keyword.iskeyword(name) or name in _TAKEN else name


class Body:
    """The statements of one formula for one target."""

    def __init__(self, formula: Formula, target: Target) -> None:
        self.statements: list[str] = []
        self.callables: set[str] = set()
        self.sequences: set[str] = set()  # The arguments that are indexed.
        self._target = target
        self._supplied = {function.__name__ for function in formula.supplied}
        self._used: set[str] = set()
        self._known: dict[sp.Basic, Code] = {}
        self._uses: Counter[sp.Basic] = Counter()
        self._parts = 0

        self.arguments = [self._fresh(symbol.name) for symbol in formula.arguments]
        for symbol, name in zip(formula.arguments, self.arguments, strict=True):
            self._known[symbol] = Code(name, Binding.NAME)
        where = _needed(formula)
        for expression in (*where.values(), *formula.values):
            self._count(expression)
        names = self._names(where)
        for symbol, meaning in where.items():
            self._known[symbol] = self._assign(self._code(meaning), names[symbol])
        self.results = [self._number(value).text for value in formula.values]

    def _names(self, where: dict[sp.Symbol, sp.Expr]) -> dict[sp.Symbol, str]:
        """A running total keeps one name, which also frees each array as soon as it is used."""
        names = {symbol: self._fresh(symbol.name) for symbol in list(where)[:1]}
        for last, symbol in itertools.pairwise(where):
            runs_on = last.name == symbol.name and where[symbol].has(last)
            reuse = runs_on and self._uses[last] == self._uses[where[symbol]] == 1
            names[symbol] = names[last] if reuse else self._fresh(symbol.name)
        return names

    def _count(self, expression: sp.Basic) -> None:
        self._uses[expression] += 1
        if self._uses[expression] == 1:
            for argument in expression.args:
                self._count(argument)

    def _fresh(self, text: str) -> str:
        name = identifier(text)
        while name in self._used:
            name += "_"
        self._used.add(name)
        return name

    def _assign(self, code: Code, name: str = "") -> Code:
        if not name:
            self._parts += 1
            name = self._fresh(f"part{self._parts}")
        self.statements.append(f"{name} = {code.text}")
        return Code(name, Binding.NAME)

    def _code(self, expression: sp.Expr) -> Code:
        if expression not in self._known:
            code = self._translate(expression)
            is_quotient = expression.is_Pow and expression.exp.could_extract_minus_sign()
            worth_a_name = expression.args and not (expression.is_Mul or is_quotient)
            if self._uses[expression] < 2 or not worth_a_name:
                return code
            self._known[expression] = self._assign(code)
        return self._known[expression]

    def _number(self, expression: sp.Expr) -> Code:
        """Like `_code`, but never a bare Python integer."""
        code = self._code(expression)
        return self._exact(code) if expression.is_Integer else code

    def _exact(self, literal: Code) -> Code:
        text = self._target.literal.format(literal.text)
        return literal if text == literal.text else Code(text, Binding.CALL)

    def _translate(self, expression: sp.Expr) -> Code:
        if expression.is_Integer:
            return Code(str(int(expression)), Binding.NAME if expression >= 0 else Binding.PRODUCT)
        if expression.is_Float:
            text = repr(float(expression)).replace("e+", "e")
            code = Code(text, Binding.NAME if expression >= 0 else Binding.PRODUCT)
            return self._exact(code)
        if isinstance(expression, sp.Indexed):
            sequence, index = self._known[expression.base.label], int(expression.indices[0])
            self.sequences.add(sequence.text)
            return Code(f"{sequence.text}[{index}]", Binding.CALL)
        if isinstance(expression, Relational):
            left, right = map(self._code, expression.args)
            return self._join(left, expression.rel_op, right, Binding.COMPARISON)
        if expression.is_Add:
            return self._sum(expression)
        if expression.is_Pow and not expression.exp.could_extract_minus_sign():
            return self._power(expression.base, expression.exp)
        if expression.is_Mul or expression.is_Pow or expression.is_Rational:
            return self._product(expression)
        name = type(expression).__name__
        if name in ("Max", "Min") and len(expression.args) > 2:
            first, *others = sp.ordered(expression.args)
            return self._call(name, first, expression.func(*others))
        if isinstance(expression, sp.Function) and not isinstance(expression, sp.Piecewise):
            return self._call(name, *expression.args)
        if name in self._target.spelling:
            return self._call(name, *sp.ordered(expression.args))
        reason = "is no argument" if expression.is_Symbol else f"has no {self._target.name} form"
        raise UnprintableError(f"{expression} {reason}.")

    def _join(self, left: Code, operator: str, right: Code, binding: Binding) -> Code:
        def text() -> str:
            return f"{left.at_least(binding)} {operator} {right.at_least(Binding(binding + 1))}"

        while len(text()) > LONGEST_EXPRESSION and min(left.binding, right.binding) < Binding.NAME:
            if right.binding == Binding.NAME or (
                left.binding < Binding.NAME and len(left.text) >= len(right.text)
            ):
                left = self._assign(left)
            else:
                right = self._assign(right)
        return Code(text(), binding)

    def _sum(self, expression: sp.Expr) -> Code:
        terms = sorted(expression.as_ordered_terms(), key=_is_subtracted)
        code = self._code(terms[0])
        for term in terms[1:]:
            operator, term = ("-", -term) if _is_subtracted(term) else ("+", term)
            code = self._join(code, operator, self._code(term), Binding.SUM)
        return code

    def _product(self, expression: sp.Expr) -> Code:
        coefficient, rest = expression.as_coeff_Mul(rational=True)
        above = [sp.Integer(abs(coefficient.p))]
        below = [sp.Integer(coefficient.q)]
        if self._target.is_float64 and coefficient.q in (2, 4, 8):
            # As exact as dividing, and quicker.
            above, below = [sp.Float(abs(coefficient))], []
        for factor in rest.as_ordered_factors():
            if factor.is_Pow and factor.exp.could_extract_minus_sign():
                below.append(sp.Pow(factor.base, -factor.exp))
            else:
                above.append(factor)
        above = [factor for factor in above if factor != 1] or [sp.S.One]
        below = [factor for factor in below if factor != 1]
        code = self._number(above[0]) if expression.is_Rational else self._code(above[0])
        if coefficient < 0:
            code = Code(f"-{code.at_least(Binding.CALL)}", Binding.PRODUCT)
        for factor in above[1:]:
            code = self._join(code, "*", self._code(factor), Binding.PRODUCT)
        if below:
            divisor = self._code(below[0])
            for factor in below[1:]:
                divisor = self._join(divisor, "*", self._code(factor), Binding.PRODUCT)
            code = self._join(code, "/", divisor, Binding.PRODUCT)
        return code

    def _power(self, base: sp.Expr, exponent: sp.Expr) -> Code:
        if exponent == sp.S.Half:
            return self._call("sqrt", base)
        operands = [self._number(base), self._code(exponent)]
        if exponent == 2 and operands[0].binding == Binding.NAME:
            # Quicker than ** in every target, and Python's float ** raises on overflow.
            return Code(f"{operands[0].text} * {operands[0].text}", Binding.PRODUCT)
        plain = all(re.fullmatch(r"[\w.]+", operand.text) for operand in operands)
        template = "{0}**{1}" if plain else "{0} ** {1}"
        return Code(self._fill(template, operands, bracketed={0, 1}), Binding.POWER)

    def _call(self, name: str, *arguments: sp.Expr) -> Code:
        template = self._target.spelling.get(name)
        if template is None or name in self._supplied:
            self.callables.add(identifier(name))
            places = ", ".join(f"{{{index}}}" for index in range(len(arguments)))
            template = f"{identifier(name)}({places})"
        receivers = {int(index) for index in re.findall(r"\{(\d)\}\.", template)}
        operands = [self._number(argument) for argument in arguments]
        return Code(self._fill(template, operands, bracketed=receivers), Binding.CALL)

    def _fill(self, template: str, operands: list[Code], bracketed: set[int]) -> str:
        """Fill a template, naming its longest operands until it fits on a line."""
        while True:
            text = template.format(
                *(
                    operand.at_least(Binding.CALL) if index in bracketed else operand.text
                    for index, operand in enumerate(operands)
                )
            )
            nameless = [operand for operand in operands if operand.binding < Binding.NAME]
            if len(text) <= LONGEST_EXPRESSION or not nameless:
                return text
            longest = max(nameless, key=lambda operand: len(operand.text))
            operands[operands.index(longest)] = self._assign(longest)


def _is_subtracted(term: sp.Expr) -> bool:
    return bool(term.as_coeff_Mul()[0].is_negative)


def _needed(formula: Formula) -> dict[sp.Symbol, sp.Expr]:
    """The named subexpressions that the values use, so that formulas can share one `where`."""
    wanted = set().union(*(value.free_symbols for value in formula.values))
    needed = {}
    for name, meaning in reversed(list(formula.where.items())):
        if name in wanted and name not in formula.arguments:
            needed[name] = sp.S(meaning)
            wanted |= needed[name].free_symbols
    return dict(reversed(needed.items()))
