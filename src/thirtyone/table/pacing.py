"""How long a table waits before it moves for a bot, or for a person whose time runs out.

These are times for people to take a move in. The page queues its own animations, so none of them is repeated here.
"""

from math import inf

from thirtyone.engine.events import Event, Happening
from thirtyone.table.lessons import waits_for_reader
from thirtyone.table.passing import shared_seats
from thirtyone.table.table import Table

PACES = {"slow": 2.5, "normal": 1.0, "fast": 0.5}
# The seconds after each kind of event. A draw and its discard are one gesture.
PAUSES = {
    Happening.DRAW: 0.0,
    Happening.TAKE: 0.35,
    Happening.PASS: 0.5,
    Happening.DEAL: 0.9,
    Happening.KNOCK: 1.1,
    Happening.SHOW: 1.8,
}
DISCARD_PAUSE, WIDOW_PAUSE = 0.55, 0.9
# Someone who is alone with bots has no need to take in their own move.
OWN_MOVE_PAUSE = 0.2
HURRIED_PAUSE = 0.08
LESSON_PAUSE = 2.0
# On a device that is passed round, the timer allows this many seconds more.
HAND_OVER = 15


def seconds_until_move(table: Table, hurried: bool = False) -> float:
    """Return the wait after the last move, which is infinite if the table waits for a person."""
    mover, game, settings = table.mover, table.game, table.roster.settings
    if mover is None or game is None:
        return inf
    if not mover.played_by_bot:
        return settings.timer + (HAND_OVER if shared_seats(table, mover.holder) else 0) if settings.timer else inf
    if waits_for_reader(table):
        return inf
    if table.lesson_step:
        return LESSON_PAUSE
    last = game.view(None).events[-1]
    pause = _pause_after(last, table) * PACES[settings.pace]
    return min(pause, HURRIED_PAUSE) if hurried else pause


def _pause_after(event: Event, table: Table) -> float:
    people = [seat for seat, member in enumerate(table.members_by_seat) if not member.played_by_bot]
    if people == [event.seat] and event.kind in (Happening.DISCARD, Happening.SWAP, Happening.SWAP_ALL, Happening.PASS):
        return OWN_MOVE_PAUSE
    return PAUSES.get(event.kind, WIDOW_PAUSE if table.has_widow else DISCARD_PAUSE)
