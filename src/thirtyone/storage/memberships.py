"""Indexes rooms by player. Who holds a place is decided by the room's own value, and these rows follow it."""

import time
from enum import IntEnum
from sqlite3 import Connection

from thirtyone.protocol.player import RoomKind
from thirtyone.table.table import Table

# SQL for the member whose turn it is at the table of a membership that is aliased as `own`.
MOVER = "(SELECT mover FROM steps WHERE table_id = own.room ORDER BY game DESC, position DESC LIMIT 1)"


class Role(IntEnum):
    FORMER = 0  # the room may still have their name
    DISPLACED = 1  # their seat has moved to another device
    CURRENT = 2  # they have a seat, or keep the score


def follow_table(db: Connection, table: Table) -> None:
    places: dict[int, tuple[Role, int | None]] = {
        lost.player: (Role.DISPLACED, None) for lost in table.roster.lost if lost.player and not lost.removed
    }
    seated = {member.player: (Role.CURRENT, member.id) for member in table.present if member.player}
    _follow(db, table.id, "table", places | seated, solo=len(seated) == 1 and not places.keys() - seated.keys())


def follow_keepers(db: Connection, room: str, kind: RoomKind, keepers: tuple[int, ...]) -> None:
    _follow(db, room, kind, dict.fromkeys(keepers, (Role.CURRENT, None)), solo=False)


def _follow(db: Connection, room: str, kind: RoomKind, places: dict[int, tuple[Role, int | None]], solo: bool) -> None:
    rows = db.execute("SELECT player, role, member, solo FROM memberships WHERE room = ?", (room,))
    stored = {player: tuple(rest) for player, *rest in rows}
    for player in stored.keys() | places.keys():
        row = *places.get(player, (Role.FORMER, None)), solo
        if stored.get(player) != row:
            # A roster can name a player who has since been dropped as idle.
            db.execute(
                "INSERT OR REPLACE INTO memberships SELECT id, ?, ?, ?, ?, ?, "
                "coalesce((SELECT seen FROM memberships WHERE player = id AND room = ? AND role = ?), ?) "
                "FROM players WHERE id = ?",
                (room, kind, *row, room, row[0], time.time(), player),
            )


def role_of(db: Connection, player: int | None, room: str) -> Role:
    found = db.execute("SELECT role FROM memberships WHERE player = ? AND room = ?", (player, room)).fetchall()
    return Role(found[0][0]) if found else Role.FORMER


def rooms_of(db: Connection, player: int) -> list[tuple[RoomKind, str]]:
    return db.execute("SELECT kind, room FROM memberships WHERE player = ?", (player,)).fetchall()


def note_visit(db: Connection, player: int, room: str, seen: float) -> None:
    db.execute("UPDATE memberships SET seen = ? WHERE player = ? AND room = ?", (seen, player, room))
    db.execute("UPDATE players SET seen = ? WHERE id = ?", (time.time(), player))
