"""The one way to use the database: call a function of this package with a connection. No SQLite error gets past."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, Self, TypeVar

from thirtyone.storage.connection import connect
from thirtyone.storage.database import FILE_NAME, LOCK_WAIT, explained, reading, writing
from thirtyone.storage.erasing import VACUUM, chores
from thirtyone.storage.errors import StorageError

P = ParamSpec("P")
T = TypeVar("T")


class Store:
    """One connection to the database in a folder. Only one thread at a time may use it."""

    def __init__(self, folder: Path, lock_wait: float = LOCK_WAIT) -> None:
        self.path, self._lock_wait = folder / FILE_NAME, lock_wait
        self._db = connect(self.path, lock_wait)
        # A full disk must not keep people from their games, so this is left for the next start.
        with suppress(StorageError), explained(self.path):
            self._vacuum_if_due()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function that reads. It sees the database as it was at one moment."""
        with reading(self.path):
            self._db.execute("BEGIN")
            try:
                return query(self._db, *args, **kwargs)
            finally:
                self._db.rollback()

    def write(self, update: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function that writes. All of its changes are on disk afterwards, or none."""
        with reading(self.path), writing(self._db, self.path):
            return update(self._db, *args, **kwargs)

    def empty_log(self) -> bool:
        """Empty the write-ahead log, which holds old versions of pages. Return False at once if a reader needs it."""
        with explained(self.path):
            self._db.execute("PRAGMA busy_timeout = 0")
            try:
                [(busy, _, _)] = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {1000 * self._lock_wait:.0f}")
        return not busy

    def _vacuum_if_due(self) -> None:
        """Write an upgraded database afresh, because earlier formats left copies of names all over the file."""
        if VACUUM in chores(self._db):
            try:
                self._db.execute("VACUUM")
                self._db.execute("DELETE FROM chores WHERE name = ?", (VACUUM,))
            finally:
                self.empty_log()
