"""Reads and writes tournament evenings, each as JSON with ids in place of names."""

import time
from contextlib import suppress
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from thirtyone.engine.rules import Rules
from thirtyone.evening.evening import Evening, SheetState
from thirtyone.scoresheet.game import places
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import memberships, names
from thirtyone.storage.database import UNREADABLE, as_json
from thirtyone.storage.sheets import read_sheet


def write_evening(db: Connection, evening: Evening) -> None:
    ids = dict(zip(evening.typed_names, names.name_ids(db, evening.id, evening.typed_names), strict=True))
    people = tuple(replace(each, name=str(ids[each.name])) for each in evening.people)
    stored = replace(evening, people=people, title=evening.title and str(ids[evening.title]))
    row = evening.id, evening.board, as_json(stored), time.time()
    db.execute("INSERT OR REPLACE INTO evenings VALUES (?, ?, ?, ?)", row)
    names.forget_unused(db, evening.id, set(ids.values()))
    memberships.follow_keepers(db, evening.id, "evening", evening.keepers)


def read_evening(db: Connection, evening_id: str) -> Evening | None:
    """Raise `ValueError` if it is damaged."""
    found = db.execute("SELECT evening, board FROM evenings WHERE id = ?", (evening_id,)).fetchall()
    if not found:
        return None
    evening, texts = msgspec.json.decode(found[0][0], type=Evening), names.room_names(db, evening_id)
    Rules.from_dict(evening.plan.rules)
    if (evening.id, evening.board) != (evening_id, found[0][1]) or not _adds_up(evening):
        raise ValueError("its tables do not add up")
    people = tuple(replace(each, name=texts[int(each.name)]) for each in evening.people)
    return replace(evening, people=people, title=evening.title and texts[int(evening.title)])


def _adds_up(evening: Evening) -> bool:
    known = {person.id for person in evening.people if 0 <= person.id < evening.next_id}
    for stage in evening.stages:
        seats = [len(table.people) for table in stage.tables]
        if min(seats, default=0) < 2 or sum(seats) != len(stage.people & known):
            return False
        if any(len(table.typed) not in (0, len(table.people)) for table in stage.tables):
            return False
    return len(known) == len(evening.people) and sum(evening.plan.shares) <= 100


def evening_behind(db: Connection, board: str) -> str | None:
    found = db.execute("SELECT id FROM evenings WHERE board = ?", (board,)).fetchall()
    return str(found[0][0]) if found else None


def sheet_ids(db: Connection, evening_id: str) -> list[str]:
    return [sheet for (sheet,) in db.execute("SELECT id FROM sheets WHERE evening = ?", (evening_id,))]


def read_sheets(db: Connection, evening_id: str) -> dict[str | None, SheetState]:
    """A damaged sheet is left out, so that the organiser can enter its result instead."""
    found: dict[str | None, SheetState] = {}
    for sheet_id in sheet_ids(db, evening_id):
        with suppress(*UNREADABLE):
            if sheet := read_sheet(db, sheet_id):
                found[sheet_id] = state_of(sheet)
    return found


def state_of(sheet: Sheet) -> SheetState:
    return SheetState(len(sheet.ledger.results), () if sheet.ledger.winner is None else places(sheet.games[-1]))
