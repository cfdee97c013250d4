"""Automatic moves: a bot's, a stand-in's, or those of a person whose time is up."""

import logging
import traceback
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from thirtyone.bots.builtin import table_bot
from thirtyone.engine.events import Happening
from thirtyone.engine.steps import KNOCK, PASS, Move
from thirtyone.engine.view import View
from thirtyone.game.shuffle import branch
from thirtyone.table.table import Table

STAND_IN = "steady"
# A table remembers so many of the events that its timer made.
MOST_TIMED_OUT = 100

log = logging.getLogger("thirtyone")


class BotTurn(NamedTuple):
    level: str
    seed: int | None
    view: View


def next_decision(table: Table) -> BotTurn:
    mover, game, seed = table.mover, table.game, table.seed
    assert mover is not None and game is not None
    # A seed for each position makes a resumed game the same as an unbroken one.
    own_seed = None if seed is None else branch(~seed, table.position)
    return BotTurn(mover.bot or STAND_IN, own_seed, game.view(game.turn))


def decide(decision: BotTurn, search: bool = False) -> Move:
    """Return the bot's move, or any legal one if the bot fails, because a bot must not stop a game."""
    legal = decision.view.legal_moves
    try:
        move = table_bot(decision.level, decision.seed, search)(decision.view)
        if move not in legal:
            raise ValueError("the move is illegal")
    except Exception as error:
        # The error's message is left out, as it could name the bot's cards.
        _report(type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        # A knock brings the end of the round nearer.
        return next((move for move in (KNOCK, PASS) if move in legal), legal[0])
    return move


@lru_cache(maxsize=64)
def _report(kind: str, where: str) -> None:
    """Log each fault once, or it would fill a terminal or a log at every move."""
    log.error("A bot failed with %s, so plain moves are made for it.\n%s", kind, where)


def play_for_mover(table: Table, choose: Callable[[BotTurn], Move] = decide) -> Table:
    """Make one move for a bot. For a person whose time is up, make the rest of their turn."""
    mover, step = table.mover, table.lesson_step
    table = table.play(step.move if step else choose(next_decision(table)))
    if mover and not mover.played_by_bot and table.game and table.game.view(table.game.turn).picked:
        return play_for_mover(table, choose)
    return table


def play_for_late_mover(table: Table) -> Table:
    """Finish the turn of a person whose time is up, and note that the timer made it."""
    assert table.game is not None
    seat, first, after = table.game.turn, len(table.game.view(None).events), play_for_mover(table)
    assert after.game is not None and table.mover is not None
    events = enumerate(after.game.view(None).events.since(first), first)
    made = [at for at, event in events if event.seat == seat and event.kind not in (Happening.DEAL, Happening.SHOW)]
    after = after.miss(table.mover.id)
    return after.with_roster(timed_out=(*table.roster.timed_out, *made)[-MOST_TIMED_OUT:])
