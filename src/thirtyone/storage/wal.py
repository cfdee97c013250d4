"""Reads SQLite's write-ahead log, and notices one that belongs to another database.

The offsets are those of https://sqlite.org/fileformat2.html.
"""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

_LOG_HEADER, _FRAME_HEADER = 32, 24
# These are offsets in a database's first page.
_WRITE_VERSION, _CHANGE_COUNTER, _PAGE_COUNT, _SCHEMA_COOKIE, _USER_VERSION = 18, 24, 28, 40, 60


def log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def has_log(path: Path) -> bool:
    try:
        return log_of(path).stat().st_size > _LOG_HEADER
    except FileNotFoundError:
        return False


def logged_pages(path: Path) -> Iterator[tuple[int, bytes]]:
    """Yield the offset in the database and the contents of each page in its log, committed or not, oldest first."""
    with suppress(FileNotFoundError), log_of(path).open("rb") as log:
        size = _number(log.read(_LOG_HEADER), 8)
        while frame := log.read(_FRAME_HEADER + size):
            yield (_number(frame, 0) - 1) * size, frame[_FRAME_HEADER:]


def open_read_only(path: Path, *, with_log: bool) -> closing[sqlite3.Connection]:
    """Open a database so that neither it nor its log can change."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?{'mode=ro' if with_log else 'immutable=1'}", uri=True))


def has_stale_log(path: Path) -> bool:
    """Return whether the file is a backup that was put beside another database's log, which SQLite would apply to it.

    This process must have no connection to it, because on Unix closing a file drops all of the process's locks on it.
    """
    if not (has_log(path) and path.is_file()):
        return False
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0"):
        return False
    # A backup is in rollback mode. A database is marked as in WAL mode, on disk, before its own log is begun.
    if header[_WRITE_VERSION : _WRITE_VERSION + 1] == b"\1":
        return True
    # Earlier versions left backups in WAL mode, with these counters at 1. One that was restored by hand can look so
    # beside its own log, so more proof is needed.
    untouched = _number(header, _CHANGE_COUNTER) == _number(header, _SCHEMA_COOKIE) == 1
    return untouched and (_log_starts_elsewhere(path, header) or _log_breaks_database(path))


def _log_starts_elsewhere(path: Path, header: bytes) -> bool:
    """Return whether the log's first commits cannot have been made to a database with this header."""
    for number, page_count, page in _valid_frames(path):
        if number == 1:
            # A VACUUM adds 1 to the cookie. Only a migration adds more in one commit.
            return _number(page, _SCHEMA_COOKIE) > 2 and _number(page, _USER_VERSION) <= _number(header, _USER_VERSION)
        # A commit that changes the database's size also changes its first page.
        if page_count not in (0, _number(header, _PAGE_COUNT)):
            return True
    return False


def _valid_frames(path: Path) -> Iterator[tuple[int, int, bytes]]:
    """Yield each frame's page number, page count (0 but for a commit) and page, up to the first bad checksum."""
    with suppress(FileNotFoundError), log_of(path).open("rb") as log:
        header = log.read(_LOG_HEADER)
        size, order = _number(header, 8), ">" if _number(header, 0) & 1 else "<"
        if len(header) < _LOG_HEADER or (sums := _checksum(header[:24], order, bytes(8))) != header[24:]:
            return
        while len(frame := log.read(_FRAME_HEADER + size)) == _FRAME_HEADER + size:
            page = frame[_FRAME_HEADER:]
            if (sums := _checksum(frame[:8] + page, order, sums)) != frame[16:24]:
                return
            yield _number(frame, 0), _number(frame, 4), page


def _checksum(data: bytes, order: str, start: bytes) -> bytes:
    first, second = struct.unpack(">II", start)
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) % 2**32
        second = (second + odd + first) % 2**32
    return struct.pack(">II", first, second)


def _log_breaks_database(path: Path) -> bool:
    try:
        with open_read_only(path, with_log=True) as db:
            if is_intact(db):
                return False
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # A lock or a missing permission proves nothing.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 255 != sqlite3.SQLITE_CORRUPT:
            return False
    with suppress(sqlite3.Error, UnicodeDecodeError), open_read_only(path, with_log=False) as db:
        return is_intact(db)
    return False


def is_intact(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def _number(data: bytes, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 4], "big")
