"""The timer for a table's next automatic move: a bot's, a stand-in's, or that of a player whose time is up."""

import asyncio
from collections.abc import Callable
from math import inf

from thirtyone.rooms.guest import Guest
from thirtyone.rooms.showdown_timer import ShowdownTimer
from thirtyone.table.pacing import seconds_until_move
from thirtyone.table.table import Table


class Clock:
    """Paused while nobody is connected. Times are the event loop's, multiplied by `speed`."""

    def __init__(self, speed: float) -> None:
        self.alarm: asyncio.TimerHandle | None = None  # A move begun by an earlier alarm is dropped.
        self.hurried_by: int | None = None  # the member who has asked the bots to hurry
        self._speed = speed
        self._loop = asyncio.get_running_loop()
        self._showdown = ShowdownTimer()
        self._turn: object = None  # the game and the timer setting, unchanged since `_since`
        self._since = 0.0
        self._due = inf
        self._timed = self._attended = False

    def seconds_left(self) -> float | None:
        return round(max(0.0, self._due / self._speed - self._loop.time()), 1) if self._timed else None

    def set(self, table: Table, guests: list[Guest], ring: Callable[[], None]) -> None:
        now = self._loop.time() * self._speed
        turn = table.game, table.roster.settings.timer
        fresh = turn != self._turn
        if fresh:
            self._turn, self._since = turn, now
        due = self._next_move(table, guests, now)
        timed = due < inf and (mover := table.mover) is not None and not mover.played_by_bot
        if not fresh and (due, timed) == (self._due, self._timed):
            return
        self._cancel()
        if due < inf:
            # Pyodide's `call_at` raises an error for a time that has passed.
            self.alarm = self._loop.call_later(max(0.0, due / self._speed - self._loop.time()), ring)
        if timed or self._timed:
            for guest in guests:
                guest.state_due = True
        self._due, self._timed = due, timed

    def ring_again(self, seconds: float, ring: Callable[[], None]) -> None:
        self.alarm = self._loop.call_later(seconds / self._speed, ring)

    def stop(self) -> None:
        self._cancel()
        self._due, self._timed = inf, False

    def _cancel(self) -> None:
        if self.alarm:
            self.alarm.cancel()
            self.alarm = None

    def _next_move(self, table: Table, guests: list[Guest], now: float) -> float:
        was_attended, self._attended = self._attended, any(guest.member is not None for guest in guests)
        if not self._attended:
            return inf
        read = self._showdown.ends(table, guests, now)
        if self.hurried_by is not None:
            alone = all(guest.member in (self.hurried_by, None) for guest in guests)
            if not (alone and read <= now and table.mover and table.mover.played_by_bot):
                self.hurried_by = None
        wait = seconds_until_move(table, hurried=self.hurried_by is not None)
        if not was_attended and max(self._since, read) + wait <= now:
            self._since = now  # Time that ran out at an empty table does not count.
        return max(self._since, read) + wait
