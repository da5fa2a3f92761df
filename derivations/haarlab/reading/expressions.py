"""A syntax tree to a SymPy expression, against the allowed names and the declared symbols."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

import sympy as sp

from haarlab.errors import InputError, did_you_mean
from haarlab.proof.functions import hyp1f1, hyp2f1
from haarlab.reading.literal import evaluated, literal
from haarlab.reading.names import ALIASES, CONSTANTS, DEFINED, FORMS, FUNCTIONS, spelt_out
from haarlab.reading.sizes import MAX_DIGITS, Size, TooLarge, size_of
from haarlab.reading.syntax import Syntax, fault, parse

MAX_DERIVATIVE_ORDER = 50
MAX_VARIABLES = 6

_RELATIONS = {"<": sp.Lt, "<=": sp.Le, ">": sp.Gt, ">=": sp.Ge, "!=": sp.Ne}

Scope = Mapping[str, sp.Symbol]


def parse_expression(text: str, symbols: Scope, *, as_written: bool = False) -> sp.Expr:
    """The expression that `text` spells, in the declared `symbols`.

    With `as_written`, nothing is simplified, and the time is linear in the length of the text.
    Without it SymPy simplifies as usual, which a determined author can make slow: do that in a
    worker with limits.
    """
    expression = _Builder(text).expression(parse(text), _scope(symbols))
    return expression if as_written else evaluated(expression)


def parse_conditions(text: str, symbols: Scope) -> list[sp.Rel]:
    """The inequalities that `text` spells, as written. "0 < p < 1" gives two."""
    return _Builder(text).conditions(parse(text), _scope(symbols))


def _scope(symbols: Scope) -> Scope:
    return {spelt_out(name): symbol for name, symbol in symbols.items()}


def _placed(tree: Syntax, start: int) -> Syntax:
    """The tree, with any fault in it reported at `start`."""
    return replace(tree, start=start, parts=tuple(_placed(part, start) for part in tree.parts))


def _negative(value: sp.Expr) -> sp.Expr:
    if value.is_Number:
        return -value
    first, *rest = sp.Mul.make_args(value)
    if first.is_Rational and first < 0:
        return literal(sp.Mul, -1, value)
    return literal(sp.Mul, *((-first,) if first.is_Rational else (-1, first)), *rest)


def _product(first: sp.Expr, second: sp.Expr, *rest: sp.Expr) -> sp.Expr:
    """Tidied only where nothing can be lost, so that 1/2 and 1/p print as they were typed."""
    divides = second.is_Pow and second.exp == -1
    if divides and first.is_Integer and second.base.is_Integer and second.base != 0:
        return literal(sp.Mul, sp.Rational(first, second.base), *rest)
    leading = () if divides and first == 1 else sp.Mul.make_args(first)
    return literal(sp.Mul, *leading, second, *rest)


class _Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.sizes: dict[sp.Basic, Size] = {}

    def fault(self, place: Syntax, cause: str) -> InputError:
        return fault(self.text, place.start, cause)

    def expression(self, tree: Syntax, scope: Scope) -> sp.Expr:
        built = self.build(tree, scope)
        try:
            size_of(built, self.sizes)
        except TooLarge as error:
            raise self.fault(tree, f"The number is too large. {error}") from None
        return built

    def build(self, tree: Syntax, scope: Scope) -> sp.Expr:
        match tree.kind:
            case "number":
                return self.number(tree)
            case "name":
                return self.name(tree, scope)
            case "call":
                return self.call(tree, scope)
            case "tuple":
                raise self.fault(tree, "A list in brackets is out of place. Write decimals as 0.5.")
            case "list":
                raise self.fault(tree, "Use round brackets.")
            case "compare" | "and":
                raise self.fault(tree, "An inequality belongs in `where` or in a Piecewise.")
            case "power" if tree.parts[0].kind == "name" and tree.parts[0].text == "e":
                if "e" not in scope:
                    return literal(sp.exp, self.expression(tree.parts[1], scope))
        parts = [self.expression(part, scope) for part in tree.parts]
        match tree.kind:
            case "negate":
                return _negative(parts[0])
            case "invert":
                return literal(sp.Pow, parts[0], -1)
            case "multiply":
                return _product(*parts)
        return literal(sp.Add if tree.kind == "add" else sp.Pow, *parts)

    def number(self, tree: Syntax) -> sp.Expr:
        exponent = tree.text.lower().partition("e")[2]
        if exponent and abs(int(exponent)) > MAX_DIGITS:
            raise self.fault(tree, f"The number is too large: the limit is {MAX_DIGITS:,} digits.")
        if exponent and abs(int(exponent)) > 20:  # As a power, it prints as it was typed.
            mantissa = sp.Rational(*Decimal(tree.text[: -len(exponent) - 1]).as_integer_ratio())
            power = literal(sp.Pow, 10, int(exponent))
            return power if mantissa == 1 else literal(sp.Mul, mantissa, power)
        return sp.Rational(*Decimal(tree.text).as_integer_ratio())

    def name(self, tree: Syntax, scope: Scope) -> sp.Expr:
        name = spelt_out(tree.text)
        if name in scope:
            return scope[name]
        if name in CONSTANTS:
            return CONSTANTS[name]
        shown = tree.text[:40]
        advice = did_you_mean(name, [*scope, *(c for c in CONSTANTS if len(name) > 1)])
        if name in ("e", "i"):
            advice = f" The constant is spelt {name.upper()}."
        elif ALIASES.get(name, name) in (*FUNCTIONS, *DEFINED, *FORMS):
            advice = f" As a function it needs brackets: {shown}(x)."
        raise self.fault(
            tree,
            f'{shown!r} is not declared.{advice} To declare it: symbols = {{ {shown} = "real" }}',
        )

    def call(self, tree: Syntax, scope: Scope) -> sp.Expr:
        spelt = spelt_out(tree.text)
        name = ALIASES.get(spelt, spelt)
        # With γ declared, γ(1 - x) is a product that lacks its *. Only gamma(1 - x) is Γ.
        if spelt in scope and len(tree.parts) == 1 and tree.text not in FUNCTIONS:
            raise self.fault(tree, f"{tree.text!r} is no function. Write a product with *.")
        if name in DEFINED:
            self.require_count(tree, (1,))
            definition = _placed(parse(DEFINED[name]), tree.start)
            return self.expression(definition, {"x": self.expression(tree.parts[0], scope)})
        if name in FORMS and not tree.parts:
            raise self.fault(tree, f"{tree.text} needs arguments.")
        if name in FORMS:
            return self.form(name, tree, scope)
        if name not in FUNCTIONS:
            if spelt in scope or spelt in CONSTANTS:
                raise self.fault(tree, f"{tree.text!r} is no function. Write a product with *.")
            advice = did_you_mean(name, [*ALIASES, *FUNCTIONS, *DEFINED, *FORMS])
            raise self.fault(tree, f"{tree.text[:40]!r} is not a known function.{advice}")
        function, counts = FUNCTIONS[name]
        self.require_count(tree, counts)
        parts = [self.expression(part, scope) for part in tree.parts]
        if name in ("sqrt", "cbrt"):
            return literal(sp.Pow, parts[0], sp.Rational(1, 2 if name == "sqrt" else 3))
        if name == "root":
            return literal(sp.Pow, parts[0], literal(sp.Pow, parts[1], -1))
        if name == "log" and len(parts) == 2:
            value, base = (literal(sp.log, part) for part in parts)
            return literal(sp.Mul, value, literal(sp.Pow, base, -1))
        return literal(function, *parts)

    def require_count(self, tree: Syntax, counts: tuple[int, ...]) -> None:
        if len(tree.parts) not in counts:
            wanted = str(counts[0]) if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
            noun = "argument" if counts == (1,) else "arguments"
            raise self.fault(tree, f"{tree.text} takes {wanted} {noun}, not {len(tree.parts)}.")

    def form(self, name: str, tree: Syntax, scope: Scope) -> sp.Expr:
        match name:
            case "S":
                self.require_count(tree, (1,))
                return self.expression(tree.parts[0], scope)
            case "Rational":
                self.require_count(tree, (2,))
                p, q = (self.expression(part, scope) for part in tree.parts)
                return literal(sp.Mul, p, literal(sp.Pow, q, -1))
            case "hyper":
                return self.hypergeometric(tree, scope)
            case "Derivative":
                return self.derivative(tree, scope)
            case "Limit":
                return self.limit(tree, scope)
            case "Piecewise":
                return self.piecewise(tree, scope)
        return self.over_ranges(getattr(sp, name), tree, scope)

    def hypergeometric(self, tree: Syntax, scope: Scope) -> sp.Expr:
        self.require_count(tree, (3,))
        upper, lower = (
            [self.expression(p, scope) for p in (t.parts if t.kind in ("tuple", "list") else [t])]
            for t in tree.parts[:2]
        )
        z = self.expression(tree.parts[2], scope)
        if len(lower) == 1 and len(upper) in (1, 2):
            return literal(hyp1f1 if len(upper) == 1 else hyp2f1, *upper, *lower, z)
        return literal(sp.hyper, upper, lower, z)

    def over_ranges(self, head: Any, tree: Syntax, scope: Scope) -> sp.Expr:
        body, *ranges = tree.parts
        example = f"{head.__name__}(f, (x, lower, upper))"
        if not 1 <= len(ranges) <= MAX_VARIABLES:
            raise self.fault(tree, f"It needs 1 to {MAX_VARIABLES} ranges: {example}.")
        limits = []
        for span in reversed(ranges):  # The last range is the outermost.
            if span.kind != "tuple" or len(span.parts) != 3 or span.parts[0].kind != "name":
                raise self.fault(span, f"A range has a variable and two limits: {example}.")
            lower, upper = (self.expression(part, scope) for part in span.parts[1:])
            # A fresh symbol: what is declared of an outer x says nothing of this one.
            kind = {"real": True} if head is sp.Integral else {"integer": True}
            variable = sp.Symbol(span.parts[0].text, **kind)
            scope = {**scope, spelt_out(variable.name): variable}
            limits.append(sp.Tuple(variable, lower, upper))
        return literal(head, self.expression(body, scope), *reversed(limits))

    def derivative(self, tree: Syntax, scope: Scope) -> sp.Expr:
        body, *rest = tree.parts
        usage = "Write Derivative(f, x), Derivative(f, x, 2) or Derivative(f, (x, n))."
        pairs: list[list[Syntax]] = []
        for part in rest:
            if part.kind == "number" and pairs and len(pairs[-1]) == 1:
                pairs[-1].append(part)
            else:
                pairs.append(list(part.parts) if part.kind == "tuple" else [part])
        if not 1 <= len(pairs) <= MAX_VARIABLES:
            raise self.fault(tree, usage)
        orders = []
        for variable, *count in pairs:
            symbol = self.expression(variable, scope)
            order = self.expression(count[0], scope) if count else sp.S.One
            if len(count) > 1 or not symbol.is_Symbol:
                raise self.fault(variable, usage)
            if not order.free_symbols and not (
                order.is_Integer and 0 <= order <= MAX_DERIVATIVE_ORDER
            ):
                raise self.fault(count[0], f"An order is from 0 to {MAX_DERIVATIVE_ORDER}.")
            orders.append(sp.Tuple(symbol, order))
        return literal(sp.Derivative, self.expression(body, scope), *orders)

    def limit(self, tree: Syntax, scope: Scope) -> sp.Expr:
        if len(tree.parts) != 3 or tree.parts[1].kind != "name":
            raise self.fault(tree, "Write Limit(f, x, a).")
        body, name, target = tree.parts
        variable, point = sp.Symbol(name.text, real=True), self.expression(target, scope)
        if point.has(variable):
            raise self.fault(target, f"The limit point may not hold {variable}.")
        inner = self.expression(body, {**scope, spelt_out(name.text): variable})
        return sp.Limit(inner, variable, point)

    def piecewise(self, tree: Syntax, scope: Scope) -> sp.Expr:
        pieces = []
        for piece in tree.parts:
            if piece.kind != "tuple" or len(piece.parts) != 2:
                raise self.fault(piece, "Write Piecewise((value, x < 0), (other, True)).")
            value, when = piece.parts
            always = when.kind == "name" and when.text == "True"
            condition = sp.true if always else literal(sp.And, *self.conditions(when, scope))
            pieces.append((self.expression(value, scope), condition))
        return literal(sp.Piecewise, *pieces)

    def conditions(self, tree: Syntax, scope: Scope) -> list[sp.Rel]:
        if tree.kind == "and":
            return [found for part in tree.parts for found in self.conditions(part, scope)]
        if tree.kind != "compare":
            raise self.fault(tree, "A condition is an inequality, with <, <=, >, >= or !=.")
        return [literal(_RELATIONS[tree.text], *(self.expression(p, scope) for p in tree.parts))]
