"""`thirtyone review`: the coach's review of a finished game."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from thirtyone.cli.commands import argument, command, option, translate
from thirtyone.cli.options import FILE, ascii_option, data_option, json_option, print_json
from thirtyone.cli.player_language import current_language
from thirtyone.engine.errors import unknown
from thirtyone.game.files import read_record
from thirtyone.game.record import replay
from thirtyone.language import Problem, tr, trc


@command(
    tr("Review a finished game."),
    tr("GAME is a record's file, or the number of a saved game."),
    examples=[("thirtyone review 3", ""), ("thirtyone review game.json --player Ann", "")],
)
@argument("game", trc("a placeholder in --help", "GAME"), type=FILE)
@option(
    "--player",
    value=trc("a placeholder in --help", "NAME|SEAT"),
    about=tr("Whose play to review. [default: the first person, or else the first seat]"),
)
@data_option
@json_option
@ascii_option
def review(game: Path, player: str | None, data: Path | None, as_json: bool, ascii_only: bool) -> None:
    from thirtyone.coach.review import reviewing
    from thirtyone.terminal.coaching import show_review
    from thirtyone.terminal.progress import progress_bar
    from thirtyone.terminal.screen import Quit, Screen

    # An existing file takes precedence over a saved game with that number.
    saved = game.name.isdecimal() and str(game) == game.name and not game.exists()
    record, people = _saved_game(int(game.name), data) if saved else (read_record(game), [])
    seat = next(iter(people), 0) if player is None else _seat(replay(record)[0].ledger.players, player)
    by_name = people != [seat]
    work = reviewing(record, seat, by_name)
    with progress_bar(translate(trc("beside a progress bar", "Reviewing")), 100) as show:
        try:
            while True:
                show(int(100 * next(work)), 100)
        except StopIteration as finished:
            found = finished.value
    if as_json:
        print_json(found)
        return
    screen = Screen(current_language(), ascii_only)
    with suppress(Quit):
        show_review(screen, found, ask=screen.live and sys.stdin.isatty(), by_name=by_name)


def _saved_game(number: int, data: Path | None) -> tuple[dict[str, Any], list[int]]:
    """Return a saved game's record, and the seats that were not bots."""
    from thirtyone.storage.database import data_folder
    from thirtyone.storage.store import Store
    from thirtyone.terminal.saved import find_game, load_table, shareable_record

    with Store(data_folder(data)) as store:
        table = load_table(store, find_game(store, number))
    people = {member.id for member in table.roster.members if not member.bot}
    seats = [seat for seat, member in enumerate(table.roster.seats) if member in people]
    return shareable_record(table, whole=False), seats


def _seat(players: tuple[str, ...], player: str) -> int:
    seats = {str(seat): seat for seat in range(len(players))}
    seats |= {name.casefold(): seat for seat, name in reversed(list(enumerate(players)))}
    if player.strip().casefold() not in seats:
        raise Problem(unknown("player", player, players))
    return seats[player.strip().casefold()]
