"""Who acts as a table's host, so that a table never waits for ever on someone who is away."""

import asyncio
from collections.abc import Callable, Container

from thirtyone.language import Phrase, tr
from thirtyone.protocol.table import HOST_GRACE
from thirtyone.rooms.scheduler import Scheduler
from thirtyone.table.table import Table


class HostWatch:
    """Calls `missed` after the host has been away for `HOST_GRACE`. With no `scheduler`, nobody acts for them."""

    def __init__(self, host: int | None, scheduler: Scheduler | None, missed: Callable[[], None]) -> None:
        self.acting = host
        self.deputy: int | None = None  # who will act for the host once the grace is over
        self._host, self._scheduler, self._missed = host, scheduler, missed
        self._away = False
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, table: Table, here: Container[int | None]) -> Phrase | None:
        """Update from who is connected. Return the news if the role has changed hands."""
        was_host, was_acting, host = self._host, self.acting, table.roster.host
        if host in here:
            self._away = False
            self.stop()
        elif self._timer is None and self._scheduler:
            self._timer = self._scheduler.call_later(HOST_GRACE, self._miss)
        follower = host if host in here else next((each.id for each in table.heirs(here) if each.id in here), host)
        self._host, self.acting = host, follower if self._away else host
        self.deputy = None if follower == self.acting or self._scheduler is None else follower
        if table.is_slow and host == was_host:
            return None
        if host is None or self.acting is None or was_acting in (None, self.acting) or self.acting not in here:
            return None
        name = table.member(self.acting).name
        if self.acting != host:
            return tr("{name} acts as host while {host} is away.", name=name, host=table.member(host).name)
        return (tr("{name} is back as host.") if host == was_host else tr("{name} is now the host.")).given(name=name)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def close(self) -> None:
        """Stop, and break the reference cycle with the room."""
        self.stop()
        self._missed = lambda: None

    def _miss(self) -> None:
        self._away = True
        self._missed()
