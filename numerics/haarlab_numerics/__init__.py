"""Evaluators for e-statistics under group invariance. Every value is a natural logarithm.

The functions here work in float64 and broadcast. `haarlab_numerics.mp` has the same ones to any
number of digits, and `haarlab_numerics.ball` encloses them in Arb balls.
"""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

from haarlab_numerics.errors import DomainError, PrecisionError

if TYPE_CHECKING:
    from haarlab_numerics.float64 import (
        log_chi_mgf,
        log_e_hotelling,
        log_e_lower_triangular,
        log_e_regression,
        log_e_t,
        log_e_t_cauchy,
        log_e_t_gaussian,
        log_e_t_moment,
        log_e_t_two_sided,
        nct_logpdf,
    )

__all__ = [
    "DomainError",
    "PrecisionError",
    "log_chi_mgf",
    "log_e_hotelling",
    "log_e_lower_triangular",
    "log_e_regression",
    "log_e_t",
    "log_e_t_cauchy",
    "log_e_t_gaussian",
    "log_e_t_moment",
    "log_e_t_two_sided",
    "nct_logpdf",
]


def _submodules() -> set[str]:
    return {module.name for module in pkgutil.iter_modules(__path__)}


def __getattr__(name: str) -> Any:
    """Load on first use, so that nobody pays for the libraries of what they do not call."""
    if name in __all__:
        globals()[name] = getattr(importlib.import_module(f"{__name__}.float64"), name)
        return globals()[name]
    if name in _submodules():
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, *_submodules()})
