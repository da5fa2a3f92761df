"""A derivation: a start, and the lines that rules compute from it.

Each step promises that if its line has a value, the line before has the same one. The conclusion
checks that the last line has a value, so all have. Hence no integral may vanish on the way unless
it is known to converge.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import sympy as sp

from haarlab.proof.algebra import equal
from haarlab.proof.binders import Binder, binder, free
from haarlab.proof.binders import replace as put
from haarlab.proof.domain import Domain
from haarlab.proof.facts import Facts
from haarlab.proof.rule import (
    Condition,
    Place,
    Rewrite,
    Rule,
    improper_places,
    lost,
    require_convergent,
    require_defined,
)
from haarlab.proof.status import Status


@dataclass(frozen=True)
class Step:
    rule: str
    why: str
    line: sp.Expr
    conditions: tuple[Condition, ...] = ()
    uses: tuple[str, ...] = ()
    pairs: tuple[tuple[sp.Expr, sp.Expr], ...] = ()  # what it changed, for the brute-force check


@dataclass(frozen=True)
class Derivation:
    """Immutable: `then` and `conclude` return a longer derivation."""

    steps: tuple[Step, ...]
    facts: Facts
    domain: Domain | None = None
    finite: frozenset[Place] = frozenset()
    concluded: bool = False

    @classmethod
    def start(cls, line: sp.Expr, within: Domain | Facts, why: str = "") -> Derivation:
        line = sp.sympify(line)
        domain, facts = (within, within.facts) if isinstance(within, Domain) else (None, within)
        conditions = domain.objections if domain else ()
        return cls((), facts, domain)._extended(Step("definition", why, line, conditions))

    @property
    def line(self) -> sp.Expr:
        return self.steps[-1].line

    @property
    def unmet(self) -> list[Condition]:
        return [c for step in self.steps for c in step.conditions if not c.holds]

    @property
    def status(self) -> Status:
        return Status.SYMBOLIC if self.concluded and not self.unmet else Status.OPEN

    @property
    def summary(self) -> str:
        for number, step in enumerate(self.steps):
            if unmet := [condition.text for condition in step.conditions if not condition.holds]:
                return f"line {number} ({step.rule}), not shown: {unmet[0]}"
        return "derived by the rules" if self.concluded else "the derivation has no conclusion"

    @property
    def uses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(used for step in self.all_steps() for used in step.uses))

    def all_steps(self) -> Iterator[Step]:
        """The steps, with those that prove their side conditions."""
        for step in self.steps:
            yield step
            for condition in step.conditions:
                yield from condition.proof.all_steps() if condition.proof else ()

    def then(self, rule: Rule, why: str = "") -> Derivation:
        """Apply a rule at each outermost place of the last line where it applies."""
        walk = _Walk(rule, set(self.finite))
        line, pairs = walk.rewritten(self.line, self.facts)
        if not pairs:
            walk.conditions.append(Condition("the rule applies to this line", None, False))
        step = Step(rule.name, why, line, tuple(walk.conditions), tuple(walk.uses), tuple(pairs))
        return replace(self._extended(step), finite=frozenset(walk.finite), concluded=False)

    def conclude(self, stated: sp.Expr | None = None) -> Derivation:
        """End here, after showing that the last line is the stated form, if there is one."""
        line = self.line if stated is None else sp.sympify(stated)
        places = dict.fromkeys(improper_places(sp.Tuple(self.line, line), self.facts))
        conditions = [require_convergent(node, at, self.finite) for node, at in places]
        if stated is not None:
            matches = equal(self.line, line, self.facts)
            conditions.append(Condition("the last line equals the stated form", None, matches))
        elif not conditions:
            return replace(self, concluded=True)
        step = Step("conclusion", "", line, tuple(conditions), pairs=((self.line, line),))
        return replace(self._extended(step), concluded=True)

    def _extended(self, step: Step) -> Derivation:
        conditions = (*step.conditions, *require_defined(step.line, self.facts))
        if self.domain:
            strangers = sorted(free(step.line) - set(self.domain.symbols), key=str)
            conditions += tuple(Condition("is in the domain", s, False) for s in strangers)
        step = replace(step, conditions=tuple(dict.fromkeys(conditions)))
        return replace(self, steps=(*self.steps, step))


_Pairs = list[tuple[sp.Expr, sp.Expr]]


@dataclass
class _Walk:
    """One rule on its way through one line."""

    rule: Rule
    finite: set[Place]
    conditions: list[Condition] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)

    def rewritten(self, node: sp.Basic, facts: Facts) -> tuple[sp.Basic, _Pairs]:
        if isinstance(node, sp.Expr) and (rewrite := self.rule.rewrite(node, facts)):
            self.record(node, rewrite, facts)
            return rewrite.after, [rewrite.pointwise or (node, rewrite.after)]
        if bound := binder(node):
            body, pairs = self.rewritten(bound.body, facts.inside(bound))
            closed = [(_closed(bound, before), _closed(bound, after)) for before, after in pairs]
            return (bound.around(body) if pairs else node), closed
        if isinstance(node, sp.Derivative | sp.Limit | sp.Subs | sp.Integral):
            return node, []  # an equation at a point says nothing of the points near it
        parts = [self.rewritten(part, facts) for part in node.args]
        pairs = [pair for _, found in parts for pair in found]
        if not pairs:
            return node, []
        arguments = [part for part, _ in parts]
        rebuilt = node.func(*arguments)
        # SymPy cancels I - I and I / I as it builds.
        self.require_kept(improper_places(sp.Tuple(*arguments), facts), rebuilt, facts)
        return rebuilt, pairs

    def record(self, node: sp.Expr, rewrite: Rewrite, facts: Facts) -> None:
        # In the whole line, SymPy may cancel the very factor that has no value.
        self.conditions += (*rewrite.conditions, *require_defined(rewrite.after, facts))
        self.uses += rewrite.uses
        self.finite |= rewrite.finite
        settled = rewrite.carried | {node}
        inner = (place for place in improper_places(node, facts) if place[0] not in settled)
        self.require_kept(inner, rewrite.after, facts)

    def require_kept(self, places: Iterable[Place], after: sp.Basic, facts: Facts) -> None:
        finite = frozenset(self.finite)
        self.conditions += (require_convergent(*p, finite) for p in lost(places, after, facts))


def _closed(bound: Binder, part: sp.Expr) -> sp.Expr:
    # A part under a binder needs values for its variable: every index, or one inner point.
    if part.is_Matrix or bound.variable not in free(part):
        return part
    if not bound.limits:
        return bound.around(part)
    low, high = bound.limits
    if bound.is_discrete and not sp.Tuple(low, high).has(sp.oo, -sp.oo):
        return bound._replace(kind=sp.Sum).around(part)
    step = sp.S.One if bound.is_discrete else sp.Rational(5, 7)
    ends = [limit for limit in (low, high) if not limit.is_infinite]
    inner = (
        low + (high - low) * step
        if len(ends) == 2
        else sum(ends) + (-step if ends == [high] else step)
    )
    return put(part, {bound.variable: inner})
