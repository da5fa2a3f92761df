"""Depth-first search for derivations, within a limit of processor time."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

import sympy as sp
from sympy.polys.polyerrors import BasePolynomialError

from haarlab.proof import Derivation, Domain, Status
from haarlab.proof.binders import binder, children, free, improper_parts, is_improper
from haarlab.proof.facts import Facts
from haarlab.proof.normal import normal
from haarlab.proof.rule import Rule
from haarlab.proof.rules import (
    at,
    backwards,
    by_cases,
    converges,
    differentiate,
    exchange_integrals,
    same_derivative,
    simplify,
)
from haarlab.prover.moves import integral_moves, sum_moves
from haarlab.prover.substitutions import substitutions

SECONDS = 3.0
_DEPTH = 5
_MOST_CASE_SPLITS = 2
_HIGHEST_POWER, _MOST_BITS = 100, 2000
#: How SymPy and the kernel say that an expression is beyond them.
_REFUSALS = (
    *(ArithmeticError, AttributeError, BasePolynomialError, NotImplementedError),
    *(RecursionError, TypeError, ValueError),
)

Plan = tuple[Rule, ...]


def prove(
    left: sp.Expr, right: sp.Expr, within: Domain | Facts, seconds: float = SECONDS
) -> Derivation | None:
    """A symbolic derivation of left = right, or None. None refutes nothing."""
    search = _Search(time.thread_time() + seconds)
    return _attempt(lambda: search.prove(sp.sympify(left), sp.sympify(right), within))


def closed_form(
    expression: sp.Expr, within: Domain | Facts, seconds: float = SECONDS
) -> Derivation | None:
    """A symbolic derivation whose last line has no integral, series or derivative; or None."""
    if _is_too_large(sp.sympify(expression)):
        return None
    search = _Search(time.thread_time() + seconds)
    proof = _attempt(lambda: search.reduced(Derivation.start(expression, within)))
    if proof is None:
        return None
    tidied = _attempt(lambda: proof.then(simplify()))
    is_better = tidied is not None and not tidied.unmet and tidied.line != proof.line
    return _accepted((tidied if tidied and is_better else proof).conclude())


def _is_too_large(expression: sp.Basic) -> bool:
    """Whether exact algebra would multiply out a high power, or carry an enormous number."""
    powers = (p.exp for p in expression.atoms(sp.Pow) if p.base.has(sp.Add) and p.exp.is_Rational)
    bits = (max(abs(number.p), number.q).bit_length() for number in expression.atoms(sp.Rational))
    return any(abs(power) > _HIGHEST_POWER for power in powers) or max(bits, default=0) > _MOST_BITS


def _attempt[Found](work: Callable[[], Found | None]) -> Found | None:
    try:
        return work()
    except _REFUSALS:
        return None


def _accepted(proof: Derivation | None) -> Derivation | None:
    return proof if proof and proof.status is Status.SYMBOLIC else None


def _tasks(node: sp.Basic, facts: Facts) -> Iterator[tuple[sp.Expr, Facts]]:
    """The derivatives, integrals, sums and products that are left to do, innermost first."""
    if isinstance(node, sp.Derivative):
        yield node, facts
        return
    bound = binder(node)
    for place, child in enumerate(children(node)):
        yield from _tasks(child, facts.inside(bound) if bound and place == 0 else facts)
    if (
        bound
        and bound.limits
        and (is_improper(node) or normal(node, facts).has(sp.Sum, sp.Product))
    ):
        yield node, facts


def _hints(left: sp.Expr, right: sp.Expr, facts: Facts) -> list[sp.Expr]:
    """The value that the claim gives to each integral or sum in which it is linear."""
    unknown, found = sp.Dummy(), []
    for node, _ in _tasks(left - right, facts):
        difference = (left - right).xreplace({node: unknown})
        if not difference.has(sp.Integral, sp.Sum, sp.Product, sp.Derivative):
            slope = difference.diff(unknown)
            if not slope.has(unknown) and slope != 0:
                found.append(-difference.xreplace({unknown: 0}) / slope)
    return found


@dataclass
class _Search:
    deadline: float
    hints: Sequence[sp.Expr] = ()
    plans: dict[tuple[sp.Expr, Facts], Plan] = field(default_factory=dict)
    #: The greatest depth at which each task has failed or is under way, so that none is circled.
    tried: dict[tuple[sp.Expr, Facts], int] = field(default_factory=dict)

    @property
    def has_time(self) -> bool:
        return time.thread_time() < self.deadline

    def prove(
        self, left: sp.Expr, right: sp.Expr, within: Domain | Facts, splits: int = _MOST_CASE_SPLITS
    ) -> Derivation | None:
        if _is_too_large(sp.Tuple(left, right)):
            return None
        starts = [Derivation.start(side, within) for side in (left, right)]
        if any(start.unmet for start in starts):
            return None
        self.hints, self.tried = _hints(left, right, starts[0].facts), {}
        forward, backward = map(self.reduced_in_part_of_the_time, starts)
        if improper_parts(backward.line):
            shown = _attempt(partial(backward.then, converges()))
            backward = shown if shown and not shown.unmet else backward
        for rules in self.bridges(forward, backward.line, splits):
            if proof := _accepted(_attempt(partial(_joined, forward, rules, backward))):
                return proof
        return None

    def reduced_in_part_of_the_time(self, start: Derivation) -> Derivation:
        # One side with no closed form must leave time for the other, and for joining them.
        deadline, self.deadline = self.deadline, (time.thread_time() + self.deadline) / 2
        proof = _attempt(lambda: self.reduced(start))
        self.deadline = deadline
        return proof or start

    def bridges(self, forward: Derivation, target: sp.Expr, splits: int) -> Iterator[Plan]:
        """Ways from the last line to the target, when both are worked out as far as they go."""
        yield ()
        line, facts = forward.line, forward.facts
        tasks = list(_tasks(line, facts))
        for node, there in tasks if improper_parts(target) else ():
            if (bound := binder(node)) and bound.kind is sp.Integral:
                yield from ((at(node, rule),) for rule in substitutions(bound, there))
        symbols = sorted(free(sp.Tuple(line, target)), key=str)
        for x, point in _turning_points(symbols, facts) if splits else ():
            if not self.has_time:
                return
            yield (at(line, by_cases(target, x, point, partial(self.prove, splits=splits - 1))),)
        for x in symbols if not tasks else ():
            for start in (sp.S.Zero, sp.S.One) if self.has_time else ():
                yield (at(line, same_derivative(target, x, start)),)

    def reduced(self, proof: Derivation) -> Derivation | None:
        """The derivation, carried on until no integral or series is left. Finite sums may stay."""
        seen: set[sp.Expr] = set()
        while not proof.unmet:
            task = next((t for t in _tasks(proof.line, proof.facts) if t[0] not in seen), None)
            if task is None:
                return (
                    None if improper_parts(proof.line) or proof.line.has(sp.Derivative) else proof
                )
            seen.add(task[0])
            proof = _followed(proof, self.plan(*task, _DEPTH) or ())
        return None

    def plan(self, node: sp.Expr, facts: Facts, depth: int) -> Plan | None:
        """Rules that do away with one task, each tied to the part that it applies to."""
        if (node, facts) in self.plans:
            return self.plans[node, facts]
        if self.tried.get((node, facts), 0) >= depth:
            return None
        self.tried[node, facts] = depth
        start = Derivation.start(node, facts)
        for move in self.moves(node, facts, depth):
            if not self.has_time:
                break
            rule = _remembering(at(node, move))
            rest = _attempt(partial(self.plan_after, start, rule, depth - 1))
            if rest is not None:
                return self.plans.setdefault((node, facts), (rule, *rest))
        return None

    def plan_after(self, start: Derivation, move: Rule, depth: int) -> Plan | None:
        """Rules that do away with every task that a move leaves."""
        proof = start.then(move)
        rules: Plan = ()
        while not proof.unmet:
            if not (task := next(_tasks(proof.line, proof.facts), None)):
                return rules
            plan, before = self.plan(*task, depth) or (), proof.line
            proof, rules = _followed(proof, plan), rules + plan
            if proof.line == before:
                break
        return None

    def moves(self, node: sp.Expr, facts: Facts, depth: int) -> Iterator[Rule]:
        bound = binder(node)
        if not bound:
            yield differentiate()
        elif improper_parts(bound.body):
            yield exchange_integrals(bound.variable)
        else:
            propose = sum_moves if bound.is_discrete else integral_moves
            yield from propose(bound, facts, self.hints, depth == _DEPTH)


def _turning_points(symbols: list[sp.Symbol], facts: Facts) -> Iterator[tuple[sp.Symbol, sp.Expr]]:
    """Where a formula may change its form: at zero, and at the closed ends of a symbol's range."""
    yield from ((x, sp.S.Zero) for x in symbols if len(facts.signs(x)) > 1)
    for x in symbols:
        if len(signs := facts.signs(x - 1)) == 2 and 0 in signs:
            yield x, sp.S.One


def _joined(forward: Derivation, bridge: Plan, backward: Derivation) -> Derivation | None:
    """One derivation from the start of `forward` to the start of `backward`."""
    proof = _followed(forward, bridge)
    if proof.unmet:
        return None
    if len(backward.steps) == 1:
        return proof.conclude(backward.line)
    other_way = _accepted(backward.conclude(proof.line))
    return other_way and proof.then(backwards(other_way)).conclude()


def _followed(proof: Derivation, plan: Plan) -> Derivation:
    for rule in plan:
        longer = proof.then(rule)
        # A part that occurs twice is rewritten in one step, and the plan's second visit is idle.
        proof = longer if longer.steps[-1].pairs else proof
    return proof


def _remembering(rule: Rule) -> Rule:
    # A plan is tried on its task alone, and then followed in each line that holds the task.
    return Rule(rule.name, cache(rule.rewrite))
