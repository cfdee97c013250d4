"""Deletes rooms and players, in steps that are short enough not to hold up other tables."""

from sqlite3 import Connection

from thirtyone.protocol.coach import Skill
from thirtyone.protocol.player import RoomKind
from thirtyone.storage import alarms, names
from thirtyone.storage.database import as_json
from thirtyone.storage.memberships import Role

# One step ends after about this many rows that lie together, or this many that are scattered over the file.
ADJACENT_ROWS, SCATTERED_ROWS = 2000, 100

_IDLE = f"""SELECT kind, id FROM (
        SELECT 'table' AS kind, id, changed FROM tables WHERE kind = 'browser'
        UNION ALL SELECT 'sheet', id, changed FROM sheets
            WHERE evening IS NULL OR evening NOT IN (SELECT id FROM evenings)
        UNION ALL SELECT 'evening', id, changed FROM evenings) AS rooms
    WHERE changed < :since
    AND NOT EXISTS (SELECT 1 FROM memberships WHERE room = rooms.id AND role = {Role.CURRENT:d} AND seen >= :since)
    AND coalesce(
        (SELECT played FROM steps WHERE table_id = rooms.id ORDER BY game DESC, position DESC LIMIT 1), 0) < :since"""


def delete_room(db: Connection, room: str) -> bool:
    """Delete a room with its names. Return whether `purge_games` has some of its games left to delete."""
    for table in ("tables", "sheets", "evenings"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (room,))
    alarms.forget(db, room)
    for table in ("memberships", "devices", "grants"):
        db.execute(f"DELETE FROM {table} WHERE room = ?", (room,))
    names.forget_all(db, room)
    db.execute("INSERT OR IGNORE INTO deleted_rooms VALUES (?)", (room,))
    return _purge(db, room)


def purge_is_due(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM deleted_rooms LIMIT 1").fetchall())


def purge_games(db: Connection) -> bool:
    """Delete some games of rooms that are gone, and return whether there may be more."""
    found = db.execute("SELECT id FROM deleted_rooms LIMIT 1").fetchall()
    if found:
        _purge(db, found[0][0])
    return bool(found)


def _purge(db: Connection, room: str) -> bool:
    """Delete games. Each player keeps their own placings and figures, without a name."""
    limit = db.total_changes + ADJACENT_ROWS
    query = """SELECT number FROM games WHERE table_id = :room
        UNION SELECT number FROM sheet_games WHERE sheet_id = :room LIMIT :most"""
    while games := db.execute(query, {"room": room, "most": SCATTERED_ROWS}).fetchall():
        for (game,) in games:
            if db.total_changes > limit:
                return True
            key = room, game
            db.execute("DELETE FROM steps WHERE table_id = ? AND game = ?", key)
            db.execute("DELETE FROM games WHERE table_id = ? AND number = ?", key)
            db.execute("DELETE FROM sheet_games WHERE sheet_id = ? AND number = ?", key)
            db.execute("DELETE FROM mistakes WHERE room = ? AND game = ?", key)
            unowned = "player IS NULL OR ended IS NULL OR lent OR absent"
            db.execute(f"DELETE FROM seats WHERE room = ? AND game = ? AND ({unowned})", key)
            update = "UPDATE seats SET name = NULL, skill = coalesce(skill, ?) WHERE room = ? AND game = ?"
            db.execute(update, (as_json(Skill()), *key))
    db.execute("DELETE FROM deleted_rooms WHERE id = ?", (room,))
    return False


def idle_rooms(db: Connection, since: float) -> list[tuple[RoomKind, str]]:
    """List the rooms that nobody has changed or visited since a time, except terminal games and evenings' sheets."""
    return db.execute(_IDLE, {"since": since}).fetchall()


def is_idle(db: Connection, room: str, since: float) -> bool:
    return bool(db.execute(f"{_IDLE} AND id = :room", {"since": since, "room": room}).fetchall())


def idle_players(db: Connection, since: float) -> list[int]:
    """List the players who have not been here since a time, and who have no place in any room."""
    query = f"""SELECT id FROM players WHERE seen < ? AND id NOT IN (SELECT player FROM erasures)
        AND NOT EXISTS (SELECT 1 FROM memberships WHERE player = players.id AND role = {Role.CURRENT:d})"""
    return [player for (player,) in db.execute(query, (since,))]


def delete_idle_player(db: Connection, player: int, since: float) -> bool:
    """Like `delete_player`, unless the player has come back meanwhile."""
    idle = db.execute("SELECT 1 FROM players WHERE id = ? AND seen < ?", (player, since)).fetchall()
    return bool(idle) and delete_player(db, player)


def delete_player(db: Connection, player: int) -> bool:
    """Delete some of a player's own rows, and at last the player. Return whether there are more."""
    some = player, SCATTERED_ROWS
    if db.execute("DELETE FROM mistakes WHERE id IN (SELECT id FROM mistakes WHERE player = ? LIMIT ?)", some).rowcount:
        return True
    seats = db.execute("SELECT room, game, seat FROM seats WHERE player = ? LIMIT ?", some).fetchall()
    # Their seats stay in the leagues of the tables that are left, and nobody can inherit those games.
    where = "WHERE room = ? AND game = ? AND seat = ?"
    db.executemany(f"DELETE FROM seats {where} AND room NOT IN (SELECT id FROM tables)", seats)
    db.executemany(f"UPDATE seats SET player = NULL, lent = 1, skill = NULL, deeds = NULL {where}", seats)
    if not seats:
        db.execute("DELETE FROM players WHERE id = ?", (player,))
    return bool(seats)
