"""`thirtyone replay`: validate a record and print the game."""

from pathlib import Path

from thirtyone.cli.commands import argument, command
from thirtyone.cli.options import FILE, ascii_option, json_option, print_json
from thirtyone.cli.player_language import current_language
from thirtyone.engine.view import view_of
from thirtyone.game import record
from thirtyone.game.files import read_record
from thirtyone.language import tr, trc


@command(tr("Check a game record and tell the game."))
@argument("file", trc("a placeholder in --help", "FILE"), type=FILE)
@json_option
@ascii_option
def replay(file: Path, as_json: bool, ascii_only: bool) -> None:
    state, positions = record.replay(read_record(file))
    for _, after in positions:
        state = after
    view = view_of(state, None)
    if as_json:
        rounds = [
            result._asdict() | {"scores": [score and score._asdict() for score in result.scores]}
            for result in view.results
        ]
        print_json({"players": view.players, "winner": view.winner, "lives": view.lives, "rounds": rounds})
        return
    from thirtyone.terminal.narrator import show_replay
    from thirtyone.terminal.screen import Screen

    show_replay(Screen(current_language(), ascii_only), view)
