"""Turning an evaluator's source into one file that imports nothing of haarlab."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from sys import stdlib_module_names

_PACKAGE = "haarlab_numerics"


def with_copies(*sections: str) -> str:
    """The sections as one module, with what they import from haarlab before the last of them."""
    summary, imports = (
        ast.get_source_segment(sections[0], ast.parse(sections[0]).body[0]),
        _Imports(),
    )
    *formulas, entry = (imports.without(section) for section in sections)
    return (
        "\n\n\n".join([f"{summary}\n\n{imports}", *formulas, *imports.copies.values(), entry])
        + "\n"
    )


class _Imports:
    """Gathers the imports of libraries, and the text of haarlab's modules in their place."""

    def __init__(self) -> None:
        self.copies: dict[str, str] = {}  # each after those that it needs
        self._plain: set[tuple[str, str]] = set()
        self._named: dict[str, set[str]] = defaultdict(set)

    def without(self, source: str) -> str:
        """The source without its docstring and its imports."""
        lines = source.split("\n")
        for node in reversed(ast.parse(source).body):
            if isinstance(node, ast.Import):
                self._plain.add((node.names[0].name, ast.unparse(node)))
            elif isinstance(node, ast.ImportFrom):
                self._add(str(node.module), [alias.name for alias in node.names])
            elif not isinstance(node, ast.Expr):
                continue
            del lines[node.lineno - 1 : node.end_lineno]
        return "\n".join(lines).strip()

    def _add(self, name: str, wanted: list[str]) -> None:
        if not name.startswith(_PACKAGE):
            self._named[name].update(wanted)
        elif name not in self.copies:
            module = import_module(name)
            purpose = "".join(
                f"# {line}".strip() + "\n" for line in str(module.__doc__).splitlines()
            )
            self.copies[name] = (
                f"# {'-' * 98}\n{purpose}\n{self.without(inspect.getsource(module))}"
            )

    def __str__(self) -> str:
        groups = ("\n".join(self._lines(is_standard)) for is_standard in (True, False))
        return "\n\n".join(filter(None, groups))

    def _lines(self, is_standard: bool) -> Iterator[str]:
        named = [(m, f"from {m} import {', '.join(sorted(n))}") for m, n in self._named.items()]
        for module, line in [*sorted(self._plain), *sorted(named)]:
            if (module.partition(".")[0] in stdlib_module_names) == is_standard:
                yield line
