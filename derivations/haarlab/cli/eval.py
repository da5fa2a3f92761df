"""`haarlab eval`: one value, with every digit right."""

import json
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from haarlab.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from haarlab_numerics.catalog import Function


class _ListsFunctions(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from haarlab_numerics.catalog import FUNCTIONS

        with formatter.section("Functions"):
            rows = [(f.name, f"{_usage(f)}: {f.summary}") for f in FUNCTIONS.values()]
            formatter.write_dl(rows)


@click.command("eval", cls=_ListsFunctions)
@click.argument("function")
@click.argument("assignments", metavar="NAME=VALUE...", nargs=-1)
@click.option("--digits", default=50, show_default=True, help="Significant digits to print.")
def command(function: str, assignments: tuple[str, ...], digits: int) -> None:
    """Print one value, correctly rounded.

    Each number means exactly what is typed: 0.1 is one tenth. Fractions and inf are read too.
    Every value is a natural logarithm.

    \b
      haarlab eval log_chi_mgf k=1000 a=-10
      haarlab eval log_e_t_cauchy t=-10 df=99 n_eff=100 scale=0.707 alternative=greater
      haarlab eval log_e_lower_triangular 'x=[[1,2],[2,0],[-1,1]]' delta=1/2,1
    """
    from haarlab_numerics import ball

    found = find_function(function)
    texts = read_assignments(found, assignments)
    arguments: dict[str, Any] = {}
    for argument in found.arguments:
        if (text := texts.get(argument.name)) is None:
            continue
        if argument.kind in ("vector", "matrix"):
            arguments[argument.name] = _array(argument.name, text)
        else:
            arguments[argument.name] = text.lower() if argument.kind == "choice" else text
    click.echo(ball.decimal(found.name, arguments, digits))


def find_function(name: str) -> "Function":
    """The catalog's entry for a name, or an error with the nearest one."""
    from haarlab_numerics.catalog import FUNCTIONS

    if name not in FUNCTIONS:
        hint = did_you_mean(name, FUNCTIONS) or f" The functions are {', '.join(FUNCTIONS)}."
        raise InputError(f"There is no function {name[:40]!r}.{hint}")
    return FUNCTIONS[name]


def read_assignments(function: "Function", assignments: Iterable[str]) -> dict[str, str]:
    """The text of each NAME=VALUE, however the shell has split it at spaces."""
    before, *pieces = re.split(r"(?<!\S)([^\s=]+)\s*=", " ".join(assignments))
    takes = f"{function.name} takes {_usage(function)}."
    if before.strip():
        raise InputError(f"Write each argument as NAME=VALUE, not {before.strip()[:40]!r}. {takes}")
    known = [argument.name for argument in function.arguments]
    texts: dict[str, str] = {}
    for name, text in zip(pieces[::2], pieces[1::2], strict=True):
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(f"There is no argument {name[:40]!r}.{hint} {takes}")
        if name in texts:
            raise InputError(f"{name} is given twice.")
        texts[name] = text.strip()
    missing = [a.name for a in function.arguments if a.default is None and a.name not in texts]
    if missing:
        raise InputError(f"No value is given for {', '.join(missing)}. {takes}")
    return texts


def _usage(function: "Function") -> str:
    return " ".join(
        argument.name if argument.default is None else f"[{argument.name}={argument.default}]"
        for argument in function.arguments
    )


def _array(name: str, text: str) -> Any:
    """Nested lists of the entries' texts. The outer brackets may be left out."""
    fault = InputError(f"{name} must be a vector such as 1/2,1 or a matrix such as [[1,2],[2,0]].")
    quoted = re.sub(r"[^\[\],\s]+", lambda entry: json.dumps(entry[0]), text)
    try:
        items = json.loads(f"[{quoted}]")
    except (ValueError, RecursionError):
        raise fault from None
    return items[0] if len(items) == 1 else items
