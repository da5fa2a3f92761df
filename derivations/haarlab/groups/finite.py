"""Finite groups acting on tuples: permutations, cycles and signs.

Elements and points are plain tuples, so they can key an exact table of probabilities. The Haar
measure of a finite group, left and right alike, gives every element the same weight.
"""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from haarlab.errors import InputError

Element = tuple[int, ...]
Point = tuple[Any, ...]

MAX_ORDER = 10**6


@dataclass(frozen=True)
class FiniteGroup(ABC):
    """A finite group acting from the left on tuples of length `n`."""

    n: int

    def __post_init__(self) -> None:
        if not isinstance(self.n, int) or self.n < 1:
            raise InputError(f"A group acts on tuples of length 1 or more, not {self.n!r}.")

    @property
    @abstractmethod
    def identity(self) -> Element: ...

    @property
    @abstractmethod
    def generators(self) -> tuple[Element, ...]:
        """Elements whose products give the whole group. What they preserve, the group does."""

    @abstractmethod
    def product(self, g: Element, h: Element) -> Element:
        """The element that acts as `h` first, then `g`."""

    @abstractmethod
    def inverse(self, g: Element) -> Element: ...

    @abstractmethod
    def _move(self, g: Element, x: Point) -> Point: ...

    @abstractmethod
    def _representative(self, x: Point) -> Point: ...

    def act(self, g: Element, x: Point) -> Point:
        return self._move(g, self._point(x))

    def maximal_invariant(self, x: Point) -> Point:
        """One point of the orbit of `x`, the same for the whole orbit. Needs ordered values."""
        return self._representative(self._point(x))

    @cached_property
    def elements(self) -> tuple[Element, ...]:
        return tuple(sorted(self._closure(self.identity, self.product)))

    @property
    def order(self) -> int:
        return len(self.elements)

    def orbit(self, x: Point) -> tuple[Point, ...]:
        """The distinct points g·x, starting with `x`."""
        return self._closure(self._point(x), self._move)

    def orbits(self, points: Iterable[Point]) -> list[tuple[Point, ...]]:
        """The distinct orbits that meet an iterable of points, in the order they are met."""
        found: list[tuple[Point, ...]] = []
        seen: set[Point] = set()
        for x in map(tuple, points):
            if x not in seen:
                found.append(self.orbit(x))
                seen.update(found[-1])
        return found

    def stabiliser(self, x: Point) -> tuple[Element, ...]:
        x = self._point(x)
        return tuple(g for g in self.elements if self._move(g, x) == x)

    def _point(self, x: Point) -> Point:
        if len(x) != self.n:
            raise InputError(f"{self} acts on tuples of length {self.n}, not on {x!r}.")
        return tuple(x)

    def _closure(self, start: Point, step: Callable[[Element, Point], Point]) -> tuple[Point, ...]:
        reached, seen = [start], {start}
        for point, g in ((point, g) for point in reached for g in self.generators):
            if (image := step(g, point)) not in seen:
                seen.add(image)
                reached.append(image)
                if len(reached) > MAX_ORDER:
                    raise InputError(f"{self} is too large to list: over {MAX_ORDER:,} items.")
        return tuple(reached)


class Permutations(FiniteGroup):
    """The symmetric group. Element `g` sends the entry at position i to position g[i].

    The maximal invariant is the sorted tuple, which is the empirical measure written out.
    """

    @property
    def identity(self) -> Element:
        return tuple(range(self.n))

    @cached_property
    def generators(self) -> tuple[Element, ...]:
        """The swaps of neighbours."""
        e = self.identity
        return tuple((*e[:i], j, i, *e[j + 1 :]) for i, j in itertools.pairwise(e))

    def product(self, g: Element, h: Element) -> Element:
        return tuple(g[i] for i in h)

    def inverse(self, g: Element) -> Element:
        return self._move(g, self.identity)

    def _move(self, g: Element, x: Point) -> Point:
        moved = list(x)
        for position, value in zip(g, x, strict=True):
            moved[position] = value
        return tuple(moved)

    def _representative(self, x: Point) -> Point:
        return tuple(sorted(x))


class Cycles(Permutations):
    """The n rotations of a tuple. The maximal invariant is its least rotation."""

    @cached_property
    def generators(self) -> tuple[Element, ...]:
        return ((*range(1, self.n), 0),)

    def _representative(self, x: Point) -> Point:
        return min(self.orbit(x))


class Signs(FiniteGroup):
    """A sign for each entry: 2^n elements. The maximal invariant is the absolute values."""

    @property
    def identity(self) -> Element:
        return (1,) * self.n

    @cached_property
    def generators(self) -> tuple[Element, ...]:
        return tuple(tuple(-1 if i == j else 1 for j in range(self.n)) for i in range(self.n))

    def product(self, g: Element, h: Element) -> Element:
        return self._move(g, h)

    def inverse(self, g: Element) -> Element:
        return g

    def _move(self, g: Element, x: Point) -> Point:
        return tuple(sign * value for sign, value in zip(g, x, strict=True))

    def _representative(self, x: Point) -> Point:
        return tuple(map(abs, x))


class CommonSign(Signs):
    """One sign for the whole tuple: 2 elements. The maximal invariant is the greater of ±x."""

    @cached_property
    def generators(self) -> tuple[Element, ...]:
        return ((-1,) * self.n,)

    def _representative(self, x: Point) -> Point:
        return max(self.orbit(x))
