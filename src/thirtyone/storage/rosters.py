"""Reads a table's roster, and refuses one that is damaged."""

from sqlite3 import Connection

import msgspec

from thirtyone.engine.rules import Rules
from thirtyone.table.roster import Roster
from thirtyone.table.table import BROWSER


def read_roster(db: Connection, table_id: str, kind: str) -> Roster | None:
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
    return roster


def member_name(db: Connection, table_id: str, member: int) -> str | None:
    """Give what a member of a browser table is called, if both are still there."""
    roster = read_roster(db, table_id, BROWSER)
    return next((each.name for each in roster.members if each.id == member), None) if roster else None
