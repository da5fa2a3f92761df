"""The generated formulas for arrays and for Python floats, under the same names.

A kernel takes a backend as its first argument, `on`, and so is written once for both.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from haarlab_numerics.generated import (
    chi_math,
    chi_numpy,
    hotelling_math,
    hotelling_numpy,
    priors_math,
    priors_numpy,
    t_test_math,
    t_test_numpy,
)

Floats = Any  # float64 arrays that broadcast, or floats


@dataclass(frozen=True, slots=True)
class Backend:
    chi: ModuleType
    t_test: ModuleType
    priors: ModuleType
    hotelling: ModuleType
    elementary: ModuleType  # For sqrt, exp, log and log1p.
    clip: Callable[..., Floats]
    all: Callable[..., Any]
    least: Callable[..., Floats]
    narrow: Callable[..., Floats]  # To float32, where that is quicker.
    # The cell of a position, out of so many, and where in that cell it is, from 0 to 1.
    locate: Callable[[Floats, float], tuple[Any, Floats]]
    # The entries in some columns of a table, row by row.
    look_up: Callable[[np.ndarray, Any], Any]


@dataclass(frozen=True, slots=True)
class _Columns:
    """Fetches a row's entries only when asked, so that they are used while in the cache."""

    table: np.ndarray
    columns: Any

    def __getitem__(self, row: int) -> Floats:
        return self.table[row].take(self.columns, mode="clip")


def _all(condition: Any) -> Any:
    """On short arrays, counting is several times quicker than `all`."""
    if type(condition) is np.ndarray:
        return np.count_nonzero(condition) == condition.size
    return condition


def _locate_arrays(position: Floats, cells: float) -> tuple[Any, Floats]:
    start = np.minimum(np.trunc(position), cells - 1)
    return start.astype(np.intp), position - start


def _locate_scalar(position: float, cells: float) -> tuple[int, float]:
    cell = int(position if position < cells else cells - 1)
    return cell, position - cell


ARRAYS = Backend(
    *(chi_numpy, t_test_numpy, priors_numpy, hotelling_numpy, np),
    clip=np.clip,
    all=_all,
    least=lambda values: values.min() if type(values) is np.ndarray else values,
    narrow=np.float32,
    locate=_locate_arrays,
    look_up=_Columns,
)
SCALARS = Backend(
    *(chi_math, t_test_math, priors_math, hotelling_math, math),
    clip=lambda value, low, high: low if value < low else high if value > high else value,
    all=bool,
    least=float,
    narrow=float,
    locate=_locate_scalar,
    look_up=lambda table, cell: table[:, cell].tolist(),
)

Kernel = Callable[..., Floats]


def flat(value: Floats, shape: tuple[int, ...]) -> Floats:
    """An array spread over a shape, in one axis. A number stays a number."""
    if type(value) is not np.ndarray:
        return value
    return (value if value.shape == shape else np.broadcast_to(value, shape)).ravel()


def amend(on: Backend, result: Floats, condition: Any, kernel: Kernel, *values: Floats) -> Floats:
    """The result, with the kernel's value where the condition holds."""
    if type(condition) is not np.ndarray:
        return kernel(on, *values) if condition else result
    count = np.count_nonzero(condition)
    if count in (0, condition.size):
        return kernel(on, *values) if count else result
    shape = np.broadcast(result, condition, *values).shape
    amended, chosen = np.full(shape, result).ravel(), flat(condition, shape).nonzero()[0]
    amended[chosen] = kernel(on, *_take(values, shape, chosen))
    return amended.reshape(shape)


def by_case(
    on: Backend, condition: Any, then: Kernel, otherwise: Kernel, *values: Floats
) -> Floats:
    """`then` where the condition holds and `otherwise` elsewhere; each sees only its points."""
    if type(condition) is not np.ndarray:
        return then(on, *values) if condition else otherwise(on, *values)
    count = np.count_nonzero(condition)
    if count in (0, condition.size):
        return then(on, *values) if count else otherwise(on, *values)
    shape = np.broadcast(condition, *values).shape
    condition = flat(condition, shape)
    result = np.empty(condition.size, np.result_type(float, *values))
    for kernel, chosen in ((then, condition.nonzero()[0]), (otherwise, (~condition).nonzero()[0])):
        result[chosen] = kernel(on, *_take(values, shape, chosen))
    return result.reshape(shape)


def _take(values: Sequence[Floats], shape: tuple[int, ...], chosen: np.ndarray) -> list[Floats]:
    return [flat(v, shape).take(chosen) if type(v) is np.ndarray else v for v in values]
