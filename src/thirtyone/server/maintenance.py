"""Hourly maintenance."""

import asyncio
import logging

from thirtyone.rooms.own_data import drop_idle
from thirtyone.rooms.service import Service
from thirtyone.storage.errors import StorageError

HOUR = 3600


async def maintain(service: Service, idle_days: int | None) -> None:
    while True:
        await service.players.eraser.resume()
        try:
            if idle_days:
                await drop_idle(service.rooms, idle_days)
        except StorageError as error:
            logging.getLogger("thirtyone").error("%s", error)
        await asyncio.sleep(HOUR)
