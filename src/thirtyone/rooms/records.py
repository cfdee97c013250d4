"""The records of finished games, which need no room."""

from functools import partial
from pathlib import Path
from typing import Any

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused
from thirtyone.rooms import jobs
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.worker import result_of
from thirtyone.storage import tables
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import DamagedGame


async def finished_record(rooms: RoomRegistry, table_id: str, number: int) -> dict[str, Any]:
    """Return a game's record. It is replayed first, because one that stopped short would give away a game in play."""
    stored = await rooms.storage.read(tables.finished_game, table_id.lower(), number)
    if stored is None:
        raise Refused("no_record", tr("There is no finished game with that number at this table"))
    if not await result_of(rooms.worker, partial(jobs.is_finished, stored.record)):
        raise DamagedGame(Path(FILE_NAME))
    return stored.record
