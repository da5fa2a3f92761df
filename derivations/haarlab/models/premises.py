"""Whether a model's functions are densities, and have one support (P1 Assumption 1)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import sympy as sp

from haarlab.checking import CheckedClaim
from haarlab.checking.claims import Equation, chain_of
from haarlab.checking.judge import judge
from haarlab.checking.points import Point, Region, written
from haarlab.errors import InputError
from haarlab.models.model import Model
from haarlab.numeric import Evaluator, NoValue, Undefined
from haarlab.numeric.compiler import Compiler
from haarlab.proof import Finding, Status, above, holds
from haarlab.proof.algebra import unmet_requirements
from haarlab.reading import parse_expression, read_conditions
from haarlab.workers import Unfinished, run_limited

_NEARBY = Fraction(1025, 1024)
_SUPPORT = "P1's Assumption 1 needs one support for all the densities"


def premises(model: Model, seconds: float) -> list[Finding]:
    """One finding for each density's sign and support, and one for its mass."""
    if model.support == "positive" and model.group != "scale":
        cause = "a shift moves the edge of a positive support"
        return [Finding(Status.REFUTED, f"the supports differ: {cause}, and {_SUPPORT}")]
    texts, low = list(model.labelled), "0" if model.support == "positive" else "-oo"
    signs = dict(run_limited(partial(_sign, model), texts, seconds=seconds))
    chains = [
        chain_of(label, [f"Integral({text}, (x, {low}, oo))", "1"], model.kinds, model.where)
        for text, label in model.labelled.items()
    ]
    findings = []
    for index, mass in enumerate(judge(chains, seconds)):
        if isinstance(sign := signs[index], InputError):
            raise sign
        if isinstance(sign, Unfinished):
            sign = Finding(Status.OPEN, f"the search for the sign of {mass.name} {sign.reason}")
        findings += [sign, _mass(mass)]
    return findings


def _mass(claim: CheckedClaim) -> Finding:
    if claim.status is Status.REFUTED:
        witness = dict(claim.witness or {})
        witness["mass"], _ = witness.pop("left"), witness.pop("right")
        fault = "its integral diverges" if witness["mass"] == "diverges" else "its mass is not 1"
        # The rest of a hint tells how to mend the right side, which here is the 1.
        hint = f". {claim.hint.partition(':')[0].removesuffix('.')}" if claim.hint else ""
        return Finding(claim.status, f"{claim.name} is not a density: {fault}{hint}", witness)
    verb = "integrates" if claim else "was not shown to integrate"
    reason = claim.weakest_step.reason.removesuffix(".")
    return Finding(claim.status, f"{claim.name} {verb} to 1. {reason}")


def _sign(model: Model, text: str) -> Finding | InputError:
    label, density = model.labelled[text], model.density(text)
    points = list(_points(model, text))
    if not points:
        return InputError("No values of the symbols were found that satisfy `where`.")
    # Single points have no mass, so the density may do anything at 0.
    away = density.xreplace({model.x: sp.Symbol("x", nonzero=True, **{model.support: True})})
    facts = model.domain().facts
    if not unmet_requirements(away, facts) and holds(above(away), facts):
        return Finding(Status.SYMBOLIC, f"{label} is positive on the whole support")
    evaluator, positive, vanishing = Evaluator(density), 0, None
    for point in points:
        beside = point | {model.x: point[model.x] * _NEARBY}
        witness = {symbol.name: written(value) for symbol, value in point.items()}
        sign = _sign_at(evaluator, point)
        if sign == "positive":
            positive += 1
        elif sign == "negative" or (sign == "not real" and _sign_at(evaluator, beside) == sign):
            return Finding(Status.REFUTED, f"{label} is {sign}, so it is not a density", witness)
        elif sign == "zero" and point[model.x] and _sign_at(evaluator, beside) == sign:
            vanishing = vanishing or witness
    if vanishing:
        advice = '. For data that are all positive, write support = "positive"'
        cause = f"{label} is zero on part of the stated support"
        summary = f"the supports differ: {cause}, and {_SUPPORT}"
        return Finding(Status.REFUTED, summary + advice * vanishing["x"].startswith("-"), vanishing)
    if 2 * positive < len(points):
        return Finding(Status.OPEN, f"the sign of {label} was not decided")
    return Finding(
        Status.NUMERIC, f"{label} is positive at {positive} points, and negative at none"
    )


def _points(model: Model, text: str) -> Iterator[Point]:
    """Both signs, all magnitudes and the formula's own landmarks, in x and in each parameter."""
    symbols = {symbol.name: symbol for symbol in (*model.parameters, model.x)}
    density = parse_expression(text, symbols, as_written=True)
    where = tuple(read_conditions(model.where, symbols))
    region = Region(Equation(density, model.x, tuple(symbols.values()), where), Compiler())
    for point in region.essential():
        yield point
        for place in region.around(density, model.x, point):
            yield from filter(region.contains, [point | {model.x: place}])
    yield from region.further()
    yield from region.remote()


def _sign_at(evaluator: Evaluator, point: Point) -> str | None:
    try:
        ball = evaluator(point, 5, seconds=0.1).ball
    except Undefined:
        return "not real"
    except NoValue:
        return None
    if not ball.imag.contains(0):
        return "not real"
    signs = {"zero": ball.is_zero(), "positive": ball.real > 0, "negative": ball.real < 0}
    return next((name for name, applies in signs.items() if applies), None)
