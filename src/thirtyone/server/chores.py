"""Does what a server sees to by itself: finishing an erasure, and dropping what is idle."""

import asyncio
import logging

from thirtyone.rooms.own_data import drop_idle
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.storage.errors import StorageError
from thirtyone.storage.store import Store

HOUR = 3600


async def do_chores(rooms: RoomRegistry, idle_days: int | None) -> None:
    """Work at the start, and then every hour."""
    while True:
        try:
            if idle_days:
                await drop_idle(rooms, idle_days)
            await rooms.storage.write(Store.scrub)
        except StorageError as error:
            logging.getLogger("thirtyone").error("%s", error)
        await asyncio.sleep(HOUR)
