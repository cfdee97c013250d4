"""The base class of open tables, score sheets and evenings."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, ClassVar, Generic, TypeVar

from thirtyone.engine.legality import IllegalMove
from thirtyone.evening.evening import Evening
from thirtyone.language import Phrase, language_for, phrase_of, tr
from thirtyone.protocol.common import Hello, Message, Offer, Ping, Pong, Redeem, RefusedFrame, SetLanguage
from thirtyone.protocol.identity import Tokens
from thirtyone.protocol.table import ViewFrame
from thirtyone.protocol.wire import Refused, encode, read
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.permissions import authorize
from thirtyone.rooms.worker import WorkerFailed
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import deleting, devices, grants, memberships, players
from thirtyone.storage.changes import Change
from thirtyone.storage.errors import StorageError
from thirtyone.storage.grants import Grant
from thirtyone.storage.interface import Storage
from thirtyone.table.table import Table

Value = TypeVar("Value", Table, Sheet, Evening)

# These end a request with a refusal, and leave the room as it was.
REFUSABLE = (ValueError, StorageError, WorkerFailed)

# The seconds between the pages of a long history, in which other tables can finish their moves.
PAGE_REST = 0.02

log = logging.getLogger("thirtyone")


class Room(ABC, Generic[Value]):
    """Each change takes `lock`, and is saved before it is broadcast. Nothing slow may run under the lock.

    A change only marks what is due to each guest. `notify` then wakes their senders, which build the frames.
    """

    requests: ClassVar[Any]  # the union of the messages that the room accepts
    deleted: ClassVar[Phrase]  # what guests are told when the room is deleted
    dead_link: ClassVar[Phrase]

    def __init__(self, value: Value, storage: Storage) -> None:
        self.value: Value = value
        self.storage = storage
        self.guests: list[Guest] = []
        self.lock = asyncio.Lock()
        self._end: Refused | None = None

    @property
    def acting_host(self) -> int | None:
        """The member who is a table's host or, while they are away, acts for them."""
        return None

    @property
    def is_busy(self) -> bool:
        """Whether the room is about to do something by itself, and so must stay in memory."""
        return False

    async def enter(self, guest: Guest, hello: Hello) -> None:
        async with self.lock:
            if self._end:
                raise self._end
            if guest.tokens.secret:
                await self.sign_in(guest, hello.secret, hello.claim)
                try:
                    await self._welcome(guest)
                except StorageError as error:
                    guest.replies.append(refusal(error))
            self.guests.append(guest)
            self._guests_changed()

    async def sign_in(self, guest: Guest, secret: str, claim: str | None = None) -> None:
        """Identify a guest, and redeem the link that they have brought, if any. The caller holds `lock`."""
        storage, room = self.storage, self.value.id
        # A link's key also serves as a secret. It must not become a browser's token, as others may know it.
        as_secret = await storage.read(grants.find, secret, room)
        if as_secret and guest.tokens.cookie:
            guest.tokens = guest.tokens._replace(secret=None)
        guest.identity = await storage.read(devices.identify, guest.tokens, room)
        with suppress(StorageError):
            if guest.identity.orphaned and guest.player and guest.tokens.cookie:
                await self.transfer(guest.player, await storage.write(devices.register_cookie, guest.tokens.cookie))
                await self.identify_again(guest)
        try:
            if grant := await storage.read(grants.find, claim, room) if claim else as_secret:
                await self._redeem(guest, grant)
            elif claim and not self.has_place(guest.player):
                raise Refused("claim", self.dead_link)
        except (Refused, StorageError) as error:
            guest.replies.append(refusal(error))

    async def identify_again(self, *arriving: Guest) -> None:
        """Look up every guest's player, after tokens have changed. The caller holds `lock`."""
        guests = [*{*self.guests, *arriving}]
        found = await self.storage.read(devices.identify_all, [guest.tokens for guest in guests], self.value.id)
        for guest, identity in zip(guests, found, strict=True):
            if self.has_place(guest.player) and identity.player is None:
                self.dismiss(guest, Refused("signed_out", tr("This device has been signed out")))
            guest.identity = identity
        self._guests_changed()

    async def transfer(self, old: int, new: int) -> None:
        """Move one player's seat and games here to another, who is the same person. The caller holds `lock`."""
        room = self.value.id
        await self.commit(self._merged(old, new), lambda db: players.transfer_room(db, room, old, new))

    async def note_visit(self, guest: Guest, seen: float) -> None:
        """Record that a player was here. A full disk must not keep them out."""
        if guest.player and self.has_place(guest.player):
            with suppress(StorageError):
                await self.storage.write(_note_visit, guest.tokens, guest.player, self.value.id, seen)

    def exit(self, guest: Guest) -> None:
        self.guests.remove(guest)

    def close(self) -> None:
        """Stop whatever the room does by itself."""

    def dismiss(self, guest: Guest, reason: Refused) -> None:
        """Send a guest a final refusal, and nothing after it."""
        if not guest.dismissal:
            guest.dismissal = reason
            guest.replies.append(refusal(reason, final=True))

    def end(self, reason: Refused | None = None) -> None:
        """Dismiss everyone, because the room has been deleted or can no longer be read."""
        self._end = reason or Refused("no_table", self.deleted)
        self.close()
        for guest in self.guests:
            self.dismiss(guest, self._end)

    def send_everything_again(self) -> None:
        for guest in self.guests:
            self._send_again(guest)

    def announce(self, news: Phrase, *arriving: Guest) -> None:
        for guest in {*self.guests, *arriving}:
            guest.news.append(news)

    async def receive(self, guest: Guest, data: str | bytes) -> None:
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
                await self._handle(guest, request)
        except REFUSABLE as error:
            guest.replies.append(refusal(error, getattr(request, "id", None)))
            if request is not None:
                self._refused(guest, request)
        self.notify()

    async def _handle(self, guest: Guest, request: Any) -> None:
        async with self.lock:
            # The device may have been signed out while this waited.
            if guest.dismissal:
                return
            self._authorize(guest, request)
            if not isinstance(request, Redeem):
                await self._act(guest, request)
            elif (grant := await self.storage.read(grants.find, request.key, self.value.id)) is None:
                raise Refused("claim", self.dead_link)
            elif request.preview:
                self._check_grant(guest, grant)
                guest.replies.append(Offer(grant.member))
            else:
                await self._redeem(guest, grant)
                await self.note_visit(guest, time.time())

    def _authorize(self, guest: Guest, request: Message) -> None:
        authorize(guest.player, self.value, request, self.acting_host, time.time())

    async def _register(self, guest: Guest) -> int:
        if guest.player and self.has_place(guest.player):
            return guest.player
        return await self.storage.write(devices.register, guest.tokens, self.value.id)

    def notify(self) -> None:
        """Wake each guest's sender. Call it once after handling an event, so that they get one frame for it."""
        for guest in self.guests:
            guest.wakeup.set()

    async def frames(self, guest: Guest) -> AsyncIterator[bytes]:
        """Yield a guest's encoded frames, for as long as the visit lasts."""
        while True:
            guest.wakeup.clear()
            while frame := guest.replies.popleft() if guest.replies else self._next_frame(guest):
                data = encode(frame, guest.language)
                if isinstance(frame, ViewFrame):
                    # Other senders build their frames before this is written, which is kinder to the CPU's cache.
                    await asyncio.sleep(PAGE_REST if frame.more else 0)
                yield data
            await guest.wakeup.wait()

    async def commit(self, value: Value, also: Callable[[Connection], object] | None = None) -> None:
        """Save a new value, and only then make it the room's. `also` runs in the same transaction."""
        if self._end:
            raise self._end
        if value is self.value and not also:
            return
        write = self.storage.save(Change(self.value, value, also))
        try:
            await write
        finally:
            # Even a cancelled task takes the change, because a room that fell behind the disk could never save again.
            if write.done() and not write.cancelled() and not write.exception():
                before, self.value = self.value, value
                self._changed(before)

    async def delete(self) -> None:
        more = await self.storage.write(deleting.delete_room, self.value.id)
        self.end()
        # Nobody can read what is left, and maintenance deletes it if this fails.
        with suppress(StorageError):
            while more:
                more = await self.storage.write(deleting.purge_games)

    @abstractmethod
    def has_place(self, player: int | None) -> bool:
        """Return whether a player is at the table, or keeps the sheet."""

    @abstractmethod
    def _merged(self, old: int, new: int) -> Value:
        """Return the room's value with one player in another's place."""

    @abstractmethod
    async def _redeem(self, guest: Guest, grant: Grant) -> None:
        """Give a guest the seat or role of a link, unless they have it."""

    @abstractmethod
    async def _act(self, guest: Guest, request: Any) -> None:
        """Handle an authorized request. `lock` is held."""

    def _guests_changed(self) -> None:
        """Hook: a guest has connected, or has become another player."""

    @abstractmethod
    def _changed(self, before: Value) -> None:
        """Hook: a change has been saved. Mark what is due to each guest."""

    @abstractmethod
    def _next_frame(self, guest: Guest) -> Message | None:
        """Return the next frame that is due to a guest, apart from replies."""

    def _check_grant(self, guest: Guest, grant: Grant) -> None:
        """Raise `Refused` if a guest could not use a link."""

    async def _welcome(self, guest: Guest) -> None:
        """Hook: a guest has signed in."""

    def _send_again(self, guest: Guest) -> None:
        guest.state_due = True

    def _refused(self, guest: Guest, request: Any) -> None:
        """Hook: a request was refused. Mark what the guest must be sent again."""


def _note_visit(db: Connection, tokens: Tokens, player: int, room: str, seen: float) -> None:
    devices.pair(db, tokens, room)
    memberships.note_visit(db, player, room, seen)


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
