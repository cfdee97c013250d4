"""Saves the changes that rooms commit."""

from collections.abc import Callable, Iterable
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.evening.evening import Evening
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import alarms, evenings, sheets, tables
from thirtyone.table.table import Table
from thirtyone.table.timing import next_due


class Change(NamedTuple):
    """A room's value as it is stored, or None for a new one, and what it becomes."""

    before: Table | Sheet | Evening | None
    after: Table | Sheet | Evening
    also: Callable[[Connection], object] | None = None  # runs first, in the same transaction


def save(db: Connection, changes: Iterable[Change]) -> None:
    steps = []
    for before, after, also in changes:
        if also:
            also(db)
        if isinstance(after, Evening):
            evenings.write_evening(db, after)
        elif isinstance(after, Sheet):
            assert before is None or isinstance(before, Sheet)
            sheets.write_sheet(db, after, before)
        else:
            assert before is None or isinstance(before, Table)
            tables.write_table(db, after, before)
            if after.is_slow or (before and before.is_slow):
                alarms.set_alarm(db, after.id, next_due(after) if after.is_slow else inf)
                alarms.review_notices(db, after.id)
            steps += tables.new_steps(before, after)
    tables.write_steps(db, steps)
