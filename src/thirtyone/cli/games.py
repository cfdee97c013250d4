"""`thirtyone games`: list, export and delete the terminal's saved games."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from thirtyone.cli.commands import argument, command, group, option, translate
from thirtyone.cli.options import FILE, INTEGER, data_option, json_option, print_json, write_new
from thirtyone.cli.player_language import current_language
from thirtyone.game.files import record_text
from thirtyone.language import Phrase, Spaced, tr, trc
from thirtyone.words.rulebook import title

_DAMAGED = trc("a saved game that cannot be read", "Damaged")


@group(tr("List, export or delete the terminal's saved games."))
@data_option
@json_option
@click.pass_context
def games(context: click.Context, data: Path | None, as_json: bool) -> None:
    if context.invoked_subcommand is None:
        context.invoke(list_games, as_json=as_json)


def _before_the_command(option: str) -> Any:
    """Return an option that was given before the subcommand, as in "games --json list"."""
    group = click.get_current_context().parent
    return group and group.params[option]


def _folder(data: Path | None) -> Path:
    from thirtyone.storage.database import data_folder

    return data_folder(data or _before_the_command("data"))


@command(tr("List saved games, the latest first."), name="list")
@data_option
@json_option
def list_games(data: Path | None, as_json: bool) -> None:
    from thirtyone.storage import tables
    from thirtyone.storage.store import Store
    from thirtyone.terminal.screen import Screen

    with Store(_folder(data)) as store:
        saved = [(game, title(game.rules) if game.rules else _DAMAGED) for game in store.read(tables.saved_games)]
    if as_json or _before_the_command("as_json"):
        print_json(
            [
                {
                    "id": game.id,
                    "played": game.played,
                    "rules": str(rules),
                    "players": game.players,
                    "winner": game.winner,
                }
                for game, rules in saved
            ]
        )
        return
    screen = Screen(current_language())
    for game, rules in saved:
        values = {"rules": rules, "players": ", ".join(game.players)}
        if not game.rules:
            about = rules
        elif game.winner is None:
            # Translators: This and the next describe a saved game in a list. {rules} is a name such as "Schwimmen".
            about = tr("{rules}: {players}; unfinished", **values)
        else:
            about = tr("{rules}: {players}; {name} won", name=game.players[game.winner], **values)
        screen.say_whole(Spaced([f"{game.id:>3} ", _date(game.played), "", about]))
    if not saved:
        screen.say(tr("No saved games. Start one with: thirtyone play"), indent=0)


def _date(seconds: float) -> Phrase:
    parts = zip(("year", "month", "day", "hour", "minute"), datetime.fromtimestamp(seconds).timetuple(), strict=False)
    pattern = trc("date pattern", "{year}-{month}-{day} {hour}:{minute}")
    return pattern.given(**{name: f"{number:02}" for name, number in parts})


@command(tr("Write a saved game as a record."))
@argument("number", trc("a placeholder in --help", "NUMBER"), type=INTEGER)
@option(
    "-o",
    "--output",
    type=FILE,
    value=trc("a placeholder in --help", "FILE"),
    about=tr("Write to a new file, not to standard output."),
)
@option("--whole", is_flag=True, about=tr("Include the round in play, and with it everyone's cards."))
@data_option
def export(number: int, output: Path | None, whole: bool, data: Path | None) -> None:
    from thirtyone.storage.store import Store
    from thirtyone.terminal.saved import find_game, load_table, shareable_record

    with Store(_folder(data)) as store:
        table = load_table(store, find_game(store, number))
    text = record_text(shareable_record(table, whole))
    if output:
        write_new(output, text)
    else:
        click.echo(text, nl=False)
    if table.in_play and not whole:
        note = tr("The round in play is left out, to keep its cards hidden. --whole includes it.")
        click.echo(click.wrap_text(translate(note)), err=True)


@command(tr("Delete saved games for good."))
@argument("numbers", trc("a placeholder in --help", "NUMBER"), type=INTEGER, nargs=-1, required=True)
@data_option
def delete(numbers: tuple[int, ...], data: Path | None) -> None:
    from thirtyone.storage import deleting
    from thirtyone.storage.store import Store
    from thirtyone.terminal.saved import find_game

    with Store(_folder(data)) as store:
        for game in [find_game(store, number) for number in dict.fromkeys(numbers)]:
            store.write(deleting.delete_room, game.table_id)
            click.echo(translate(tr("Deleted game {number}.", number=game.id)))


for _command in (list_games, export, delete):
    games.add_command(_command)
