"""The alarm for an open table's next automatic move: `next_due`, with what depends on who is connected."""

import asyncio
from collections.abc import Callable
from math import inf

from thirtyone.rooms.guest import Guest
from thirtyone.rooms.scheduler import Scheduler
from thirtyone.rooms.showdown_timer import ShowdownTimer
from thirtyone.table.table import Table
from thirtyone.table.timing import next_due, waits_for_person

# An alarm that is this many real seconds late has slept, as on a locked phone, and nobody could move meanwhile.
OVERSLEPT = 10


class Clock:
    """A quick table is paused while no member is connected."""

    def __init__(self, scheduler: Scheduler, on_phone: bool = False) -> None:
        self.alarm: asyncio.TimerHandle | None = None  # A move begun by an earlier alarm is dropped.
        self.hurried_by: int | None = None  # the member who has asked the bots to hurry
        self.due = inf
        self.attended = False
        self._scheduler = scheduler
        self._showdown = ShowdownTimer()
        self._game: object = None
        self._resumed = scheduler.now()  # A quick table's wait begins no earlier.
        self._timed = False
        self._on_phone, self._cut_off = on_phone, False

    def seconds_left(self) -> float | None:
        seconds = max(0.0, self.due - self._scheduler.now()) / self._scheduler.speed
        return round(seconds, 1) if self._timed else None

    def set(self, table: Table, guests: list[Guest], ring: Callable[[], None]) -> None:
        due = self._next_move(table, guests, self._scheduler.now())
        timed = due < inf and waits_for_person(table)
        changed = (table.game, due, timed) != (self._game, self.due, self._timed)
        if changed or not self.alarm:
            self._cancel()
            self.alarm = self._scheduler.call_at(due, ring)
        if changed and (timed or self._timed):
            for guest in guests:
                guest.state_due = True
        self._game, self.due, self._timed = table.game, due, timed

    def allow_for_sleep(self) -> None:
        """Give a player their time again if it ran out while this device slept. Call `set` afterwards."""
        now = self._scheduler.now()
        if self._timed and now - self.due > OVERSLEPT * self._scheduler.speed:
            self._resumed = now

    def ring_again(self, seconds: float, ring: Callable[[], None]) -> None:
        self.alarm = self._scheduler.call_later(seconds, ring)

    def stop(self) -> None:
        self._cancel()
        self.due, self._timed = inf, False

    def _cancel(self) -> None:
        if self.alarm:
            self.alarm.cancel()
            self.alarm = None

    def _next_move(self, table: Table, guests: list[Guest], now: float) -> float:
        was_attended, self.attended = self.attended, any(guest.member is not None for guest in guests)
        if not (self.attended or table.is_slow):
            return inf
        was_cut_off, self._cut_off = self._cut_off, self._on_phone and _may_be_cut_off(table, guests)
        if self._cut_off:
            return inf
        if was_cut_off:
            self._resumed = now
        # A showdown holds nobody up at a slow table.
        read = 0 if table.is_slow else self._showdown.ends(table, guests, now)
        if self.hurried_by is not None:
            alone = all(guest.member in (self.hurried_by, None) for guest in guests)
            if not (alone and read <= now and table.mover and table.mover.played_by_bot):
                self.hurried_by = None
        hurried = self.hurried_by is not None
        if table.is_slow:
            return next_due(table, self._scheduler.outages, hurried=hurried)
        if not was_attended and next_due(table, (), max(self._resumed, read), hurried) <= now:
            self._resumed = now  # Time that ran out at an empty table does not count.
        return next_due(table, (), max(self._resumed, read), hurried)


def _may_be_cut_off(table: Table, guests: list[Guest]) -> bool:
    """Return whether another phone is to move while none is connected, which may be the fault of the host's network."""
    here = {guest.member for guest in guests}
    only_the_host = all(guest.tokens.cookie for guest in guests)
    return only_the_host and waits_for_person(table) and table.mover is not None and table.mover.holder not in here
