"""The database's location, permissions and transactions, and the translation of SQLite's errors."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from thirtyone.language import tr
from thirtyone.storage.errors import DamagedGame, Locked, NewerDatabase, StorageError

FILE_NAME = "thirtyone.db"
VERSION = 4
# In this file the server leaves the address at which others last reached it.
GUESTS_URL = "guests.url"
# SQLite names these files after the database.
SIDE_FILES = ("-wal", "-shm", "-journal")
# A write waits for this many seconds for another program's lock.
LOCK_WAIT = 3.0
UNREADABLE = (ValueError, TypeError, LookupError, OverflowError, RecursionError, msgspec.DecodeError)

# Any other failure counts as damage, because our own statements fail only on a file that is not as we left it.
DAMAGED = tr("it is damaged: restore a backup, or move it aside to start afresh")
NO_LOCKS = tr("its disk cannot lock files: choose a folder on a local disk with --data")
_CAUSES = {
    sqlite3.SQLITE_FULL: tr("the disk is full: free some space"),
    sqlite3.SQLITE_NOTADB: tr("it is damaged or not a database: restore a backup, or move it aside to start afresh"),
    sqlite3.SQLITE_PROTOCOL: NO_LOCKS,
    sqlite3.SQLITE_PERM: tr("permission is denied: choose another folder with --data"),
    sqlite3.SQLITE_READONLY: tr("it is read-only: choose another folder with --data"),
    sqlite3.SQLITE_CANTOPEN: tr("it cannot be opened: choose another folder with --data"),
    sqlite3.SQLITE_IOERR: tr("the disk failed to read or write it, and may be full"),
    sqlite3.SQLITE_CONSTRAINT: tr("this game has gone on in another program, or was deleted there: resume it again"),
}


def data_folder(chosen: Path | None = None) -> Path:
    # It is imported late, because a browser has no use for it.
    from platformdirs import user_data_path

    return Path(chosen or os.environ.get("THIRTYONE_DATA") or user_data_path("thirtyone", appauthor=False))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's failures into causes that a person can act on."""
    try:
        yield
    # The second is raised when SQLite's own message quotes a damaged schema.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 255
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Locked(path) from error
        raise StorageError(path, _CAUSES.get(code, DAMAGED)) from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a decoding error into `DamagedGame`, without details that could name a card."""
    try:
        with explained(path):
            yield
    except UNREADABLE as error:
        raise DamagedGame(path) from error


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


@contextmanager
def writing(connection: sqlite3.Connection, path: Path) -> Iterator[None]:
    """Begin a transaction, unless a newer program has upgraded the database since it was opened."""
    with explained(path), transaction(connection):
        refuse_newer(connection.execute("PRAGMA user_version").fetchone()[0], path)
        yield


def make_folder(folder: Path) -> None:
    try:
        # It holds the order of decks in play.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from None


def unusable(path: Path, error: OSError) -> StorageError:
    return StorageError(path, tr("{cause}: choose another folder with --data", cause=str(error.strerror)))


def create_private(path: Path) -> None:
    path.touch(mode=0o600, exist_ok=False)


def make_private(path: Path) -> None:
    """Create the file if need be, and close it and its side files to other users. The folder is left as it is.

    SQLite gives each new side file the mode of its database.
    """
    path = path.resolve()
    # Whatever keeps the file from being made is reported when it is opened.
    with suppress(OSError):
        create_private(path)
    for file in (path, *(Path(f"{path}{suffix}") for suffix in SIDE_FILES)):
        # It may be missing, another user's, or on a disk that has no modes.
        with suppress(OSError):
            mode = file.lstat().st_mode
            if stat.S_ISREG(mode) and mode & 0o077:
                file.chmod(mode & 0o700)


def refuse_newer(version: int, path: Path) -> None:
    if version > VERSION:
        raise NewerDatabase(path, version)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
