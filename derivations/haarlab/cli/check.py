"""`haarlab check`: judge a file of claims."""

import click

from haarlab.cli import Exit


@click.command("check")
@click.argument("claims", metavar="CLAIMS.toml")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option("--proofs", is_flag=True, help="Print the derivation of each symbolic step.")
@click.option("--seconds", default=30.0, show_default=True, help="The time limit of each step.")
def command(claims: str, as_json: bool, proofs: bool, seconds: float) -> None:
    """Prove, confirm or refute your own chains of equalities.

    \b
    A claim looks like this:
        [[claim]]
        name = "gamma-integral"
        symbols = { k = "positive" }
        steps = ["Integral(x^(k-1)*exp(-x), (x, 0, oo))", "gamma(k)"]
    """
    import json

    from haarlab.checking import check_file
    from haarlab.checking.display import claim_text
    from haarlab.proof.status import Status

    checked = check_file(claims, seconds=seconds)
    if as_json:
        click.echo(json.dumps(checked.as_json(), indent=2))
    else:
        for claim in checked:
            click.echo(claim_text(claim, proofs))
        click.echo(checked.summary)
    exits = {Status.REFUTED: Exit.FAILED, Status.OPEN: Exit.OPEN}
    raise click.exceptions.Exit(exits.get(checked.status, Exit.OK))
