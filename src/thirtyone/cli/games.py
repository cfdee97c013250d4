"""Defines `thirtyone games`, whose commands manage the terminal's saved games."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from thirtyone.cli.options import FILE, data_option, json_option, print_json, write_new
from thirtyone.game.files import record_text
from thirtyone.words.rulebook import title


@click.group(invoke_without_command=True)
@data_option
@json_option
@click.pass_context
def games(context: click.Context, data: Path | None, as_json: bool) -> None:
    """List, export or delete the terminal's saved games."""
    if context.invoked_subcommand is None:
        context.invoke(list_games, as_json=as_json)


def _before_the_command(option: str) -> Any:
    """Take in an option that was given before the command, as in "games --json list"."""
    group = click.get_current_context().parent
    return group and group.params[option]


def _folder(data: Path | None) -> Path:
    from thirtyone.storage.database import data_folder

    return data_folder(data or _before_the_command("data"))


@games.command("list")
@data_option
@json_option
def list_games(data: Path | None, as_json: bool) -> None:
    """List saved games, the latest first."""
    from thirtyone.storage.store import Store
    from thirtyone.terminal.screen import Screen

    with Store(_folder(data)) as store:
        saved = [(game, title(game.rules) if game.rules else "Damaged") for game in store.saved_games()]
    if as_json or _before_the_command("as_json"):
        print_json(
            [
                {
                    "id": game.id,
                    "played": game.played,
                    "rules": rules,
                    "players": game.players,
                    "winner": game.winner,
                }
                for game, rules in saved
            ]
        )
        return
    screen = Screen()
    for game, rules in saved:
        outcome = "unfinished" if game.winner is None else f"{game.players[game.winner]} won"
        when = f"{datetime.fromtimestamp(game.played):%Y-%m-%d %H:%M}"
        about = f"{rules}: {', '.join(game.players)}; {outcome}" if game.rules else rules
        screen.say_whole(f"{game.id:>3}  {when}  {about}")
    if not saved:
        screen.say("No saved games. Start one with: thirtyone play", indent=0)


@games.command()
@click.argument("number", type=int)
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write to a new file, not to standard output.")
@click.option("--whole", is_flag=True, help="Include the round in play, and with it everyone's cards.")
@data_option
def export(number: int, output: Path | None, whole: bool, data: Path | None) -> None:
    """Write a saved game as a record."""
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
        click.echo("The round in play is left out, to keep its cards hidden. --whole includes it.", err=True)


@games.command()
@click.argument("numbers", type=int, nargs=-1, required=True)
@data_option
def delete(numbers: tuple[int, ...], data: Path | None) -> None:
    """Delete saved games for good."""
    from thirtyone.storage.store import Store
    from thirtyone.terminal.saved import find_game

    with Store(_folder(data)) as store:
        for game in [find_game(store, number) for number in dict.fromkeys(numbers)]:
            store.delete(game.table_id)
            click.echo(f"Deleted game {game.id}.")
