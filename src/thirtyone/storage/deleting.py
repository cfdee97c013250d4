"""Deletes tables and score sheets, and finds those that nobody uses."""

from collections.abc import Iterable
from sqlite3 import Connection

from thirtyone.coach.shapes import Skill
from thirtyone.storage.database import as_json

_ROWS_OF_A_ROOM = {
    "steps": "table_id",
    "games": "table_id",
    "tables": "id",
    "sheet_games": "sheet_id",
    "sheets": "id",
    "holdings": "room",
    "spare_keys": "room",
    "mistakes": "room",
}
_IDLE = """SELECT id FROM (
        SELECT id, changed FROM tables WHERE kind = 'browser' UNION ALL SELECT id, changed FROM sheets) AS rooms
    WHERE changed < :since
    AND NOT EXISTS (SELECT 1 FROM holdings WHERE room = rooms.id AND seen >= :since)
    AND coalesce(
        (SELECT played FROM steps WHERE table_id = rooms.id ORDER BY game DESC, position DESC LIMIT 1), 0) < :since"""


def delete_rooms(db: Connection, rooms: Iterable[str]) -> None:
    """Delete tables or sheets. Each player keeps their own placings and figures, without a name."""
    for room in rooms:
        for table, column in _ROWS_OF_A_ROOM.items():
            db.execute(f"DELETE FROM {table} WHERE {column} = ?", (room,))
        db.execute("DELETE FROM seats WHERE room = ? AND (player IS NULL OR ended IS NULL OR lent)", (room,))
        db.execute("UPDATE seats SET name = '', skill = coalesce(skill, ?) WHERE room = ?", (as_json(Skill()), room))


def idle_rooms(db: Connection, since: float) -> list[str]:
    """List the browser's tables and the sheets that have been neither changed nor visited since a time."""
    return [room for (room,) in db.execute(_IDLE, {"since": since})]


def delete_rooms_still_idle(db: Connection, rooms: Iterable[str], since: float) -> None:
    query = f"{_IDLE} AND id = :room"
    delete_rooms(db, [room for room in rooms if db.execute(query, {"since": since, "room": room}).fetchall()])


def delete_idle_players(db: Connection, since: float) -> None:
    """Forget the players who have not been here since a time, and who hold no seat or sheet."""
    query = "SELECT id FROM players WHERE seen < ? AND NOT EXISTS (SELECT 1 FROM holdings WHERE player = players.id)"
    for (player,) in db.execute(query, (since,)).fetchall():
        delete_player(db, player)


def delete_player(db: Connection, player: int) -> None:
    # Their seats stay in the leagues of the tables that are left, and nobody can inherit those games.
    db.execute("DELETE FROM seats WHERE player = ? AND room NOT IN (SELECT id FROM tables)", (player,))
    db.execute("UPDATE seats SET lent = 1, skill = NULL WHERE player = ?", (player,))
    db.execute("DELETE FROM players WHERE id = ?", (player,))
