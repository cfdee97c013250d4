"""A room's clock: it makes the moves of bots, stand-ins and players whose time is up."""

import asyncio
import logging
from math import inf
from typing import Protocol

from thirtyone.protocol.common import RefusedFrame
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.showdown_timer import Reading
from thirtyone.storage.database import StorageError
from thirtyone.table.fallback import play_come_what_may
from thirtyone.table.pacing import seconds_until_move
from thirtyone.table.table import Table

RETRY = 3.0

log = logging.getLogger("thirtyone")


class Host(Protocol):
    table: Table
    guests: list[Guest]
    writer: asyncio.Lock

    async def commit(self, table: Table) -> None: ...


class Autoplay:
    """It stops while nobody is at the table, so that no game runs away from its players.

    Its times are the loop's, multiplied by `speed`.
    """

    def __init__(self, room: Host, speed: float) -> None:
        self._room, self._speed = room, speed
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._reading = Reading()
        self._turn: object = None  # the position and the timer's setting, as they have been since `_since`
        self._since = 0.0
        self._due = inf
        self._timed = self._attended = False

    def seconds_left(self) -> float | None:
        """For a person's move, if it is being timed."""
        return round(max(0.0, self._due / self._speed - self._loop.time()), 1) if self._timed else None

    def schedule(self) -> None:
        """Call it after any change. Time counts from the last move, whoever has come and gone since."""
        table, now = self._room.table, self._loop.time() * self._speed
        turn = table.game, table.roster.settings.timer
        fresh = turn != self._turn
        if fresh:
            self._turn, self._since = turn, now
        due, mover = self._next_move(now), table.mover
        timed = due < inf and mover is not None and not mover.played_by_bot
        if not fresh and (due, timed) == (self._due, self._timed):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(due / self._speed, self._fire) if due < inf else None
        if timed or self._timed:
            for guest in self._room.guests:
                guest.update()
        self._due, self._timed = due, timed

    def _next_move(self, now: float) -> float:
        table, guests = self._room.table, self._room.guests
        was_attended, self._attended = self._attended, any(guest.member is not None for guest in guests)
        if not self._attended:
            return inf
        read, wait = self._reading.ends(table, guests, now), seconds_until_move(table)
        if not was_attended and max(self._since, read) + wait <= now:
            self._since = now  # Time that ran out at an empty table does not count.
        return max(self._since, read) + wait

    def _fire(self) -> None:
        self._task = asyncio.create_task(self._move(self._timer))

    async def _move(self, timer: asyncio.TimerHandle | None) -> None:
        room = self._room
        async with room.writer:
            if timer is not self._timer:
                return
            try:
                await room.commit(await asyncio.to_thread(play_come_what_may, room.table))
            except StorageError as error:
                log.error("%s", error)
                for guest in room.guests:
                    guest.reply(RefusedFrame("storage", f"The game cannot be saved, so it waits: {error.cause}"))
                if timer is self._timer:
                    self._timer = self._loop.call_later(RETRY / self._speed, self._fire)
