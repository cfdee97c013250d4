"""Copies the database as it is at one moment. A plain copy would miss the moves still in its write-ahead log."""

import sqlite3
from contextlib import closing
from pathlib import Path

from thirtyone.storage.connection import refuse_stale_log
from thirtyone.storage.database import LOCK_WAIT, create_private, explained
from thirtyone.storage.errors import StorageError


def back_up(source: Path, copy: Path) -> None:
    if not source.is_file():
        raise ValueError(f"there is no {source}: name the folder of saved games with --data")
    refuse_stale_log(source)
    try:
        # It holds the order of decks in play.
        create_private(copy)
    except FileExistsError:
        raise ValueError(f"{copy} already exists: choose another name, or remove it first") from None
    try:
        # Our own `connect` would upgrade the very database that someone backs up before upgrading.
        with explained(source), closing(sqlite3.connect(source, timeout=LOCK_WAIT)) as original:
            if original.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StorageError(source, "it is damaged, so keep your earlier backups")
            copy_database(original, copy)
    except BaseException:
        copy.unlink(missing_ok=True)
        raise


def copy_database(original: sqlite3.Connection, copy: Path) -> None:
    with explained(copy), closing(sqlite3.connect(copy)) as target:
        target.execute("PRAGMA fullfsync = ON")
        original.backup(target)
        # By this `has_stale_log` knows that no log can be the copy's own.
        target.execute("PRAGMA journal_mode = DELETE")
