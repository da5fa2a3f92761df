"""`python -m haarlab` is the `haarlab` command."""

from haarlab.cli import main

main(prog_name="haarlab")
