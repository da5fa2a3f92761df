"""Text to a syntax tree. This module knows the grammar, and no name's meaning."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from haarlab.errors import InputError

MAX_CHARACTERS = 5000
MAX_DEPTH = 40
MAX_NUMBER_LENGTH = 1000

COMPARISONS = ("<", "<=", ">", ">=", "!=")

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_FROM_SUPERSCRIPT = str.maketrans(_SUPERSCRIPTS, "0123456789-")
_SIGNS = {
    "**": "^",
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "⋅": "*",
    "∗": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "&": "and",
}
NAME = rf"[^\W\d{_SUPERSCRIPTS}][^\W{_SUPERSCRIPTS}]*"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\u200b]+)
      | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
      | (?P<superscript>⁻?[{_SUPERSCRIPTS[:-1]}]+)
      | (?P<sign>and\b|\*\*|<=|>=|!=|!!|[-+*/^(),[\]|<>!&−–×·⋅∗÷≤≥≠])
      | (?P<name>{NAME}|[∞√])""",
    re.VERBOSE,
)
_ADVICE = {
    "=": "Each step is one expression, without '='; a condition is an inequality.",
    "\\": "LaTeX is not read: write gamma(k)/2, not \\frac{\\Gamma(k)}{2}.",
    "'": "Write a derivative as Derivative(f, x).",
    "∫": "Write Integral(f, (x, a, b)).",
    **dict.fromkeys("∑Σ", "Write Sum(f, (j, a, b))."),
    **dict.fromkeys("{}", "Use round brackets."),
}


@dataclass(frozen=True)
class Syntax:
    """A token, or a node of the tree. `start` is its offset in the text."""

    kind: str
    text: str
    start: int
    parts: tuple[Syntax, ...] = ()


def fault(text: str, start: int, cause: str) -> InputError:
    """An error that shows the place in the text."""
    first = max(0, start - 50)
    shown = "".join(c if c.isprintable() else " " for c in text[first : start + 25])
    return InputError(f"character {start + 1}: {cause}\n  {shown}\n  {' ' * (start - first)}^")


