"""What a rule is: something that computes an equal expression, and the conditions for that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import sympy as sp

from haarlab.proof.algebra import holds, standard, unmet_requirements
from haarlab.proof.binders import binder, children, improper_parts, is_improper
from haarlab.proof.definedness import Differentiable, requirements, smoothness
from haarlab.proof.facts import Facts
from haarlab.proof.table import is_established, look_up
from haarlab.proof.under_integrals import differentiable_form

Options = ParamSpec("Options")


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
    """

    after: sp.Expr
    conditions: tuple[Condition, ...] = ()
    uses: tuple[str, ...] = ()  # the claims that it rests on
    finite: frozenset[sp.Basic] = frozenset()  # integrals that it shows to converge
    # Two expressions that agree at each point of a matrix integral, for the brute-force check.
    pointwise: tuple[sp.Expr, sp.Expr] | None = None


@dataclass(frozen=True)
class Rule:
    """Returns None for a subexpression that it does not apply to."""

    name: str
    rewrite: Callable[[sp.Basic, Facts], Rewrite | None]


def rule(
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


def require_convergent(node: sp.Basic, facts: Facts, finite: frozenset = frozenset()) -> Condition:
    """An integral converges if it is known to, or if the table has it."""
    is_known = bool(finite) and cores(node, facts) <= finite
    return Condition("converges", node, is_known or is_established(look_up(node, facts), facts))


def cores(expression: sp.Basic, facts: Facts) -> frozenset[sp.Basic]:
    """The integrals and series in an expression, in standard form and without their constants."""
    return frozenset(
        core for node, at in improper_places(expression, facts) for core in _core(node, at)
    )


def _core(node: sp.Basic, facts: Facts) -> set[sp.Basic]:
    return improper_parts(standard(node, facts))


def improper_places(node: sp.Basic, facts: Facts) -> Iterator[tuple[sp.Basic, Facts]]:
    """Each integral and series in an expression, with the facts where it stands."""
    if is_improper(node):
        yield node, facts
    bound = binder(node)
    for place, child in enumerate(children(node)):
        yield from improper_places(child, facts.inside(bound) if bound and place == 0 else facts)
