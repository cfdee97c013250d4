"""Hourly maintenance, and daily backups."""

import asyncio
import logging
import time
from datetime import UTC, date, datetime

from thirtyone.processes.child import ChildDied
from thirtyone.processes.jobs import JobProcess, outcome
from thirtyone.rooms.own_data import drop_idle
from thirtyone.rooms.service import Service
from thirtyone.storage.daily_backups import DailyBackups
from thirtyone.storage.errors import StorageError

HOUR, DAY = 3600, 86400
# The date is looked at often, because a sleep does not count the time for which a laptop was suspended.
CHECK_SECONDS = 60


async def maintain(service: Service, idle_days: int | None) -> None:
    while True:
        await service.players.eraser.resume()
        try:
            if idle_days:
                await drop_idle(service.rooms, idle_days)
        except StorageError as error:
            logging.getLogger("thirtyone").error("%s", error)
        await asyncio.sleep(HOUR)


async def keep_backups(service: Service, backups: DailyBackups) -> None:
    """Delete expired backups and make each day's, and keep what an erasure says of them up to date."""
    players, retry_at = service.players, 0.0
    players.backup_days = backups.keep
    while True:
        day = today()
        may_try = time.monotonic() >= retry_at
        try:
            # This comes before any wait, so that it is known by the first request.
            players.backup_days = backups.days_held(day)
            await asyncio.to_thread(backups.prune, day)
            players.backup_days = backups.days_held(day)
            problem = await _back_up(service, backups, day) if may_try and backups.is_due(day) else None
        except (OSError, ChildDied) as error:
            problem = str(error)
        if problem and may_try:
            logging.getLogger("thirtyone").error("The daily backup has to wait: %s", problem)
            retry_at = time.monotonic() + HOUR
        await asyncio.sleep(min(CHECK_SECONDS, DAY - time.time() % DAY))


def today() -> date:
    return datetime.now(UTC).date()


async def _back_up(service: Service, backups: DailyBackups, day: date) -> str | None:
    # Otherwise the copy would hold a name for longer than its owner was told.
    if not await service.players.eraser.resume():
        return "an erasure or an upgrade is unfinished"
    # Unlike a thread, a process can be ended in mid-copy when the server stops.
    process = JobProcess()
    try:
        problem: str | None = outcome(await asyncio.wrap_future(process.submit(backups.make, day)))
        return problem
    finally:
        process.kill()
        backups.discard_unfinished()
