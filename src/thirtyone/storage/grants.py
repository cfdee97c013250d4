"""Stores the links that give something. Only the hash of a link's key is kept."""

import secrets
from sqlite3 import Connection
from typing import Literal, NamedTuple

from thirtyone.protocol.identity import hashed
from thirtyone.table.table import Table

# A sheet keeps this many unused links, and drops the oldest.
MAX_KEEPER_LINKS = 20


class Grant(NamedTuple):
    key: str  # hashed
    gives: Literal["player", "seat", "keeper"]  # a personal link gives all that its issuer has
    issuer: int | None  # None if it is from whoever runs the server
    room: str | None = None
    member: int | None = None
    cookie: str | None = None  # of the device that shows a personal link
    reusable: bool = False


def add(db: Connection, grant: Grant) -> None:
    db.execute("INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?, ?, ?, ?)", grant)


def issue(db: Connection, issuer: int | None, room: str, member: int | None = None) -> str:
    """Return the key of a new link to a member's seat, which replaces any other, or else to a sheet."""
    key = secrets.token_hex(16)
    db.execute("DELETE FROM grants WHERE room = ? AND member = ?", (room, member))
    add(db, Grant(hashed(key), "keeper" if member is None else "seat", issuer, room, member))
    oldest = """SELECT rowid FROM grants WHERE room = ? AND gives = 'keeper' AND NOT reusable
        ORDER BY rowid DESC LIMIT -1 OFFSET ?"""
    db.execute(f"DELETE FROM grants WHERE rowid IN ({oldest})", (room, MAX_KEEPER_LINKS))
    return key


def find(db: Connection, key: str, room: str | None) -> Grant | None:
    """Find a room's link or, with no room, a personal link. A key may have been put into capitals on its way."""
    rows = db.execute(
        "SELECT * FROM grants WHERE key IN (?, ?) AND room IS ?", (hashed(key), hashed(key.lower()), room)
    )
    return next(map(Grant._make, rows.fetchall()), None)


def use(db: Connection, grant: Grant) -> None:
    db.execute("DELETE FROM grants WHERE key = ? AND NOT reusable", (grant.key,))


def claimed_members(db: Connection, room: str) -> set[int]:
    return {member for (member,) in db.execute("SELECT member FROM grants WHERE room = ? AND gives = 'seat'", (room,))}


def follow_table(db: Connection, before: Table, table: Table) -> None:
    """Revoke the links to seats that have changed hands or are gone."""
    holders = {(member.id, member.player) for member in table.present}
    changed = [member.id for member in before.present if (member.id, member.player) not in holders]
    db.executemany("DELETE FROM grants WHERE room = ? AND member = ?", [(table.id, member) for member in changed])


def revoke_deputies(db: Connection, room: str, members: list[int], trusted: list[int | None]) -> None:
    """Revoke the links to these members' seats that a player has made, other than a trusted one."""
    for member in members:
        query = "SELECT key, issuer FROM grants WHERE room = ? AND member = ? AND issuer NOTNULL"
        keys = [(key, room) for key, issuer in db.execute(query, (room, member)) if issuer not in trusted]
        db.executemany("DELETE FROM grants WHERE key = ? AND room = ?", keys)


def revoke_room(db: Connection, room: str) -> None:
    db.execute("DELETE FROM grants WHERE room = ?", (room,))


def revoke(db: Connection, player: int) -> None:
    """Revoke each link that a device of the player's may hold: those that they made, and those to their places."""
    db.execute("DELETE FROM grants WHERE issuer = ?", (player,))
    db.execute(
        """DELETE FROM grants WHERE rowid IN (
            SELECT grants.rowid FROM memberships JOIN grants USING (room) WHERE player = ?
            AND (grants.member = memberships.member OR gives = 'keeper' AND issuer IS NULL))""",
        (player,),
    )


def any_for(db: Connection, room: str) -> bool:
    return bool(db.execute("SELECT 1 FROM grants WHERE room = ? LIMIT 1", (room,)).fetchall())
