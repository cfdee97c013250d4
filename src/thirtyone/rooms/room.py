"""Holds what tables and score sheets in use share: guests, and one writer that stores before it tells."""

import asyncio
import logging
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from thirtyone.engine.legality import IllegalMove
from thirtyone.language import language_for, phrase_of, tr
from thirtyone.protocol.common import Hello, Message, Ping, Pong, RefusedFrame, SetLanguage
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.worker import WorkerFailed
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
    """Keeps `value` the same as what is on disk. Whoever changes it holds `writer`, and does nothing slow meanwhile.

    Changes only mark what is due to the guests. Each event ends with `tell`, so that they get one frame for it.
    """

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
        if guest.dismissal:
            raise guest.dismissal
        request = None
        try:
            request = read(data, self.requests)
            if isinstance(request, Ping):
                guest.replies.append(Pong())
            elif isinstance(request, SetLanguage):
                guest.language = language_for(request.lang, request.suits)
                self._send_again(guest)
            else:
                await self._act(guest, request)
        except REFUSABLE as error:
            guest.replies.append(refusal(error, getattr(request, "id", None)))
            if request is not None:
                self._refused(guest, request)
        self.tell()

    def tell(self) -> None:
        """Send each guest what is due to it. A client that does not read is passed over, and holds up nobody."""
        for guest in self.guests:
            outlet = guest.outlet
            while outlet.ready and (frame := guest.replies.popleft() if guest.replies else self._next_frame(guest)):
                outlet.send(encode(frame, guest.language))

    async def commit(self, value: Value) -> None:
        """Store a change. Nobody hears of it, and the room does not show it, until it is on disk."""
        if value is self.value:
            return
        write = self.storage.save(Change(self.value, value))
        try:
            await write
        finally:
            # Even a cancelled task takes the change, because a room that fell behind the disk could never save again.
            if write.done() and not write.cancelled() and not write.exception():
                before, self.value = self.value, value
                self._changed(before)

    @abstractmethod
    async def _act(self, guest: Guest, request: Any) -> None: ...

    @abstractmethod
    def _changed(self, before: Value) -> None:
        """Mark what the guests must be told, now that a change is on disk."""

    @abstractmethod
    def _next_frame(self, guest: Guest) -> Message | None:
        """Give the next thing that a guest has yet to be told, apart from replies."""

    def _send_again(self, guest: Guest) -> None:
        """Mark everything as due to a guest, as if it had just come in."""
        guest.state_due = True

    def _refused(self, guest: Guest, request: Any) -> None:
        """Mark what a guest must be told again after a refusal."""


def refusal(error: Exception, request_id: str | None = None, final: bool = False) -> RefusedFrame:
    if isinstance(error, StorageError):
        log.error("%s", error)
        return RefusedFrame(
            "storage", tr("The server could not use its saved games: {cause}", cause=error.cause), request_id, final
        )
    if isinstance(error, WorkerFailed):
        return RefusedFrame(
            "worker", tr("The server could not work that out. Try again in a moment"), request_id, final
        )
    code = error.code if isinstance(error, Refused) else "illegal" if isinstance(error, IllegalMove) else "bad_message"
    return RefusedFrame(code, phrase_of(error), request_id, final)