def parse(text: str) -> Syntax:
    """The tree of an expression, or of inequalities."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"It has {len(text)} characters; the limit is {MAX_CHARACTERS}.")
    if not text.strip():
        raise InputError("It is empty.")
    return _Parser(text).whole()


def _tokens(text: str) -> Iterator[Syntax]:
    at = 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        if match is None:
            raise fault(text, at, f"{text[at]!r} is not allowed. {_ADVICE.get(text[at], '')}")
        word = match.group()
        if match.lastgroup == "number" and len(word) > MAX_NUMBER_LENGTH:
            raise fault(text, at, f"A number may have at most {MAX_NUMBER_LENGTH} digits.")
        if match.lastgroup == "sign":
            yield Syntax(_SIGNS.get(word, word), word, at)
        elif match.lastgroup != "space":
            yield Syntax(str(match.lastgroup), word, at)
        at = match.end()
    yield Syntax("end", "", at)


class _Parser:
    """Recursive descent, with Python's precedence: -x^2 is -(x^2), and a^b^c is a^(b^c)."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_tokens(text))[::-1]
        self.depth = 0

    @property
    def ahead(self) -> Syntax:
        return self.tokens[-1]

    def take(self, *kinds: str) -> Syntax | None:
        return self.tokens.pop() if self.ahead.kind in kinds else None

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise fault(self.text, self.ahead.start, f"It nests more than {MAX_DEPTH} deep.")
        yield
        self.depth -= 1

    def whole(self) -> Syntax:
        tree = self.conjunction()
        if self.ahead.kind == ")":
            raise fault(self.text, self.ahead.start, "This bracket was never opened.")
        if self.ahead.kind == ",":
            raise fault(self.text, self.ahead.start, "A stray comma. Write decimals as 0.5.")
        if self.ahead.kind != "end":
            raise self.unexpected()
        return tree

    def conjunction(self) -> Syntax:
        parts = [self.comparison()]
        while self.take("and"):
            parts.append(self.comparison())
        return _joined("and", parts)

    def comparison(self) -> Syntax:
        left, links = self.sum(), []
        while sign := self.take(*COMPARISONS):
            right = self.sum()
            links.append(Syntax("compare", sign.kind, sign.start, (left, right)))
            left = right
        return _joined("and", links) if links else left

    def sum(self) -> Syntax:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            term = self.product()
            terms.append(Syntax("negate", "-", sign.start, (term,)) if sign.kind == "-" else term)
        return _joined("add", terms)

    def product(self) -> Syntax:
        factors = [self.signed()]
        while sign := self.take("*", "/"):
            factor = self.signed()
            inverse = Syntax("invert", "/", sign.start, (factor,))
            factors.append(inverse if sign.kind == "/" else factor)
        return _joined("multiply", factors)

    def signed(self) -> Syntax:
        with self.deeper():
            if sign := self.take("+", "-"):
                value = self.signed()
                return Syntax("negate", "-", sign.start, (value,)) if sign.kind == "-" else value
            return self.power()

    def power(self) -> Syntax:
        base = self.atom()
        if sign := self.take("!", "!!"):
            name = "factorial" if sign.kind == "!" else "factorial2"
            base = Syntax("call", name, sign.start, (base,))
        if sign := self.take("^"):
            return Syntax("power", "^", sign.start, (base, self.signed()))
        if sign := self.take("superscript"):
            digits = sign.text.translate(_FROM_SUPERSCRIPT)[:MAX_NUMBER_LENGTH]
            return Syntax("power", "^", sign.start, (base, Syntax("number", digits, sign.start)))
        return base

    def atom(self) -> Syntax:
        if number := self.take("number"):
            return number
        if name := self.take("name"):
            if bracket := self.take("("):
                return Syntax("call", name.text, name.start, self.bracketed(bracket))
            return name
        if bracket := self.take("("):
            return _joined("tuple", list(self.bracketed(bracket)), bracket.start)
        if bar := self.take(
            "|"
        ):  # No product is implied, so a bar opens only where a value starts.
            inside = self.sum()
            if not self.take("|"):
                unclosed = fault(self.text, bar.start, "This bar is never closed.")
                raise unclosed if self.ahead.kind == "end" else self.unexpected()
            return Syntax("call", "Abs", bar.start, (inside,))
        if bracket := self.take("["):
            return Syntax("list", "[", bracket.start, self.bracketed(bracket))
        found = f"before {self.ahead.text!r}" if self.ahead.text else "at the end"
        raise fault(self.text, self.ahead.start, f"A number or a name is missing {found}.")

    def bracketed(self, opening: Syntax) -> tuple[Syntax, ...]:
        closing = ")" if opening.kind == "(" else "]"
        parts = [] if self.ahead.kind == closing else [self.conjunction()]
        while self.take(",") and self.ahead.kind != closing:
            parts.append(self.conjunction())
        if self.ahead.kind == "end":
            raise fault(self.text, opening.start, "This bracket is never closed.")
        if not self.take(closing):
            raise self.unexpected()
        return tuple(parts)

    def unexpected(self) -> InputError:
        # 1/2x could be x/2 or 1/(2x), so no product is ever implied.
        cause = f"{self.ahead.text[:20]!r} is unexpected here."
        if self.ahead.kind in ("name", "number", "(", "|"):
            cause = (
                f"An operator is missing before {self.ahead.text[:20]!r}. "
                "Write a product with *, and a function with brackets: 2*log(x)."
            )
        return fault(self.text, self.ahead.start, cause)


def _joined(kind: str, parts: list[Syntax], start: int | None = None) -> Syntax:
    if len(parts) == 1:
        return parts[0]
    return Syntax(kind, "", parts[0].start if start is None else start, tuple(parts))
