"""Opens the database, and upgrades it to this version's schema in one transaction."""

import sqlite3
from functools import partial
from pathlib import Path

from thirtyone.language import tr
from thirtyone.storage.database import DAMAGED, VERSION, explained, make_folder, refuse_newer, transaction
from thirtyone.storage.errors import StorageError
from thirtyone.storage.schema import APPLICATION_ID, MIGRATIONS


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
                    step(connection, path)
        connection.execute(f"PRAGMA user_version = {VERSION}")
