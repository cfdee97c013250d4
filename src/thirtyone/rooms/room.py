"""What a table in use and a score sheet in use share: guests, and one writer that stores before it tells."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, ClassVar, Generic, NoReturn, TypeVar

from thirtyone.engine.legality import IllegalMove
from thirtyone.protocol.common import Hello, Message, Ping, Pong, RefusedFrame
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.worker import REST, WorkerFailed
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.errors import StorageError
from thirtyone.storage.interface import Storage
from thirtyone.storage.store import Change
from thirtyone.table.table import Table

Value = TypeVar("Value", Table, Sheet)

# These end a request with a refusal, and leave the room as it was.
REFUSABLE = (ValueError, StorageError, WorkerFailed)

log = logging.getLogger("thirtyone")


class Room(ABC, Generic[Value]):
    """`value` is always what is on disk. Whoever changes it holds `writer`, and does nothing slow meanwhile."""

    requests: ClassVar[Any]  # This is the union of the messages that the room reads.

    def __init__(self, value: Value, storage: Storage) -> None:
        self.value: Value = value
        self.storage = storage
        self.guests: list[Guest] = []
        self.writer = asyncio.Lock()

    async def enter(self, guest: Guest, hello: Hello) -> None:
        self.guests.append(guest)

    def exit(self, guest: Guest) -> None:
        self.guests.remove(guest)

    def close(self) -> None:
        """Stop whatever the room does by itself."""

    async def receive(self, guest: Guest, data: str | bytes) -> None:
        """Act on one message from a guest. Whatever is wrong with it becomes a reply."""
        request = None
        try:
            request = read(data, self.requests)
            if isinstance(request, Ping):
                guest.reply(Pong())
            else:
                await self._act(guest, request)
        except REFUSABLE as error:
            guest.reply(refusal(error, getattr(request, "id", None)))
            if request is not None:
                self._refused(guest, request)

    async def keep_informed(self, guest: Guest, send: Callable[[bytes], Awaitable[None]]) -> NoReturn:
        """Send a guest its frames until cancelled. A client that does not read holds up only this task."""
        while True:
            await guest.has_news.wait()
            guest.has_news.clear()
            frames = self._frames(guest)
            while True:
                while guest.replies:
                    await send(encode(guest.replies.popleft()))
                frame = next(frames, False)
                if isinstance(frame, Message):
                    await send(encode(frame))
                elif frame is None:
                    await asyncio.sleep(REST)
                else:
                    break

    async def commit(self, value: Value) -> None:
        """Nobody hears of a change, and the room does not show it, until it is on disk."""
        if value is self.value:
            return
        saved = asyncio.ensure_future(self.storage.save(Change(self.value, value)))
        try:
            await asyncio.shield(saved)
        except asyncio.CancelledError:
            # The write goes on regardless, and a room that fell behind the disk could never save again.
            await asyncio.wait([saved])
            if not saved.exception():
                self._take(value)
            raise
        self._take(value)

    def _take(self, value: Value) -> None:
        before, self.value = self.value, value
        self._changed(before)

    @abstractmethod
    async def _act(self, guest: Guest, request: Any) -> None: ...

    @abstractmethod
    def _changed(self, before: Value) -> None:
        """Mark what the guests must be told, now that a change is on disk."""

    @abstractmethod
    def _frames(self, guest: Guest) -> Iterator[Message | None]:
        """What a guest has yet to be told, apart from replies. None is a pause in the making of a long frame."""

    def _refused(self, guest: Guest, request: Any) -> None:
        """Mark what a guest must be told again after a refusal."""


def refusal(error: Exception, request_id: str | None = None, final: bool = False) -> RefusedFrame:
    if isinstance(error, StorageError):
        log.error("%s", error)
        return RefusedFrame("storage", f"The server could not use its saved games: {error.cause}", request_id, final)
    if isinstance(error, WorkerFailed):
        return RefusedFrame("worker", "The server could not work that out. Try again in a moment", request_id, final)
    code = error.code if isinstance(error, Refused) else "illegal" if isinstance(error, IllegalMove) else "bad_message"
    return RefusedFrame(code, str(error), request_id, final)
