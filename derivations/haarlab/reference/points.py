"""Points at which to evaluate a function: every combination of lists and ranges.

A point is a tuple of texts, one for each argument. The text is the exact input.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal, DecimalException
from functools import lru_cache
from typing import Any

from haarlab.arguments import read_array
from haarlab.errors import InputError, did_you_mean
from haarlab_numerics.ball.exact import read
from haarlab_numerics.catalog import Argument, Function

Point = tuple[str, ...]

MAX_POINTS = 10**8
# A spreadsheet keeps 15 digits, and every decimal of 15 digits survives a trip through a float.
RANGE_DIGITS = 15
_NUMERAL = re.compile(r"-?\d+(\.\d+)?(e[+-]?\d{1,4})?", re.ASCII)


@dataclass(frozen=True)
class Range:
    """`count` evenly spaced numbers, with both ends. Those between are rounded to 15 digits."""

    start: str
    stop: str
    count: int
    logarithmic: bool

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> str:
        if index in (0, self.count - 1):
            return self.stop if index else self.start
        return _between(self, index)


@lru_cache(maxsize=4096)
def _between(span: Range, index: int) -> str:
    wide, start, stop, steps = Context(30), Decimal(span.start), Decimal(span.stop), span.count - 1
    if span.logarithmic:
        growth = wide.multiply(_log_ratio(start, stop), wide.divide(index, steps))
        value = wide.multiply(start, wide.exp(growth))
    else:
        value = wide.divide(wide.fma(start, steps - index, wide.multiply(stop, index)), steps)
    value = Context(RANGE_DIGITS).normalize(value)
    return f"{value:f}" if -7 < value.adjusted() < RANGE_DIGITS else f"{value:e}"


@lru_cache
def _log_ratio(start: Decimal, stop: Decimal) -> Decimal:
    return Context(30).ln(Context(30).divide(stop, start))


@dataclass(frozen=True)
class Axis:
    """The values of one argument: lists and ranges, one after another."""

    pieces: tuple[Range | tuple[str, ...], ...]

    def __len__(self) -> int:
        return sum(map(len, self.pieces))

    def __getitem__(self, index: int) -> str:
        for piece in self.pieces:
            if index < len(piece):
                return piece[index]
            index -= len(piece)
        raise IndexError(index)


@dataclass(frozen=True)
class Grid:
    """Every combination of the axes' values. The last varies fastest. Points are made on demand."""

    axes: tuple[Axis, ...]

    def __len__(self) -> int:
        return math.prod(map(len, self.axes))

    def __getitem__(self, index: int) -> Point:
        point = []
        for axis in reversed(self.axes):
            index, place = divmod(index, len(axis))
            point.append(axis[place])
        if index:
            raise IndexError(index)
        return tuple(reversed(point))


def grid(function: Function, values: Mapping[str, Any]) -> Grid:
    """The grid of the values given for each argument; optional arguments keep their default."""
    names = [argument.name for argument in function.arguments]
    for name in values.keys() - names:
        raise InputError(f"{function.name} has no argument {name!r}.{did_you_mean(name, names)}")
    axes = tuple(_axis(function, a, values.get(a.name, a.default)) for a in function.arguments)
    if (size := math.prod(map(len, axes))) > MAX_POINTS:
        raise InputError(f"That makes {size:,} points, and the limit is {MAX_POINTS:,}.")
    return Grid(axes)


def arguments(function: Function, point: Point) -> dict[str, Any]:
    """A point as keyword arguments, with arrays as nested lists of texts."""
    return {
        a.name: read_array(a.name, text) if a.kind in ("vector", "matrix") else text
        for a, text in zip(function.arguments, point, strict=True)
    }


def describe(function: Function, point: Point) -> str:
    """A point as `haarlab eval` takes it, with long arrays cut short."""
    texts = (text if len(text) <= 40 else f"{text[:36]}...]" for text in point)
    return " ".join(f"{a.name}={text}" for a, text in zip(function.arguments, texts, strict=True))


def _axis(function: Function, argument: Argument, given: Any) -> Axis:
    name = argument.name
    if given is None:
        raise InputError(f"No value is given for {name}.")
    if argument.kind in ("vector", "matrix"):
        texts = given.split(";") if isinstance(given, str) else None
        arrays = [given] if texts is None else [read_array(name, text) for text in texts]
        return Axis((tuple(_array_text(name, array) for array in arrays),))
    if isinstance(given, str):
        if re.search(r"\d,0\d", given):
            raise InputError(f"{name}: a comma separates values. Write 1000 or 1.05 without one.")
        given = re.split(r"\s*,\s*", given.strip())
    pieces: list[Any] = [[]]
    for item in given if isinstance(given, Iterable) else [given]:
        if argument.kind == "choice":
            pieces[-1].append(str(item).lower())
        elif isinstance(item, str) and ":" in item:
            pieces += [_range(name, item), []]
        else:
            pieces[-1].append(_numeral(name, item))
    for piece in pieces:  # Each bound is an interval, so a range's ends speak for it.
        for text in (piece.start, piece.stop) if isinstance(piece, Range) else piece:
            read(function.name, **{name: text})
    axis = Axis(tuple(tuple(p) if isinstance(p, list) else p for p in pieces if len(p)))
    if not axis.pieces:
        raise InputError(f"No value is given for {name}.")
    return axis


def _range(name: str, text: str) -> Range:
    parts = [part.strip().lower() for part in text.split(":")]
    if len(parts) < 3 or parts[3:] not in ([], ["log"]):
        raise InputError(f"{name}: write {text!r} as START:STOP:COUNT or START:STOP:COUNT:log.")
    start, stop, count = (_numeral(name, part) for part in parts[:3])
    if not (2 <= float(count) <= MAX_POINTS and float(count).is_integer()):
        raise InputError(f"{name}: a range's COUNT is a whole number from 2 to {MAX_POINTS:,}.")
    ends = Decimal(start), Decimal(stop)
    if not all(end.is_finite() for end in ends):
        raise InputError(f"{name}: a range needs finite ends.")
    if parts[3:] and not (min(ends) > 0 or max(ends) < 0):
        raise InputError(f"{name}: a logarithmic range cannot reach or cross 0.")
    return Range(start, stop, int(float(count)), bool(parts[3:]))


def _numeral(name: str, given: Any) -> str:
    """A number's exact value, spelled so that R, pandas and spreadsheets read it."""
    given = given.item() if hasattr(given, "item") else given
    if isinstance(given, str) and _NUMERAL.fullmatch(given):
        return given
    try:
        number = Decimal(given.replace("−", "-") if isinstance(given, str) else given)
    except DecimalException, TypeError, ValueError:
        number = Decimal("nan")
    if number.is_nan():
        raise InputError(
            f"{name}: {str(given)[:40]!r} is not a decimal number such as 0.5 or 1e-3."
        )
    return str(number).lower().replace("infinity", "Inf")


def _array_text(name: str, array: Any, depth: int = 0) -> str:
    array = array.tolist() if hasattr(array, "tolist") else array
    if isinstance(array, str) or not isinstance(array, Sequence):
        return _numeral(name, array)
    if depth == 2:
        raise InputError(f"{name} must be a vector or a matrix.")
    return f"[{','.join(_array_text(name, entry, depth + 1) for entry in array)}]"
