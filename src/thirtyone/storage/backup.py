"""Copies the database as it is at one moment. A plain copy would miss the moves still in its write-ahead log."""

import sqlite3
from contextlib import closing
from pathlib import Path

from thirtyone.storage.database import LOCK_WAIT, explained
from thirtyone.storage.errors import StorageError


def back_up(source: Path, copy: Path) -> None:
    if not source.is_file():
        raise ValueError(f"there is no {source}: name the folder of saved games with --data")
    try:
        # It holds the order of decks in play.
        copy.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise ValueError(f"{copy} already exists: choose another name, or remove it first") from None
    try:
        # Our own `connect` would upgrade the very database that someone backs up before upgrading.
        with explained(source), closing(sqlite3.connect(source, timeout=LOCK_WAIT)) as original:
            if original.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StorageError(source, "it is damaged, so keep your earlier backups")
            with explained(copy), closing(sqlite3.connect(copy)) as target:
                original.backup(target)
    except BaseException:
        copy.unlink(missing_ok=True)
        raise
