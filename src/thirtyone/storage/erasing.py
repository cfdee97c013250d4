"""Stores the erasures that have begun, and takes a player's name out of a room's earlier games."""

import json
from collections.abc import Collection, Mapping
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.protocol.player import RoomKind
from thirtyone.storage import devices, grants, names
from thirtyone.storage.memberships import Role

EMPTY_LOG, VACUUM = "empty log", "vacuum"  # the names of chores


class Erasure(NamedTuple):
    player: int
    language: str  # of the placeholders
    names: frozenset[int]  # the ids of those that they said were theirs


class Appearance(NamedTuple):
    """One name under which someone appears in a room's games."""

    member: int | None
    player: int | None
    name_id: int
    name: str
    bot: bool
    device_of: int | None
    finished: bool
    latest_game: int


def unowned_names(db: Connection, player: int) -> dict[tuple[RoomKind, str], dict[int, str]]:
    """Return the names that only the player can recognise as theirs, in each room that would outlast them.

    Those are all names on a sheet, and at a table those in games from before members were stored.
    """
    rooms = db.execute(
        """SELECT kind, room FROM memberships own
        WHERE player = :player AND (kind = 'table' OR role = :current AND EXISTS (
            SELECT 1 FROM memberships WHERE room = own.room AND player != own.player AND role = :current))
        AND room NOT IN (SELECT id FROM sheets WHERE evening NOTNULL) ORDER BY seen DESC""",
        {"player": player, "current": Role.CURRENT},
    )
    found = {}
    for kind, room in rooms.fetchall():
        query = "SELECT DISTINCT name FROM seats WHERE room = ? AND member IS NULL AND bot IS NULL"
        if ids := [name_id for (name_id,) in db.execute(query, (room,))]:
            texts = names.room_names(db, room)
            found[kind, room] = {name_id: texts[name_id] for name_id in ids if name_id in texts}
    return found


def begin(db: Connection, erasure: Erasure) -> set[str]:
    """Revoke all of a player's tokens, and record that the rest is to be erased. Return the revoked tokens."""
    row = erasure.player, erasure.language, json.dumps(sorted(erasure.names))
    db.execute("INSERT OR IGNORE INTO erasures SELECT id, ?2, ?3 FROM players WHERE id = ?1", row)
    db.execute("INSERT OR IGNORE INTO chores VALUES (?)", (EMPTY_LOG,))
    grants.revoke(db, erasure.player)
    return devices.revoke(db, erasure.player)


def unfinished(db: Connection) -> list[Erasure]:
    rows = db.execute("SELECT player, language, names FROM erasures")
    return [Erasure(player, language, frozenset(json.loads(ids))) for player, language, ids in rows]


def chores(db: Connection) -> set[str]:
    """Return what has to be done before the files hold nothing that was erased."""
    return {name for (name,) in db.execute("SELECT name FROM chores")}


def note_log_emptied(db: Connection) -> None:
    db.execute("DELETE FROM chores WHERE name = ? AND NOT EXISTS (SELECT 1 FROM erasures)", (EMPTY_LOG,))


def appearances(db: Connection, room: str) -> list[Appearance]:
    texts = names.room_names(db, room)
    rows = db.execute(
        """SELECT member, player, name, bot IS NOT NULL, device_of, place NOTNULL, max(game) FROM seats
        WHERE room = ? GROUP BY 1, 2, 3, 4, 5, 6""",
        (room,),
    )
    return [Appearance(member, player, name, texts[name], *rest) for member, player, name, *rest in rows]


def rename(db: Connection, room: str, player: int, new_names: Mapping[Appearance, str], kept: Collection[str]) -> None:
    """Rename appearances, and drop the player's other traces in the room. `kept` has the names of its members."""
    for old, name_id in zip(new_names, names.name_ids(db, room, new_names.values()), strict=True):
        db.execute(
            """UPDATE seats SET name = ?
            WHERE room = ? AND member IS ? AND player IS ? AND name = ? AND (place NOTNULL) = ?""",
            (name_id, room, old.member, old.player, old.name_id, old.finished),
        )
    names.forget_unused(db, room, names.name_ids(db, room, kept))
    db.execute("DELETE FROM memberships WHERE room = ? AND player = ?", (room, player))
