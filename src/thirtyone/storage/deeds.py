"""Reads a player's finished games with their deeds, and stores those of games from an earlier release."""

from sqlite3 import Connection

import msgspec

from thirtyone.players.achievements import Finished
from thirtyone.players.deeds import Deeds
from thirtyone.storage.database import as_json
from thirtyone.storage.progress import MINE, SeatKey


def finished(db: Connection, player: int) -> list[Finished]:
    """Return all of a player's finished games, the earliest first."""
    query = f"""SELECT room, game, ended, form, against, players, place = 1, hinted, deeds FROM seats
        WHERE {MINE} ORDER BY ended"""
    decode = msgspec.json.Decoder(Deeds).decode
    return [
        Finished((room, game), ended, form, against, size, bool(won), bool(hinted), deeds and decode(deeds))
        for room, game, ended, form, against, size, won, hinted, deeds in db.execute(query, (player,)).fetchall()
    ]


def uncounted(db: Connection, player: int, count: int) -> list[SeatKey]:
    query = f"SELECT room, game, seat FROM seats WHERE {MINE} AND deeds IS NULL ORDER BY ended LIMIT ?"
    return [SeatKey(*row) for row in db.execute(query, (player, count))]


def note(db: Connection, player: int, found: dict[SeatKey, Deeds]) -> None:
    db.executemany(
        "UPDATE seats SET deeds = ? WHERE player = ? AND room = ? AND game = ? AND seat = ? AND deeds IS NULL",
        [(as_json(deeds), player, *seat) for seat, deeds in found.items()],
    )
