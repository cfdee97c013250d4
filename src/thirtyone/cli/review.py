"""Defines `thirtyone review`, which has the coach go over a recorded game."""

import sys
from contextlib import suppress
from pathlib import Path

from thirtyone.cli.commands import argument, command, option, said
from thirtyone.cli.options import FILE, ascii_option, json_option, print_json
from thirtyone.cli.player_language import spoken
from thirtyone.engine.errors import unknown
from thirtyone.game.files import read_record
from thirtyone.game.record import replay
from thirtyone.language import Problem, tr, trc


@command(tr("Review a finished game from its record."))
@argument("file", trc("a placeholder in --help", "FILE"), type=FILE)
@option(
    "--player",
    value=trc("a placeholder in --help", "NAME|SEAT"),
    about=tr("Whose play to review. [default: the first seat]"),
)
@json_option
@ascii_option
def review(file: Path, player: str | None, as_json: bool, ascii_only: bool) -> None:
    from thirtyone.coach.review import reviewing
    from thirtyone.terminal.arena import progress_bar
    from thirtyone.terminal.coaching import show_review
    from thirtyone.terminal.screen import Quit, Screen

    record = read_record(file)
    work = reviewing(record, _seat(replay(record)[0].standing.players, player))
    with progress_bar(said(trc("beside a progress bar", "Reviewing")), 100) as show:
        try:
            while True:
                show(int(100 * next(work)))
        except StopIteration as finished:
            found = finished.value
    if as_json:
        print_json(found)
        return
    screen = Screen(spoken(), ascii_only)
    with suppress(Quit):
        show_review(screen, found, ask=screen.live and sys.stdin.isatty())


def _seat(players: tuple[str, ...], player: str | None) -> int:
    if player is None:
        return 0
    seats = {str(seat): seat for seat in range(len(players))}
    seats |= {name.casefold(): seat for seat, name in reversed(list(enumerate(players)))}
    if player.strip().casefold() not in seats:
        raise Problem(unknown("player", player, players))
    return seats[player.strip().casefold()]
