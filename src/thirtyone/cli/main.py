"""The entry point, which registers the commands and turns errors into one-line messages."""

import io
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from thirtyone.cli import (
    advise,
    arena,
    backup,
    games,
    join,
    odds,
    play,
    recover,
    replay,
    restore,
    review,
    rules,
    score,
    serve,
    tournament,
)
from thirtyone.cli.commands import TranslatedCommand, TranslatedOption, group
from thirtyone.cli.player_language import LanguageChoice, named_language, system_language
from thirtyone.language import Language, phrase_of, tr
from thirtyone.terminal.wording import Wording, Words
from thirtyone.words.system_errors import cause_of


@group(
    tr("The card game 31, for 2 to 9 players."),
    tr("With no command, it starts the server and opens the table in your browser."),
    summaries={
        "arena": tr("Measure bots against each other."),
        "backup": tr("Copy all saved games to a new file, even during play."),
        "recover": tr("Make links that let a host or a keeper back in."),
        "restore": tr("Replace all saved games with those in a backup."),
        "serve": tr("Serve the game to browsers."),
        "tournament": tr("Rank bots by playing all against all."),
    },
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="thirtyone", cls=TranslatedOption, about=tr("Show the version and exit."))
@click.pass_context
def thirtyone(context: click.Context) -> None:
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
    restore.restore,
    recover.recover,
    join.join,
    arena.arena,
    tournament.tournament,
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
    words, choice = sys.argv[1:] if arguments is None else arguments, LanguageChoice()
    try:
        if _is_for_players(words):
            # The system's language is set first, because an invalid --lang is reported in it.
            choice = LanguageChoice(system_language())
            if named := named_language(words):
                choice = LanguageChoice(named, named=True)
        sys.exit(thirtyone.main(arguments, prog_name="thirtyone", standalone_mode=False, obj=choice) or 0)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        _fail(error.format_message(), choice.language, error.exit_code)
    except ValueError as error:
        _fail(phrase_of(error), choice.language, 2)
    except OSError as error:
        _fail(_system_error(error), choice.language, 1)


def _is_for_players(arguments: Sequence[str]) -> bool:
    """Return whether the command is translated. Those for hosts and programmers are not."""
    named = [thirtyone.commands[word] for word in arguments if word in thirtyone.commands]
    return isinstance(named[0], TranslatedCommand) if named else bool(arguments)


def _system_error(error: OSError) -> Words:
    if error.filename:
        return tr("{path}: {problem}", path=str(error.filename), problem=cause_of(error))
    return cause_of(error) if error.strerror else phrase_of(error)


def _fail(message: Words, language: Language, status: int) -> NoReturn:
    click.echo(f"thirtyone: {Wording(language, sys.stderr.encoding).line(message)}", err=True)
    sys.exit(status)
