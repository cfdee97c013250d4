"""Options and error handling shared by the commands that play users' bots."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import click

from thirtyone.cli.options import SEED, WholeNumber

seed_option = click.option(
    "--seed",
    type=SEED,
    default=lambda: int.from_bytes(os.urandom(4)),
    metavar="N",
    help="The same seed gives the same result. [default: a new one]",
)
workers_option = click.option("--workers", type=WholeNumber(1, 1024), metavar="N", help="[default: one for each core]")
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask scheduler's workers.")


@contextmanager
def telling_failures() -> Iterator[None]:
    """Show the traceback of a bot that fails, and make the failure the command's error."""
    from thirtyone.lab.errors import BotFailure

    try:
        yield
    except BotFailure as failure:
        click.echo(failure.details, err=True, nl=False)
        raise OSError(f"{failure.message}.") from None
