"""haarlab test"""

from collections.abc import Callable
from typing import Any

import click

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _together(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _split(_context: click.Context, _option: click.Parameter, given: Any) -> list[str] | None:
    """Comma-separated items, read as a line of CSV, so that quotes protect a comma."""
    import csv

    if given is None:
        return None
    texts = [given] if isinstance(given, str) else given
    rows = csv.reader((text.replace("\n", " ") for text in texts), skipinitialspace=True)
    return [item.strip() for row in rows for item in row]


hypothesis_options = _together(
    click.option("--delta", metavar="D", help="The effect size under the alternative, signed."),
    click.option("--delta0", metavar="D", default="0", help="The effect size under the null [0]."),
    click.option(
        "--prior",
        type=click.Choice(["gaussian", "cauchy", "moment"], case_sensitive=False),
        help="A prior on the effect size, in place of --delta.",
    ),
    click.option("--scale", metavar="S", help="The prior's scale."),
    click.option(
        "--alternative",
        type=click.Choice(["two-sided", "greater", "less"], case_sensitive=False),
        help="A prior is two-sided by default; --delta is one-sided, by its sign.",
    ),
)
common_options = _together(
    click.option("--alpha", default=0.05, show_default=True, help="Reject at e = 1/alpha."),
    click.option("--digits", type=int, help="Certify this many digits of the final value."),
    click.option("--plot", metavar="FILE", help="Draw the path, as PNG, SVG or PDF."),
    click.option(
        "--decimal", type=click.Choice([".", ","]), help="The decimal mark, where it is ambiguous."
    ),
    click.option("--json", "as_json", is_flag=True, help="Print JSON."),
    click.argument("data", metavar="DATA.csv"),
)


@click.group("test")
def command() -> None:
    """Run an anytime-valid test on a CSV file.

    Choose the effect size or prior before you see the data. Rows must be in order of arrival.
    """


@command.command("t")
@click.option("--column", required=True, metavar="A", help="The column to test.")
@click.option("--paired", metavar="B", help="Test A - B.")
@click.option("--group", metavar="G", help="Compare the two groups that this column names.")
@click.option(
    "--levels", metavar="G1,G2", callback=_split, help="Test G1 - G2 [the two, in sorted order]."
)
@click.option("--mu", metavar="M", default="0", help="The mean to test against [0].")
@hypothesis_options
@common_options
def t(**options: Any) -> None:
    """The t-test: one-sample, paired or two-sample."""
    from haarlab.analysis import t_test

    _report(t_test, **options)


@command.command()
@click.option("--response", "--column", "-y", required=True, metavar="Y", help="The outcome.")
@click.option("--predictor", "-x", required=True, metavar="X", help="The column under test.")
@click.option(
    "--covariates", "-z", metavar="A,B", multiple=True, callback=_split, help="Other predictors."
)
@click.option("--intercept/--no-intercept", default=True, show_default=True)
@hypothesis_options
@common_options
def regression(**options: Any) -> None:
    """The test of one coefficient in a linear model."""
    from haarlab.analysis import regression_test

    _report(regression_test, **options)


@command.command("lower-triangular")
@click.option(
    "--columns", required=True, metavar="A,B", multiple=True, callback=_split, help="Order matters."
)
@click.option(
    "--delta", required=True, metavar="D,D", callback=_split, help="The alternative's effect."
)
@click.option("--delta0", metavar="D,D", default="0", callback=_split, help="The null's [0].")
@click.option("--mu", metavar="M,M", default="0", callback=_split, help="The mean to test [0].")
@common_options
def lower_triangular(**options: Any) -> None:
    """The test of a mean vector, with unknown covariance."""
    from haarlab.analysis import lower_triangular_test

    _report(lower_triangular_test, **options)


def _report(test: Callable[..., Any], plot: str | None, as_json: bool, **options: Any) -> None:
    import json

    if plot is not None:
        from haarlab.report.figures import require_picture_path

        require_picture_path(plot)
    result = test(**options)
    text = json.dumps(result.as_dict(), indent=2) if as_json else str(result)
    if as_json and result.certified:
        # A JSON number may have any number of digits, but `json` writes only those of a float.
        text = text.replace(f'"log_e": {result.log_e!r}', f'"log_e": {result.certified.log_e}', 1)
    click.echo(text)
    if plot is not None:
        result.plot(plot)
