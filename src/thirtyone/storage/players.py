"""Stores players: their streaks, their personal links, and what happens when two turn out to be one."""

import secrets
from collections.abc import Container
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.players.streak import Streak, Tries
from thirtyone.protocol.identity import hashed
from thirtyone.storage import course, daily, devices, grants


class Player(NamedTuple):
    id: int
    seen: float
    streak: Streak
    devices: int  # those with a cookie


def find(db: Connection, cookie: str | None) -> Player | None:
    return _read(db, devices.cookie_player(db, cookie))


def _read(db: Connection, player: int | None) -> Player | None:
    query = """SELECT id, seen, solved, streak, best_streak,
        (SELECT count(*) FROM devices WHERE player = id AND room = '') FROM players WHERE id = ?"""
    for id, seen, solved, days, best, count in db.execute(query, (player,)).fetchall():
        return Player(id, seen, Streak(solved and date.fromisoformat(solved), days, best), count)
    return None


def try_daily(db: Connection, cookie: str, day: date, sent: Tries, right: Container[str]) -> tuple[Tries, Streak]:
    """Count the answers that were `sent`, unless the day was begun in another game."""
    player = _read(db, devices.register_cookie(db, cookie))
    assert player is not None
    tries, streak = daily.tries_of(db, player.id).get(day, Tries(sent.preset)), player.streak
    if tries.preset == sent.preset and not tries.is_over:
        tries = tries.after(sent.answers, right)
        daily.store(db, player.id, day, tries)
        if tries.is_over:
            streak = streak.after_solving(day) if tries.solved else streak.after_missing(day)
            _set_streak(db, player.id, streak)
    return tries, streak


def _set_streak(db: Connection, player: int, streak: Streak) -> None:
    row = streak.solved and streak.solved.isoformat(), streak.days, streak.best, player
    db.execute("UPDATE players SET solved = ?, streak = ?, best_streak = ? WHERE id = ?", row)


def personal_link(db: Connection, plain_cookie: str, replace: bool) -> tuple[str, int]:
    """Return the key of a device's personal link, and how many browsers can open something of the player's.

    The key is derived from the cookie, so that it can be shown again although only its hash is stored.
    """
    cookie = hashed(plain_cookie)
    player = devices.register_cookie(db, cookie)
    if replace:
        _end_personal_links(db, player)
    [(salt,)] = db.execute("SELECT salt FROM players WHERE id = ?", (player,))
    key = hashed(plain_cookie + salt)[:32]
    grants.add(db, grants.Grant(hashed(key), "player", player, cookie=cookie, reusable=True))
    [(count,)] = db.execute("SELECT count(DISTINCT cookie) FROM devices WHERE player = ?", (player,))
    return key, count


def sign_others_out(db: Connection, cookie: str) -> set[str]:
    """Revoke the tokens of the player's other devices, and the links that those may hold. Return the tokens."""
    player = devices.register_cookie(db, cookie)
    _end_personal_links(db, player)
    grants.revoke(db, player)
    return devices.revoke(db, player, keep=cookie)


def sign_out(db: Connection, cookie: str) -> set[str] | None:
    """Revoke a device's tokens, and return them. Return None for a player's last device."""
    if player := find(db, cookie):
        if player.devices == 1:
            return None
        # The link that added this device may still be in its history or its messages.
        _end_personal_links(db, player.id)
    tokens = {token for (token,) in db.execute("SELECT token FROM devices WHERE cookie = ?", (cookie,))}
    _forget_device(db, cookie)
    return tokens


def _forget_device(db: Connection, cookie: str, except_for: int | None = None) -> None:
    db.execute("DELETE FROM devices WHERE cookie = ? AND player IS NOT ?", (cookie, except_for))
    db.execute("DELETE FROM grants WHERE cookie = ?", (cookie,))


def _end_personal_links(db: Connection, player: int) -> None:
    """Revoke the player's personal links, and make the next ones differ from them."""
    db.execute("DELETE FROM grants WHERE issuer = ? AND gives = 'player'", (player,))
    db.execute("UPDATE players SET salt = ? WHERE id = ?", (secrets.token_hex(16), player))


def owner_of_link(db: Connection, key: str) -> Player | None:
    grant = grants.find(db, key, None)
    return grant and _read(db, grant.issuer)


def transfer_room(db: Connection, room: str, old: int, new: int) -> None:
    """Give one player's games, tokens and links in a room to another."""
    values = {"room": room, "old": old, "new": new}
    for table in ("seats", "mistakes", "devices"):
        db.execute(f"UPDATE {table} SET player = :new WHERE room = :room AND player = :old", values)
    db.execute("UPDATE grants SET issuer = :new WHERE room = :room AND issuer = :old", values)
    db.execute("UPDATE OR IGNORE memberships SET player = :new WHERE room = :room AND player = :old", values)
    db.execute("DELETE FROM memberships WHERE room = :room AND player = :old", values)


def use_link(db: Connection, cookie: str, key: str) -> None:
    """Make a device the link's owner's. A player who has no other device is merged in, once their rooms have been."""
    owner, former = owner_of_link(db, key), find(db, cookie)
    if owner is None or (former and former.id == owner.id):
        return
    if former and former.devices == 1:
        for table in ("seats", "mistakes"):
            db.execute(f"UPDATE {table} SET player = ? WHERE player = ?", (owner.id, former.id))
        # An organiser's links to a tournament's tables are in rooms where they have no place.
        db.execute("UPDATE grants SET issuer = ? WHERE issuer = ? AND gives = 'keeper'", (owner.id, former.id))
        _set_streak(db, owner.id, owner.streak.joined_with(former.streak))
        course.merge(db, former.id, owner.id)
        daily.merge(db, former.id, owner.id)
        db.execute("DELETE FROM players WHERE id = ?", (former.id,))
    # The device keeps nothing of a player whom it leaves behind.
    _forget_device(db, cookie, except_for=owner.id)
    devices.add_token(db, cookie, devices.EVERYWHERE, owner.id, cookie)
