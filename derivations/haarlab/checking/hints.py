"""A guess at the repair of a refuted equation. It rests on sample points, and proves nothing."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product

import sympy as sp
from flint import acb, arb

from haarlab.checking.comparison import Comparer, Kind, Outcome
from haarlab.checking.points import Point, Region, written
from haarlab.numeric import Estimate, Evaluator, NoValue
from haarlab.numeric.evaluation import precision
from haarlab.reading import evaluated
from haarlab.reading.literal import OPERATORS, as_typed

MAX_CANDIDATES = 30
FITTED_POINTS = 8
_CLOSE = 1e-18


def hint_for(
    comparer: Comparer, region: Region, outcomes: list[Outcome], seconds: float
) -> str | None:
    deadline = time.process_time() + seconds
    with precision(4 * comparer.ladder[0] + 200):
        return _part_of_domain(comparer, region, outcomes, deadline) or _misfit(region, outcomes)


def _misfit(region: Region, outcomes: list[Outcome]) -> str | None:
    """A factor or a term that would make the sides equal at every point."""
    pairs = [
        (outcome.point, outcome.left.ball, outcome.right.ball)
        for outcome in sorted(outcomes, key=lambda outcome: not outcome.fails)
        if outcome.kind in (Kind.DIFFER, Kind.AGREE)
        and isinstance(outcome.left, Estimate)
        and isinstance(outcome.right, Estimate)
    ]
    diverges = any(outcome.kind is Kind.DIVERGE for outcome in outcomes)
    if diverges or len(pairs) < (3 if region.symbols else 1):
        return None
    ratios = [(p, a / b) for p, a, b in pairs if not (a.contains(0) and b.contains(0))]
    excess = [(point, ratio - 1) for point, ratio in ratios]
    if excess and all(abs(value) < 1e-6 for _, value in excess):
        sizes = [abs(value).mid() for _, value in excess]
        least, most = (each.str(2, radius=False) for each in (min(sizes), max(sizes)))
        return f"It is off by {'a relative' if least == most else 'up to a relative'} {most}."
    candidates = _candidates(region)
    left, right = evaluated(region.equation.left), evaluated(region.equation.right)
    # To swap one whole side for the other is no repair.
    both = sp.count_ops(left) + sp.count_ops(right)
    vacuous = [swap for swap in (left / right, left - right) if sp.count_ops(swap) > both > 1]
    if (factor := _fitted(ratios, candidates, region)) not in (None, 0, *vacuous):
        return f"It is off by the factor {as_typed(factor)}: multiply the right side by that."
    gaps = [(point, a - b) for point, a, b in pairs]
    if (term := _fitted(gaps, candidates, region)) not in (None, 0, *vacuous):
        return f"It is off by the term {as_typed(term)}: add that to the right side."
    return None


def _candidates(region: Region) -> list[sp.Expr]:
    """What authors drop or double: symbols, and small parts of the sides."""
    found = [part for symbol in region.symbols for part in (symbol, symbol + 1, 2**symbol)]
    for side in (region.equation.right, region.equation.left):
        for part in sp.preorder_traversal(evaluated(side)):
            if isinstance(part, sp.Expr) and part.free_symbols <= set(region.symbols):
                plain = not part.has(*OPERATORS)
                if part.free_symbols and plain and not part.is_Mul and sp.count_ops(part) < 6:
                    found.append(part)
    return list(dict.fromkeys(found))[:MAX_CANDIDATES]


def _fitted(
    targets: list[tuple[Point, acb]], candidates: list[sp.Expr], region: Region
) -> sp.Expr | None:
    """A known constant times powers of at most two candidates, that takes the target values."""
    if not targets or not all(value.is_finite() for _, value in targets):
        return None
    if len(targets) > 2 * FITTED_POINTS:  # Those where the sides agree come last.
        targets = targets[:FITTED_POINTS] + targets[-FITTED_POINTS:]
    columns: list[tuple[sp.Expr, sp.Rational, list[acb]]] = []
    for candidate in candidates:
        with suppress(NoValue):
            evaluator = Evaluator(candidate, region.compiler)
            values = [evaluator(point, seconds=0.02, insist=False).ball for point, _ in targets]
            for power in (1, -1, 0.5, -0.5, 2, -2):
                columns.append((candidate, sp.Rational(power), [v**power for v in values]))
    simple = [column for column in columns if abs(column[1]) == 1 or column[0].is_Symbol]
    for chosen in ((), *zip(columns), *(combinations(simple, 2) if len(targets) > 4 else ())):

        def shape(row: int, chosen: tuple = chosen) -> acb:
            return math.prod((values[row] for _, _, values in chosen), start=acb(1))

        constant = targets[0][1] / shape(0)
        rows = enumerate(targets[1:], start=1)
        fits = all(_near(value, constant * shape(row)) for row, (_, value) in rows)
        if fits and (named := _named(constant)) is not None:
            found = named * sp.Mul(*(base**power for base, power, _ in chosen))
            return found if sp.count_ops(found) < 9 else None
    return None


def _near(first: acb, second: acb) -> bool:
    both_zero = first.contains(0) and second.contains(0) and second.is_finite()
    return both_zero or abs(first - second) < abs(first) * _CLOSE


def _named(constant: acb) -> sp.Expr | None:
    """A small fraction, or the root of one, times a familiar constant."""
    if not (constant.imag.contains(0) and 1e-30 < abs(constant) < 1e30):
        return None
    units = (1, sp.pi, 1 / sp.pi, sp.sqrt(sp.pi), 1 / sp.sqrt(sp.pi), sp.pi**2, sp.pi**-2)
    for root, unit in product((1, 2), (*units, sp.E, 1 / sp.E, sp.log(2), sp.EulerGamma)):
        rest = abs(constant.real / arb(str(sp.N(unit, 40)))) ** root
        guess = Fraction(float(rest)).limit_denominator(1000)
        if 0 < guess < 10**6 and _near(acb(rest), acb(guess.numerator) / guess.denominator):
            return (1 if constant.real > 0 else -1) * sp.root(sp.Rational(guess), root) * unit
    return None


def _part_of_domain(
    comparer: Comparer, region: Region, outcomes: list[Outcome], deadline: float
) -> str | None:
    """An inequality that parts the points where it holds from those where it fails."""
    good = [outcome.point for outcome in outcomes if outcome.kind is Kind.AGREE]
    bad = [o.point for o in outcomes if o.fails or o.kind is Kind.MEANINGLESS]
    for symbol in region.symbols:
        held, failed = {p[symbol] for p in good}, {p[symbol] for p in bad}
        if len(held) < 3 or any(min(held) <= value <= max(held) for value in failed):
            continue
        bounds = []
        for side, extreme in ((-1, min), (1, max)):
            inside = extreme(good, key=lambda point: point[symbol])
            if beyond := [value for value in failed if side * (value - inside[symbol]) > 0]:
                outside = min(beyond, key=lambda value: side * value)
                if not (found := _edge(comparer, region, inside, symbol, outside, deadline)):
                    return None
                bounds.append((side, *found))
        if len(bounds) == 2:
            (_, low, low_closed), (_, high, high_closed) = bounds
            return _only(f"{low} {'<≤'[low_closed]} {symbol} {'<≤'[high_closed]} {high}")
        for side, edge, closed in bounds:
            return _only(f"{symbol} {('<≤' if side > 0 else '>≥')[closed]} {edge}")
    for first, second in combinations(region.symbols, 2) if len(good) >= 5 else ():
        for statement, holds in _relations(first, second):
            if all(map(holds, good)) and not any(map(holds, bad)):
                return _only(statement)
    return None


def _only(statement: str) -> str:
    return f"It holds for {statement} only, at the points tried."


def _relations(a: sp.Symbol, b: sp.Symbol) -> Iterator[tuple[str, Callable[[Point], bool]]]:
    measures: dict[tuple[str, str], Callable[[Point], Fraction]] = {
        (f"{a}", f"{b}"): lambda p: p[a] - p[b],
        (f"{a}*{b}", "0"): lambda p: p[a] * p[b],
        (f"{a}*{b}", "1"): lambda p: p[a] * p[b] - 1,
        (f"{a} + {b}", "0"): lambda p: p[a] + p[b],
        (f"{a} + {b}", "1"): lambda p: p[a] + p[b] - 1,
        (f"max({a}, {b})", "0"): lambda p: max(p[a], p[b]),
        (f"min({a}, {b})", "0"): lambda p: min(p[a], p[b]),
    }
    signs = {"<": (-1,), ">": (1,), "≤": (-1, 0), "≥": (0, 1)}
    for ((left, right), measure), (sign, allowed) in product(measures.items(), signs.items()):

        def holds(point: Point, measure: Callable = measure, allowed: tuple = allowed) -> bool:
            return (measure(point) > 0) - (measure(point) < 0) in allowed

        yield f"{left} {sign} {right}", holds


def _edge(
    comparer: Comparer,
    region: Region,
    inside: Point,
    symbol: sp.Symbol,
    outside: Fraction,
    deadline: float,
) -> tuple[str, bool] | None:
    """Close in on where it stops holding. Gives the edge, and whether it holds there too.

    None if there is no edge: the difference merely sinks below the digits that are compared.
    """
    held = inside[symbol]
    for turn in range(16):
        edge, grain = _roundest(held, outside)
        gap = abs(outside - held)
        if (gap <= 1) if symbol.is_integer else (100 * gap < grain and 100 * gap < 1):
            break
        if edge in (held, outside) and turn % 2:
            edge = _roundest((3 * held + outside) / 4, (held + 3 * outside) / 4)[0]
        elif edge in (held, outside):  # A look just beside the round number may settle it.
            step = Fraction(1) if symbol.is_integer else min(grain, Fraction(1), gap) / 128
            edge += step if edge == min(held, outside) else -step
        point = inside | {symbol: Fraction(round(edge)) if symbol.is_integer else edge}
        if time.process_time() > deadline:
            break
        if not region.contains(point):
            outside = point[symbol]
            continue
        outcome = comparer.at(point, min(0.1, deadline - time.process_time()))
        if outcome.kind is Kind.UNKNOWN:
            break
        if outcome.kind is Kind.DIFFER and _is_faint(outcome) and gap > 0.01:
            return None
        held, outside = (
            (point[symbol], outside) if outcome.kind is Kind.AGREE else (held, point[symbol])
        )
    if symbol.is_integer:
        return written(held), True
    edge, grain = _roundest(held, outside)
    if 0 < abs(outside) * 2 < abs(held) < 0.01:  # The edge is at a scale that was not reached.
        return None
    if 8 * abs(outside - held) > grain or (edge / Fraction(1, 100)).denominator > 1:
        return f"about {float(edge):.4g}", False
    return written(edge), edge == held


def _is_faint(outcome: Outcome) -> bool:
    left, right = outcome.left, outcome.right
    return (
        isinstance(left, Estimate) and isinstance(right, Estimate) and _near(left.ball, right.ball)
    )


def _roundest(first: Fraction, second: Fraction) -> tuple[Fraction, Fraction]:
    """The number with the fewest digits from one to the other, and its last digit's unit."""
    low, high = min(first, second), max(first, second)
    grain = Fraction(10) ** len(str(int(max(-low, high))))
    while not low <= (value := round((low + high) / 2 / grain) * grain) <= high:
        grain /= 10
    return value, grain
