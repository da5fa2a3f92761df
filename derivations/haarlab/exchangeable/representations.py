"""The functions f(η, M) and g(η, x, M) of P2 Theorems 3 and 4, built from a finite table."""

import bisect
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

from haarlab.errors import InputError
from haarlab.exchangeable.conditional import Asymmetry, ConditionalLaw, Dependence
from haarlab.exchangeable.laws import Law, Mass, differences, empirical_measure, independent
from haarlab.groups.finite import Point

Table = Mapping[Point, Mapping[Any, Mass]]


@dataclass(frozen=True)
class StepFunction:
    """A function on [0, 1] that is values[k] on [cuts[k], cuts[k + 1]), and values[-1] at 1."""

    cuts: tuple[Mass, ...]
    values: tuple[Any, ...]

    @classmethod
    def with_law(cls, law: Law) -> StepFunction:
        """Noise outsourcing: give each outcome an interval as long as its probability."""
        return cls(tuple(itertools.accumulate(law.values(), initial=0)), tuple(law))

    def __call__(self, eta: float | Fraction) -> Any:
        if not isinstance(eta, Real) or not 0 <= eta <= 1:
            raise InputError(f"The noise must be a number in [0, 1], not {eta!r}.")
        return self.values[bisect.bisect_right(self.cuts, eta, hi=len(self.values)) - 1]

    def steps(self) -> list[tuple[Mass, Mass, Any]]:
        """(start, end, value) for each interval."""
        return list(zip(self.cuts, self.cuts[1:], self.values, strict=False))

    def law(self) -> Law:
        """The law of the value when η is uniform."""
        return {value: end - start for start, end, value in self.steps()}

    def __str__(self) -> str:
        return ", ".join(f"{value!r} on [{start}, {end})" for start, end, value in self.steps())


@dataclass(frozen=True)
class InvariantRepresentation:
    """f(η, M). Give M as a sequence in any order, or as a dict of counts."""

    pieces: dict[Point, StepFunction]

    def __call__(self, eta: float | Fraction, measure: Iterable[Any]) -> Any:
        return self._piece(measure)(eta)

    def law(self, x: Point) -> Law:
        """The exact law of f(η, M_x)."""
        return self._piece(x).law()

    def _piece(self, measure: Iterable[Any]) -> StepFunction:
        if (atoms := empirical_measure(measure)) not in self.pieces:
            raise InputError(f"The table has no input with the elements {atoms}.")
        return self.pieces[atoms]

    def __str__(self) -> str:
        return "\n".join(f"f(η, {m}) = {piece}" for m, piece in self.pieces.items())


@dataclass(frozen=True)
class EquivariantRepresentation:
    """g(η, x, M), where x is one element of M."""

    pieces: dict[tuple[Any, Point], StepFunction]

    def __call__(self, eta: float | Fraction, element: Any, measure: Iterable[Any]) -> Any:
        return self._piece(element, empirical_measure(measure))(eta)

    def law(self, x: Point) -> Law:
        """The exact law of the sequence g(η_i, x_i, M_x), with independent η_i."""
        atoms = empirical_measure(x)
        return independent(self._piece(element, atoms).law() for element in x)

    def _piece(self, element: Any, atoms: Point) -> StepFunction:
        if (element, atoms) not in self.pieces:
            raise InputError(f"The table has no input with {element!r} among the elements {atoms}.")
        return self.pieces[element, atoms]

    def __str__(self) -> str:
        return "\n".join(f"g(η, {x!r}, {m}) = {piece}" for (x, m), piece in self.pieces.items())


def invariant_representation(table: Table) -> InvariantRepresentation | Asymmetry:
    """The f with Y = f(η, M_X) in law, checked on every row; or the witness that none exists."""
    law = ConditionalLaw(table)
    if (witness := law.asymmetry(equivariant=False)) is not None:
        return witness
    f = InvariantRepresentation({m: StepFunction.with_law(law.rows[m]) for m in _measures(law)})
    _confirm(f, law)
    return f


def equivariant_representation(table: Table) -> EquivariantRepresentation | Asymmetry | Dependence:
    """The g with Y_i = g(η_i, X_i, M_X) in law, checked on every row; or the witness against it."""
    law = ConditionalLaw(table)
    if (witness := law.asymmetry(equivariant=True)) is not None:
        return witness
    if (dependence := law.dependence()) is not None:
        return dependence
    g = EquivariantRepresentation(
        {
            (element, m): StepFunction.with_law(marginal)
            for m in _measures(law)
            for element, marginal in zip(m, law.marginals(m), strict=True)
        }
    )
    _confirm(g, law)
    return g


def _measures(law: ConditionalLaw) -> list[Point]:
    """Each empirical measure once. Being a sorted input, it is also the key of a row."""
    return list(dict.fromkeys(map(empirical_measure, law.rows)))


def _confirm(
    function: InvariantRepresentation | EquivariantRepresentation, law: ConditionalLaw
) -> None:
    for x, row in law.rows.items():
        if differences(function.law(x), row):
            raise ArithmeticError(f"The constructed function does not reproduce the row for {x}.")
