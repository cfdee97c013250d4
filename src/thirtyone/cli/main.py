"""Gathers the commands, and is the one place where an error becomes one line."""

import io
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from thirtyone.cli import advise, arena, backup, games, join, odds, play, replay, review, rules, score, serve
from thirtyone.words.safety import error_line


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="thirtyone")
@click.pass_context
def thirtyone(context: click.Context) -> None:
    """The card game 31, for 2 to 9 players.

    With no command, it starts the server and opens the table in your browser.
    """
    if context.invoked_subcommand is None:
        context.invoke(serve.serve, browse=True)


for _command in (
    play.play,
    serve.serve,
    score.score,
    rules.rules,
    replay.replay,
    games.games,
    backup.backup,
    join.join,
    arena.arena,
    advise.advise,
    odds.odds,
    review.review,
):
    thirtyone.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # A program started with no console, as by pythonw or a service, has no streams.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe or a file gets a code page, which lacks most characters.
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(thirtyone.main(arguments, prog_name="thirtyone", standalone_mode=False) or 0)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except ValueError as error:
        _fail(str(error), 2)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error), 1)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"thirtyone: {error_line(message, sys.stderr.encoding or 'utf-8')}", err=True)
    sys.exit(status)
