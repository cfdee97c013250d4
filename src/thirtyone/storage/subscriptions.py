"""Stores devices' push subscriptions, and what each has been told of each table.

A subscription is deleted with its device's token, by a foreign key. Its endpoint and keys are in a row that never
moves, for the reason given in `names`, and a trigger blanks that row.
"""

import json
import time
from collections.abc import Iterable
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.protocol.push import MAX_ENDPOINT
from thirtyone.protocol.table import SLOW_TIMER
from thirtyone.storage import devices
from thirtyone.storage.memberships import MOVER, Role

MOST_FOR_A_PLAYER = 10
_SIZE = MAX_ENDPOINT + 128

_COLUMNS = "subscriptions.id, subscriptions.cookie, CAST(text AS BLOB), subject, language, zone, utc_offset"
_TEXTS = "JOIN subscription_texts ON subscription_texts.id = text_id"
# A device's tables, apart from quick games against bots, which keep nobody waiting.
_TABLES = f"""FROM devices JOIN memberships own ON own.player = devices.player AND devices.room IN ('', own.room)
    JOIN tables ON tables.id = own.room
    WHERE token = ? AND role = {Role.CURRENT:d} AND CASE WHEN NOT solo THEN 1
        WHEN json_valid(roster) THEN json_extract(roster, '$.settings.timer') >= {SLOW_TIMER} END"""


class Target(NamedTuple):
    """Where a browser's messages go, and the keys that they are encrypted for."""

    endpoint: str
    p256dh: str
    auth: str


class Subscription(NamedTuple):
    target: Target
    subject: str  # the address by which the server names itself to the push service
    language: str
    zone: str
    utc_offset: int


class Subscriber(NamedTuple):
    id: int
    cookie: str
    subscription: Subscription


class Record(NamedTuple):
    """What a subscriber has been told of a table, as JSON, and when to look at that again."""

    told: str
    due: float


def read_key(db: Connection) -> str | None:
    return next((key for (key,) in db.execute("SELECT key FROM push_key").fetchall()), None)


def keep_key(db: Connection, key: str) -> str:
    """Store the server's private key unless it has one, and return the one that it has."""
    db.execute("INSERT INTO push_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM push_key)", (key,))
    return read_key(db) or key


def find(db: Connection, cookie: str) -> Subscriber | None:
    rows = db.execute(f"SELECT {_COLUMNS} FROM subscriptions {_TEXTS} WHERE cookie = ?", (cookie,)).fetchall()
    return _subscriber(*rows[0]) if rows else None


def _subscriber(id: int, cookie: str, text: bytes, subject: str, language: str, zone: str, offset: int) -> Subscriber:
    endpoint, p256dh, auth, *_ = *text.rstrip(b"\0").decode(errors="replace").split(), "", "", ""
    return Subscriber(id, cookie, Subscription(Target(endpoint, p256dh, auth), subject, language, zone, offset))


def subscribe(db: Connection, cookie: str, subscription: Subscription) -> None:
    """Store or update a device's subscription. Past the limit, the player's oldest ends."""
    player, known = devices.register_cookie(db, cookie), find(db, cookie)
    target, *details = subscription
    if known and known.subscription.target == target:
        update = "UPDATE subscriptions SET subject = ?, language = ?, zone = ?, utc_offset = ? WHERE id = ?"
        db.execute(update, (*details, known.id))
        return
    unsubscribe(db, cookie)
    db.execute(
        """DELETE FROM subscriptions WHERE id IN (SELECT id FROM subscriptions
            WHERE cookie IN (SELECT token FROM devices WHERE player = ? AND room = '')
            ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (player, MOST_FOR_A_PLAYER - 1),
    )
    free = db.execute("SELECT id FROM subscription_texts WHERE id NOT IN (SELECT text_id FROM subscriptions) LIMIT 1")
    append = "INSERT INTO subscription_texts (text) VALUES (zeroblob(?))"
    [(text_id,)] = free.fetchall() or [(db.execute(append, (_SIZE,)).lastrowid,)]
    text = " ".join(target).encode().ljust(_SIZE, b"\0")
    db.execute("UPDATE subscription_texts SET text = ? WHERE id = ?", (text, text_id))
    row = cookie, text_id, target.endpoint.split("/")[2], time.time(), *details
    db.execute("INSERT INTO subscriptions VALUES (NULL, ?, '', ?, ?, ?, ?, ?, ?, ?)", row)


def unsubscribe(db: Connection, cookie: str) -> None:
    db.execute("DELETE FROM subscriptions WHERE cookie = ?", (cookie,))


def end(db: Connection, subscriber: int) -> None:
    db.execute("DELETE FROM subscriptions WHERE id = ?", (subscriber,))


def latest_tables(db: Connection, cookie: str, most: int) -> list[str]:
    query = f"SELECT DISTINCT own.room {_TABLES} ORDER BY seen DESC LIMIT ?"
    return [table for (table,) in db.execute(query, (cookie, most))]


def count_waiting(db: Connection, cookie: str) -> int:
    [(count,)] = db.execute(f"SELECT count(DISTINCT own.room) {_TABLES} AND member = {MOVER}", (cookie,))
    return int(count)


def at_tables(db: Connection, tables: list[str]) -> list[tuple[str, int, Subscriber]]:
    """Return each subscriber at these tables, after the table's id and their player's."""
    rows = db.execute(
        f"""SELECT own.room, own.player, {_COLUMNS} FROM memberships own
        CROSS JOIN devices ON own.player = devices.player AND devices.room IN ('', own.room)
        CROSS JOIN subscriptions ON subscriptions.cookie = token {_TEXTS}
        WHERE own.room IN (SELECT value FROM json_each(?)) AND role = ?""",
        (json.dumps(tables), Role.CURRENT),
    )
    return [(table, player, _subscriber(*rest)) for table, player, *rest in rows]


def read_records(db: Connection, tables: list[str]) -> dict[tuple[str, int], Record]:
    query = "SELECT table_id, subscription, told, due FROM notices WHERE table_id IN (SELECT value FROM json_each(?))"
    rows = db.execute(query, (json.dumps(tables),))
    return {(table, subscriber): Record(told, inf if due is None else due) for table, subscriber, told, due in rows}


def write_records(db: Connection, records: Iterable[tuple[tuple[str, int], Record | None]]) -> None:
    """Store or delete records. One whose table or subscription has gone meanwhile is dropped."""
    for key, record in records:
        if record is None:
            db.execute("DELETE FROM notices WHERE table_id = ? AND subscription = ?", key)
        else:
            db.execute(
                """INSERT OR REPLACE INTO notices SELECT tables.id, subscriptions.id, ?, ?
                FROM tables, subscriptions WHERE tables.id = ? AND subscriptions.id = ?""",
                (record.told, record.due if record.due < inf else None, *key),
            )
