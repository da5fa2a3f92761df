"""Where to test an equation: every sign, small and large values, edges, and its own landmarks."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, combinations, pairwise, product

import sympy as sp
from flint import arb

from haarlab.checking.claims import Equation
from haarlab.numeric import NoValue
from haarlab.numeric.balls import fraction
from haarlab.numeric.compiler import Compiler
from haarlab.numeric.evaluation import precision
from haarlab.numeric.functions import QUICK
from haarlab.numeric.landmarks import Landmarks
from haarlab.numeric.nodes import Scope
from haarlab.numeric.places import Place
from haarlab.reading import evaluated

Point = dict[sp.Symbol, Fraction]


def _numbers(text: str) -> list[Fraction]:
    return [Fraction(word) for word in text.split()]


# Binary fractions are exact in Arb, which has to see that a - b is whole in a 2F1.
FIRST = _numbers("3/2 11/4 3/4 17/8 5/4 7/2")
MODERATE = _numbers("11/8 5/8 19/8 29/16 13/16 53/16 7/16 21/16")
SMALL_AND_LARGE = _numbers("3/16 59/8")
LADDER = _numbers("1 2 1/2 3/64 15/16 37/8 53/4 163/4 1/256 517/4")
EXTREME = _numbers("2501/2 1/16384 200001/2 1/1073741824 2000000001/2")
WHOLE = {"first": [3, 5, 2, 4], "moderate": [2, 3, 4, 5, 6, 7], "ends": [1, 2, 13]}
WHOLE_LADDER = [3, 4, 5, 6, 7, 8, 9, 10, 16, 25, 41, 60]
WHOLE_EXTREME = [101, 256, 1000]
MAX_LANDMARKS = 12


class Region:
    """The domain of an equation, and the points of it that are worth trying."""

    def __init__(self, equation: Equation, compiler: Compiler) -> None:
        self.equation, self.compiler = equation, compiler
        self.whole = sp.Tuple(equation.left, equation.right, *equation.where)
        used = frozenset().union(*(compiler(part).free for part in self.whole))
        self.symbols = [symbol for symbol in equation.symbols if symbol in used]
        self.conditions = [compiler(condition) for condition in equation.where]
        self.random = random.Random(0)
        # Arb can take very long, uninterruptibly, over a special function of huge order.
        self.elementary = all(call.func in QUICK for call in self.whole.atoms(sp.Function))
        self._landmarks = cache(lambda part, symbol: Landmarks(part, symbol, compiler, quick=True))

    def contains(self, point: Point) -> bool:
        return all(_admits(*item) for item in point.items()) and not self._violated(point)

    def _violated(self, point: Point) -> list[sp.Rel]:
        violated = []
        with precision(200):
            for node in self.conditions:
                truth = node.value(_scope(point))
                holds = truth == 1
                if not truth.is_finite():  # On an edge, only exact arithmetic can tell.
                    with suppress(TypeError):
                        holds = evaluated(node.expression).subs(point) is sp.true
                if not holds:
                    violated.append(node.expression)
        return violated

    @cached_property
    def base(self) -> Point | None:
        """A plain point of the domain, from which the others are reached."""
        first = {
            symbol: _signs(symbol)[0] * Fraction(values[i % len(values)])
            for i, symbol in enumerate(self.symbols)
            for values in [WHOLE["first"] if symbol.is_integer else FIRST]
        }
        starts = chain([first], (self._drawn(wide=tries > 10) for tries in range(40)))
        return next((found for start in starts if (found := self._moved(start)) is not None), None)

    def essential(self) -> Iterator[Point]:
        """The points without which agreement means little."""
        if (base := self.base) is None:
            return
        yield base
        patterns = product(*map(_signs, self.symbols[:8]))
        for signs in self.random.sample(every := list(patterns), min(len(every), 8)):
            drawn = self._drawn()
            signed = {s: sign * abs(drawn[s]) for s, sign in zip(self.symbols, signs, strict=False)}
            yield from self._inside(drawn | signed)
        for symbol in self.symbols:
            yield from self._along(symbol, WHOLE["ends"] if symbol.is_integer else SMALL_AND_LARGE)
        for symbol in self.symbols:
            for value in (Fraction(0), *self.around(self.whole, symbol, base)):
                yield from self._inside(base | {symbol: value}, symbol)

    def further(self) -> Iterator[Point]:
        yield from self._suspicious()
        for left, right in combinations(self.symbols[:6], 2):
            drawn = self._drawn()
            yield from self._inside(drawn | {left: drawn[right]})
        for rung in range(len(WHOLE_LADDER)):
            for symbol in self.symbols:
                ladder = WHOLE_LADDER if symbol.is_integer else LADDER
                yield from self._along(symbol, ladder[rung : rung + 1])

    def _suspicious(self) -> Iterator[Point]:
        """Right beside each landmark, at the claim's own numbers, and at landmarks combined."""
        base = self.base or {}
        numbers = {abs(Fraction(n.p, n.q)) for n in self.whole.atoms(sp.Rational)}
        quoted = sorted(n for n in numbers if 7 < n <= 1000)[:MAX_LANDMARKS]
        for symbol in base:
            marks = [] if symbol.is_integer else self.marks(self.whole, symbol, base)
            beside = [_between(m, m + side * m / 4096) for m in marks if m for side in (-1, 1)]
            shifts = (0, -1, 1) if symbol.is_integer else (0,)
            own = [sign * n + k for n in quoted for sign in _signs(symbol) for k in shifts]
            for value in (*beside, *own):
                yield from self._inside(base | {symbol: value}, symbol)
        for _ in range(6 if len(base) > 1 else 0):
            point = dict(base)
            for symbol in base:
                marks = [m for m in self.marks(self.whole, symbol, point) if _admits(symbol, m)]
                point[symbol] = self.random.choice(marks or [point[symbol]])
            yield from self._inside(point)

    def remote(self) -> Iterator[Point]:
        extreme = EXTREME[:3] if self.whole.has(sp.Integral, sp.Sum, sp.Product) else EXTREME
        for symbol in self.symbols if self.elementary else ():
            yield from self._along(symbol, WHOLE_EXTREME if symbol.is_integer else extreme)
        for turn in range(12 * len(self.symbols)):
            for point in self._inside(self._drawn(wide=True)):
                yield point
                symbol = self.symbols[turn % len(self.symbols)]
                for value in self.around(self.whole, symbol, point) if turn < 9 else ():
                    yield from self._inside(point | {symbol: value}, symbol)

    def marks(self, part: sp.Basic, symbol: sp.Symbol, point: Point) -> list[Fraction]:
        """The landmarks of `part` in one symbol, with the others held at the point."""
        found: set[Fraction] = set()
        with precision(200), suppress(NoValue):
            for reach in (arb.pos_inf(), 13):  # A periodic function is searched near 0 only.
                ends = Place.exactly(-reach), Place.exactly(reach)
                places = self._landmarks(part, symbol).between(_scope(point), *ends)
                found.update(_rational(place.near) for place in places)
        return sorted(sorted(found, key=abs)[:MAX_LANDMARKS])

    def is_covered(self, point: Point, others: list[Point]) -> bool:
        """Whether each coordinate has one of the others' on its side of 0, ±1 and each landmark."""
        for symbol, value in point.items():
            walls = [*map(Fraction, (-1, 0, 1)), *self.marks(self.whole, symbol, point)]
            sides = (
                all(value == w or (value - w) * (p[symbol] - w) > 0 for w in walls) for p in others
            )
            if not any(sides):
                return False
        return True

    def around(self, part: sp.Basic, symbol: sp.Symbol, point: Point) -> list[Fraction]:
        """The landmarks, and values beside and between them."""
        marks = self.marks(part, symbol, point)
        if symbol.is_integer:
            return list(dict.fromkeys(Fraction(round(m) + k) for m in marks for k in (0, 1, -1)))
        values = [*marks, *(_between(a, b) for a, b in pairwise(marks))]
        for mark in (*marks[:1], *marks[-1:]):
            step = max(abs(mark) / 4, Fraction(1, 2))
            values += [_between(mark - step, mark), _between(mark, mark + step)]
        return list(dict.fromkeys(values))

    def _along(self, symbol: sp.Symbol, magnitudes: list) -> Iterator[Point]:
        for magnitude, sign in product(magnitudes, _signs(symbol)):
            yield from self._inside(self._drawn() | {symbol: sign * Fraction(magnitude)}, symbol)

    def _drawn(self, wide: bool = False) -> Point:
        point = {}
        for symbol in self.symbols:
            if symbol.is_integer:
                magnitude = Fraction(self.random.choice(WHOLE["moderate"] + wide * [1, 9, 14, 23]))
            elif wide:
                magnitude = Fraction(round(2 ** self.random.uniform(4, 13)), 256)
            else:
                magnitude = self.random.choice(MODERATE)
            point[symbol] = self.random.choice(_signs(symbol)) * magnitude
        return point

    def _inside(self, point: Point, kept: sp.Symbol | None = None) -> Iterator[Point]:
        admitted = all(_admits(*item) for item in point.items())
        if admitted and (moved := self._moved(point, kept)) is not None:
            yield moved

    def _moved(self, point: Point, kept: sp.Symbol | None = None) -> Point | None:
        """The point, moved into the domain one symbol at a time. `kept` stays as it is."""
        for _ in range(2 * len(self.conditions) + 1):
            violated = self._violated(point)
            if not violated:
                return point
            movable = [s for s in self.symbols if s != kept and violated[0].has(s)]
            edges = sp.Tuple(*self.equation.where)
            options = [
                point | {symbol: value}
                for symbol in movable
                for value in self._inner_values(edges, symbol, point)
                if _admits(symbol, value)
            ]
            options = [option for option in options if violated[0] not in self._violated(option)]
            if not options:
                return None
            self.random.shuffle(options)
            point = min(options, key=lambda option: len(self._violated(option)))
        return None

    def _inner_values(self, edges: sp.Basic, symbol: sp.Symbol, point: Point) -> list[Fraction]:
        values = self.around(edges, symbol, point)
        if symbol.is_integer:
            return values
        ordered = sorted({Fraction(0), *values})
        return [_between(a, b) for a, b in pairwise(ordered)]


