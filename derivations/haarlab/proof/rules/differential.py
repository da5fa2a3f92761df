"""The rule that two solutions of a differential equation with the same start are equal."""

from collections.abc import Sequence

import sympy as sp

from haarlab.proof.algebra import unmet_requirements
from haarlab.proof.binders import binder, free, replace
from haarlab.proof.definedness import equals
from haarlab.proof.facts import Facts
from haarlab.proof.functions import hyp1f1, hyperu
from haarlab.proof.normal import normal
from haarlab.proof.rule import (
    Condition,
    Rewrite,
    require,
    require_convergent,
    require_defined,
    require_smooth,
    rule,
)
from haarlab.proof.rules.rearranging import simplified
from haarlab.proof.table import HALF_LINE, is_established, look_up
from haarlab.proof.terms import collect, factored


@rule
def differential_equation(
    node: sp.Expr, facts: Facts, parameter: sp.Symbol, solutions: Sequence[sp.Expr]
) -> Rewrite | None:
    """Write y(a) = ∫ w(x) exp(a x) dx, over the half-line, as a combination of given functions.

    Integration by parts yields a second-order equation for y. The rule checks that the functions
    solve it on each side of 0 that the domain has, and finds their weights from y(0) and y'(0).
    """
    bound = binder(node)
    if not bound or bound.kind is not sp.Integral or bound.limits != HALF_LINE:
        return None
    a, x = sp.Symbol(parameter.name, real=True), bound.variable
    everywhere = facts.without(parameter).without(a)
    if a != parameter and a in free(sp.Tuple(node, *solutions)):
        return None
    integrand = replace(bound.body, {parameter: a})
    coefficients = _equation(integrand, x, a, everywhere.inside(bound))
    at_zero = [look_up(bound.around(replace(integrand, {a: 0}) * x**m), everywhere) for m in (0, 1)]
    start = [known.value for known in at_zero if known and is_established(known, everywhere)]
    if coefficients is None or len(start) < 2:
        return None

    p, q = coefficients
    y = sp.Function("y")(a)
    shown = equals(y.diff(a, 2) + p * y.diff(a) + q * y)
    # A Laplace transform that converges for every a may be differentiated under the integral.
    # The boundary term, x times the integrand, then has limits, and convergence makes them 0.
    converges = require_convergent(bound.around(integrand), everywhere)
    conditions = [Condition("by parts, the integral y solves", shown, converges.holds), converges]
    h = sp.Symbol(f"|{a.name}|", positive=True)
    sides = [side for side in (-1, 1) if side in facts.signs(parameter)]
    starts = {}
    for side in sides:
        branches = [replace(solution, {parameter: side * h}) for solution in solutions]
        for branch in branches:
            residual = branch.diff(h).diff(h) + replace(
                p * side * branch.diff(h) + q * branch, {a: side * h}
            )
            solves = require("", equals(by_kummer(residual, branch)), everywhere).holds
            conditions.append(
                Condition(f"solves it for {a} {'>' if side > 0 else '<'} 0", branch, solves)
            )
            conditions += require_defined(branch, everywhere)
            conditions += require_smooth(branch, h, everywhere)
        starts[side] = [
            [_from_right(each, h, everywhere) for each in (branch, side * branch.diff(h))]
            for branch in branches
        ]
    if not sides or any(None in pair for pairs in starts.values() for pair in pairs):
        return None

    weights = _weights(starts[sides[0]], start)
    for side, pairs in starts.items():
        for order, name in enumerate(("value", "slope")):
            found = sp.Add(*(w * pair[order] for w, pair in zip(weights, pairs, strict=True)))
            text = f"same {name} at 0{'+' if side > 0 else '-'}"
            conditions.append(require(text, equals(found, start[order]), everywhere))
    after = sp.Add(*(simplified(w, facts) * f for w, f in zip(weights, solutions, strict=True)))
    return Rewrite(after, tuple(conditions))


def _equation(
    integrand: sp.Expr, x: sp.Symbol, a: sp.Symbol, facts: Facts
) -> tuple[sp.Expr, sp.Expr] | None:
    """(p, q) with y'' + p y' + q y = 0, from ∫ (x · integrand)' dx = 0."""
    if factored(normal(integrand.diff(a) / integrand, facts)) != x:
        return None
    # Each power of x under the integral is one derivative in a.
    moments = collect(factored(normal((x * integrand).diff(x) / integrand, facts)), x)
    leading = moments.get(x**2)
    if leading is None or not moments.keys() <= {sp.S.One, x, x**2} or a in free(leading):
        return None
    p, q = (factored(moments.get(power, 0) / leading) for power in (x, sp.S.One))
    is_regular = facts.nonzero(leading) and p.is_polynomial(a) and q.is_polynomial(a)
    return (p, q) if is_regular else None


def by_kummer(residual: sp.Expr, solution: sp.Expr) -> sp.Expr:
    """Remove second derivatives by z w'' + (b - z) w' - a w = 0 (DLMF 13.2.1)."""
    for function in solution.atoms(hyp1f1, hyperu):
        a, b, z = function.args
        variable = sp.Dummy(positive=True)
        w = function.func(a, b, variable)
        second = function.func(a + 2, b + 2, variable)
        value = (
            (a * w - (b - variable) * w.diff(variable))
            / variable
            / (w.diff(variable).diff(variable) / second)
        )
        residual = residual.xreplace({second.subs(variable, z): value.subs(variable, z)})
    return residual


def _from_right(expression: sp.Expr, h: sp.Symbol, facts: Facts) -> sp.Expr | None:
    """The limit as h falls to 0, if the expression can be made continuous there."""
    # U(a, b, z) = z^(1-b) U(a - b + 1, 2 - b, z) shows its singularity (DLMF 13.2.40).
    expression = expression.replace(
        lambda f: isinstance(f, hyperu) and (f.args[1] - 1).is_positive,
        lambda f: (
            f.args[2] ** (1 - f.args[1])
            * hyperu(f.args[0] - f.args[1] + 1, 2 - f.args[1], f.args[2])
        ),
    )
    closed = sp.Dummy(nonnegative=True)
    expression = replace(simplified(expression, facts), {h: closed})
    return None if unmet_requirements(expression, facts) else replace(expression, {closed: 0})


def _weights(pairs: list[list[sp.Expr]], start: list[sp.Expr]) -> list[sp.Expr]:
    # One function is fitted to the value alone; its slope is then a side condition.
    count = len(pairs)
    system = sp.Matrix([[pair[order] for pair in pairs] for order in range(count)])
    return list(system.LUsolve(sp.Matrix(start[:count])))
