"""The search."""

import sympy as sp

from haarlab.proof import Derivation, Domain, Status
from haarlab.proof.binders import improper_parts
from haarlab.proof.facts import Facts
from haarlab.proof.rules import known_integral


def _reduced(line: sp.Expr, within: Domain | Facts) -> Derivation:
    proof = Derivation.start(line, within)
    while improper_parts(proof.line) and not proof.unmet:
        proof = proof.then(known_integral())
    return proof


def closed_form(expression: sp.Expr, within: Domain | Facts) -> Derivation | None:
    """A derivation whose last line has no integral."""
    proof = _reduced(expression, within).conclude()
    return proof if proof.status is Status.SYMBOLIC else None


def prove(left: sp.Expr, right: sp.Expr, within: Domain | Facts) -> Derivation | None:
    """A derivation of left = right."""
    proof = _reduced(left, within).conclude(right)
    return proof if proof.status is Status.SYMBOLIC else None
