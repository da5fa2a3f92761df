"""haarlab table"""

import sys
import time
from contextlib import nullcontext
from typing import Any

import click

from haarlab.errors import InputError

INTERRUPTED = 130  # The shell's status for Ctrl-C.


@click.command("table")
@click.argument("function")
@click.argument("assignments", metavar="[NAME=VALUES]...", nargs=-1)
@click.option("--hard", is_flag=True, help="Take the built-in hard points, in place of values.")
@click.option("--digits", default=50, show_default=True, help="Significant digits of each value.")
@click.option("-o", "--output", required=True, metavar="FILE", help="A .csv or .json file.")
@click.option("--workers", type=int, help="The number of local processes [all cores].")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
def command(
    function: str,
    assignments: tuple[str, ...],
    hard: bool,
    digits: int,
    output: str,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Write a table of certified values.

    VALUES is a comma-separated list of numbers and ranges, START:STOP:COUNT or
    START:STOP:COUNT:log. The table has every combination. After an interruption, the same
    command goes on where it stopped. `haarlab eval --help` lists the functions.

    \b
      haarlab table log_chi_mgf k=1,2,10:1e6:6:log a=-10:10:21 -o chi.csv
      haarlab table log_e_t_cauchy --hard --digits 20 -o cauchy.json
    """
    from haarlab.arguments import find_function, read_assignments
    from haarlab.reference.executors import dask_cluster
    from haarlab.reference.table import write_table

    found = find_function(function)
    if hard == bool(assignments):
        raise InputError("Give either NAME=VALUES for each argument, or --hard.")
    if scheduler and workers is not None:
        raise InputError("--workers is for local runs. A Dask cluster brings its own.")
    values = None if hard else read_assignments(found, assignments)
    cluster: Any = dask_cluster(scheduler) if scheduler else nullcontext((None, workers))
    try:
        with cluster as (executor, count), _Progress() as progress:
            options = {"executor": executor, "workers": count, "progress": progress}
            table = write_table(function, values, output, digits=digits, **options)
    except KeyboardInterrupt:
        click.echo("Interrupted. Run the same command to go on from here.", err=True)
        sys.exit(INTERRUPTED)
    click.echo(table)


class _Progress:
    """A line on standard error: redrawn on a terminal, and repeated now and then in a log."""

    def __init__(self) -> None:
        self.terminal = sys.stderr.isatty()
        self.started = self.shown = time.monotonic()
        self.done_at_start: int | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self.done_at_start is None:
            self.done_at_start, self.started = done, now
        elif now - self.shown > (0.2 if self.terminal else 3):
            left = (now - self.started) * (total - done) / (done - self.done_at_start)
            line = f"{done:,} of {total:,} values ({done / total:.0%}), about {left:,.0f} s left"
            click.echo(f"\r{line}\x1b[K" if self.terminal else line, err=True, nl=not self.terminal)
            self.shown = now

    def __enter__(self) -> _Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self.terminal:
            click.echo("\r\x1b[K", err=True, nl=False)
