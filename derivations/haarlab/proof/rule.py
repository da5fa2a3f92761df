"""What a rule is: something that computes an equal expression, and the conditions for that."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, cast

import sympy as sp

from haarlab.proof.algebra import holds, standard, unmet_requirements
from haarlab.proof.binders import Binder, binder, children, improper_parts, is_improper, replace
from haarlab.proof.definedness import Differentiable, requirements, smoothness
from haarlab.proof.facts import Facts
from haarlab.proof.normal import constant_and_core
from haarlab.proof.table import is_established, look_up
from haarlab.proof.under_integrals import differentiable_form

Place = tuple[sp.Basic, Facts]  # an integral or a series, with the facts where it stands


@dataclass(frozen=True)
class Condition:
    """A side condition: words, a formula, and whether it was proved."""

    text: str
    formula: sp.Basic | None
    holds: bool
    proof: Any = None  # the Derivation that proves it, where it took one

    def __reduce__(self) -> tuple:
        # Unpickling a SymPy relation would evaluate it, and 2r > 0 would come back as True.
        formula = self.formula
        if formula is None or not formula.is_Relational:
            return Condition, (self.text, formula, self.holds, self.proof)
        return _relation_condition, (self.text, formula.func, formula.args, self.holds, self.proof)


def _relation_condition(text: str, relation: type, sides: tuple, *rest: Any) -> Condition:
    return Condition(text, relation(*sides, evaluate=False), *rest)


@dataclass(frozen=True)
class Rewrite:
    """What a rule makes of one subexpression.

    The promise: where the conditions hold and `after` has a value, the subexpression has the same.
    A rule may presume that the integrals and series further inside have values. The derivation
    asks that of each one that neither stays in `after` nor is carried over.
    """

    after: sp.Expr
    conditions: tuple[Condition, ...] = ()
    uses: tuple[str, ...] = ()  # the claims that it rests on
    finite: frozenset[Place] = frozenset()  # integrals that it shows to converge
    # Two expressions that agree at each point of a matrix integral, for the brute-force check.
    pointwise: tuple[sp.Expr, sp.Expr] | None = None
    # Inner integrals that change their form or their place, and converge if `after` has a value.
    carried: frozenset[sp.Basic] = frozenset()


@dataclass(frozen=True)
class Rule:
    """Returns None for a subexpression that it does not apply to."""

    name: str
    rewrite: Callable[[sp.Basic, Facts], Rewrite | None]


def rule[**Options](
    rewrite: Callable[Concatenate[Any, Facts, Options], Rewrite | None],
) -> Callable[Options, Rule]:
    """Make `rewrite(node, facts, *options)` into a function from the options to a Rule."""

    @wraps(rewrite)
    def with_options(*args: Options.args, **kwargs: Options.kwargs) -> Rule:
        name = rewrite.__name__.replace("_", " ")
        return Rule(name, lambda node, facts: rewrite(node, facts, *args, **kwargs))

    return with_options


def require(text: str, statement: sp.Basic, facts: Facts) -> Condition:
    """Try to prove a statement, and that its two sides are defined."""
    sides = [side for side in statement.args if side not in (sp.oo, -sp.oo)]
    defined = not any(unmet_requirements(side, facts) for side in sides)
    return Condition(text, statement, defined and holds(statement, facts))


def require_defined(expression: sp.Basic, facts: Facts) -> tuple[Condition, ...]:
    """One unmet condition for each reason why the expression may have no real value."""
    needs = dict.fromkeys(requirements(expression, facts))
    unmet = dict.fromkeys(need for need, at in needs if not _is_met(need, at))
    return tuple(Condition("needed for a real value", need, False) for need in unmet)


def _is_met(need: sp.Basic, facts: Facts) -> bool:
    if isinstance(need, Differentiable):
        integral, x = need.args
        return differentiable_form(integral, x, facts) is not None
    return holds(need, facts)


def require_smooth(expression: sp.Basic, x: sp.Symbol, facts: Facts) -> tuple[Condition, ...]:
    """One unmet condition for each reason why a defined expression may have no derivative."""
    unmet = (need for need, at in smoothness(expression, x, facts) if not holds(need, at))
    return tuple(Condition("needed for a derivative", need, False) for need in unmet)


def require_convergent(
    node: sp.Basic, facts: Facts, finite: frozenset[Place] = frozenset()
) -> Condition:
    """An integral converges if it is known to, or if the table has it."""
    converges = _is_among(node, facts, finite) or is_established(look_up(node, facts), facts)
    return Condition("converges", node, converges)


def cores(expression: sp.Basic, facts: Facts) -> frozenset[Place]:
    """The integrals and series that converge if the expression has a value, in standard form.

    Each comes with the facts where it stands, since elsewhere it may diverge. It comes without its
    constant factor too, if that is not zero.
    """
    found = set()
    for node, at in improper_places(expression, facts):
        constant, core = _standard_parts(node, at)
        found |= {(constant * core, at), *([(core, at)] if at.nonzero(constant) else [])}
    return frozenset(found)


def lost(places: Iterable[Place], after: sp.Basic, facts: Facts) -> list[Place]:
    """Those of the integrals and series that may diverge although `after` has a value."""
    unchanged = set(improper_places(after, facts))
    changed = [place for place in dict.fromkeys(places) if place not in unchanged]
    kept = cores(after, facts) if changed else frozenset()
    return [place for place in changed if not _is_among(*place, kept)]


def carried_over(body: sp.Expr, values: Mapping, after: sp.Expr) -> frozenset[sp.Basic]:
    """The integrals and series in a body that stand in `after`, with the values put in."""
    kept = improper_parts(after)
    return frozenset(part for part in improper_parts(body) if replace(part, values) in kept)


def _standard_parts(node: sp.Basic, facts: Facts) -> tuple[sp.Expr, sp.Expr]:
    constant, core = constant_and_core(cast(Binder, binder(node)), facts)
    return constant, standard(core, facts)


def _is_among(node: sp.Basic, facts: Facts, finite: frozenset[Place]) -> bool:
    known = {form for form, at in finite if facts.include(at)}
    if not known:
        return False
    constant, core = _standard_parts(node, facts)
    return core in known or constant * core in known


def improper_places(node: sp.Basic, facts: Facts) -> Iterator[Place]:
    """Each integral and series in an expression, with the facts where it stands."""
    if is_improper(node):
        yield node, facts
    bound = binder(node)
    for place, child in enumerate(children(node)):
        yield from improper_places(child, facts.inside(bound) if bound and place == 0 else facts)
