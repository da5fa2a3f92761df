"""Calling a model's generated functions."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

Generated = Callable[..., Any]


def supplied(function: Generated, library: Mapping[str, Any]) -> Generated:
    """A generated function, with its last, callable parameters filled in."""
    parameters = inspect.signature(function).parameters.values()
    wanted = [p.name for p in parameters if "Callable" in str(p.annotation)]
    return partial(function, **{name: library[name] for name in wanted})
