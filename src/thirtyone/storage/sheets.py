"""Writes and reads score sheets: a row for the sheet, and one for each of its games."""

from sqlite3 import Connection

import msgspec

from thirtyone.scoresheet.sheet import Sheet, SheetGame, replay


def write_sheet(db: Connection, sheet: Sheet) -> None:
    """Write a sheet with only its last game, because a change touches no other."""
    key = sheet.id, len(sheet.games)
    row = sheet.id, sheet.board, sheet.secret, sheet.position, _text(sheet.receipts)
    db.execute("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?)", row)
    db.execute("DELETE FROM sheet_games WHERE sheet_id = ? AND number >= ?", key)
    db.execute("INSERT INTO sheet_games VALUES (?, ?, ?)", (*key, _text(sheet.games[-1])))


def read_sheet(db: Connection, sheet_id: str) -> Sheet | None:
    found = db.execute("SELECT board, secret, position, receipts FROM sheets WHERE id = ?", (sheet_id,)).fetchall()
    if not found:
        return None
    [(board, secret, position, receipts)] = found
    rows = db.execute("SELECT game FROM sheet_games WHERE sheet_id = ? ORDER BY number", (sheet_id,)).fetchall()
    games = tuple(msgspec.json.decode(row[0], type=SheetGame) for row in rows)
    ids = msgspec.json.decode(receipts, type=tuple[str, ...])
    sheet = Sheet(sheet_id, board, secret, games, replay(games[-1]), int(position), ids)
    # Only the tally reads the earlier games, so this is what finds damage in them.
    sheet.tally()
    return sheet


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
