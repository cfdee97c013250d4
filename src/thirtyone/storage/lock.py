"""The lock that gives a data folder to one server, or one restore, at a time."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from thirtyone.storage.database import NO_LOCKS, make_folder, unusable
from thirtyone.storage.errors import StorageError

LOCK_FILE = "server.lock"
# In this file the server that holds the lock leaves its address.
SERVER_URL = "server.url"


class FolderInUse(OSError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"a server or a restore is already using {folder}: stop it first")


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which the system releases however the process ends."""
    make_folder(folder)
    # A soft lock is a file's existence, which would outlast a killed server.
    lock = FileLock(folder / LOCK_FILE, timeout=0, mode=0o600, fallback_to_soft=False)
    try:
        if _held_by_old_server(folder / LOCK_FILE):
            raise Timeout(LOCK_FILE)
        held = lock.acquire()
    except Timeout:
        raise FolderInUse(folder) from None
    except OSError as error:
        if error.errno in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
            raise StorageError(folder, NO_LOCKS) from None
        raise unusable(folder, error) from None
    with held:
        with suppress(OSError):
            (folder / SERVER_URL).unlink()
        yield


def lock_out_sqlite(file: BinaryIO) -> bool:
    """Keep other processes' SQLite from a file until it is closed. Return False if one of them is using it.

    This does nothing on Windows, where a file that is in use cannot be replaced.
    """
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
    return True


def _held_by_old_server(path: Path) -> bool:
    """Earlier versions lock the file through SQLite, and Linux keeps that kind of lock apart from filelock's."""
    with suppress(FileNotFoundError), path.open("r+b") as file:
        return not lock_out_sqlite(file)
    return False
