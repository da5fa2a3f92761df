"""`haarlab verify`: derive the claims of the ledger, and cross-check them."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from haarlab.cli import Exit


@click.command("verify")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option("--html", type=click.Path(path_type=Path), help="Also write one self-contained page.")
@click.option("--thorough", is_flag=True, help="Spend more points, draws and digits.")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes; by default one a core.")
@click.option("--list", "only_list", is_flag=True, help="List the claims, and verify none.")
def command(
    ids: tuple[str, ...],
    as_json: bool,
    html: Path | None,
    thorough: bool,
    workers: int | None,
    only_list: bool,
) -> None:
    """Derive and cross-check the claims of the ledger.

    An ID also selects the claims below it: try `chi` or `erratum`.
    """
    from haarlab import ledger
    from haarlab.files import require_writable, write_text
    from haarlab.proof import Status
    from haarlab.report.summary import summary_text, verdict_json

    selected = ledger.select(ids)
    if only_list:
        width = max(map(len, selected))
        click.echo("\n".join(f"{id:{width}}  {ledger.claims()[id].source}" for id in selected))
        return
    if html:
        require_writable(html)
    with _progress() as progress:
        verdicts = ledger.verify(
            *ids, thorough=thorough, workers=workers, progress=progress
        ).values()
    results = {"results": [verdict_json(verdict) for verdict in verdicts]}
    click.echo(json.dumps(results, indent=2) if as_json else summary_text(verdicts))
    if html:
        from haarlab.report.pages import ledger_page

        write_text(html, ledger_page(list(verdicts)))
    if any(verdict.failed for verdict in verdicts):
        raise SystemExit(Exit.FAILED)
    if any(verdict.status is Status.OPEN for verdict in verdicts):
        raise SystemExit(Exit.OPEN)


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    """On standard error: one line that is redrawn on a terminal, else one line a claim."""
    redraws = sys.stderr.isatty()
    erase = "\r\x1b[K" if redraws else ""
    try:
        yield lambda id, done, due: click.echo(
            f"{erase}[{done}/{due}] {id}", nl=not redraws, err=True
        )
    finally:
        click.echo(erase, nl=False, err=True)
