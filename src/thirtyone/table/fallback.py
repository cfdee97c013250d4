"""A bot that fails must not stop a game."""

import logging
import traceback
from functools import lru_cache

from thirtyone.table.pacing import play_for_mover
from thirtyone.table.table import Table

log = logging.getLogger("thirtyone")


def play_come_what_may(table: Table) -> Table:
    try:
        return play_for_mover(table)
    except Exception as error:
        # Not the error's message, which could name the bot's cards.
        _report(type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    assert table.game is not None
    moves = table.game.view(table.game.turn).legal_moves
    # A knock brings the end of the round nearer.
    return table.play(next((move for move in ("knock", "pass") if move in moves), moves[0]))


@lru_cache(maxsize=64)
def _report(kind: str, where: str) -> None:
    """Once for each fault, which would otherwise fill a terminal or a log at every move."""
    log.error("A bot failed with %s, so plain moves are made for it.\n%s", kind, where)


def play_out_come_what_may(table: Table) -> Table:
    while table.in_play:
        table = play_come_what_may(table)
    return table
