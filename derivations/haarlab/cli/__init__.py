"""The command line: one module a command, each defining `command`.

`--help` loads every module here, so each imports only click at the top, and the rest inside
its command.
"""

import importlib
import pkgutil
from enum import IntEnum
from typing import Any

import click

from haarlab.errors import InputError


class Exit(IntEnum):
    """The exit statuses of every command."""

    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    OPEN = 3


class BadInput(click.ClickException):
    exit_code = Exit.BAD_INPUT


class Undecided(click.ClickException):
    exit_code = Exit.OPEN


class Commands(click.Group):
    """Finds the commands, and turns bad input into one line and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has gone.
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise BadInput(f"{place}{error.strerror or error}") from error
        except (ValueError, ArithmeticError) as error:
            from haarlab_numerics.errors import DomainError, PrecisionError

            if isinstance(error, InputError | DomainError):
                raise BadInput(str(error)) from error
            if isinstance(error, PrecisionError):
                raise Undecided(str(error)) from error
            raise


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="haarlab")
def main() -> None:
    """Derive, check and evaluate e-statistics under group invariance.

    Exit status: 0 all came out as stated, 1 something failed or was refuted, 2 bad input,
    3 something is undecided and nothing failed.
    """


for _module in pkgutil.iter_modules(__path__):
    if not _module.name.startswith("_"):
        main.add_command(importlib.import_module(f"{__name__}.{_module.name}").command)
