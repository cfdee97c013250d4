"""All the rooms of one server. A table is in memory only while it is used."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from thirtyone.protocol.wire import Refused
from thirtyone.rooms.table_room import Room
from thirtyone.storage.batch_writer import Scribe
from thirtyone.storage.store import Store

KIND = "browser"
LINGER = 30.0  # seconds that an empty room stays, so that a reload need not read it again


class House:
    def __init__(self, store: Store, max_rooms: int, max_guests: int, speed: float = 1.0) -> None:
        self.scribe = Scribe(store)
        self.rooms: dict[str, asyncio.Task[Room]] = {}
        self._max_rooms, self._max_guests, self._speed = max_rooms, max_guests, speed
        self._visitors: Counter[str] = Counter()
        self._closing: dict[str, asyncio.TimerHandle] = {}

    @asynccontextmanager
    async def visit(self, table_id: str) -> AsyncIterator[Room]:
        if self._visitors[table_id] >= self._max_guests:
            raise Refused("limit", f"This table has {self._max_guests} connections, which is the limit")
        if table_id not in self.rooms:
            if len(self.rooms) >= self._max_rooms:
                raise Refused("limit", f"This server has {self._max_rooms} tables open, which is its limit")
            self.rooms[table_id] = asyncio.create_task(self._open(table_id))
        if timer := self._closing.pop(table_id, None):
            timer.cancel()
        self._visitors[table_id] += 1
        try:
            yield await asyncio.shield(self.rooms[table_id])
        finally:
            self._visitors[table_id] -= 1
            if not self._visitors[table_id]:
                del self._visitors[table_id]
                self._close_later(table_id)

    async def _open(self, table_id: str) -> Room:
        table = await self.scribe.call(lambda store: store.load(table_id, KIND))
        if table is None:
            raise Refused("no_table", "There is no table at this link. Ask whoever invited you for a new one")
        return Room(table, self.scribe, self._speed)

    def _close_later(self, table_id: str) -> None:
        opening = self.rooms[table_id]
        if opening.done() and (opening.cancelled() or opening.exception()):
            del self.rooms[table_id]
        else:
            self._closing[table_id] = asyncio.get_running_loop().call_later(LINGER / self._speed, self._close, table_id)

    def _close(self, table_id: str) -> None:
        opening = self.rooms[table_id]
        del self._closing[table_id]
        # A room that is still writing must stay the table's only one.
        if not opening.done() or opening.exception() or opening.result().writer.locked():
            self._close_later(table_id)
        else:
            self.rooms.pop(table_id).result().close()
