"""Sheets in use. Each has one writer, through which a change is stored and then told."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from typing import TypeVar

from msgspec.structs import replace

from thirtyone.protocol.common import Message, Ping, Pong
from thirtyone.protocol.sheet import AnyChange, Request, SheetFrame
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.table_room import refusal
from thirtyone.scoresheet.frames import changed, frame_sheet, preview
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.batch_writer import Scribe
from thirtyone.storage.database import StorageError
from thirtyone.storage.sheets import SheetStore

T = TypeVar("T")

_MISSING = "There is no score sheet at this link. Ask whoever keeps the score for a new one"


class Desk:
    """It has a sheet once `open` has returned."""

    sheet: Sheet

    def __init__(self, office: "Office") -> None:
        self.guests: list[Guest] = []
        self._office = office
        self._writer = asyncio.Lock()
        self._frame: SheetFrame | None = None

    async def open(self, sheet_id: str) -> None:
        async with self._writer:
            if self._frame is None:
                sheet = await self._office.call(lambda store: store.load(sheet_id))
                if sheet is None:
                    raise Refused("no_table", _MISSING)
                self._take(sheet)

    async def handle(self, guest: Guest, request: Request) -> None:
        if isinstance(request, Ping):
            guest.reply(Pong())
            return
        try:
            if guest.secret != self.sheet.secret:
                raise Refused("host_only", "Only the device that keeps the score can change it")
            async with self._writer:
                await self._change(guest, request)
        except (ValueError, StorageError) as error:
            guest.reply(refusal(error, request.id))

    def frames(self, guest: Guest) -> Iterator[Message]:
        """What the guest has yet to be told. A slow one skips to the latest standing."""
        while self._frame and (guest.replies or guest.view_due):
            if guest.replies:
                yield guest.replies.popleft()
            else:
                guest.view_due = False
                keeper = guest.secret == self.sheet.secret
                yield replace(self._frame, site=guest.invitation, keeper=keeper, made=guest.played)

    async def _change(self, guest: Guest, change: AnyChange) -> None:
        if change.preview or not self.sheet.has_made(change.position, change.id):
            if change.position != self.sheet.position:
                raise Refused("stale", "The sheet has changed meanwhile, so that was not entered")
            if change.preview:
                guest.reply(preview(self.sheet, change))
                return
            sheet = changed(self.sheet, change).with_receipt(change.id)
            await self._office.call(lambda store: store.save(sheet))
            self._take(sheet)
        guest.played = change.id
        guest.update()

    def _take(self, sheet: Sheet) -> None:
        self.sheet, self._frame = sheet, frame_sheet(sheet)
        for guest in self.guests:
            guest.update()


class Office:
    """All the sheets of one server. A sheet is in memory only while someone is connected to it."""

    def __init__(self, store: SheetStore, scribe: Scribe, max_desks: int, max_guests: int) -> None:
        self.desks: dict[str, Desk] = {}
        self._store, self._scribe, self._max_desks, self._max_guests = store, scribe, max_desks, max_guests

    async def call(self, use: Callable[[SheetStore], T]) -> T:
        """On the tables' thread, so that the two never wait for each other's lock."""
        return await self._scribe.call(lambda _: use(self._store))

    async def id_behind(self, board: str) -> str:
        sheet_id = await self.call(lambda store: store.id_behind(board))
        if sheet_id is None:
            raise Refused("no_table", _MISSING)
        return sheet_id

    @asynccontextmanager
    async def visit(self, sheet_id: str, guest: Guest) -> AsyncIterator[Desk]:
        if sheet_id not in self.desks and len(self.desks) >= self._max_desks:
            raise Refused("limit", f"This server has {self._max_desks} score sheets open, which is its limit")
        desk = self.desks.setdefault(sheet_id, Desk(self))
        # Those who can only read are counted apart, so that they cannot crowd out the keeper.
        if sum(bool(other.secret) == bool(guest.secret) for other in desk.guests) >= self._max_guests:
            raise Refused("limit", f"This link has {self._max_guests} connections, which is the limit")
        desk.guests.append(guest)
        try:
            await desk.open(sheet_id)
            yield desk
        finally:
            desk.guests.remove(guest)
            if not desk.guests:
                del self.desks[sheet_id]
