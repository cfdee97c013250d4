"""Stores when each slow table has to be woken, and when the server was not running."""

from collections.abc import Iterable
from math import inf
from sqlite3 import Connection

from thirtyone.table.timing import Outage


def set_alarm(db: Connection, table_id: str, due: float) -> None:
    if due < inf:
        db.execute("INSERT OR REPLACE INTO alarms VALUES (?, ?)", (table_id, due))
    else:
        db.execute("DELETE FROM alarms WHERE table_id = ?", (table_id,))


def earliest(db: Connection) -> float:
    [(due,)] = db.execute("SELECT min(due) FROM alarms")
    return inf if due is None else float(due)


def due_by(db: Connection, time: float) -> list[str]:
    return [table_id for (table_id,) in db.execute("SELECT table_id FROM alarms WHERE due <= ? ORDER BY due", (time,))]


def read_outages(db: Connection) -> tuple[list[Outage], float | None]:
    """Return the outages in their order, and when the server was last running."""
    ended = db.execute("SELECT began, ended FROM outages WHERE ended NOTNULL ORDER BY began").fetchall()
    [(running,)] = db.execute("SELECT max(began) FROM outages WHERE ended IS NULL")
    return list(map(Outage._make, ended)), running


def write_outages(db: Connection, outages: Iterable[Outage], running: float) -> None:
    db.execute("DELETE FROM outages")
    db.executemany("INSERT INTO outages VALUES (?, ?)", [*outages, (running, None)])
