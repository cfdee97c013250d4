"""A player's download, and the deletion of idle data."""

import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from thirtyone.players.achievements import achievements
from thirtyone.protocol.wire import Refused, encode
from thirtyone.rooms.achievements import count_some
from thirtyone.rooms.records import finished_record
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.room import Room
from thirtyone.storage import deeds, deleting, export
from thirtyone.storage.errors import DamagedGame, StorageError
from thirtyone.storage.players import Player

FORMAT, VERSION = "thirtyone-player", 1


async def download(rooms: RoomRegistry, me: Player) -> AsyncGenerator[bytes, None]:
    """Yield a JSON file in pieces, because the records of a few years are many megabytes."""
    # A full disk must not keep anyone's data from them.
    with suppress(StorageError):
        while await count_some(rooms, me.id):
            pass
    kept, games = await rooms.storage.read(export.about, me)
    kept["achievements"] = achievements(await rooms.storage.read(deeds.finished, me.id))
    head = {"format": FORMAT, "version": VERSION, "made": datetime.now(UTC), **kept, "games": []}
    yield encode(head).removesuffix(b"]}")
    for at, game in enumerate(games):
        record = None
        # The table may have been deleted.
        with suppress(Refused, DamagedGame):
            record = await finished_record(rooms, game["table"], game["game"])
        yield (b",\n" if at else b"\n") + encode(game | {"record": record})
    yield b"]}\n"


async def drop_idle(rooms: RoomRegistry, days: int) -> None:
    storage, since = rooms.storage, time.time() - days * 86400

    async def drop(room: Room[Any]) -> None:
        if not room.guests and await storage.read(deleting.is_idle, room.value.id, since):
            await room.delete()

    await rooms.change_or_delete(await storage.read(deleting.idle_rooms, since), drop)
    for player in await storage.read(deleting.idle_players, since):
        while await storage.write(deleting.delete_idle_player, player, since):
            pass
