"""The generated formulas for arrays and for Python floats, under the same names.

A kernel takes a backend as its first argument, `on`, and so is written once for both.
"""

import math
from collections.abc import Callable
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
    least: Callable[..., float]


def _clip(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def _all(condition: Any) -> Any:
    return condition.all() if type(condition) is np.ndarray else condition


def _least(values: Floats) -> Floats:
    return values.min() if type(values) is np.ndarray else values


ARRAYS = Backend(chi_numpy, t_test_numpy, priors_numpy, hotelling_numpy, np, np.clip, _all, _least)
SCALARS = Backend(chi_math, t_test_math, priors_math, hotelling_math, math, _clip, bool, float)

Kernel = Callable[..., Floats]


def keep_first(_: Backend, value: Floats, *__: Floats) -> Floats:
    """The case that has nothing left to do."""
    return value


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
    condition, *spread = (
        np.broadcast_to(value, shape).ravel() if np.ndim(value) else value
        for value in (condition, *values)
    )
    result = np.empty(condition.size, np.result_type(float, *values))
    for kernel, chosen in ((then, condition.nonzero()[0]), (otherwise, (~condition).nonzero()[0])):
        result[chosen] = kernel(on, *(v.take(chosen) if np.ndim(v) else v for v in spread))
    return result.reshape(shape)
