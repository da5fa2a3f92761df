"""Rules that rest on other derivations, which they examine themselves."""

from collections.abc import Callable, Sequence

import sympy as sp

from haarlab.proof.algebra import assume, equal
from haarlab.proof.binders import Binder, free, improper_parts, replace
from haarlab.proof.definedness import above, derivative, equals
from haarlab.proof.derivation import Derivation
from haarlab.proof.facts import Facts
from haarlab.proof.limits import limit
from haarlab.proof.rule import (
    Condition,
    Rewrite,
    cores,
    require,
    require_defined,
    require_smooth,
    rule,
)
from haarlab.proof.rules.calculus import require_a_range
from haarlab.proof.status import Status

Goal = tuple[sp.Expr, sp.Expr, Facts]
Prover = Callable[[sp.Expr, sp.Expr, Facts], Derivation | None]


def _shown(text: str, goal: Goal, proof: Derivation | None) -> Condition:
    is_proof = proof is not None and proof.status is Status.SYMBOLIC
    is_of_goal = proof is not None and (proof.steps[0].line, proof.line, proof.facts) == goal
    return Condition(text, equals(*goal[:2]), is_proof and is_of_goal, proof)


@rule
def backwards(node: sp.Expr, facts: Facts, proof: Derivation) -> Rewrite:
    """Replace the end of a concluded derivation by its start."""
    start = proof.steps[0].line
    condition = _shown("derived from the other side", (start, node, facts), proof)
    return Rewrite(start, (condition,), finite=cores(start, facts))


def cases(
    left: sp.Expr, right: sp.Expr, facts: Facts, x: sp.Symbol, point: sp.Expr
) -> Sequence[Goal]:
    """The equation for x above the point, below it and at it, as far as the facts allow each."""
    signs = facts.signs(x - point)
    goals = [(left, right, assume(facts, [above(s * (x - point))])) for s in (1, -1) if s in signs]
    if 0 in signs:
        others = facts.without(x)
        for bound, allowed in facts.bounds:
            if x in free(bound) and free(at_point := replace(bound, {x: point})):
                others = others.with_sign(at_point, allowed)
        goals.append((replace(left, {x: point}), replace(right, {x: point}), others))
    return goals


@rule
def by_cases(
    node: sp.Expr, facts: Facts, target: sp.Expr, x: sp.Symbol, point: sp.Expr, prover: Prover
) -> Rewrite | None:
    """Reach the target separately for x above a point, below it and at it."""
    if x in free(point) or sp.Tuple(node, target).has(sp.Derivative):
        return None
    conditions = list(require_defined(point, facts))
    for side in (node, target) if 0 in facts.signs(x - point) else ():
        # At the point SymPy may make 0 of 0 · I, though the integral I diverges.
        parts = {replace(part, {x: point}) for part in improper_parts(side)}
        if not parts <= improper_parts(replace(side, {x: point})):
            return None
    for goal in cases(node, target, facts, x, point):
        conditions.append(_shown(f"in one case of {x} against {point}", goal, prover(*goal)))
        if not conditions[-1].holds:
            break
    return Rewrite(target, tuple(conditions), finite=cores(sp.Tuple(node, target), facts))


@rule
def same_derivative(
    node: sp.Expr, facts: Facts, target: sp.Expr, x: sp.Symbol, start: sp.Expr
) -> Rewrite | None:
    """Smooth functions of x with one derivative are equal, if their limits at `start` agree."""
    if improper_parts(sp.Tuple(node, target)) or x in free(start) or x.is_rational:
        return None
    t = sp.Dummy("t", real=True)
    side = 1 if facts.ordered(start, x) else -1
    sides = [replace(each, {x: t}) for each in (node, target)]
    # The path ends at x, where both sides are defined and so continuous.
    path = Binder(sp.Integral, sp.Tuple(*sides), t, (start, x))
    between = facts.inside(path)
    slopes = [derivative(each, t) for each in sides]
    gap = limit(sides[0] - sides[1], t, start, side, facts)
    conditions = (
        *(() if start.is_infinite else require_defined(start, facts)),
        *require_a_range(path, facts),
        *require_defined(path.body, between),
        *require_smooth(path.body, t, between),
        require("the derivatives agree", equals(*slopes), between),
        Condition(
            "the sides agree at the start",
            start,
            gap is not None and not gap.is_infinite and equal(gap, 0, facts),
        ),
    )
    return Rewrite(target, conditions)
