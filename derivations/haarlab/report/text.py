"""Formulas, derivations and verdicts as plain text."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.pretty.pretty_symbology import pretty_symbol
from sympy.printing.str import StrPrinter

from haarlab.papers import ERRATA_CAVEAT
from haarlab.proof import CrossCheck, Derivation, Domain, Finding, Identity, Verdict
from haarlab.proof.binders import binder
from haarlab.proof.domain import kind_of
from haarlab.proof.rule import Condition
from haarlab.report.outline import further_checks, grounds, outline, reading_order

WIDTH = 100
_RELATIONS = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤"}


class _Printer(StrPrinter):
    """One line a formula, in the signs of a textbook."""

    def _as_ordered_terms(self, total: sp.Expr, order: Any = None) -> list[sp.Expr]:
        return list(total.args) if total.is_Matrix else reading_order(total)

    def _print_Symbol(self, symbol: sp.Basic) -> str:
        greek = re.match(r"[A-Za-z]+", symbol.name)
        if symbol.name == "xbar" or not greek:
            return "x̄" if greek else symbol.name
        return pretty_symbol(greek[0]) + symbol.name[greek.end() :]

    _print_MatrixSymbol = _print_Dummy = _print_Symbol

    def _print_Pi(self, _: sp.Basic) -> str:
        return "π"

    def _print_Infinity(self, _: sp.Basic) -> str:
        return "∞"

    def _print_NegativeInfinity(self, _: sp.Basic) -> str:
        return "-∞"

    def _print_gamma(self, node: sp.Basic) -> str:
        return f"Γ({self._print(node.args[0])})"

    def _print_Relational(self, node: sp.Basic) -> str:
        sign = _RELATIONS.get(node.rel_op, node.rel_op)
        return f"{self._print(node.lhs)} {sign} {self._print(node.rhs)}"

    def _print_Integral(self, node: sp.Basic) -> str:
        bound = binder(node)
        if bound is None:
            return super()._print_Integral(node)
        variable, body = self._print(bound.variable), self._print(bound.body)
        limits = "..".join(map(self._print, bound.limits))
        if bound.is_discrete:
            return f"{'Σ' if bound.kind is sp.Sum else 'Π'}[{variable} = {limits}]({body})"
        return f"∫{f'[{limits}]' if limits else ''}({body}) d{variable}"

    _print_Sum = _print_Product = _print_MatrixIntegral = _print_Integral

    def _print_Derivative(self, node: sp.Derivative) -> str:
        if isinstance(node.expr, AppliedUndef) and len(node.expr.args) == 1:
            primes = "′" * node.derivative_count
            return f"{node.expr.func.__name__}{primes}({self._print(*node.expr.args)})"
        return super()._print_Derivative(node)

    def _print_Inner(self, node: sp.Basic) -> str:
        left, right = map(self._print, node.args)
        if node.args[1].is_Identity:
            return f"tr({left})"
        return f"‖{left}‖²" if left == right else f"⟨{left}, {right}⟩"

    def _print_Entry(self, node: Any) -> str:
        return f"{self._grouped(node.args[0])}[{', '.join(map(self._print, node.indices))}]"

    def _print_Cholesky(self, node: sp.Basic) -> str:
        return f"chol({self._print(node.args[0])})"

    def _print_Det(self, node: sp.Basic) -> str:
        return f"det({self._print(node.args[0])})"

    def _print_Jacobian(self, node: sp.Basic) -> str:
        return f"|∂({self._print(node.args[0])})/∂{self._print(node.args[1])}|"

    def _print_Definite(self, node: sp.Basic) -> str:
        return f"{self._print(node.args[0])} is positive definite"

    def _print_Understood(self, node: sp.Basic) -> str:
        return f"the kernel can interpret {self._print(node.args[0])} here"

    def _print_Transpose(self, node: sp.Basic) -> str:
        return f"{self._grouped(node.args[0])}′"

    def _print_Inverse(self, node: sp.Basic) -> str:
        return f"{self._grouped(node.args[0])}⁻¹"

    def _print_OneMatrix(self, node: sp.MatrixExpr) -> str:
        return "1" if node.cols == 1 else "1′" if node.rows == 1 else "1·1′"

    def _grouped(self, matrix: sp.Basic) -> str:
        return self.parenthesize(matrix, PRECEDENCE["Mul"])


def formula_text(formula: sp.Basic) -> str:
    return _Printer().doprint(formula).replace("**", "^").replace("*", "·")


def domain_text(domain: Domain) -> str:
    kinds = [f"{formula_text(symbol)} {kind_of(symbol)}" for symbol in domain.symbols]
    return "; ".join([*kinds, *map(formula_text, domain.where)])


def verdict_text(verdict: Verdict) -> str:
    """All that is known about one claim."""
    return "\n".join(_verdict(verdict))


def check_text(check: CrossCheck) -> str:
    return f"{'✓' if check.passed else '✗'} {check.method}: {check.what}; {check.detail}"


def witness_text(witness: dict[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in witness.items())


def wrapped(text: str, indent: int = 0, hang: int = 2) -> str:
    """Within WIDTH columns. Of the late places to break a line, the least bracketed one wins."""
    lines, margin = [], indent
    while margin + len(text) > WIDTH and (cut := _best_break(text, WIDTH - margin)):
        lines.append(" " * margin + text[:cut].rstrip())
        text, margin = text[cut:].lstrip(), indent + hang
    return "\n".join([*lines, " " * margin + text])


def _best_break(text: str, room: int) -> int:
    """Where the next line starts, after a space or a product's dot; 0 if there is no such place."""
    depths = list(accumulate((sign in "([⟨") - (sign in ")]⟩") for sign in text[:room]))
    places = [i for i, sign in enumerate(text[:room]) if sign in " ·"]
    places += [room] if text[room] == " " else []
    late = [i for i in places if i >= room * 0.6] or places
    return min(late, key=lambda i: (depths[i - 1], -i), default=-1) + 1


