"""Checked derivations of e-statistics under group invariance.

Each command is a thin layer over a function named here. The evaluators are in `haarlab_numerics`.
"""

import importlib
from typing import Any

# Loaded on first use, so that `haarlab --help` and `haarlab eval` never wait for SymPy.
_HOMES = {
    "verify": "ledger",
    "show": "report.notebook",
    "check": "checking",
    "check_file": "checking",
    "derive": "models",
    "write_table": "reference",
    "audit": "reference",
    "audit_results": "reference",
    "t_test": "analysis",
    "regression_test": "analysis",
    "lower_triangular_test": "analysis",
    "InputError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
