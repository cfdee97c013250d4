"""The one clock of all rooms. It rings for those in memory, and wakes those that are only on disk."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from math import inf

from thirtyone.storage import alarms
from thirtyone.storage.errors import StorageError
from thirtyone.storage.interface import Storage
from thirtyone.table.timing import Outage

# The seconds between two looks at the stored alarms.
TICK = 60
# A longer gap than this between two ticks is an outage.
GAP = 2 * TICK
# Only what is due this soon has a timer, and keeps its table in memory. Every quick table's wait is shorter.
HORIZON = 5 * TICK
MOST_OUTAGES = 100


class Scheduler:
    """Times are in seconds since 1970. For tests, they pass `speed` times as fast from when this is made."""

    def __init__(self, storage: Storage, speed: float = 1.0) -> None:
        self.speed = speed
        self.outages: list[Outage] = []
        self._storage = storage
        self._began = self.wall_clock()
        self._running = inf  # when the server was last known to run, once that has been read

    @staticmethod
    def wall_clock() -> float:
        return time.time()

    def now(self) -> float:
        now = self._began + (self.wall_clock() - self._began) * self.speed
        # A computer that has slept notices here, before any timer can take the lost time for a player's.
        if now - self._running > GAP * self.speed:
            self.outages = [*self.outages, Outage(self._running, now)][-MOST_OUTAGES:]
        if self._running < inf:
            self._running = now
        return now

    def call_at(self, due: float, ring: Callable[[], None]) -> asyncio.TimerHandle | None:
        """Return None for a time so far off that `run` will wake its table first."""
        wait = max(0.0, due - self.now())
        return self.call_later(wait, ring) if wait <= HORIZON else None

    def call_later(self, seconds: float, ring: Callable[[], None]) -> asyncio.TimerHandle:
        """For a wait that matters only while its room is in memory, and so is not stored."""
        return asyncio.get_running_loop().call_later(seconds / self.speed, ring)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds / self.speed)

    async def start(self) -> None:
        """Learn how long the server was down. No table may be opened before this."""
        self.outages, running = await self._storage.read(alarms.read_outages)
        self._running = self.now() if running is None else running

    async def run(self, wake: Callable[[list[str]], Awaitable[None]]) -> None:
        while True:
            soon = self.now() + TICK
            try:
                # A server with no slow table and no notification to send leaves its disk alone.
                if await self._storage.read(alarms.earliest) < inf:
                    await self._storage.write(alarms.write_outages, self.outages, self._running)
                    await wake(await self._storage.read(alarms.due_by, soon))
            except StorageError as error:
                logging.getLogger("thirtyone").error("%s", error)
            await self.sleep(TICK)
