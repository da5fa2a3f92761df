"""`haarlab generate`: print the formulas as evaluators."""

import click

from haarlab.cli import Exit


@click.command("generate")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is stale.")
def command(check: bool) -> None:
    """Write the generated evaluators from the closed forms."""
    from haarlab.codegen import package

    wanted, place = package.sources(), package.folder()
    faults = package.stale(wanted, place) if check else package.refresh(wanted, place)
    for name, fault in faults.items():
        done = "wrote" if name in wanted else "removed"
        click.echo(f"{fault}: {place / name}" if check else f"{done} {place / name}")
    if check and faults:
        click.echo("The generated code is stale. Run: haarlab generate", err=True)
        raise SystemExit(Exit.FAILED)
    click.echo(f"All {len(wanted)} generated files are up to date.")
