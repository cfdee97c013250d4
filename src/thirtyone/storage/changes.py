"""Saves the changes that rooms commit."""

from collections.abc import Callable, Iterable
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import alarms, sheets, tables
from thirtyone.table.table import Table
from thirtyone.table.timing import next_due


class Change(NamedTuple):
    """A table or a sheet as it is stored, or None for a new one, and what it becomes."""

    before: Table | Sheet | None
    after: Table | Sheet
    also: Callable[[Connection], object] | None = None  # runs first, in the same transaction


def save(db: Connection, changes: Iterable[Change]) -> None:
    steps = []
    for before, after, also in changes:
        if also:
            also(db)
        if isinstance(after, Sheet):
            assert not isinstance(before, Table)
            sheets.write_sheet(db, after, before)
        else:
            assert not isinstance(before, Sheet)
            tables.write_table(db, after, before)
            if after.is_slow or (before and before.is_slow):
                alarms.set_alarm(db, after.id, next_due(after) if after.is_slow else inf)
                alarms.review_notices(db, after.id)
            steps += tables.new_steps(before, after)
    tables.write_steps(db, steps)
