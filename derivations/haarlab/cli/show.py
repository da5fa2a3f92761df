"""`haarlab show`: print a derivation."""

import click


@click.command("show")
@click.argument("id")
@click.option("--latex", is_flag=True, help="Print a LaTeX document that compiles.")
def command(id: str, latex: bool) -> None:
    """Print a derivation, with each rule and side condition.

    The claims below ID follow it.
    """
    from haarlab import ledger

    verdicts = list(ledger.verify(id).values())
    if latex:
        from haarlab.report.pages import ledger_document

        click.echo(ledger_document(verdicts))
    else:
        from haarlab.report.text import WIDTH, verdict_text

        click.echo(f"\n\n{'─' * WIDTH}\n".join(map(verdict_text, verdicts)))
