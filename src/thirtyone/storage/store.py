"""Offers all that can be asked of the database. No SQLite error gets past it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from thirtyone.game.game import finish
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import erasing, sheets, tables
from thirtyone.storage.connection import connect
from thirtyone.storage.database import FILE_NAME, LOCK_WAIT, explained, reading, writing
from thirtyone.storage.deleting import delete_rooms
from thirtyone.storage.holdings import Hold, hold
from thirtyone.storage.tables import SavedGame, StoredGame, StoredTable
from thirtyone.table.table import Table

P = ParamSpec("P")
T = TypeVar("T")


class Change(NamedTuple):
    """A table or a sheet as it is stored, or None for a new one, and what it becomes."""

    before: Table | Sheet | None
    after: Table | Sheet


class Store:
    """One connection to the database in a folder. Only one thread at a time may use it."""

    def __init__(self, folder: Path, lock_wait: float = LOCK_WAIT) -> None:
        self.path = folder / FILE_NAME
        self._db = connect(self.path, lock_wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def save(self, changes: Iterable[Change | Hold]) -> None:
        """Write all of the changes to disk, or none."""
        with writing(self._db, self.path):
            steps = []
            for change in changes:
                if isinstance(change, Hold):
                    hold(self._db, change)
                elif isinstance(change.after, Sheet):
                    assert not isinstance(change.before, Table)
                    sheets.write_sheet(self._db, change.after, change.before)
                else:
                    assert not isinstance(change.before, Sheet)
                    tables.write_roster(self._db, change.before, change.after)
                    steps += tables.new_steps(change.before, change.after)
            tables.write_steps(self._db, steps)

    def query(self, read: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call one of this package's functions that read."""
        with reading(self.path):
            return read(self._db, *args, **kwargs)

    def update(self, write: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call one of this package's functions that write, in a transaction of its own."""
        with reading(self.path), writing(self._db, self.path):
            return write(self._db, *args, **kwargs)

    def scrub(self) -> None:
        with explained(self.path):
            erasing.scrub(self._db, self.path)

    def delete(self, room: str) -> None:
        self.update(delete_rooms, [room])

    def stored_table(self, table_id: str, kind: str) -> StoredTable | None:
        with reading(self.path):
            return tables.read_table(self._db, self.path, table_id, kind)

    def load(self, table_id: str, kind: str) -> Table | None:
        """Give a table with its latest game replayed, for a caller that can wait."""
        stored = self.stored_table(table_id, kind)
        return finish(stored.restoring()) if stored else None

    def finished_game(self, table_id: str, number: int) -> StoredGame | None:
        """Give a game only if it is marked as won, because its record holds the order of the deck."""
        with reading(self.path):
            query = "SELECT 1 FROM games WHERE table_id = ? AND number = ? AND winner IS NOT NULL"
            if not self._db.execute(query, (table_id, number)).fetchall():
                return None
            return tables.read_game(self._db, self.path, table_id, number)

    def has_played(self, table_id: str, game: int, position: int, move_id: str) -> bool:
        with reading(self.path):
            query = "SELECT 1 FROM steps WHERE table_id = ? AND game = ? AND position = ? AND move_id = ?"
            return bool(self._db.execute(query, (table_id, game, position, move_id)).fetchall())

    def saved_games(self) -> list[SavedGame]:
        """List the terminal's games, the latest played first."""
        with reading(self.path):
            return tables.list_terminal_games(self._db)

    def load_sheet(self, sheet_id: str) -> Sheet | None:
        with reading(self.path):
            return sheets.read_sheet(self._db, sheet_id)

    def sheet_behind(self, board: str) -> str | None:
        """Give the id of the sheet that a scoreboard shows."""
        with reading(self.path):
            found = self._db.execute("SELECT id FROM sheets WHERE board = ?", (board,)).fetchall()
        return str(found[0][0]) if found else None
