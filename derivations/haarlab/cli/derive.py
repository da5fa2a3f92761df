"""`haarlab derive`: the e-statistic of a user's model."""

import click

from haarlab.cli import Exit


@click.command("derive")
@click.argument("model", metavar="MODEL.toml")
@click.option("--data", multiple=True, metavar="1,2,3.5", help="A sample. Repeat it for a second.")
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A parameter's value.")
@click.option("--digits", default=15, show_default=True, help="The most digits of log e.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--module", metavar="FILE.py", help="Write an evaluator that runs without haarlab.")
@click.option("--latex", metavar="FILE.tex", help="Write the derivation as a LaTeX document.")
@click.option("--seconds", default=120.0, show_default=True, help="The time limit of each stage.")
def command(
    model: str,
    data: tuple[str, ...],
    settings: tuple[str, ...],
    digits: int,
    as_json: bool,
    module: str | None,
    latex: str | None,
    seconds: float,
) -> None:
    """Derive the e-statistic of your own model, and evaluate it.

    \b
    A model looks like this:
        group = "scale"
        support = "positive"
        symbols = { c = "positive" }
        null = "exp(-x)"
        alternative = "x^(c-1)*exp(-x)/gamma(c)"
    """
    import json
    from pathlib import Path

    from haarlab.errors import InputError
    from haarlab.files import require_writable
    from haarlab.models import derive
    from haarlab.proof.status import Status

    outputs = [path for path in (module, latex) if path]
    for path in outputs:
        require_writable(path)
    if len({Path(path).resolve() for path in (model, *outputs)}) <= len(outputs):
        raise InputError("The model, the module and the LaTeX need a file each.")
    samples = [_items(sample) for text in data for sample in text.split(";")]
    parameters: dict[str, str] = {}
    for setting in (each for text in settings for each in text.split(",")):
        name, is_assignment, value = map(str.strip, setting.partition("="))
        if not is_assignment or name in parameters:
            raise InputError(f"--set takes each NAME=VALUE once, but got {setting[:40]!r}.")
        parameters[name] = value

    result = derive(model, *samples, parameters=parameters, digits=digits, seconds=seconds)
    click.echo(json.dumps(result.as_json(), indent=2) if as_json else repr(result))
    if latex:
        result.write_latex(latex)
    if module and result.source and not result.failed:
        result.write_module(module)
    elif module:
        click.echo(f"{module} was not written: there is no checked evaluator.", err=True)
    is_open = result.status is Status.OPEN
    raise click.exceptions.Exit(Exit.FAILED if result.failed else Exit.OPEN if is_open else Exit.OK)


def _items(sample: str) -> list[str]:
    # Commas and spaces are not mixed, since "1,5 2,5" may hold two numbers or four.
    text = sample.strip().strip("[]()").removesuffix(",")
    return [item.strip() for item in text.split("," if "," in text else None)]
