"""The symbolic attempt on one equation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import sympy as sp

from haarlab.checking.claims import Equation
from haarlab.proof import Domain, Status
from haarlab.proof.rule import require_defined
from haarlab.prover import closed_form, prove
from haarlab.reading import evaluated
from haarlab.reading.literal import OPERATORS, as_typed, literal, packed, printable, unpacked

WORKING_OUT_SECONDS = 0.3
_BINDING = sp.Integral | sp.Sum | sp.Product


@dataclass(frozen=True)
class ProofLine:
    """A line of a derivation, packed to leave the worker as it is, with the rule that gave it."""

    rule: str
    parts: Any

    @property
    def line(self) -> sp.Expr:
        return printable(unpacked(self.parts))

    @property
    def text(self) -> str:
        from haarlab.report.text import formula_text

        return formula_text(self.line)


Proof = tuple[ProofLine, ...]


def attempt_proof(equation: Equation) -> Proof | None:
    """The lines of a derivation that the kernel accepts, or None."""
    domain = equation.domain()
    sides = equation.left, equation.right
    if not all(_is_faithful(side, domain) for side in sides):
        return None
    derivation = prove(evaluated(sides[0]), evaluated(sides[1]), domain)
    if derivation is None or derivation.status is not Status.SYMBOLIC or derivation.uses:
        return None
    return tuple(ProofLine(step.rule, packed(step.line)) for step in derivation.steps)


def worked_out(equation: Equation) -> str | None:
    """A hint: the closed form of the one side that has an integral, a sum or a derivative."""
    sides = {"left": equation.left, "right": equation.right}
    undone = [name for name, side in sides.items() if side.has(*OPERATORS)]
    if len(undone) == 1:
        found = _closed(sides[undone[0]], equation.domain(), WORKING_OUT_SECONDS)
        if found is not None and sp.count_ops(found) < 40:
            return f"The {undone[0]} side works out to {as_typed(found)}."
    return None


def in_closed_form(equation: Equation, seconds: float) -> Equation:
    """The equation with each side worked out, where the kernel accepts that."""
    left, right = (
        found if (found := _closed(side, equation.domain(), seconds / 2)) is not None else side
        for side in (equation.left, equation.right)
    )
    return replace(equation, left=left, right=right)


def _closed(side: sp.Expr, domain: Domain, seconds: float) -> sp.Expr | None:
    if not (side.has(*OPERATORS) and _is_faithful(side, domain)):
        return None
    found = closed_form(evaluated(side), domain, seconds)
    return None if found is None or found.uses else found.line


def _is_faithful(side: sp.Expr, domain: Domain) -> bool:
    """The prover sees a side as SymPy builds it. What SymPy cancelled must have had a value."""
    if any(x.is_integer for part in side.atoms(sp.Derivative) for x, _ in part.args[1:]):
        return False  # SymPy makes sin(pi n) into 0, whose derivative is another.
    return all(
        lost is not None and all(c.holds for c in require_defined(lost, domain.facts))
        for lost in _lost(side, evaluated(side))
    )


def _lost(part: sp.Basic, built: sp.Expr) -> Iterator[sp.Expr | None]:
    """The risky parts of a literal side that are not in the built one. None if nothing can help."""
    if isinstance(part, _BINDING):
        if not _survives(evaluated(part), built):
            yield None
        limits = [evaluated(limit) for limit in part.limits]
        for lost in _lost(part.function, built):
            yield None if lost is None else literal(part.func, lost, *limits)
        for limit in part.limits:
            yield from _lost(limit, built)
        return
    if isinstance(part, sp.Function | sp.Pow) and part.free_symbols:
        whole = evaluated(part)
        if whole.is_Atom or not built.has(whole):
            yield literal(part.func, *map(evaluated, part.args))
    for argument in part.args:
        yield from _lost(argument, built)


def _survives(inner: sp.Expr, built: sp.Expr) -> bool:
    # SymPy merges nested integrals into one with several ranges.
    return any(found.args[: len(inner.args)] == inner.args for found in built.atoms(type(inner)))
