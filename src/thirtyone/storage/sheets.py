"""Score sheets in the database: a row for the sheet, and one for each of its games."""

from pathlib import Path

import msgspec

from thirtyone.scoresheet.sheet import Sheet, SheetGame, replay
from thirtyone.storage.database import DamagedGame, connect, explained, writing


class SheetStore:
    """One connection. Only one thread at a time may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = connect(path)

    def close(self) -> None:
        self._db.close()

    def save(self, sheet: Sheet) -> None:
        """A change touches no game but the last, so only that one is written."""
        key = sheet.id, len(sheet.games)
        row = sheet.id, sheet.board, sheet.secret, sheet.position, _text(sheet.receipts)
        with writing(self._db, self.path):
            self._db.execute("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?)", row)
            self._db.execute("DELETE FROM sheet_games WHERE sheet_id = ? AND number >= ?", key)
            self._db.execute("INSERT INTO sheet_games VALUES (?, ?, ?)", (*key, _text(sheet.games[-1])))

    def id_behind(self, board: str) -> str | None:
        with explained(self.path):
            found = self._db.execute("SELECT id FROM sheets WHERE board = ?", (board,)).fetchall()
        return str(found[0][0]) if found else None

    def load(self, sheet_id: str) -> Sheet | None:
        key = (sheet_id,)
        with explained(self.path):
            found = self._db.execute(
                "SELECT board, secret, position, receipts FROM sheets WHERE id = ?", key
            ).fetchall()
            rows = self._db.execute("SELECT game FROM sheet_games WHERE sheet_id = ? ORDER BY number", key).fetchall()
        if not found:
            return None
        [(board, secret, position, receipts)] = found
        try:
            games = tuple(msgspec.json.decode(row[0], type=SheetGame) for row in rows)
            ids = msgspec.json.decode(receipts, type=tuple[str, ...])
            sheet = Sheet(sheet_id, board, secret, games, replay(games[-1]), int(position), ids)
            sheet.tally()  # which is all that reads the earlier games
        except (ValueError, TypeError, IndexError, RecursionError, msgspec.DecodeError) as error:
            raise DamagedGame(self.path) from error
        return sheet


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
