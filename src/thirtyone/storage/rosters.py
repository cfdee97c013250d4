"""Reads and writes a table's roster, which is stored as JSON with ids in place of names."""

import time
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from thirtyone.engine.rules import Rules
from thirtyone.storage import names
from thirtyone.storage.database import as_json
from thirtyone.table.roster import Roster
from thirtyone.table.table import BROWSER, Table


def read_roster(db: Connection, table_id: str, kind: str = BROWSER) -> Roster | None:
    """Return a table's roster, or None if there is no such table. Raise `ValueError` if it is damaged."""
    found = db.execute("SELECT roster FROM tables WHERE id = ? AND kind = ?", (table_id, kind)).fetchall()
    if not found:
        return None
    roster = msgspec.json.decode(found[0][0], type=Roster)
    Rules.from_dict(roster.rules)
    ids, seats = {member.id for member in roster.members}, set(roster.seats)
    distinct = len(ids) == len(roster.members) and len(seats) == len(roster.seats)
    if not (distinct and seats <= ids and roster.host in {*ids, None} and all(id < roster.next_id for id in ids)):
        raise ValueError("its members do not add up")
    if bool(roster.game_number) != bool(seats):
        raise ValueError("its game is missing")
    texts = names.room_names(db, table_id)
    members = tuple(replace(each, name=texts[int(each.name)]) for each in roster.members)
    return replace(roster, members=members, title=roster.title and texts[int(roster.title)])


def write_roster(db: Connection, table: Table, before: Table | None) -> None:
    roster, typed = table.roster, table.roster.typed_names
    ids = dict(zip(typed, names.name_ids(db, table.id, typed), strict=True))
    members = tuple(replace(member, name=str(ids[member.name])) for member in roster.members)
    stored = replace(roster, members=members, title=roster.title and str(ids[roster.title]))
    db.execute(
        "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)", (table.id, table.kind, as_json(stored), time.time())
    )
    if before and set(before.roster.typed_names) - set(typed):
        names.forget_unused(db, table.id, ids.values())


def member_name(db: Connection, table_id: str, member: int) -> str | None:
    roster = read_roster(db, table_id)
    return next((each.name for each in roster.members if each.id == member), None) if roster else None
