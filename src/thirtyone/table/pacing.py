"""Says how long a table waits before it moves by itself, for a bot or for a person whose time runs out."""

from math import inf

from thirtyone.engine.events import Happening
from thirtyone.table.table import Table

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.4}
# People have this many seconds to take in the last event before a bot follows it.
PAUSES = {Happening.DRAW: 0.8, Happening.TAKE: 0.9, Happening.DEAL: 2.0, Happening.KNOCK: 1.8}
USUAL_PAUSE = 1.2
CUT_PAUSE = 1.5
# A learner reads a page while two bots play, and a turn at the pile is two moves.
LESSON_PAUSES = {"pile": 1.8, "widow": 3.6}


def seconds_until_move(table: Table) -> float:
    """Give the wait after the last move. It is infinite if the table waits for a person."""
    mover, game, settings = table.mover, table.game, table.roster.settings
    if mover is None or game is None:
        return inf
    if not mover.played_by_bot:
        return settings.timer or inf
    if table.lesson_step:
        return LESSON_PAUSES[game.rules.exchange]
    last = game.view(None).events[-1].kind
    pause = PAUSES.get(last, USUAL_PAUSE) + (CUT_PAUSE if last is Happening.DEAL and not game.results else 0)
    return pause * PACES[settings.pace]
