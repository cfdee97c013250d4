"""Finds, opens and migrates the database, and says what its failures mean."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from thirtyone.language import tr
from thirtyone.storage.errors import DamagedGame, Locked, StorageError

FILE_NAME = "thirtyone.db"
APPLICATION_ID = 0x33313331
# A write waits for this many seconds for another program's lock.
LOCK_WAIT = 3.0
UNREADABLE = (ValueError, TypeError, IndexError, OverflowError, RecursionError, msgspec.DecodeError)

# Migration n takes a database from `user_version` n to n + 1. A released one is never edited.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE tables (id TEXT PRIMARY KEY, kind TEXT NOT NULL, roster TEXT NOT NULL) WITHOUT ROWID",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            table_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            rules TEXT NOT NULL,
            players TEXT NOT NULL,
            winner INTEGER,
            UNIQUE (table_id, number))""",
        """CREATE TABLE steps (
            table_id TEXT NOT NULL,
            game INTEGER NOT NULL,
            position INTEGER NOT NULL,
            step TEXT NOT NULL,
            move_id TEXT,
            played REAL NOT NULL,
            PRIMARY KEY (table_id, game, position),
            FOREIGN KEY (table_id, game) REFERENCES games (table_id, number)) WITHOUT ROWID""",
        "CREATE INDEX tables_by_kind ON tables (kind)",
        """CREATE TABLE sheets (
            id TEXT PRIMARY KEY,
            board TEXT NOT NULL UNIQUE,
            secret TEXT NOT NULL,
            position INTEGER NOT NULL,
            receipts TEXT NOT NULL) WITHOUT ROWID""",
        """CREATE TABLE sheet_games (
            sheet_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            game TEXT NOT NULL,
            PRIMARY KEY (sheet_id, number))""",
    ),
)

# Any other failure counts as damage, because our own statements fail only on a file that is not as we left it.
_DAMAGED = tr("it is damaged: restore a backup, or move it aside to start afresh")
_CAUSES = {
    sqlite3.SQLITE_FULL: tr("the disk is full: free some space"),
    sqlite3.SQLITE_NOTADB: tr("it is damaged or not a database: restore a backup, or move it aside to start afresh"),
    sqlite3.SQLITE_PROTOCOL: tr("its disk cannot lock files: choose a folder on a local disk with --data"),
    sqlite3.SQLITE_PERM: tr("permission is denied: choose another folder with --data"),
    sqlite3.SQLITE_READONLY: tr("it is read-only: choose another folder with --data"),
    sqlite3.SQLITE_CANTOPEN: tr("it cannot be opened: choose another folder with --data"),
    sqlite3.SQLITE_IOERR: tr("the disk failed to read or write it, and may be full"),
    sqlite3.SQLITE_CONSTRAINT: tr("this game has gone on in another program, or was deleted there: resume it again"),
}


def data_folder(chosen: Path | None = None) -> Path:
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
        raise StorageError(path, _CAUSES.get(code, _DAMAGED)) from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to make sense of what was read into `DamagedGame`, without details that could name a card."""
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
        _refuse_newer(connection.execute("PRAGMA user_version").fetchone()[0], path)
        yield


def make_folder(folder: Path) -> None:
    try:
        # It holds the order of decks in play.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(
            folder, tr("{cause}: choose another folder with --data", cause=str(error.strerror))
        ) from None


def connect(path: Path, lock_wait: float) -> sqlite3.Connection:
    """Open the database, making or upgrading it. One that is not ours, or too new, is left untouched."""
    make_folder(path.parent)
    with explained(path):
        connection = sqlite3.connect(path, timeout=lock_wait, isolation_level=None, check_same_thread=False)
        # By default one damaged byte fails a whole query, with a message that quotes the text round it.
        connection.text_factory = partial(bytes.decode, errors="replace")
        try:
            version = _version(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the write in the drive's cache.
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA foreign_keys = ON")
            if version < len(MIGRATIONS):
                _migrate(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version, application, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise StorageError(path, tr("it belongs to another program: choose another folder with --data"))
    if version < 0:
        raise StorageError(path, _DAMAGED)
    _refuse_newer(version, path)
    return int(version)


def _refuse_newer(version: int, path: Path) -> None:
    if version > len(MIGRATIONS):
        raise StorageError(
            path, tr("it is from a newer version of thirtyone (format {version}): upgrade", version=version)
        )


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    with transaction(connection):
        # The version is read again under the lock, as another program may have got there first.
        for migration in MIGRATIONS[_version(connection, path) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
