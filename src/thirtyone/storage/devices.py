"""Maps tokens to players. A cookie is a device's token everywhere, and a secret is its token in one room."""

import secrets
import time
from sqlite3 import Connection
from typing import NamedTuple

from thirtyone.protocol.identity import Tokens
from thirtyone.storage.memberships import Role, role_of

EVERYWHERE = ""  # the room of a cookie's row


class Identity(NamedTuple):
    """Who is behind a connection to a room."""

    player: int | None
    by_secret: bool = False
    # The secret's player has no other device than this one, which now has a cookie of its own. It can take over.
    orphaned: bool = False


def cookie_player(db: Connection, cookie: str | None) -> int | None:
    return _player(db, cookie, EVERYWHERE)


def _player(db: Connection, token: str | None, room: str) -> int | None:
    found = db.execute("SELECT player FROM devices WHERE token = ? AND room = ?", (token, room)).fetchall()
    return found[0][0] if found else None


def identify(db: Connection, tokens: Tokens, room: str) -> Identity:
    """Return the player who has the better place in the room. If both have a seat, the secret's comes first."""
    own = cookie_player(db, tokens.cookie)
    of_secret = _player(db, tokens.secret, room)
    local = of_secret or _player(db, tokens.cookie, room)
    if local in (None, own):
        return Identity(own, of_secret is not None)
    role, own_role = role_of(db, local, room), role_of(db, own, room)
    if own is not None and own_role >= role and role is not Role.CURRENT:
        return Identity(own)
    orphaned = tokens.cookie is not None and own_role is not Role.CURRENT and _is_orphan(db, tokens, room)
    return Identity(local, of_secret is not None, orphaned)


def _is_orphan(db: Connection, tokens: Tokens, room: str) -> bool:
    """Return whether the secret's player has no cookie, apart from the one that came with the secret."""
    query = """SELECT 1 FROM devices own WHERE token = ? AND room = ? AND NOT EXISTS (
        SELECT 1 FROM devices WHERE player = own.player AND room = '' AND token IS NOT own.cookie)"""
    return bool(db.execute(query, (tokens.secret, room)).fetchall())


def identify_all(db: Connection, connections: list[Tokens], room: str) -> list[Identity]:
    return [identify(db, tokens, room) for tokens in connections]


def register_cookie(db: Connection, cookie: str) -> int:
    """Return a cookie's player, creating one if need be. Call it only when there is something to store."""
    player = cookie_player(db, cookie)
    if player is None:
        add_token(db, cookie, EVERYWHERE, player := new_player(db), cookie)
    db.execute("UPDATE players SET seen = ? WHERE id = ?", (time.time(), player))
    return player


def register(db: Connection, tokens: Tokens, room: str) -> int:
    """Return the player of a connection that is about to join a room, and store its secret as their token."""
    player = register_cookie(db, tokens.cookie) if tokens.cookie else _player(db, tokens.secret, room) or new_player(db)
    if tokens.secret:
        add_token(db, tokens.secret, room, player, tokens.cookie)
    return player


def new_player(db: Connection) -> int:
    made = db.execute("INSERT INTO players (salt, seen) VALUES (?, ?)", (secrets.token_hex(16), time.time()))
    assert made.lastrowid is not None
    return made.lastrowid


def add_token(db: Connection, token: str, room: str, player: int, cookie: str | None) -> None:
    """Store a token. `cookie` is that of the device which holds it, so that they are revoked together."""
    db.execute("INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?)", (token, room, player, cookie))


def pair(db: Connection, tokens: Tokens, room: str) -> None:
    """Note that a cookie came with a secret. If the secret is another player's, the cookie opens just that room too."""
    own, local = cookie_player(db, tokens.cookie), _player(db, tokens.secret, room)
    if tokens.cookie is None or local is None:
        return
    if local == own:
        update = "UPDATE devices SET cookie = ? WHERE token = ? AND room = ? AND cookie IS NULL"
        db.execute(update, (tokens.cookie, tokens.secret, room))
    elif role_of(db, own, room) is not Role.CURRENT:
        add_token(db, tokens.cookie, room, local, tokens.cookie)


def revoke(db: Connection, player: int, keep: str | None = None) -> set[str]:
    """Delete the tokens of all the player's devices, except the device whose cookie is `keep`. Return them."""
    where = """(player = :player OR cookie IN (SELECT token FROM devices WHERE player = :player AND room = ''))
        AND (cookie IS NULL OR cookie IS NOT :keep)"""
    values = {"player": player, "keep": keep}
    revoked = {token for (token,) in db.execute(f"SELECT token FROM devices WHERE {where}", values)}
    db.execute(f"DELETE FROM devices WHERE {where}", values)
    return revoked
