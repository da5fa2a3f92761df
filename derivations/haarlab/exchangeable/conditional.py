"""The law of an output given a sequence, and the witnesses that it lacks a symmetry."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from haarlab.errors import InputError
from haarlab.exchangeable.laws import Law, Mass, as_law, differences, image
from haarlab.groups.finite import Element, Permutations, Point


@dataclass(frozen=True)
class Asymmetry:
    """Two probabilities that the symmetry would make equal. Falsy, as it reports a failure.

    `permutation` sends the entry at position i to position permutation[i].
    """

    permutation: Element
    x: Point
    y: Any
    probability: Mass
    permuted_x: Point
    permuted_y: Any
    permuted_probability: Mass

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return (
            f"P(Y = {self.y!r} | X = {self.x}) = {self.probability}, but after the permutation "
            f"{self.permutation}, P(Y = {self.permuted_y!r} | X = {self.permuted_x}) = "
            f"{self.permuted_probability}"
        )


@dataclass(frozen=True)
class Dependence:
    """An output whose probability is not the product over its entries. Falsy, like `Asymmetry`."""

    x: Point
    y: Point
    probability: Mass
    product: Mass

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return (
            f"P(Y = {self.y} | X = {self.x}) = {self.probability}, "
            f"but independent entries would give {self.product}"
        )


class ConditionalLaw:
    """A table {x: {y: P(Y = y | X = x)}}, where every x is a tuple of one length.

    With an input, the table lists all its rearrangements, as the support of an exchangeable
    sequence does.
    """

    def __init__(self, table: Mapping[Point, Mapping[Any, Mass]]) -> None:
        if not isinstance(table, Mapping) or not table:
            raise InputError("A conditional law is a non-empty dict {x: {y: probability}}.")
        for x in table:
            if not isinstance(x, tuple) or not x:
                raise InputError(f"An input must be a non-empty tuple, not {x!r}.")
        if len(lengths := sorted({len(x) for x in table})) > 1:
            raise InputError(f"The inputs must have one length, but have lengths {lengths}.")
        self.group = Permutations(lengths[0])
        self.rows = {x: as_law(row, f"The row for {x}") for x, row in table.items()}
        for x in self.rows:
            for swap in self.group.generators:
                if (moved := self.group.act(swap, x)) not in self.rows:
                    raise InputError(f"The table has a row for {x} but none for {moved}.")

    def asymmetry(self, *, equivariant: bool) -> Asymmetry | None:
        """A witness against P2 Definition 1, or Definition 2 if `equivariant`; None if it holds."""
        if equivariant:
            self._require_sequence_outputs()
        for x, row in self.rows.items():
            for swap in self.group.generators:
                moved_x = self.group.act(swap, x)
                moved_row = self.rows[moved_x]
                # Both rows sum to 1, so agreeing on one's support is agreeing everywhere.
                for y, mass in row.items():
                    moved_y = self.group.act(swap, y) if equivariant else y
                    if (moved_mass := moved_row.get(moved_y, 0)) != mass:
                        return Asymmetry(swap, x, y, mass, moved_x, moved_y, moved_mass)
        return None

    def marginals(self, x: Point) -> list[Law]:
        """The law of each entry of the output, given x."""
        return [image(self.rows[x], itemgetter(i)) for i in range(self.group.n)]

    def dependence(self) -> Dependence | None:
        """A witness that the entries of the output are dependent given the input, or None."""
        self._require_sequence_outputs()
        for x, row in self.rows.items():
            marginals = self.marginals(x)
            product = {y: math.prod(map(dict.__getitem__, marginals, y, strict=True)) for y in row}
            for y in differences(row, product):
                return Dependence(x, y, row[y], product[y])
        return None

    def _require_sequence_outputs(self) -> None:
        for y in (y for row in self.rows.values() for y in row):
            if not isinstance(y, tuple) or len(y) != self.group.n:
                raise InputError(
                    f"Equivariance needs outputs that are tuples of length {self.group.n}, "
                    f"not {y!r}."
                )