def _scope(point: Point) -> Scope:
    return Scope({s: fraction(v) for s, v in point.items()}, 40)


def _signs(symbol: sp.Symbol) -> list[int]:
    return [1] if symbol.is_nonnegative else [-1] if symbol.is_nonpositive else [1, -1]


def _admits(symbol: sp.Symbol, value: Fraction) -> bool:
    if symbol.is_integer and value.denominator != 1:
        return False
    if (symbol.is_even and value % 2) or (symbol.is_odd and not value % 2):
        return False
    return (1 if value > 0 else -1) in _signs(symbol) if value else not symbol.is_nonzero


def _rational(value: arb) -> Fraction:
    """The landmark itself if it is a modest fraction, and otherwise one very near it."""
    mantissa, exponent = map(int, value.mid().man_exp())
    if abs(exponent) > 2000:
        return Fraction(0)
    exact = mantissa * Fraction(2) ** exponent
    decimal = Fraction(value.mid().str(15, radius=False))
    if abs(decimal - exact) * 10**40 <= abs(exact) or not 1e-30 < abs(exact) < 1e30:
        return decimal
    return exact.limit_denominator(10**22 * math.ceil(1 / abs(exact)))


def _between(low: Fraction, high: Fraction) -> Fraction:
    """A short binary fraction near the middle. At an extreme scale, a short decimal."""
    gap = abs(high - low)
    grain = Fraction(2) ** (gap.numerator.bit_length() - gap.denominator.bit_length() - 3)
    if not 1e-15 < grain < 1e15:
        grain = Fraction(10) ** (len(str(grain.numerator)) - len(str(grain.denominator)) - 1)
    return round((low + high) / 2 / grain) * grain


def written(value: Fraction) -> str:
    """As a decimal if that is exact and short, and otherwise as a fraction."""
    decimal = (Decimal(value.numerator) / value.denominator).normalize()
    longest = 7 if -7 < decimal.adjusted() < 16 else 20
    if decimal != value or (value.denominator > 1 and len(decimal.as_tuple().digits) > longest):
        return str(value)
    return format(decimal, "f" if longest == 7 else "e")
