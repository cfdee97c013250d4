"""Stores when each table has to be woken, for a move or a notification, and when the server was not running."""

from collections.abc import Iterable
from math import inf
from sqlite3 import Connection

from thirtyone.table.timing import Outage


def set_alarm(db: Connection, table_id: str, due: float) -> None:
    if due < inf:
        db.execute("INSERT OR REPLACE INTO alarms VALUES (?, ?)", (table_id, due))
    else:
        db.execute("DELETE FROM alarms WHERE table_id = ?", (table_id,))


def review_notices(db: Connection, table_id: str) -> None:
    """Make a table's notifications due, so that a crash just after a move does not lose them."""
    db.execute("UPDATE notices SET due = 0 WHERE table_id = ?", (table_id,))


def forget(db: Connection, table_id: str) -> None:
    for table in ("alarms", "notices"):
        db.execute(f"DELETE FROM {table} WHERE table_id = ?", (table_id,))


def earliest(db: Connection) -> float:
    both = "SELECT min(due) AS due FROM alarms UNION SELECT min(due) FROM notices WHERE due NOTNULL"
    [(due,)] = db.execute(f"SELECT min(due) FROM ({both})")
    return inf if due is None else float(due)


def due_by(db: Connection, time: float) -> list[str]:
    rows = db.execute(
        """SELECT table_id, due FROM alarms WHERE due <= :time
        UNION ALL SELECT table_id, due FROM notices WHERE due <= :time ORDER BY due""",
        {"time": time},
    )
    return list(dict.fromkeys(table_id for table_id, _ in rows))


def read_outages(db: Connection) -> tuple[list[Outage], float | None]:
    """Return the outages in their order, and when the server was last running."""
    ended = db.execute("SELECT began, ended FROM outages WHERE ended NOTNULL ORDER BY began").fetchall()
    [(running,)] = db.execute("SELECT max(began) FROM outages WHERE ended IS NULL")
    return list(map(Outage._make, ended)), running


def write_outages(db: Connection, outages: Iterable[Outage], running: float) -> None:
    db.execute("DELETE FROM outages")
    db.executemany("INSERT INTO outages VALUES (?, ?)", [*outages, (running, None)])
