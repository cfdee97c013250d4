"""Keeps which seats and sheets each player holds.

A room knows only secrets. A holding lends a player's devices the secret, for as long as the room honours it.
"""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.protocol.identity import hashed
from thirtyone.protocol.player import RoomKind
from thirtyone.storage import players
from thirtyone.storage.database import UNREADABLE, as_json
from thirtyone.storage.rosters import read_roster
from thirtyone.table.roster import Roster
from thirtyone.table.table import BROWSER, Table

SPARE_KEYS = 20  # for each room


class Hold(NamedTuple):
    """Says that a device has shown a room's secret, which is hashed here."""

    device: str
    kind: RoomKind
    room: str
    secret: str
    seen: float
    replaces: bool = False  # the player gives up any other seat that they hold there


def lent_secrets(db: Connection, room: str, device: str | None, key: str) -> tuple[str | None, str | None]:
    """Give the secret that a hashed spare key stands for, and the one that the device's player holds."""
    [(spare, held)] = db.execute(
        """SELECT (SELECT secret FROM spare_keys WHERE key = :key AND room = :room),
        (SELECT secret FROM holdings JOIN devices USING (player) WHERE token = :device AND room = :room)""",
        {"room": room, "device": device, "key": key},
    )
    return spare, held


def make_spare_key(db: Connection, room: str, secret: str) -> str:
    """Make a key that stands for a room's hashed secret."""
    key = secrets.token_hex(16)
    db.execute("INSERT INTO spare_keys VALUES (?, ?, ?)", (hashed(key), room, secret))
    older = "SELECT rowid FROM spare_keys WHERE room = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM spare_keys WHERE rowid IN ({older})", (room, SPARE_KEYS))
    return key


def hold(db: Connection, wish: Hold) -> None:
    """Give a seat or a sheet to a device's player, if the secret is the right one. A second seat is only a guest's."""
    if not wish.replaces and lent_secrets(db, wish.room, wish.device, wish.secret)[1] not in (None, wish.secret):
        return
    if wish.kind == "sheet":
        member, solo = None, False
        if not db.execute("SELECT 1 FROM sheets WHERE id = ? AND secret = ?", (wish.room, wish.secret)).fetchall():
            return
    else:
        roster = read_roster(db, wish.room, BROWSER)
        if roster is None or (member := _members_by_secret(roster).get(wish.secret)) is None:
            return
        solo = _is_solo(roster)
    player = players.meet(db, wish.device).id
    row = player, wish.room, wish.kind, wish.secret, member, solo, wish.seen
    db.execute("INSERT OR REPLACE INTO holdings VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    # A finished game stays with the player who had the seat then, if there was one.
    db.execute(
        "UPDATE seats SET player = ? WHERE room = ? AND member = ? AND (player IS NULL OR place IS NULL)",
        (player, wish.room, member),
    )


def adopt(db: Connection, wishes: Iterable[Hold]) -> None:
    """Take over the rooms whose secrets a browser has stored. What the player already holds is newer, and stays."""
    for wish in wishes:
        spare, held = lent_secrets(db, wish.room, wish.device, wish.secret)
        if held is None:
            with suppress(*UNREADABLE):
                hold(db, wish._replace(secret=spare or wish.secret))


def follow_roster(db: Connection, room: str, roster: Roster) -> None:
    """Bring a table's holdings and spare keys up to date. Those of a seat that has changed hands are dropped."""
    members, solo = _members_by_secret(roster), _is_solo(roster)
    query = "SELECT secret FROM holdings WHERE room = :room UNION SELECT secret FROM spare_keys WHERE room = :room"
    for (secret,) in db.execute(query, {"room": room}).fetchall():
        if secret in members:
            row = members[secret], solo, room, secret
            db.execute("UPDATE holdings SET member = ?, solo = ? WHERE room = ? AND secret = ?", row)
        else:
            db.execute("DELETE FROM holdings WHERE room = ? AND secret = ?", (room, secret))
            db.execute("DELETE FROM spare_keys WHERE room = ? AND secret = ?", (room, secret))


def _members_by_secret(roster: Roster) -> dict[str, int]:
    return {member.secret: member.id for member in roster.members if member.secret}


def _is_solo(roster: Roster) -> bool:
    return len(_members_by_secret(roster)) == 1


def twin_seats(db: Connection, player: int, owner: int) -> dict[str, tuple[int, int]]:
    """For each table at which both players have a seat of their own, give the two members."""
    query = """SELECT room, one.member, other.member FROM holdings one JOIN holdings other USING (room)
        WHERE one.player = ? AND other.player = ? AND one.member != other.member"""
    return {room: (spare, kept) for room, spare, kept in db.execute(query, (player, owner))}


def drop_twin_seats(db: Connection, player: int, owner: int) -> None:
    """Take a player off the tables at which they are about to have the owner's seat, as nobody could open theirs."""
    for room, (spare, kept) in twin_seats(db, player, owner).items():
        with suppress(*UNREADABLE):
            if roster := read_roster(db, room, BROWSER):
                table = Table(room, BROWSER, roster).remove(spare)
                rewrite_roster(db, room, table.with_roster(host=kept if roster.host == spare else roster.host).roster)


def rewrite_roster(db: Connection, room: str, roster: Roster) -> None:
    db.execute("UPDATE tables SET roster = ? WHERE id = ?", (as_json(roster), room))
    follow_roster(db, room, roster)
