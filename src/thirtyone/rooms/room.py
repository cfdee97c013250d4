"""Holds what tables and score sheets in use share: guests, and one writer that stores before it tells."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from thirtyone.engine.legality import IllegalMove
from thirtyone.language import Phrase, language_for, phrase_of, tr
from thirtyone.protocol.common import Hello, Message, Ping, Pong, RefusedFrame, SetLanguage
from thirtyone.protocol.player import RoomKind
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.worker import WorkerFailed
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.errors import StorageError
from thirtyone.storage.holdings import Hold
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
    kind: ClassVar[RoomKind]
    deleted: ClassVar[Phrase]  # This tells a guest that the room is no more.

    def __init__(self, value: Value, storage: Storage) -> None:
        self.value: Value = value
        self.storage = storage
        self.guests: list[Guest] = []
        self.writer = asyncio.Lock()
        self.announced: set[tuple[str, str | None]] = set()  # Each is a spare key, and a device that has used it.
        self._end: Refused | None = None

    async def enter(self, guest: Guest, hello: Hello) -> None:
        if self._end:
            raise self._end
        self.guests.append(guest)

    def exit(self, guest: Guest) -> None:
        self.guests.remove(guest)

    def close(self) -> None:
        """Stop whatever the room does by itself."""

    async def let_hold(self, guest: Guest, replaces: bool = False) -> None:
        """Note that the guest's player has the seat or the sheet. If that fails, their next visit does it."""
        if guest.device and guest.secret and self.honours(guest.secret):
            hold = Hold(guest.device, self.kind, self.value.id, guest.secret, time.time(), replaces)
            with suppress(StorageError):
                await self.storage.save(hold)

    def dismiss(self, guest: Guest, reason: Refused) -> None:
        """End a guest's visit, and tell it nothing more than why."""
        if not guest.dismissal:
            guest.dismissal = reason
            guest.replies.append(refusal(reason, final=True))

    def end(self, reason: Refused | None = None) -> None:
        """Send everyone away, because the room has been deleted or can no longer be read."""
        self._end = reason or Refused("no_table", self.deleted)
        self.close()
        for guest in self.guests:
            self.dismiss(guest, self._end)

    def replace(self, value: Value) -> None:
        """Take over what has been rewritten on disk, and tell it from the start."""
        before, self.value = self.value, value
        self._changed(before)
        for guest in self.guests:
            self._send_again(guest)

    def announce(self, news: Phrase) -> None:
        for guest in self.guests:
            guest.news.append(news)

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
        if self._end:
            raise self._end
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

    async def _delete(self) -> None:
        await self.storage.write(lambda store: store.delete(self.value.id))
        self.end()

    @abstractmethod
    def honours(self, secret: str | None) -> bool:
        """Say whether a hashed secret has a place at the table, or keeps the sheet."""

    @abstractmethod
    def announce_device(self, guest: Guest) -> None:
        """Tell everyone that a spare key has let another device in."""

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
            "storage", tr("The saved games could not be used: {cause}", cause=error.cause), request_id, final
        )
    if isinstance(error, WorkerFailed):
        return RefusedFrame(
            "worker", tr("The server could not work that out. Try again in a moment"), request_id, final
        )
    code = error.code if isinstance(error, Refused) else "illegal" if isinstance(error, IllegalMove) else "bad_message"
    return RefusedFrame(code, phrase_of(error), request_id, final)
