"""Bad input, and the words that explain it."""

import difflib
import importlib
from collections.abc import Iterable
from types import ModuleType


class InputError(ValueError):
    """The user's input is at fault. The message is short and names the cause."""


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known name, led by a space; empty if none is near."""
    by_lower_case = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(typed.lower(), by_lower_case, n=1, cutoff=0.5)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that an optional extra provides, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise InputError(
            f"This needs the {extra!r} extra. "
            f'In your clone of haarlab, run: pip install ".[{extra}]"'
        ) from error