def _verdict(verdict: Verdict) -> Iterator[str]:
    yield f"{verdict.id}  ({verdict.source})"
    lead = "The preprint claims: " if verdict.corrected_by else ""
    yield wrapped(lead + verdict.statement, 0, 0)
    if identity := verdict.identity:
        yield wrapped(f"For: {domain_text(identity.domain)}", 0)
        if identity.names:
            names = (
                f"{formula_text(s)} = {formula_text(sp.S(x))}" for s, x in identity.names.items()
            )
            yield wrapped(f"Where: {'; '.join(names)}", 0)
    for item in verdict.evidence:
        yield ""
        yield from _finding(item) if isinstance(item, Finding) else _derivation(item, identity, 0)
    yield ""
    yield from (wrapped(check_text(check), 0) for check in further_checks(verdict))
    if verdict.remark:
        yield wrapped(f"Remark: {verdict.remark}", 0)
    if verdict.corrected_by:
        yield wrapped(f"Corrected in {verdict.corrected_by}. {ERRATA_CAVEAT}", 0)
    if verdict.uses:
        yield wrapped(f"Uses: {', '.join(verdict.uses)}", 0)
    yield wrapped(f"Status: {verdict.status} ({verdict.reason})", 0)


def _finding(finding: Finding) -> Iterator[str]:
    method = f"{finding.check.method}: " if finding.check else ""
    yield wrapped(f"[{finding.status}] {method}{finding.summary}", 0, 4)
    yield from (wrapped(f"{name}: {x}", 4) for name, x in (finding.witness or {}).items())
    for condition in grounds(finding):
        yield from _condition(condition, 4)


def _derivation(proof: Derivation, identity: Identity | None, indent: int) -> Iterator[str]:
    for line in outline(proof, identity):
        yield wrapped(
            f"({line.number}) {line.rule}{f': {line.why}' if line.why else ''}", indent, 4
        )
        yield wrapped(f"{'= ' if line.number else ''}{formula_text(line.formula)}", indent + 4)
        for condition in line.conditions:
            yield from _condition(condition, indent + 6)


def _condition(condition: Condition, indent: int) -> Iterator[str]:
    formula = None if condition.formula is None else formula_text(condition.formula)
    mark = "✓" if condition.holds else "✗ not shown:"
    yield wrapped(f"{mark} {': '.join(filter(None, (condition.text, formula)))}", indent)
    if condition.proof:
        yield from _derivation(condition.proof, None, indent + 2)
