"""log e of a model on data: from its closed form in balls, or by quadrature over the group."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from flint import arb, fmpq

from haarlab_numerics.ball.precision import check_digits, enclose
from haarlab_numerics.ball.rounding import round_to_decimal
from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.models import haar
from haarlab_numerics.models.design import Design, Samples
from haarlab_numerics.models.law import Law
from haarlab_numerics.models.panels import Array, Integrals
from haarlab_numerics.models.special import IN_BALLS, IN_FLOATS, supplied

Generated = Callable[..., Any]
# For each sample: the terms of its log density, and what changes sign at its kinks.
Densities = Sequence[tuple[Generated, Generated | None]]
TOLERANCE = 1e-13
_WORST_ERROR = 1e-4  # against max(1, |log e|); past it a quadrature gives no value
_WIDEST = 10**250


class Value(NamedTuple):
    """log e in decimals. `error` is less than one unit of the last of them."""

    text: str
    error: Decimal
    method: str

    @property
    def digits(self) -> int:
        return len(Decimal(self.text).as_tuple().digits) if Decimal(self.text) else 0

    def __float__(self) -> float:
        return float(self.text)


@dataclass(frozen=True)
class ClosedForm:
    """Each digit is proved in ball arithmetic, at whatever precision the cancellation demands."""

    design: Design
    sums: Sequence[tuple[int, Generated]]  # a sample, and the term for one observation of it
    log_ratio: Generated  # of the sizes, the sums and the parameters
    converges_if_positive: Sequence[Generated] = ()

    def __call__(
        self, data: Sequence[Sequence[Any]], parameters: Mapping[str, Any], digits: int = 15
    ) -> Value:
        samples, values = self.design.read_samples(data), self.design.read_parameters(parameters)

        def problem() -> arb:
            balls = [arb(value) for value in values]
            arguments = [arb(len(sample)) for sample in samples]
            for which, term in self.sums:
                function = supplied(term, IN_BALLS)
                arguments.append(sum((function(arb(x), *balls) for x in samples[which]), arb(0)))
                if fmpq(0) in samples[which] and not function(arb(0), *balls).is_finite():
                    raise DomainError("A density is zero or infinite at the observation 0.")
            for condition in self.converges_if_positive:
                if supplied(condition, IN_BALLS)(*arguments, *balls) <= 0:
                    raise DomainError("The Haar integral diverges for these data.")
            return supplied(self.log_ratio, IN_BALLS)(*arguments, *balls)

        try:
            text = round_to_decimal(problem, check_digits(digits))
        except PrecisionError:
            if not enclose(problem, digits).contains(0):
                raise
            text = "0"  # to thousands of places, as when the data cannot tell the two laws apart
        return Value(text, Decimal(f"5e{Decimal(text).adjusted() - digits}"), "closed form")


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
        return rounded(Decimal(log_e), Decimal(error), check_digits(digits))

    @np.errstate(all="ignore")
    def laws(self, values: Sequence[fmpq]) -> list[list[Law]]:
        """Those of the null's samples, and those of the alternative's."""
        numbers, positive = as_floats(values), self.design.support == "positive"
        return [
            [Law(_at(f, numbers), kinks and _at(kinks, numbers), positive) for f, kinks in each]
            for each in self.hypotheses
        ]

    @np.errstate(all="ignore")
    def integrals(
        self, laws: Sequence[Law], data: Sequence[tuple[Array, Array]], tolerance: float
    ) -> Integrals:
        """One hypothesis's Haar integral for each row of the data."""
        samples = [haar.Sample(law, *parts) for law, parts in zip(laws, data, strict=True)]
        blocks = [[samples[k] for k in block] for block in self.design.blocks]
        if self.design.group == "scale":
            return haar.over_scale(samples, tolerance)
        if self.design.group == "location-scale":
            return haar.over_location_scale(blocks, tolerance)
        found = [haar.over_location(block, tolerance) for block in blocks]
        return Integrals(*(np.sum(column, axis=0) for column in zip(*found, strict=True)))

    def _in_floats(self, samples: Samples) -> list[tuple[Array, Array]]:
        sizes = sorted(abs(x) for sample in samples for x in sample if x != 0) or [fmpq(1)]
        unit = sizes[len(sizes) // 2] if "scale" in self.design.group else fmpq(1)
        if sizes[-1] / unit > _WIDEST or (unit != 1 and unit / sizes[0] > _WIDEST):
            raise PrecisionError("The data span too many orders of magnitude for quadrature.")
        parts = []
        for sample in samples:
            scaled = [x / unit for x in sample]
            high = [float(x) for x in scaled]
            low = [
                float(x - fmpq(*h.as_integer_ratio())) for x, h in zip(scaled, high, strict=True)
            ]
            gaps = np.diff(high) + np.diff(low)
            is_distinct = np.array([a != b for a, b in pairwise(scaled)], bool)
            if "location" in self.design.group and any(is_distinct & (gaps < np.abs(low[1:]))):
                raise PrecisionError("Some observations are too close together for quadrature.")
            parts.append((np.array([high]), np.array([low])))
        return parts


def as_floats(values: Sequence[fmpq]) -> list[np.float64]:
    if any(value != 0 and not fmpq(1, _WIDEST) < abs(value) < _WIDEST for value in values):
        raise PrecisionError("A parameter is too large or too small for quadrature.")
    return [np.float64(float(value)) for value in values]


def _at(function: Generated, numbers: Sequence[np.float64]) -> Generated:
    complete = supplied(function, IN_FLOATS)
    return lambda x: complete(x, *numbers)


@np.errstate(all="ignore")
def _sensitivity(densities: Densities, laws: Sequence[Law], values: Sequence[fmpq]) -> float:
    """What rounding the parameters may do to a log density. In 1 - p it can be much."""
    numbers, total = as_floats(values), 0.0
    for k, (value, number) in enumerate(zip(values, numbers, strict=True)):
        if (exact := fmpq(*number.as_integer_ratio())) != value:
            beside = np.nextafter(number, np.inf if value > exact else -np.inf)
            nudged = [*numbers[:k], beside, *numbers[k + 1 :]]
            pairs = zip(laws, densities, strict=True)
            total += max(law.distance(_at(terms, nudged)) for law, (terms, _) in pairs)
    return total


def rounded(value: Decimal, error: Decimal, digits: int) -> Value:
    """At most so many digits, and none that the error leaves in doubt."""
    last = max((2 * error).adjusted() + 1, value.adjusted() + 1 - digits)
    shown = value.quantize(Decimal(1).scaleb(last), context=Context(prec=digits + 1))
    text = f"{shown if shown else abs(shown):{'f' if -30 < last <= 0 else 'e'}}"
    return Value(text, error + abs(shown - value), "quadrature")
