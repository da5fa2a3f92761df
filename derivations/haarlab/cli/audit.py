"""haarlab audit"""

import os
import sys
from typing import Any

import click

from haarlab.cli import Exit
from haarlab.errors import InputError


@click.command("audit")
@click.argument("function")
@click.argument("subject", metavar="MODULE:NAME|RESULTS.csv")
@click.argument("assignments", metavar="[NAME=VALUES]...", nargs=-1)
@click.option("--log/--no-log", default=True, help="Whether the results are logarithms [yes].")
@click.option("--digits", default=10, show_default=True, help="Correct digits that make it right.")
@click.option("--column", metavar="NAME", help="The file's column of results [value].")
@click.option(
    "--decimal", type=click.Choice([".", ","]), help="The file's decimal mark, if it is ambiguous."
)
@click.option("--timeout", default=20.0, show_default=True, help="Seconds for each call.")
@click.option(
    "--worst", default=5, type=click.IntRange(0), help="Points to print for each fault [5]."
)
@click.option("--plot", metavar="FILE", help="Draw a map of correct digits, as PNG, SVG or PDF.")
@click.option("--axes", metavar="A,B", help="The map's two arguments [those that vary most].")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(function: str, subject: str, assignments: tuple[str, ...], **options: Any) -> None:
    """Compare an implementation with certified values.

    A Python function is called at the built-in hard points, or at values given as for
    `haarlab table`. A CSV file has a column for each argument and one of results.
    The exit status is 1 if any point is inaccurate, wrong or raised.

    \b
      haarlab audit nct_logpdf scipy.stats:nct.pdf --no-log
      haarlab audit log_chi_mgf mymodule:log_mgf k=1:50:50 a=-5:5:11
      haarlab audit log_e_t_cauchy results.csv --column log_bf
    """
    import json

    from haarlab.arguments import find_function, read_assignments
    from haarlab.reference import audit, audit_results
    from haarlab.reference.findings import FAULTS

    axes = options["axes"] and [name.strip() for name in options["axes"].split(",")]
    if options["plot"] is not None:
        from haarlab.report.digit_map import require_axes
        from haarlab.report.figures import require_picture_path

        require_picture_path(options["plot"])
        if axes:
            require_axes(find_function(function), axes)
    shared = {name: options[name] for name in ("log", "digits")}
    if ":" in subject and not os.path.exists(subject) and not subject.lower().endswith(".csv"):
        values = read_assignments(find_function(function), assignments) if assignments else None
        report = audit(function, subject, values, seconds=options["timeout"], **shared)
    elif subject.endswith(".py") or not os.path.exists(subject):
        raise InputError(f"{subject} is neither a file of results nor MODULE:NAME.")
    elif subject.lower().endswith(".json"):
        raise InputError(f"Cannot read {subject}: a file of results is CSV.")
    elif assignments:
        raise InputError("A file of results brings its own points. Leave out NAME=VALUES.")
    else:
        column, decimal = options["column"], options["decimal"]
        report = audit_results(function, subject, column, decimal=decimal, **shared)

    worst = options["worst"]
    click.echo(
        json.dumps(report.as_dict(worst), indent=2) if options["as_json"] else report.text(worst)
    )
    if options["plot"] is not None:
        report.plot(options["plot"], axes or None)
    if not report.passed:
        sys.exit(Exit.FAILED if any(report.counts[fault] for fault in FAULTS) else Exit.OPEN)
