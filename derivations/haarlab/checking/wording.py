"""The outcome at one point, in words and digits."""

from haarlab.checking.comparison import Outcome, Side
from haarlab.checking.points import Point, written
from haarlab.numeric import Divergent, Estimate, NoValue, Undecided
from haarlab.numeric.balls import log2, size

MOST_SHOWN_DIGITS = 60


def cause(outcome: Outcome) -> str:
    for name, side in (("left", outcome.left), ("right", outcome.right)):
        if isinstance(side, Undecided):
            return f"on the {name}, {side}"
    return "too many digits cancel"


def trouble(outcome: Outcome) -> str:
    sides = {"left": outcome.left, "right": outcome.right}
    faults = [
        f"the {name} side is {side}" if str(side).endswith("oo") else f"on the {name}, {side}"
        for name, side in sides.items()
        if isinstance(side, NoValue) and not isinstance(side, Undecided)
    ]
    text = f"{at_point(outcome.point)}, {' and '.join(faults)}".strip(" ,")
    return text[0].upper() + text[1:]


def written_point(point: Point) -> dict[str, str]:
    return {symbol.name: written(value) for symbol, value in point.items()}


def at_point(point: Point) -> str:
    pairs = ", ".join(f"{name} = {value}" for name, value in written_point(point).items())
    return f" at {pairs}" if pairs else ""


def witness_of(outcome: Outcome) -> dict[str, str]:
    """The point and both values, with enough digits to show where they part."""
    left, right, digits = outcome.left, outcome.right, 15
    apart = {}
    if isinstance(left, Estimate) and isinstance(right, Estimate):
        gap = size(left.ball.mid() - right.ball.mid())
        if gap > 0 and not left.ball.contains(0):
            digits = max(digits, int(0.302 * (log2(size(left.ball)) - log2(gap))) + 4)
        if digits > MOST_SHOWN_DIGITS:
            digits, apart = 15, {"left - right": Estimate(left.ball - right.ball, False).text(6)}
    point = {
        f"{n} " if n in ("left", "right") else n: v for n, v in written_point(outcome.point).items()
    }
    return point | {"left": _shown(left, digits), "right": _shown(right, digits)} | apart


def _shown(side: Side, digits: int) -> str:
    if isinstance(side, Divergent):
        return str(side) if str(side).endswith("oo") else "diverges"
    return side.text(digits) if isinstance(side, Estimate) else "undefined"
