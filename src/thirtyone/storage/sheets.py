"""Reads and writes score sheets: a row for the sheet, and one for each of its games, whose names are in `seats`."""

import time
from collections import defaultdict
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from thirtyone.scoresheet.game import SheetGame, replay
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import memberships, names, seats
from thirtyone.storage.database import as_json


def write_sheet(db: Connection, sheet: Sheet, before: Sheet | None) -> None:
    """Write a sheet with its last game. The others change only when a name is corrected."""
    key = sheet.id, sheet.earlier + len(sheet.games)
    row = sheet.id, sheet.board, as_json(sheet.keepers), sheet.position, as_json(sheet.receipts)
    db.execute(
        "INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*row, sheet.season, sheet.earlier, time.time(), sheet.evening, sheet.table),
    )
    db.execute("DELETE FROM sheet_games WHERE sheet_id = ? AND number >= ?", key)
    db.execute("INSERT INTO sheet_games VALUES (?, ?, ?)", (*key, as_json(_with_names(sheet.games[-1], ()))))
    db.execute("DELETE FROM seats WHERE room = ? AND game > ?", key)
    old, new = _names_by_game(before) if before else {}, _names_by_game(sheet)
    for number, players in new.items():
        if old.get(number) != players:
            seats.name_sheet_game(db, sheet.id, number, players)
    if old != new:
        names.forget_unused(db, sheet.id)
    seats.place_sheet_game(db, sheet)
    memberships.follow_keepers(db, sheet.id, "sheet", sheet.keepers)


def _names_by_game(sheet: Sheet) -> dict[int, tuple[str, ...]]:
    return {number: game.setup.players for number, game in enumerate(sheet.games, sheet.earlier + 1)}


def _with_names(game: SheetGame, players: tuple[str, ...]) -> SheetGame:
    return replace(game, setup=replace(game.setup, players=players))


def read_sheet(db: Connection, sheet_id: str) -> Sheet | None:
    query = "SELECT board, keepers, position, receipts, season, earlier, evening, table_number FROM sheets WHERE id = ?"
    found = db.execute(query, (sheet_id,)).fetchall()
    if not found:
        return None
    [(board, keepers, position, receipts, season, earlier, evening, table)] = found
    games = read_games(db, sheet_id, after=earlier)
    keepers = msgspec.json.decode(keepers, type=tuple[int, ...])
    ids = msgspec.json.decode(receipts, type=tuple[str, ...])
    sheet = Sheet(sheet_id, board, keepers, games, replay(games[-1]), int(position), ids, int(season), int(earlier))
    # Only the tally reads the earlier games, so this is what finds damage in them.
    sheet.tally()
    return sheet._replace(evening=evening, table=table)


def read_games(db: Connection, sheet_id: str, after: int = 0) -> tuple[SheetGame, ...]:
    texts, players, key = names.room_names(db, sheet_id), defaultdict(list), (sheet_id, after)
    for number, name in db.execute("SELECT game, name FROM seats WHERE room = ? AND game > ? ORDER BY game, seat", key):
        players[number].append(texts[name])
    rows = db.execute("SELECT number, game FROM sheet_games WHERE sheet_id = ? AND number > ? ORDER BY number", key)
    return tuple(_with_names(msgspec.json.decode(game, type=SheetGame), (*players[number],)) for number, game in rows)


def sheet_behind(db: Connection, board: str) -> str | None:
    found = db.execute("SELECT id FROM sheets WHERE board = ?", (board,)).fetchall()
    return str(found[0][0]) if found else None
