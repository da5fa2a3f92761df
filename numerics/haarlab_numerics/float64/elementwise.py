"""What scipy.special does for its functions: broadcasting, NaN outside the domain, no warnings."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import Any

import numpy as np

import haarlab_numerics
from haarlab_numerics.arrays import real_array
from haarlab_numerics.errors import DomainError, PrecisionError
from haarlab_numerics.float64.backends import (
    ARRAYS,
    SCALARS,
    Backend,
    Floats,
    Kernel,
    amend,
    by_case,
)

# Each temporary array of a kernel stays in the processor's cache, and memory stays flat.
BLOCK = 16_000
# Up to this many values, Python's floats are quicker than the hundred NumPy calls of a kernel.
FEW = 16
# Kernels multiply several arguments together. Within these sizes, that cannot overflow.
HUGE, TINY = 1e30, 1e-30

# Terms this many times the value leave it about 2e-13 of rounding error.
CANCELLATION = 300.0
WIDE: type[np.floating] = np.longdouble  # On Windows and Apple silicon, it is just float64.

_PLAIN_NUMBERS = frozenset({float, int, np.float64, np.int64})


@dataclass(frozen=True, slots=True)
class Evaluator:
    """A kernel, with the points that it is for. Other points of the domain go to Arb.

    `cancelling` bounds the terms that may cancel in the kernel. Where the value is far smaller,
    the kernel runs again in long double. If that is no wider than float64, Arb takes the point.
    """

    name: str
    kernel: Kernel
    in_domain: Callable[..., tuple[Any, ...]]  # Conditions, which must all hold.
    in_range: Callable[..., tuple[Any, ...]]
    options: tuple[str, ...] = ()
    cancelling: Callable[..., Floats] | None = None
    few: int = FEW

    def __call__(self, *arguments: Any) -> Floats:
        if _PLAIN_NUMBERS.issuperset(map(type, arguments)):
            value = self._in_floats(arguments)
            if value is not None:
                return np.float64(value)
        subject = f"Each argument of {self.name}"
        arrays = [real_array(argument, subject) for argument in arguments]
        try:
            points = np.broadcast(*arrays)
        except ValueError:
            shapes = ", ".join(str(array.shape) for array in arrays)
            raise DomainError(f"{self.name}: the shapes {shapes} do not broadcast.") from None
        if points.size <= self.few and None not in (values := [*map(self._in_floats, points)]):
            return np.array(values, float).reshape(points.shape)[()]
        result = np.empty(points.shape)
        with np.errstate(all="ignore"):
            self._fill(result, [array[(None,) * (result.ndim - array.ndim)] for array in arrays])
        return result[()]

    def _in_floats(self, point: tuple[Any, ...]) -> Floats | None:
        """None if the point needs arrays: Python's floats raise where NumPy gives inf."""
        try:
            floats = (*map(float, point),)
            if all(self.in_range(*floats)) and all(self.in_domain(*floats)):
                return (self._usual if self.cancelling else self.kernel)(SCALARS, *floats)
        except ArithmeticError, ValueError:
            pass
        return None

    def _fill(self, result: np.ndarray, arrays: list[Floats]) -> None:
        """Work block by block. Arguments are not spread out, so what they share is done once."""
        if result.size <= BLOCK:
            values = [
                np.float64(array.item()) if array.size == 1 else array.astype(float, copy=False)
                for array in arrays
            ]
            usual = _together(self.in_domain(*values) + self.in_range(*values))
            result[...] = by_case(ARRAYS, usual, self._usual, self._unusual, *values)
            return
        axis = next(axis for axis, length in enumerate(result.shape) if length > 1)
        step = max(1, BLOCK * result.shape[axis] // result.size)
        for start in range(0, result.shape[axis], step):
            part = (slice(None),) * axis + (slice(start, start + step),)
            self._fill(result[part], [a[part] if a.shape[axis] > 1 else a for a in arrays])

    def _usual(self, on: Backend, *values: Floats) -> Floats:
        result = self.kernel(on, *values)
        if self.cancelling is None:
            return result
        size = self.cancelling(*values)
        if on.all(size <= CANCELLATION):
            return result
        doubtful = (size > CANCELLATION) & (size > CANCELLATION * abs(result))
        return amend(on, result, doubtful, self._with_more_bits, *values)

    def _with_more_bits(self, on: Backend, *values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            if np.finfo(WIDE).eps < np.finfo(float).eps:
                return self.kernel(ARRAYS, *(WIDE(value) for value in values))
            return self._from_arb(on, *values)

    def _unusual(self, on: Backend, *values: Floats) -> Floats:
        return amend(on, math.nan, _together(self.in_domain(*values)), self._from_arb, *values)

    def _from_arb(self, _: Backend, *values: Floats) -> Floats:
        one_point = np.vectorize(lambda *point: from_arb(self.name, *point, *self.options), "d")
        return one_point(*values)


def _together(conditions: tuple[Any, ...]) -> Any:
    return reduce(and_, [each for each in conditions if not ARRAYS.all(each)] or [True])


def from_arb(name: str, *arguments: Any) -> float:
    """The slow way, one point at a time. NaN where that, too, gives up."""
    with suppress(DomainError, PrecisionError):
        return float(getattr(haarlab_numerics.ball, name)(*arguments, digits=17))
    return math.nan
