"""How long a table waits before it moves for a bot, or for a person whose time runs out."""

from itertools import pairwise
from math import inf

from thirtyone.engine.events import Happening
from thirtyone.table.lessons import waits_for_reader
from thirtyone.table.passing import shared_seats
from thirtyone.table.table import Table
from thirtyone.words.events import replaces_low_widow

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.4}
# People have this many seconds to take in the last event before a bot follows it.
PAUSES = {Happening.DRAW: 0.8, Happening.TAKE: 0.9, Happening.DEAL: 2.0, Happening.KNOCK: 1.8}
USUAL_PAUSE = 1.2
CUT_PAUSE = 1.5
# At any pace, the page shows a low widow for this many seconds before it turns up the next.
LOW_WIDOW_PAUSE = 1.8
LESSON_PAUSE = 2.0
# On a device that is passed round, the timer allows this many seconds more.
HAND_OVER = 15


def seconds_until_move(table: Table) -> float:
    """Return the wait after the last move, which is infinite if the table waits for a person."""
    mover, game, settings = table.mover, table.game, table.roster.settings
    if mover is None or game is None:
        return inf
    if not mover.played_by_bot:
        return (settings.timer or inf) + (HAND_OVER if shared_seats(table, mover.holder) else 0)
    if waits_for_reader(table):
        return inf
    if table.lesson_step:
        return LESSON_PAUSE
    low_widows, last = 0, Happening.CUT
    for event, previous in pairwise(reversed(game.view(None).events)):
        last = event.kind
        if not replaces_low_widow(event, previous):
            break
        low_widows += 1
    pause = PAUSES.get(last, USUAL_PAUSE) + (CUT_PAUSE if last is Happening.DEAL and not game.results else 0)
    return pause * PACES[settings.pace] + low_widows * LOW_WIDOW_PAUSE
