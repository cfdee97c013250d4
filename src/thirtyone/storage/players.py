"""Keeps players, and the devices that each of them uses. A device is the hash of its cookie."""

import secrets
import time
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.players.streak import Streak
from thirtyone.protocol.identity import hashed


class Player(NamedTuple):
    id: int
    seen: float
    streak: Streak
    devices: int


def find(db: Connection, device: str | None) -> Player | None:
    query = """SELECT id, seen, solved, streak, best_streak, (SELECT count(*) FROM devices WHERE player = id)
        FROM players WHERE id = (SELECT player FROM devices WHERE token = ?)"""
    for id, seen, solved, days, best, devices in db.execute(query, (device,)).fetchall():
        return Player(id, seen, Streak(solved and date.fromisoformat(solved), days, best), devices)
    return None


def meet(db: Connection, device: str) -> Player:
    """Give a device's player, and note that they were here. A player is made only once there is something to keep."""
    if known := find(db, device):
        db.execute("UPDATE players SET seen = ? WHERE id = ?", (time.time(), known.id))
        return known
    made = db.execute("INSERT INTO players (salt, seen) VALUES (?, ?)", (secrets.token_hex(16), time.time()))
    db.execute("INSERT INTO devices (token, player) VALUES (?, ?)", (device, made.lastrowid))
    return meet(db, device)


def solve_daily(db: Connection, device: str, day: date) -> Streak:
    player = meet(db, device)
    streak = player.streak.after_solving(day)
    _set_streak(db, player.id, streak)
    return streak


def _set_streak(db: Connection, player: int, streak: Streak) -> None:
    row = streak.solved and streak.solved.isoformat(), streak.days, streak.best, player
    db.execute("UPDATE players SET solved = ?, streak = ?, best_streak = ? WHERE id = ?", row)


def link_key(db: Connection, cookie: str, replace: bool) -> tuple[str, int]:
    """Give the key of a device's personal link, and how many devices the player has.

    It is worked out from the cookie, so that it can be shown again although only its hash is stored.
    """
    player = meet(db, hashed(cookie))
    if replace:
        db.execute("UPDATE players SET salt = ? WHERE id = ?", (secrets.token_hex(16), player.id))
        db.execute("UPDATE devices SET link = NULL WHERE player = ?", (player.id,))
    [(salt,)] = db.execute("SELECT salt FROM players WHERE id = ?", (player.id,))
    key = hashed(cookie + salt)[:32]
    db.execute("UPDATE devices SET link = ? WHERE token = ?", (hashed(key), hashed(cookie)))
    return key, player.devices


def sign_others_out(db: Connection, device: str) -> list[str]:
    query = "SELECT token FROM devices WHERE player = ? AND token != ?"
    others = db.execute(query, (meet(db, device).id, device)).fetchall()
    db.executemany("DELETE FROM devices WHERE token = ?", others)
    return [token for (token,) in others]


def owner_of_link(db: Connection, key: str) -> Player | None:
    found = db.execute("SELECT token FROM devices WHERE link = ?", (hashed(key),)).fetchall()
    return find(db, found[0][0]) if found else None


def use_link(db: Connection, device: str, key: str) -> None:
    """Add a device to a link's player. A player who has no other device comes along, so that nothing is lost."""
    owner, former = owner_of_link(db, key), find(db, device)
    if owner is None or (former and former.id == owner.id):
        return
    db.execute("INSERT OR REPLACE INTO devices (token, player) VALUES (?, ?)", (device, owner.id))
    if former and former.devices == 1:
        for table in ("holdings", "seats", "mistakes"):
            db.execute(f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?", (owner.id, former.id))
        _set_streak(db, owner.id, owner.streak.joined_with(former.streak))
        db.execute("DELETE FROM players WHERE id = ?", (former.id,))
