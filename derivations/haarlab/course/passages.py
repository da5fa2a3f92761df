"""Short outputs that a notebook shows as Markdown."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

import sympy as sp
from sympy.printing.latex import LatexPrinter


@dataclass(frozen=True, repr=False)
class Passage:
    text: str
    markdown: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.markdown


def listing(function: Callable[..., object]) -> Passage:
    """The source of a function, read from the installed file."""
    name = f"{function.__module__}.{function.__name__}"
    return Passage(name, f"`{name}`\n\n```python\n{inspect.getsource(function)}```")


def as_written(expression: sp.Expr) -> str:
    """LaTeX for a literal expression, with its terms in the order in which they were typed."""
    return _AsWritten({"order": "none"}).doprint(expression).replace(r"\limits", "")


class _AsWritten(LatexPrinter):
    def _print_Mul(self, node: sp.Mul) -> str:
        integrals, rest = sp.sift(node.args, lambda factor: factor.has(sp.Integral), binary=True)
        if len(integrals) == 1 and isinstance(integrals[0], sp.Integral):
            # A constant stands before its integral, and not under it.
            return f"{self._print(sp.Mul(*rest, evaluate=False))} {self._print(*integrals)}"
        return super()._print_Mul(node)

    def _print_ExpBase(self, node: sp.exp, exp: str | None = None) -> str:
        if exp or sp.count_ops(node.args[0]) < 5:
            return super()._print_ExpBase(node, exp)
        return rf"\exp\left({self._print(node.args[0])}\right)"
