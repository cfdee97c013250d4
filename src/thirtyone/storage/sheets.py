"""Writes and reads score sheets: a row for the sheet, and one for each of its games."""

import time
from sqlite3 import Connection

import msgspec

from thirtyone.scoresheet.game import SheetGame, replay
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import seats
from thirtyone.storage.database import as_json


def write_sheet(db: Connection, sheet: Sheet, before: Sheet | None = None) -> None:
    """Write a sheet with its last game. The others change only when a name is corrected."""
    key = sheet.id, sheet.earlier + len(sheet.games)
    row = sheet.id, sheet.board, sheet.secret, sheet.position, as_json(sheet.receipts), sheet.season, sheet.earlier
    db.execute("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*row, time.time()))
    db.execute("DELETE FROM sheet_games WHERE sheet_id = ? AND number >= ?", key)
    db.execute("INSERT INTO sheet_games VALUES (?, ?, ?)", (*key, as_json(sheet.games[-1])))
    seats.follow_sheet(db, sheet)
    if before and before.season == sheet.season:
        for number, (old, game) in enumerate(zip(before.games, sheet.games, strict=False), sheet.earlier + 1):
            if old.setup.players != game.setup.players:
                rewrite_names(db, sheet.id, number, game)


def rewrite_names(db: Connection, sheet_id: str, number: int, game: SheetGame) -> None:
    db.execute("UPDATE sheet_games SET game = ? WHERE sheet_id = ? AND number = ?", (as_json(game), sheet_id, number))
    rows = [(name, sheet_id, number, seat) for seat, name in enumerate(game.setup.players)]
    db.executemany("UPDATE seats SET name = ? WHERE room = ? AND game = ? AND seat = ?", rows)


def read_sheet(db: Connection, sheet_id: str) -> Sheet | None:
    query = "SELECT board, secret, position, receipts, season, earlier FROM sheets WHERE id = ?"
    found = db.execute(query, (sheet_id,)).fetchall()
    if not found:
        return None
    [(board, secret, position, receipts, season, earlier)] = found
    games = tuple(read_games(db, sheet_id, after=earlier).values())
    ids = msgspec.json.decode(receipts, type=tuple[str, ...])
    sheet = Sheet(sheet_id, board, secret, games, replay(games[-1]), int(position), ids, int(season), int(earlier))
    # Only the tally reads the earlier games, so this is what finds damage in them.
    sheet.tally()
    return sheet


def read_games(db: Connection, sheet_id: str, after: int = 0) -> dict[int, SheetGame]:
    query = "SELECT number, game FROM sheet_games WHERE sheet_id = ? AND number > ? ORDER BY number"
    return {number: msgspec.json.decode(game, type=SheetGame) for number, game in db.execute(query, (sheet_id, after))}
