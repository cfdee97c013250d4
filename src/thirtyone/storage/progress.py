"""Reads a player's finished games, and keeps what the coach found in them."""

import time
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from thirtyone.players.progress import Played
from thirtyone.protocol.coach import Skill
from thirtyone.protocol.player import MyGame
from thirtyone.storage.database import as_json
from thirtyone.storage.seats import seat_names
from thirtyone.words.rulebook import PRESET_TITLES

# A game that a guest or a bot played in the player's place is not theirs.
MINE = "player = ? AND ended IS NOT NULL AND NOT lent AND NOT absent"
_UNJUDGED = f"{MINE} AND (skill IS NULL OR stale)"


class SeatKey(NamedTuple):
    room: str
    game: int
    seat: int


class Mistake(NamedTuple):
    id: int
    seat: SeatKey
    position: int


def played(db: Connection, player: int) -> list[Played]:
    """Return all of a player's finished games, the earliest first."""
    query = f"SELECT form, against, players, place, hinted, skill FROM seats WHERE {MINE} ORDER BY ended"
    decode = msgspec.json.Decoder(Skill).decode
    rows = db.execute(query, (player,)).fetchall()
    return [
        Played(form, against, size, place, hinted, skill and decode(skill))
        for form, against, size, place, hinted, skill in rows
    ]


def games(db: Connection, player: int, skip: int, count: int) -> list[MyGame]:
    """Return a page of a player's finished games, the latest first."""
    rows = db.execute(
        f"""SELECT room, game, seat, ended, form, players, place, hinted, room IN (SELECT id FROM tables) FROM seats
        WHERE {MINE} ORDER BY ended DESC LIMIT ? OFFSET ?""",
        (player, count, skip),
    )
    found = []
    for room, game, seat, ended, form, size, place, hinted, exists in rows.fetchall():
        names = seat_names(db, room, game) if exists else []
        table, others = room if exists else None, (*names[:seat], *names[seat + 1 :])
        found.append(MyGame(table, game, seat, ended, PRESET_TITLES[form], others, size, place, bool(hinted)))
    return found


def unjudged(db: Connection, player: int, count: int) -> list[SeatKey]:
    query = f"SELECT room, game, seat FROM seats WHERE {_UNJUDGED} ORDER BY ended DESC LIMIT ?"
    return [SeatKey(*row) for row in db.execute(query, (player, count))]


def count_unjudged(db: Connection, player: int) -> int:
    [(count,)] = db.execute(f"SELECT count(*) FROM seats WHERE {_UNJUDGED}", (player,))
    return int(count)


def note_skill(db: Connection, player: int, seat: SeatKey, skill: Skill, mistakes: dict[int, float]) -> None:
    """Store a game's figures and worst mistakes, unless they are stored already or the table is gone."""
    where = "WHERE player = ? AND room = ? AND game = ? AND seat = ?"
    # A game that is judged again keeps its mistakes, and its figures too if it can no longer be read.
    again = f"UPDATE seats SET skill = coalesce(?, skill), stale = 0 {where} AND stale"
    db.execute(again, (as_json(skill) if skill.decisions else None, player, *seat))
    if db.execute(f"UPDATE seats SET skill = ? {where} AND skill IS NULL", (as_json(skill), player, *seat)).rowcount:
        db.executemany(
            "INSERT INTO mistakes (player, room, game, seat, position, cost) VALUES (?, ?, ?, ?, ?, ?)",
            [(player, *seat, position, cost) for position, cost in mistakes.items()],
        )


def count_mistakes(db: Connection, player: int) -> int:
    [(count,)] = db.execute("SELECT count(*) FROM mistakes WHERE player = ?", (player,))
    return int(count)


def next_mistake(db: Connection, player: int) -> Mistake | None:
    """Return the costliest untried mistake, or else the one that was tried longest ago."""
    query = "SELECT id, room, game, seat, position FROM mistakes WHERE player = ? ORDER BY tried, cost DESC LIMIT 1"
    for id, *seat, position in db.execute(query, (player,)).fetchall():
        return Mistake(id, SeatKey(*seat), position)
    return None


def practised(db: Connection, player: int, mistake: int, right: bool) -> None:
    if right:
        db.execute("DELETE FROM mistakes WHERE id = ? AND player = ?", (mistake, player))
    else:
        db.execute("UPDATE mistakes SET tried = ? WHERE id = ? AND player = ?", (time.time(), mistake, player))
