"""Stores each name that people typed in one place, so that erasing it leaves no copy in the file.

`secure_delete` is not enough: when SQLite moves rows between pages it can leave old copies behind, and about one
deleted row in a hundred survives that way. Rows of `name_texts` are appended, keep their size and are never deleted,
so they never move. Every other table refers to a name by its id.
"""

from collections.abc import Container, Iterable
from sqlite3 import Connection

from thirtyone.protocol.names import MAX_NAME

_SIZE = 4 * MAX_NAME  # in UTF-8
_FREE = ""  # the room of an id that can be used again


def room_names(db: Connection, room: str) -> dict[int, str]:
    rows = db.execute("SELECT id, CAST(text AS BLOB) FROM names JOIN name_texts USING (id) WHERE room = ?", (room,))
    return {name_id: text.rstrip(b"\0").decode(errors="replace") for name_id, text in rows}


def name_ids(db: Connection, room: str, names: Iterable[str]) -> list[int]:
    """Return the id of each name, storing those that are new to the room."""
    known, ids = {name: name_id for name_id, name in room_names(db, room).items()}, []
    for name in names:
        if name not in known:
            known[name] = _add(db, room, name)
        ids.append(known[name])
    return ids


def overwrite(db: Connection, name_id: int, name: str) -> None:
    db.execute("UPDATE name_texts SET text = ? WHERE id = ?", (name.encode().ljust(_SIZE, b"\0"), name_id))


def forget_unused(db: Connection, room: str, kept: Container[int] = ()) -> None:
    """Blank a room's names, except those in `kept` and those that a stored game has."""
    query = "SELECT id FROM names WHERE room = :room EXCEPT SELECT name FROM seats WHERE room = :room"
    _forget(db, [name_id for (name_id,) in db.execute(query, {"room": room}) if name_id not in kept])


def forget_all(db: Connection, room: str) -> None:
    _forget(db, [name_id for (name_id,) in db.execute("SELECT id FROM names WHERE room = ?", (room,))])


def _forget(db: Connection, ids: list[int]) -> None:
    for name_id in ids:
        overwrite(db, name_id, "")
        db.execute("UPDATE names SET room = ? WHERE id = ?", (_FREE, name_id))


def _add(db: Connection, room: str, name: str) -> int:
    free = db.execute("SELECT id FROM names WHERE room = ? LIMIT 1", (_FREE,)).fetchall()
    name_id = (
        free[0][0] if free else db.execute("INSERT INTO name_texts (text) VALUES (zeroblob(?))", (_SIZE,)).lastrowid
    )
    assert name_id is not None
    db.execute("INSERT OR REPLACE INTO names VALUES (?, ?)", (name_id, room))
    overwrite(db, name_id, name)
    return name_id
