"""The symbolic attempt on one equation."""

from collections.abc import Iterator
from dataclasses import dataclass

import sympy as sp

from haarlab.checking.claims import Equation
from haarlab.proof import Status
from haarlab.proof.rule import require_defined
from haarlab.prover import prove
from haarlab.reading import evaluated
from haarlab.reading.literal import literal, printable

_BINDING = sp.Integral | sp.Sum | sp.Product


@dataclass(frozen=True)
class ProofLine:
    """A line of a derivation, with the rule that gave it."""

    rule: str
    text: str
    latex: str


def attempt_proof(equation: Equation) -> tuple[ProofLine, ...] | None:
    """The lines of a derivation that the kernel accepts, or None."""
    domain = equation.domain()
    sides = evaluated(equation.left), evaluated(equation.right)
    # The prover sees the sides as SymPy builds them. What SymPy cancelled must have had a value.
    for written, built in zip((equation.left, equation.right), sides, strict=True):
        for lost in _lost(written, built):
            if lost is None or not all(c.holds for c in require_defined(lost, domain.facts)):
                return None
    derivation = prove(*sides, domain)
    if derivation is None or derivation.status is not Status.SYMBOLIC or derivation.uses:
        return None
    lines = [(step.rule, printable(step.line)) for step in derivation.steps]
    return tuple(ProofLine(rule, str(line), sp.latex(line)) for rule, line in lines)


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
