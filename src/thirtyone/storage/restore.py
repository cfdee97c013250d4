"""Puts a backup in the place of the database, with one rename."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

from thirtyone.storage.backup import copy_database
from thirtyone.storage.database import FILE_NAME, SIDE_FILES, create_private, explained, make_private, refuse_newer
from thirtyone.storage.errors import Locked, StorageError
from thirtyone.storage.lock import LOCK_FILE, lock_folder, lock_out_sqlite
from thirtyone.storage.schema import APPLICATION_ID
from thirtyone.storage.wal import has_log, has_stale_log, is_intact, open_read_only

_NOT_A_BACKUP = "it is damaged, or is not a file that thirtyone backup wrote. Nothing has changed"


def restore(backup: Path, folder: Path) -> Path | None:
    """Make the backup the folder's database. Return where the one that it replaces is kept, if there was one."""
    # This reports a missing or forbidden file better than SQLite does.
    backup.open("rb").close()
    with_log = has_log(backup) and not has_stale_log(backup)
    _check(backup, with_log)
    with lock_folder(folder):
        path = (folder / FILE_NAME).resolve()
        _give_to_owner(folder / LOCK_FILE, path)
        scratch = path.with_name(f"{FILE_NAME}-restoring")
        # A restore that was killed leaves this behind.
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700)
        try:
            staged = scratch / FILE_NAME
            create_private(staged)
            with explained(backup), open_read_only(backup, with_log=with_log) as source:
                copy_database(source, staged)
            _give_to_owner(staged, path)
            return _replace(path, staged)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _check(backup: Path, with_log: bool) -> None:
    with suppress(sqlite3.Error, UnicodeDecodeError), open_read_only(backup, with_log=with_log) as db:
        version, application = db.execute("SELECT * FROM pragma_user_version, pragma_application_id").fetchone()
        if application == APPLICATION_ID and version > 0:
            refuse_newer(version, backup)
            if is_intact(db):
                return
    raise StorageError(backup, _NOT_A_BACKUP)


def _replace(path: Path, staged: Path) -> Path | None:
    if not path.exists():
        _swap(path, staged)
        return None
    make_private(path)
    _fold_in_log(path)
    with path.open("r+b") as current:
        if not lock_out_sqlite(current):
            raise Locked(path)
        kept = _unused_name(path)
        # The log is kept first, so that the database is never there without it.
        for suffix in ("-wal", "-journal"):
            with suppress(FileNotFoundError), Path(f"{path}{suffix}").open("rb") as side:
                _keep(side, Path(f"{kept}{suffix}"), staged.parent)
        _keep(current, kept, staged.parent)
        _sync_folder(path.parent)
        if sys.platform == "win32":
            current.close()
        _swap(path, staged)
    return kept


def _fold_in_log(path: Path) -> None:
    """Make the database one file, unless it is too damaged for that."""
    if has_stale_log(path):
        return
    try:
        with explained(path), closing(sqlite3.connect(path, timeout=0)) as db:
            # In this mode SQLite also refuses to write to a file that was replaced while it waited for the lock.
            db.execute("PRAGMA journal_mode = DELETE")
    except Locked:
        raise
    except StorageError:
        pass


def _swap(path: Path, staged: Path) -> None:
    # A hot journal would be rolled back into the new file. It is there only if the old one was damaged.
    Path(f"{path}-journal").unlink(missing_ok=True)
    staged.replace(path)
    _sync_folder(path.parent)
    # If this is killed here, `has_stale_log` notices a log that is left.
    for suffix in SIDE_FILES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    _sync_folder(path.parent)


def _unused_name(path: Path) -> Path:
    stem = f"thirtyone-replaced-{datetime.now():%Y-%m-%d}"
    return next(path.with_name(name) for n in count(1) if not any(path.parent.glob(f"{(name := f'{stem}-{n}.db')}*")))


def _keep(source: BinaryIO, target: Path, scratch: Path) -> None:
    partial = scratch / target.name
    create_private(partial)
    with partial.open("wb") as copy:
        shutil.copyfileobj(source, copy)
        copy.flush()
        os.fsync(copy.fileno())
    partial.replace(target)


def _give_to_owner(file: Path, database: Path) -> None:
    """When root restores, leave the file to the user who runs the server."""
    if sys.platform != "win32" and os.geteuid() == 0:
        for owned in (database.parent, database):
            if owned.exists() and (owner := owned.stat()).st_uid:
                os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
                return


def _sync_folder(folder: Path) -> None:
    # Windows and some file systems cannot sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
