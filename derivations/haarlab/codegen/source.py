"""Whole modules: signatures, docstrings, imports and tables."""

import ast
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

from haarlab.codegen.expressions import Body, identifier
from haarlab.codegen.formula import Formula, Table
from haarlab.codegen.targets import MATH, MPMATH, NUMPY, Target

WIDTH = 100
INDENT = "    "
_STANDARD_NAMES = {"collections.abc": ("Callable", "Sequence"), "typing": ("Any",)}


def module_source(formulas: Sequence[Formula], target: Target, summary: str) -> str:
    """A module with one function a formula. It imports only the target's library."""
    functions = "\n\n\n".join(_function(formula, target) for formula in formulas)
    alias = "\n\nFloats = Any  # float64 arrays that broadcast, or floats" * (target is NUMPY)
    nodes = ast.walk(ast.parse(f"{alias}\n{functions}"))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    libraries = [line for name, line in target.imports.items() if name in names]
    standard, others = (libraries, []) if target is MATH else ([], libraries)
    for module, provided in _STANDARD_NAMES.items():
        if used := [name for name in provided if name in names]:
            standard.append(f"from {module} import {', '.join(used)}")
    sections = [_docstring(summary.split("\n\n"), ""), "\n".join(standard), "\n".join(others)]
    return "\n\n".join(filter(None, sections)) + f"{alias}\n\n\n{functions}\n"


def tables_source(tables: Sequence[Table], summary: str) -> str:
    """A module with one constant a table."""
    sections = [_docstring(summary.split("\n\n"), "") + "\n\n# fmt: off"]
    for table in tables:
        comment = textwrap.fill(
            f"{table.description} Claim: {table.claim}.",
            WIDTH,
            initial_indent="# ",
            subsequent_indent="# ",
        )
        sections.append(f"{comment}\n{identifier(table.name)} = {_literal(table.values, '')}")
    return "\n\n".join(sections) + "\n"


def _function(formula: Formula, target: Target) -> str:
    body = Body(formula, target)
    number = target.number_type
    types = dict.fromkeys(body.sequences, f"Sequence[{number}]")
    parameters = [f"{name}: {types.get(name, number)}" for name in body.arguments]
    parameters += [f"{name}: Callable[..., {number}]" for name in sorted(body.callables)]
    statements = body.statements
    if target is MPMATH:
        # Python's own ints and floats would drag part of the formula down to float64.
        parameters.append("mp: mpmath.MPContext = mpmath.mp")
        statements = [f"{name} = mp.convert({name})" for name in body.arguments] + statements
    if isinstance(formula.value, tuple):
        count = len(body.results)
        returns = f"tuple[{', '.join([number] * count if count < 5 else [number, '...'])}]"
        ending = f"return {', '.join(body.results)}"
        if count == 1:
            ending = f"return ({body.results[0]},)"
        elif len(INDENT + ending) > WIDTH:
            ending = f"return {_one_a_line(body.results)}"
    else:
        returns, ending = number, f"return {body.results[0]}"
    name = identifier(formula.name)
    signature = f"def {name}({', '.join(parameters)}) -> {returns}:"
    if len(signature) > WIDTH:
        signature = f"def {name}{_one_a_line(parameters)} -> {returns}:"
    code = textwrap.indent("\n".join([*statements, ending]), INDENT)
    return f"{signature}\n{_docstring(_paragraphs(formula), INDENT)}\n{code}"


def _one_a_line(items: Sequence[str]) -> str:
    return "(\n" + "".join(f"{INDENT}{item},\n" for item in items) + ")"


def _paragraphs(formula: Formula) -> list[str]:
    shown = "; ".join(sp.sstr(value) for value in formula.values)
    if any(value.has(sp.Dummy) for value in formula.values):
        shown = "the running total below"
    facts = [f"Claim: {formula.claim}", f"Formula: {shown}"]
    if formula.domain:
        facts.append(f"Domain: {formula.domain}")
    return [formula.description, "\n".join(facts)]


def _docstring(paragraphs: Sequence[str], indent: str) -> str:
    def wrapped(line: str) -> str:
        printable = "".join(c if c.isprintable() else " " for c in line)
        escaped = printable.replace("\\", "⧵").replace('"', "'")
        return "\n".join(
            textwrap.wrap(
                escaped, WIDTH - 6, initial_indent=indent, subsequent_indent=indent,
                break_on_hyphens=False,
            )
        )  # fmt: skip

    text = "\n\n".join("\n".join(map(wrapped, part.split("\n"))) for part in paragraphs).strip()
    return f'{indent}"""{text}' + (f'\n{indent}"""' if "\n" in text else '"""')


def _literal(values: Any, indent: str) -> str:
    inner = indent + INDENT
    if isinstance(values, str):
        pieces = textwrap.wrap(values, 70, drop_whitespace=False, break_on_hyphens=False) or [""]
        return f"\n{inner}".join(map(repr, pieces)).join("()" if pieces[1:] else ("", ""))
    if not isinstance(values, list | tuple):
        return repr(values if isinstance(values, int) else float(values))
    flat = not any(isinstance(value, list | tuple) for value in values)
    if flat and all(isinstance(value, str | int) for value in values) and len(str(values)) < 60:
        return repr(tuple(values))
    items = [_literal(value, inner) + "," for value in values]
    if any(isinstance(value, list | tuple | str) for value in values):
        lines = "\n".join(inner + item for item in items)
    else:
        lines = textwrap.fill(" ".join(items), WIDTH, initial_indent=inner, subsequent_indent=inner,
                              break_on_hyphens=False)  # fmt: skip
    return f"(\n{lines}\n{indent})"


def compiled(formula: Formula, target: Target) -> Callable[..., Any]:
    """The function that `module_source` would print, ready to call."""
    namespace: dict[str, Any] = {}
    exec(module_source([formula], target, formula.description), namespace)
    return namespace[identifier(formula.name)]
