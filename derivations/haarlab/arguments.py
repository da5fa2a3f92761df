"""A function's name and its NAME=VALUE arguments, as people type them."""

import json
import re
from collections.abc import Iterable
from typing import Any

from haarlab.errors import InputError, did_you_mean
from haarlab_numerics.catalog import FUNCTIONS, Function


def find_function(name: str) -> Function:
    """The catalog's entry for a name, or an error with the nearest one."""
    if name not in FUNCTIONS:
        hint = did_you_mean(name, FUNCTIONS) or f" The functions are {', '.join(FUNCTIONS)}."
        raise InputError(f"There is no function {name[:40]!r}.{hint}")
    return FUNCTIONS[name]


def read_assignments(function: Function, assignments: Iterable[str]) -> dict[str, str]:
    """The text of each NAME=VALUE, however the shell has split it at spaces."""
    before, *pieces = re.split(r"(?<!\S)([^\s=]+)\s*=", " ".join(assignments))
    takes = f"{function.name} takes {usage(function)}."
    if before.strip():
        raise InputError(f"Write each argument as NAME=VALUE, not {before.strip()[:40]!r}. {takes}")
    known = [argument.name for argument in function.arguments]
    texts: dict[str, str] = {}
    for name, text in zip(pieces[::2], pieces[1::2], strict=True):
        if name not in known:
            hint = " Write --digits N." if name == "digits" else did_you_mean(name, known)
            raise InputError(f"There is no argument {name[:40]!r}.{hint} {takes}")
        if name in texts:
            raise InputError(f"{name} is given twice.")
        texts[name] = text.strip()
    missing = [a.name for a in function.arguments if a.default is None and a.name not in texts]
    if missing:
        raise InputError(f"No value is given for {', '.join(missing)}. {takes}")
    return texts


def usage(function: Function) -> str:
    """The arguments' names, with the optional ones in brackets."""
    return " ".join(
        argument.name if argument.default is None else f"[{argument.name}={argument.default}]"
        for argument in function.arguments
    )


def read_array(name: str, text: str) -> Any:
    """Nested lists of the entries' texts. The outer brackets may be left out."""
    fault = InputError(f"{name} must be a vector such as 1/2,1 or a matrix such as [[1,2],[2,0]].")
    quoted = re.sub(r"[^\[\],\s]+", lambda entry: json.dumps(entry[0]), text)
    try:
        items = json.loads(f"[{quoted}]")
    except ValueError, RecursionError:
        raise fault from None
    return items[0] if len(items) == 1 else items
