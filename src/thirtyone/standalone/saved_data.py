"""Writes and reads the file in which a player takes all of their data to another device."""

import io
import shutil
import zipfile
import zlib
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused
from thirtyone.storage.database import FILE_NAME, UNREADABLE
from thirtyone.storage.errors import NewerDatabase, StorageError
from thirtyone.storage.store import Store

PREFERENCES = "preferences.json"
# A file may unpack to any size that is in proportion to its own, or to the floor. Games shrink to about a sixth.
MAX_RATIO, FLOOR_BYTES = 50, 200 * 10**6
# The page's own preferences are about a thousandth of this.
MAX_PREFERENCES_BYTES = 10**6

_NOT_OURS = tr("That is not a file that “Save my data” wrote, or it is damaged. Nothing has changed")
_NEWER = tr("That file is from a newer version: go online, so that this one updates")
_NO_MEMORY = tr("This device has too little memory to load that file. Nothing has changed")


class Holdings(msgspec.Struct):
    """What a database holds, for a player who is about to replace one with another."""

    finished: int
    unfinished: int
    sheets: int
    changed: float


def holdings(db: Connection) -> Holdings:
    [counts] = db.execute(
        """SELECT count(winner), count(*) - count(winner),
            (SELECT count(*) FROM sheets WHERE evening IS NULL) + (SELECT count(*) FROM evenings),
            (SELECT max(changed) FROM (SELECT changed FROM tables UNION SELECT changed FROM sheets
                UNION SELECT changed FROM evenings UNION SELECT 0))
        FROM games WHERE table_id IN (SELECT id FROM tables)"""
    )
    return Holdings(*counts)


def pack(image: bytes, preferences: dict[str, Any]) -> bytes:
    """Return a file that `unpack` accepts, however large the database is."""
    chosen = msgspec.json.encode(preferences)
    members = {FILE_NAME: image, PREFERENCES: chosen if len(chosen) <= MAX_PREFERENCES_BYTES else b"{}"}
    file = _zip(members, zipfile.ZIP_DEFLATED)
    # A database that is mostly deleted games is mostly zeros, which shrink as a zip bomb does.
    return file if sum(map(len, members.values())) <= _max_unpacked(file) else _zip(members, zipfile.ZIP_STORED)


def unpack(file: bytes, scratch: Path) -> tuple[bytes, dict[str, Any], Holdings]:
    """Return a file's database, checked and upgraded in the folder `scratch`, its preferences, and what it holds."""
    try:
        preferences = _extract(file, scratch)
        with Store(scratch) as store:
            if not _is_whole(store):
                raise Refused("bad_message", _NOT_OURS)
            held = store.read(holdings)
        return store.path.read_bytes(), preferences, held
    except NewerDatabase:
        raise Refused("bad_message", _NEWER) from None
    except StorageError:
        raise Refused("bad_message", _NOT_OURS) from None
    except MemoryError:
        raise Refused("too_large", _NO_MEMORY) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _zip(members: dict[str, bytes], compression: int) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def _max_unpacked(file: bytes) -> int:
    return max(FLOOR_BYTES, MAX_RATIO * len(file))


def _extract(file: bytes, folder: Path) -> dict[str, Any]:
    """Write the file's database into the folder, and return its preferences."""
    try:
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            members = archive.infolist()
            if (
                # zipfile limits how much it unpacks at once only for these two methods.
                any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members)
                or sum(member.file_size for member in members) > _max_unpacked(file)
                or archive.getinfo(PREFERENCES).file_size > MAX_PREFERENCES_BYTES
                or not archive.getinfo(FILE_NAME).file_size
                # This finds a false size by the checksum, and keeps nothing meanwhile.
                or archive.testzip()
            ):
                raise Refused("bad_message", _NOT_OURS)
            # These read in pieces. `ZipFile.read` unpacks up to a gigabyte before it looks at the declared size.
            archive.extractall(folder, [FILE_NAME, PREFERENCES])
        return msgspec.json.decode((folder / PREFERENCES).read_bytes(), type=dict[str, Any])
    # An archive with a password raises RuntimeError, and one with a false offset ValueError.
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, OSError, *UNREADABLE):
        raise Refused("bad_message", _NOT_OURS) from None


def _is_whole(store: Store) -> bool:
    return bool(store.read(lambda db: db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]))
