"""`haarlab eval`: one value, with every digit right."""

from typing import Any

import click


class _ListsFunctions(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from haarlab.arguments import usage
        from haarlab_numerics.catalog import FUNCTIONS

        with formatter.section("Functions"):
            rows = [(f.name, f"{usage(f)}: {f.summary}") for f in FUNCTIONS.values()]
            formatter.write_dl(rows)


# A word such as -10 is part of an argument, not an option.
@click.command("eval", cls=_ListsFunctions, context_settings={"ignore_unknown_options": True})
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
    from haarlab.arguments import find_function, read_array, read_assignments
    from haarlab_numerics import ball

    for word in assignments:
        if word.startswith("--"):
            raise click.NoSuchOption(word, possibilities=["--digits"])
    found = find_function(function)
    texts = read_assignments(found, assignments)
    arguments: dict[str, Any] = {}
    for argument in found.arguments:
        if (text := texts.get(argument.name)) is None:
            continue
        if argument.kind in ("vector", "matrix"):
            arguments[argument.name] = read_array(argument.name, text)
        else:
            arguments[argument.name] = text.lower() if argument.kind == "choice" else text
    click.echo(ball.decimal(found.name, arguments, digits))
