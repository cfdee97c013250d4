"""Opens the database, and upgrades it to this version's schema in one transaction."""

import sqlite3
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from thirtyone.language import tr
from thirtyone.storage.database import (
    DAMAGED,
    VERSION,
    explained,
    make_folder,
    make_private,
    refuse_newer,
    transaction,
    unusable,
)
from thirtyone.storage.errors import StorageError
from thirtyone.storage.schema import APPLICATION_ID, MIGRATIONS
from thirtyone.storage.wal import has_stale_log

STALE_LOG = tr(
    "a backup was copied over it, and the old thirtyone.db-wal would damage it: run thirtyone restore with that backup"
)

_open_files: WeakKeyDictionary[sqlite3.Connection, Path] = WeakKeyDictionary()


class _Connection(sqlite3.Connection):
    def close(self) -> None:
        super().close()
        _open_files.pop(self, None)


def refuse_stale_log(path: Path) -> None:
    try:
        # A file that this process has open was checked then, and reading it now would drop SQLite's locks on it.
        stale = path.resolve() not in _open_files.values() and has_stale_log(path)
    except OSError as error:
        raise unusable(path, error) from None
    if stale:
        raise StorageError(path, STALE_LOG)


def connect(path: Path, lock_wait: float) -> sqlite3.Connection:
    """Open the database, creating or upgrading it. One that is not ours, or too new, is left unchanged."""
    make_folder(path.parent)
    make_private(path)
    refuse_stale_log(path)
    with explained(path):
        connection = sqlite3.connect(
            path, timeout=lock_wait, isolation_level=None, check_same_thread=False, factory=_Connection
        )
        _open_files[connection] = path.resolve()
        # By default one damaged byte fails a whole query, with a message that quotes the text round it.
        connection.text_factory = partial(bytes.decode, errors="replace")
        try:
            version = _version(connection, path)
            connection.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the write in the drive's cache.
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA secure_delete = ON")
            if version < VERSION:
                _migrate(connection, path)
            # This follows the migrations, which cannot rebuild a table while its foreign keys are enforced.
            connection.execute("PRAGMA foreign_keys = ON")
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
        raise StorageError(path, DAMAGED)
    refuse_newer(version, path)
    return int(version)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    with transaction(connection):
        # The version is read again under the lock, as another program may have got there first.
        for migration in MIGRATIONS[_version(connection, path) :]:
            for step in migration:
                if isinstance(step, str):
                    connection.execute(step)
                else:
                    step(connection)
        connection.execute(f"PRAGMA user_version = {VERSION}")
