"""Writes and reads the file in which a player takes all of their data to another device."""

import io
import zipfile
import zlib
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused
from thirtyone.standalone.storage import open_image
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import NewerDatabase, StorageError
from thirtyone.storage.store import Store

PREFERENCES = "preferences.json"
MOST_MEGABYTES = 200

_NOT_OURS = tr("That is not a file that “Save my data” wrote, or it is damaged. Nothing has changed")
_NEWER = tr("That file is from a newer version: go online, so that this one updates")
_TOO_LARGE = tr("A file of saved data can hold at most {number} MB", number=MOST_MEGABYTES)


def pack(image: bytes, preferences: dict[str, Any]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILE_NAME, image)
        archive.writestr(PREFERENCES, msgspec.json.encode(preferences))
    return file.getvalue()


def unpack(file: bytes, scratch: Path) -> tuple[bytes, dict[str, Any]]:
    """Give a file's database, checked and upgraded in the folder `scratch`, and its preferences."""
    try:
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_MEGABYTES * 10**6:
                raise Refused("too_large", _TOO_LARGE)
            image, preferences = archive.read(FILE_NAME), archive.read(PREFERENCES)
        chosen = msgspec.json.decode(preferences, type=dict[str, Any])
    # An archive with a password raises RuntimeError, and so does one with an unknown compression.
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, OSError, msgspec.DecodeError):
        raise Refused("bad_message", _NOT_OURS) from None
    try:
        with open_image(scratch, image) as store:
            if not image or not _is_whole(store):
                raise Refused("bad_message", _NOT_OURS)
            return store.query(Connection.serialize), chosen
    except NewerDatabase:
        raise Refused("bad_message", _NEWER) from None
    except StorageError:
        raise Refused("bad_message", _NOT_OURS) from None


def _is_whole(store: Store) -> bool:
    return bool(store.query(lambda db: db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]))
