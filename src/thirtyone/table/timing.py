"""When a table next moves by itself. It follows from stored times alone, so it holds across restarts."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from thirtyone.protocol.table import SLOW_TIMER, Settings
from thirtyone.protocol.wire import Refused
from thirtyone.table.pacing import seconds_until_move
from thirtyone.table.table import MOST_STAMPS, Stamp, Table

# Whoever was to move during an outage has at least this many seconds after it.
AFTER_OUTAGE = 3600


class Outage(NamedTuple):
    """A time in which the server did not run."""

    began: float
    ended: float


def next_due(table: Table, outages: Iterable[Outage] = (), not_before: float = 0, hurried: bool = False) -> float:
    """Return when a bot is to move, or a person's time runs out. `not_before` delays the start of the wait."""
    if is_paused(table):
        return inf
    since = max(table.moved, table.roster.restarted, not_before)
    due = since + seconds_until_move(table, hurried)
    for began, ended in outages if table.is_slow and waits_for_person(table) else ():
        if since < ended and began < due:
            due = max(due + ended - max(began, since), ended + AFTER_OUTAGE)
    return due


def waits_for_person(table: Table) -> bool:
    return (mover := table.mover) is not None and not mover.played_by_bot


def is_paused(table: Table) -> bool:
    """Return whether a slow table waits for anyone to come back, because all of its people have missed a turn."""
    missed, mover = table.roster.missed, table.mover
    if not (missed and table.is_slow and mover and mover.id in missed) or mover.gone:
        return False
    return all(member.id in missed for member in table.people_still_in)


def stamped(table: Table, before: Table | None, now: float) -> Table:
    """Record the time of whatever has happened since `before`."""
    if before and (
        table.roster.settings.timer != before.roster.settings.timer
        or (table.game is before.game and table.roster is not before.roster and _waits_again(table, before))
    ):
        table = table.with_roster(restarted=now)
    same_game = before is not None and before.roster.game_number == table.roster.game_number
    if table.game is None or (before and same_game and before.position == table.position):
        return table
    stamps = table.stamps if same_game else ()
    if table.is_slow:
        stamps = (*stamps, Stamp(len(table.game.view(None).events), now))[-MOST_STAMPS:]
    return table._replace(moved=now, stamps=stamps)


def _waits_again(table: Table, before: Table) -> bool:
    return waits_for_person(table) and not is_paused(table) and (is_paused(before) or not waits_for_person(before))


def reject_slow_timer(settings: Settings) -> None:
    """For a table on a phone, where nothing runs while the page is closed."""
    if settings.timer >= SLOW_TIMER:
        raise Refused("bad_message", f"Only a server has slow tables: a timer of {settings.timer} seconds is too long")
