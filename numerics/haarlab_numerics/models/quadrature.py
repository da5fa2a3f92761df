"""log e of a model on data, by quadrature over the group."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Any

import numpy as np

from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.models.design import Design, Rational, Samples
from haarlab_numerics.models.generated import Generated, supplied
from haarlab_numerics.models.haar import Sample, over_location, over_location_scale, over_scale
from haarlab_numerics.models.law import Law
from haarlab_numerics.models.panels import Array, Integrals
from haarlab_numerics.models.special import IN_FLOATS
from haarlab_numerics.models.value import Value, rounded

# For each sample: the terms of its log density, its switches and its components, as in `Law`.
Densities = Sequence[tuple[Generated, Generated | None, Generated | None]]
TOLERANCE = 1e-13
_WORST_ERROR = 1e-4  # against max(1, |log e|); past it a quadrature gives no value
_WIDEST = 10**250


@dataclass(frozen=True)
class Quadrature:
    """In float64. It shows as many digits as its estimate of the error supports."""

    design: Design
    null: Densities
    alternative: Densities

    @property
    def hypotheses(self) -> tuple[Densities, Densities]:
        return self.null, self.alternative

    @np.errstate(all="ignore")
    def __call__(
        self, data: Sequence[Sequence[Any]], parameters: Mapping[str, Any], digits: int = 15
    ) -> Value:
        samples = self._in_floats(self.design.read_samples(data))
        values = self.design.read_parameters(parameters)
        hypotheses = self.laws(values)
        found = [self.integrals(laws, samples, TOLERANCE) for laws in hypotheses]
        for name, integral in zip(("null", "alternative"), found, strict=True):
            if integral.diverges[0]:
                raise DomainError(
                    f"The Haar integral of the {name} diverges for these data: "
                    "too many of them are zero or tied."
                )
        log_e, error = found[1].log[0] - found[0].log[0], found[0].error[0] + found[1].error[0]
        size = sum(map(len, data))
        for densities, laws, integral in zip(self.hypotheses, hypotheses, found, strict=True):
            error += _sensitivity(densities, laws, values) * (size + abs(integral.log[0]))
        if not (math.isfinite(log_e) and error < _WORST_ERROR * max(1, abs(log_e))):
            raise PrecisionError(
                "The quadrature over the group did not converge. The integral may diverge, or a "
                "density may be zero, infinite or beyond float64 at these data."
            )
        return rounded(Decimal(log_e), Decimal(error), digits)

    @np.errstate(all="ignore")
    def laws(self, values: Sequence[Rational]) -> list[list[Law]]:
        """Those of the null's samples, and those of the alternative's."""
        numbers, positive = as_floats(values), self.design.support == "positive"
        return [
            [
                Law(_at(f, numbers), positive, *(g and _at(g, numbers) for g in rest))
                for f, *rest in each
            ]
            for each in self.hypotheses
        ]

    @np.errstate(all="ignore")
    def integrals(
        self, laws: Sequence[Law], data: Sequence[tuple[Array, Array]], tolerance: float
    ) -> Integrals:
        """One hypothesis's Haar integral for each row of the data."""
        samples = [Sample(law, *parts) for law, parts in zip(laws, data, strict=True)]
        blocks = [[samples[k] for k in block] for block in self.design.blocks]
        if self.design.group == "scale":
            return over_scale(samples, tolerance)
        if self.design.group == "location-scale":
            return over_location_scale(blocks, tolerance)
        found = [over_location(block, tolerance) for block in blocks]
        return Integrals(*(np.sum(column, axis=0) for column in zip(*found, strict=True)))

    def _in_floats(self, samples: Samples) -> list[tuple[Array, Array]]:
        sizes = sorted(abs(x) for sample in samples for x in sample if x != 0) or [1]
        unit = sizes[len(sizes) // 2] if "scale" in self.design.group else 1
        if sizes[-1] > unit * _WIDEST or (unit != 1 and unit > sizes[0] * _WIDEST):
            raise PrecisionError("The data span too many orders of magnitude for quadrature.")
        parts = []
        for sample in samples:
            scaled = [x / unit for x in sample]
            high = [float(x) for x in scaled]
            low = [float(_rounding(x)) for x in scaled]
            gaps = np.diff(high) + np.diff(low)
            is_distinct = np.array([a != b for a, b in pairwise(scaled)], bool)
            if "location" in self.design.group and any(is_distinct & (gaps < np.abs(low[1:]))):
                raise PrecisionError("Some observations are too close together for quadrature.")
            parts.append((np.array([high]), np.array([low])))
        return parts


def as_floats(values: Sequence[Rational]) -> list[np.float64]:
    if any(value != 0 and max(abs(value), 1 / abs(value)) >= _WIDEST for value in values):
        raise PrecisionError("A parameter is too large or too small for quadrature.")
    return [np.float64(float(value)) for value in values]


def _at(function: Generated, numbers: Sequence[np.float64]) -> Generated:
    complete = supplied(function, IN_FLOATS)
    return lambda x: complete(x, *numbers)


@np.errstate(all="ignore")
def _sensitivity(densities: Densities, laws: Sequence[Law], values: Sequence[Rational]) -> float:
    """What rounding the parameters may do to a log density. In 1 - p it can be much."""
    numbers, total = as_floats(values), 0.0
    for k, (value, number) in enumerate(zip(values, numbers, strict=True)):
        if (lack := _rounding(value)) != 0:
            beside = np.nextafter(number, np.inf if lack > 0 else -np.inf)
            nudged = [*numbers[:k], beside, *numbers[k + 1 :]]
            pairs = zip(laws, densities, strict=True)
            total += max(law.distance(_at(terms, nudged)) for law, (terms, *_) in pairs)
    return total


def _rounding(value: Rational) -> Rational:
    """What the nearest float lacks."""
    return value - type(value)(*float(value).as_integer_ratio())
