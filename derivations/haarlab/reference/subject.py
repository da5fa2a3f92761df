"""Call the implementation under audit, and survive whatever it does."""

import contextlib
import functools
import importlib
import inspect
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from haarlab.errors import InputError, did_you_mean
from haarlab.workers import Unfinished, run_limited
from haarlab_numerics.catalog import Function

Implementation = str | Callable[..., Any]

IMPORT_SECONDS = 120
MEMORY_BYTES = 16 << 30  # Of address space, of which some libraries reserve a great deal.


@dataclass(frozen=True)
class Raised:
    """Stands in for a result that the implementation did not give."""

    reason: str


def keywords_of(function: Function, implementation: Implementation) -> list[str]:
    """The arguments that it takes by name. The required ones are among them all or not at all."""
    if not isinstance(implementation, str):
        accepted: Any = _accepted(function, implementation)
    else:
        work = functools.partial(_in_worker, _accepted, function)
        limits: Any = {"seconds": IMPORT_SECONDS, "memory": MEMORY_BYTES}
        ((_, accepted),) = run_limited(work, [implementation], **limits)
    if isinstance(accepted, Raised | Unfinished):
        raise InputError(f"Cannot call {name_of(implementation)}: {accepted.reason}")
    return accepted


def call_all(
    implementation: Implementation,
    keywords: list[str],
    calls: Sequence[dict[str, Any]],
    seconds: float,
) -> list[str | Raised]:
    """Each result, as text. MODULE:NAME runs in a worker, where it may hang or crash."""
    if not isinstance(implementation, str):
        return [_call(implementation, keywords, call) for call in calls]
    work = functools.partial(_in_worker, _call, implementation, keywords)
    results = dict(run_limited(work, calls, seconds=seconds, memory=MEMORY_BYTES))
    ordered = (results[i] for i in range(len(calls)))
    return [Raised(r.reason) if isinstance(r, Unfinished) else r for r in ordered]


def name_of(implementation: Implementation) -> str:
    """What to call the implementation in a report."""
    if isinstance(implementation, str):
        return implementation
    return getattr(implementation, "__qualname__", type(implementation).__name__)


def _in_worker(task: Callable[..., Any], *arguments: Any) -> Any:
    os.dup2(2, 1)  # Compiled code and subprocesses print past sys.stdout.
    return task(*arguments)


def _load(implementation: Implementation) -> Any:
    if not isinstance(implementation, str):
        return implementation
    module, _, name = implementation.rpartition(":")
    folder, module = os.path.split(module.removesuffix(".py"))
    if (folder := os.path.abspath(folder)) not in sys.path[:1]:
        sys.path.insert(0, folder)
    found = importlib.import_module(module)
    for part in name.split("."):
        if not hasattr(found, part):
            raise AttributeError(f"it has no {part!r}.{did_you_mean(part, dir(found))}")
        found = getattr(found, part)
    return found


def _accepted(function: Function, implementation: Implementation) -> list[str] | Raised:
    try:
        with contextlib.redirect_stdout(sys.stderr):
            target = _load(implementation)
    except (Exception, SystemExit) as error:
        return _raised(error)
    if not callable(target):
        return Raised("it is not a function.")
    try:
        signature = inspect.signature(target)
    except ValueError:  # Compiled functions may have none.
        return []
    required = [a.name for a in function.arguments if a.default is None]
    takes_any = any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values())
    optional = [a.name for a in function.arguments if a.default is not None]
    optional = [name for name in optional if takes_any or name in signature.parameters]
    named = {p.name for p in signature.parameters.values() if p.kind is not p.POSITIONAL_ONLY}
    by_name = required + optional if named.issuperset(required) else optional
    try:
        signature.bind(
            *(name for name in required if name not in by_name), **dict.fromkeys(by_name)
        )
    except TypeError:
        return Raised(f"it must take ({', '.join(required)}), by those names or in that order.")
    return by_name


def _call(
    implementation: Implementation, keywords: list[str], call: dict[str, Any]
) -> str | Raised:
    named = {name: call[name] for name in keywords}
    positional = [value for name, value in call.items() if name not in named]
    try:
        # What it prints must not land in our JSON, and a warning is not a result.
        with contextlib.redirect_stdout(sys.stderr), warnings.catch_warnings(action="ignore"):
            result = _load(implementation)(*positional, **named)
        if result is None:
            return Raised("it returned None")
        if np.ma.is_masked(result):  # Its item() is 0.
            return Raised("a masked value")
        if isinstance(result, np.ndarray | np.generic):
            result = result.item()
        number = float(result)
    except (Exception, SystemExit) as error:
        return _raised(error)
    # A Decimal or an mpf may lie beyond the range of a float, and then its own text is kept.
    beyond = not 1e-300 < abs(number) < 1e300 and type(result).__name__ in ("mpf", "Decimal")
    return str(result) if beyond else repr(number)


def _raised(error: BaseException) -> Raised:
    return Raised(f"{type(error).__name__}: {' '.join(str(error).split())[:200]}")
