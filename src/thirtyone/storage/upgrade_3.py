"""The migration from database 2 to 3: seats go from secrets to players, links become grants, and names become ids.

It has its own SQL and plain JSON, so that later changes to the code cannot change it. Damaged rows are skipped.
"""

import json
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from sqlite3 import Connection
from typing import Any

from thirtyone.storage.database import UNREADABLE
from thirtyone.storage.devices import add_token, new_player
from thirtyone.storage.names import name_ids

_DAMAGE = (*UNREADABLE, AttributeError)


def fill_in_version_3(db: Connection) -> None:
    db.execute("INSERT INTO devices SELECT token, '', player, token FROM old_devices")
    db.execute(
        "INSERT INTO grants SELECT link, 'player', player, NULL, NULL, token, 1 FROM old_devices WHERE link NOTNULL"
    )
    db.execute("INSERT INTO memberships SELECT player, room, kind, 2, member, solo, seen FROM holdings")
    db.execute(
        """INSERT OR IGNORE INTO memberships SELECT player, room, 'table', 0, NULL, 0, 0 FROM old_seats
        WHERE player NOTNULL AND room IN (SELECT id FROM tables)"""
    )
    db.execute(
        """INSERT INTO seats SELECT room, game, seat, member, NULL, bot, player, form, against, players, place, season,
        ended, hinted, lent, skill, NULL, 0 FROM old_seats"""
    )
    for room, text in db.execute("SELECT id, roster FROM tables").fetchall():
        with suppress(*_DAMAGE):
            _convert_table(db, room, json.loads(text))
    for room, secret in db.execute("SELECT id, keepers FROM sheets").fetchall():
        _convert_sheet(db, room, secret)
    db.execute("DELETE FROM chores")
    db.execute("INSERT INTO chores SELECT 'vacuum' FROM pragma_user_version WHERE user_version > 0")


def _name_seats(db: Connection, room: str, game: int, names: list[str]) -> None:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError("these are not names")
    db.executemany(
        """INSERT INTO seats (room, game, seat, name) VALUES (?, ?, ?, ?)
        ON CONFLICT (room, game, seat) DO UPDATE SET name = excluded.name""",
        [(room, game, seat, name_id) for seat, name_id in enumerate(name_ids(db, room, names))],
    )


def _convert_table(db: Connection, room: str, roster: dict[str, Any]) -> None:
    for game, names in db.execute("SELECT number, players FROM old_games WHERE table_id = ?", (room,)).fetchall():
        with suppress(*_DAMAGE):
            _name_seats(db, room, game, json.loads(names))
    _deduce_members(db, room, roster["next_id"])
    members, partners = roster["members"], _partners(db, room)
    for member, name_id in zip(members, name_ids(db, room, [each["name"] for each in members]), strict=True):
        member |= {"name": str(name_id), "played_with": sorted(partners[member["id"]])}
        if secret := member.pop("secret", None):
            member["player"] = _convert_secret(db, room, member["id"], secret)
        elif member.get("device_of") is not None:
            update = "UPDATE seats SET device_of = ? WHERE room = ? AND member = ? AND lent"
            db.execute(update, (member["device_of"], room, member["id"]))
        elif member.get("gone"):
            query = "SELECT player FROM seats WHERE room = ? AND member = ? ORDER BY game DESC LIMIT 1"
            member["player"] = next((player for (player,) in db.execute(query, (room, member["id"]))), None)
    host = next((each.get("player") for each in members if each["id"] == roster["host"]), None)
    for member in members:
        if (claim := member.pop("claim", None)) and host:
            db.execute("INSERT INTO grants VALUES (?, 'seat', ?, ?, ?, NULL, 0)", (claim, host, room, member["id"]))
    db.execute("UPDATE tables SET roster = ? WHERE id = ?", (json.dumps(roster), room))


def _deduce_members(db: Connection, room: str, next_id: int) -> None:
    """Find whose seats those were that version 1 knew only by an earlier name, where their order leaves no doubt."""
    query = "SELECT DISTINCT game FROM seats WHERE room = ? AND member IS NULL"
    for (game,) in db.execute(query, (room,)).fetchall():
        seats = db.execute("SELECT seat, member FROM seats WHERE room = ? AND game = ?", (room, game)).fetchall()
        known = [(-1, -1), *sorted(each for each in seats if each[1] is not None), (len(seats), next_id)]
        for (seat, member), (next_seat, next_member) in pairwise(known):
            if next_seat - seat == next_member - member:
                db.execute(
                    "UPDATE seats SET member = seat + ? WHERE room = ? AND game = ? AND seat > ? AND seat < ?",
                    (member - seat, room, game, seat, next_seat),
                )


def _partners(db: Connection, room: str) -> dict[int, set[int]]:
    """Return the people with whom each member has had a game."""
    games: dict[int, set[int]] = defaultdict(set)
    partners: dict[int, set[int]] = defaultdict(set)
    for game, member in db.execute("SELECT game, member FROM seats WHERE room = ? AND bot IS NULL", (room,)):
        games[game] |= {member} - {None}
    for members in games.values():
        for member in members:
            partners[member] |= members
    return partners


def _convert_secret(db: Connection, room: str, member: int, secret: str) -> int:
    """Return the player who gets a seat. The browsers of any others who held it get tokens for that table.

    It goes to the first of them, as a later one may have been signed out, unless a recovery link let the later one in.
    """
    key = room, secret
    spare_keys = db.execute("SELECT key FROM spare_keys WHERE room = ? AND secret = ?", key).fetchall()
    query = f"SELECT player FROM holdings WHERE room = ? AND secret = ? ORDER BY {'-seen' if spare_keys else 'player'}"
    player, *others = [int(each) for (each,) in db.execute(query, key)] or [new_player(db)]
    add_token(db, secret, room, player, None)
    db.execute("INSERT OR IGNORE INTO memberships VALUES (?, ?, 'table', 2, ?, 0, 0)", (player, room, member))
    db.execute("UPDATE seats SET player = ? WHERE room = ? AND member = ? AND player IS NULL", (player, room, member))
    for other in others:
        db.execute("UPDATE memberships SET role = 0, member = NULL WHERE player = ? AND room = ?", (other, room))
        for (cookie,) in db.execute("SELECT token FROM old_devices WHERE player = ?", (other,)).fetchall():
            add_token(db, cookie, room, player, cookie)
    for (spare,) in spare_keys:
        db.execute("INSERT INTO grants VALUES (?, 'seat', NULL, ?, ?, NULL, 0)", (spare, room, member))
    return player


def _convert_sheet(db: Connection, room: str, secret: str) -> None:
    keepers = [player for (player,) in db.execute("SELECT player FROM holdings WHERE room = ?", (room,))]
    db.execute("UPDATE sheets SET keepers = ? WHERE id = ?", (json.dumps(keepers), room))
    # Several devices may hold each of these, and those without a cookie have nothing else.
    for (key,) in [(secret,), *db.execute("SELECT key FROM spare_keys WHERE room = ?", (room,)).fetchall()]:
        db.execute("INSERT OR IGNORE INTO grants VALUES (?, 'keeper', NULL, ?, NULL, NULL, 1)", (key, room))
    for number, text in db.execute("SELECT number, game FROM sheet_games WHERE sheet_id = ?", (room,)).fetchall():
        with suppress(*_DAMAGE):
            game = json.loads(text)
            _name_seats(db, room, number, game["setup"]["players"])
            game["setup"]["players"] = []
            update = "UPDATE sheet_games SET game = ? WHERE sheet_id = ? AND number = ?"
            db.execute(update, (json.dumps(game), room, number))
