"""Opens and closes the rooms of one program. A table or a score sheet is in memory only while it is used."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Container, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Literal

from thirtyone.language import language_for, tr
from thirtyone.protocol.common import Hello
from thirtyone.protocol.identity import hashed
from thirtyone.protocol.player import RoomKind
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.guest import Guest, Outlet
from thirtyone.rooms.room import Room, refusal
from thirtyone.rooms.sheet_room import SheetRoom
from thirtyone.rooms.table_room import TableRoom
from thirtyone.rooms.worker import Worker, in_slices
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage.errors import StorageError
from thirtyone.storage.holdings import Hold, lent_secrets
from thirtyone.storage.interface import Storage
from thirtyone.storage.store import Change, Store
from thirtyone.table.table import BROWSER, Table

# A board is a sheet's second link, which can only read it.
LinkKind = Literal["table", "sheet", "board"]
Key = tuple[LinkKind, str]

# An empty room stays for this many seconds, so that a reload need not read it again.
LINGER = 30.0

_NO_TABLE = tr("There is no table at this link. Ask whoever invited you for a new one")
_NO_SHEET = tr("There is no score sheet at this link. Ask whoever keeps the score for a new one")
_TABLE_IS_FULL = tr("This table has {number} connections, which is the limit")
_LINK_IS_FULL = tr("This link has {number} connections, which is the limit")
_NO_MORE_TABLES = tr("This server has {number} tables open, which is its limit")
_NO_MORE_SHEETS = tr("This server has {number} score sheets open, which is its limit")


class RoomRegistry:
    """Finds the room behind a link. `max_rooms` holds for tables and for sheets, and `max_guests` for each link.

    For tests, `speed` divides every wait, and `seed` fixes the cards of new tables.
    """

    def __init__(
        self,
        storage: Storage,
        worker: Worker,
        max_rooms: int,
        max_guests: int,
        speed: float = 1.0,
        seed: int | None = None,
    ) -> None:
        self.storage, self.worker, self.seed = storage, worker, seed
        self._max_rooms, self._max_guests, self._speed = max_rooms, max_guests, speed
        self._rooms: dict[LinkKind, dict[str, asyncio.Task[Room[Any]]]] = {"table": {}, "sheet": {}}
        self._on_link: Counter[Key] = Counter()
        self._in_room: Counter[Key] = Counter()
        self._closing: dict[Key, asyncio.TimerHandle] = {}
        self._rewriting, self._rewrites = asyncio.Lock(), 0

    def __len__(self) -> int:
        return sum(map(len, self._rooms.values()))

    def __iter__(self) -> Iterator[str]:
        return (room_id for rooms in self._rooms.values() for room_id in rooms)

    def __contains__(self, room_id: str) -> bool:
        return any(room_id in rooms for rooms in self._rooms.values())

    @asynccontextmanager
    async def visit(
        self, kind: LinkKind, link: str, hello: Hello, outlet: Outlet, site: str | None, device: str | None = None
    ) -> AsyncIterator[tuple[Room[Any], Guest]]:
        """Be a guest of the room behind a link. `site` is where other devices reach this program."""
        guest, own = Guest(outlet, None, site, device), hashed(hello.secret)
        guest.language = language_for(hello.lang, hello.suits)
        key: Key = ("sheet", await self.sheet_behind(link)) if kind == "board" else (kind, link)
        spare, held = await self.storage.read(lambda store: store.query(lent_secrets, link, device, own))
        # Each link is counted by itself, so that scoreboards cannot crowd out the keeper.
        if self._on_link[kind, link] >= self._max_guests:
            raise Refused(
                "limit", (_TABLE_IS_FULL if kind == "table" else _LINK_IS_FULL).given(number=self._max_guests)
            )
        opening = self._open(key)
        self._on_link[kind, link] += 1
        self._in_room[key] += 1
        try:
            room = await asyncio.shield(opening)
            if kind != "board":
                guest.by_cookie = held is not None and not room.honours(spare or own)
                guest.secret = held if guest.by_cookie else spare or own
            await room.enter(guest, hello)
            try:
                # A device without a cookie is new at each visit.
                if spare not in (None, held) and (own, device) not in room.announced:
                    room.announced.add((own, device))
                    room.announce_device(guest)
                await room.let_hold(guest, replaces=spare is not None)
                outlet.on_ready = room.tell
                room.tell()
                yield room, guest
            finally:
                outlet.on_ready = None
                room.exit(guest)
                room.tell()
        finally:
            _count_down(self._on_link, (kind, link))
            if not _count_down(self._in_room, key):
                self._close_later(key)

    async def add(self, value: Table | Sheet, secret: str, device: str | None) -> None:
        """Store a new table or sheet, which the player of `device` then holds by `secret`."""
        await self.storage.save(Change(None, value))
        if device:
            kind: RoomKind = "sheet" if isinstance(value, Sheet) else "table"
            await self.storage.save(Hold(device, kind, value.id, hashed(secret), time.time()))

    async def rewrite(self, room_ids: Collection[str], job: Callable[[Store], None]) -> None:
        """Change or delete these rooms on disk, and bring those of them that are open up to date."""
        async with self._rewriting, AsyncExitStack() as held:
            self._rewrites += 1
            rooms = [room for room in self._opened() if room.value.id in room_ids]
            for room in rooms:
                await held.enter_async_context(room.writer)
            await self.storage.write(job)
            for room in rooms:
                try:
                    room.replace(await self._read((room.kind, room.value.id)))
                except Refused:
                    room.end()
                except StorageError as error:
                    room.end(Refused("storage", refusal(error).message))
                room.tell()

    def send_away(self, devices: Container[str], reason: Refused) -> None:
        for room in self._opened():
            for guest in room.guests:
                if guest.device and guest.device in devices:
                    room.dismiss(guest, reason)
            room.tell()

    def _opened(self) -> list[Room[Any]]:
        openings = [opening for rooms in self._rooms.values() for opening in rooms.values()]
        return [opening.result() for opening in openings if opening.done() and not _failed(opening)]

    def close(self) -> None:
        """Stop every room's clock and work, before the storage and the worker are closed."""
        for timer in self._closing.values():
            timer.cancel()
        for rooms in self._rooms.values():
            for opening in rooms.values():
                if not opening.cancel() and not _failed(opening):
                    opening.result().close()

    async def sheet_behind(self, board: str) -> str:
        sheet_id = await self.storage.read(lambda store: store.sheet_behind(board))
        if sheet_id is None:
            raise no_room("board")
        return sheet_id

    def _open(self, key: Key) -> asyncio.Task[Room[Any]]:
        kind, room_id = key
        rooms = self._rooms[kind]
        if room_id not in rooms:
            if len(rooms) >= self._max_rooms:
                raise Refused(
                    "limit", (_NO_MORE_TABLES if kind == "table" else _NO_MORE_SHEETS).given(number=len(rooms))
                )
            rooms[room_id] = asyncio.create_task(self._load(key))
        if timer := self._closing.pop(key, None):
            timer.cancel()
        return rooms[room_id]

    async def _load(self, key: Key) -> Room[Any]:
        """Read a room, and read it again if a rewrite has begun meanwhile."""
        rewrites = None
        while rewrites != self._rewrites:
            async with self._rewriting:
                rewrites = self._rewrites
            value = await self._read(key)
        if isinstance(value, Sheet):
            return SheetRoom(value, self.storage)
        return TableRoom(value, self.storage, self.worker, self._speed)

    async def _read(self, key: Key) -> Table | Sheet:
        kind, room_id = key
        if kind == "table":
            if stored := await self.storage.read(lambda store: store.stored_table(room_id, BROWSER)):
                return await in_slices(stored.restoring())
        elif sheet := await self.storage.read(lambda store: store.load_sheet(room_id)):
            return sheet
        raise no_room(kind)

    def _close_later(self, key: Key) -> None:
        kind, room_id = key
        if _failed(self._rooms[kind][room_id]):
            del self._rooms[kind][room_id]
        else:
            self._closing[key] = asyncio.get_running_loop().call_later(LINGER / self._speed, self._close, key)

    def _close(self, key: Key) -> None:
        kind, room_id = key
        opening = self._rooms[kind][room_id]
        del self._closing[key]
        if not opening.done() or _failed(opening):
            self._close_later(key)
        elif opening.result().writer.locked():
            # A room that is still writing must stay the only one of its table, so it is looked at again shortly.
            self._closing[key] = asyncio.get_running_loop().call_later(0.01, self._close, key)
        else:
            self._rooms[kind].pop(room_id).result().close()


def no_room(kind: LinkKind) -> Refused:
    return Refused("no_table", _NO_TABLE if kind == "table" else _NO_SHEET)


def _failed(opening: asyncio.Task[Room[Any]]) -> bool:
    return opening.done() and (opening.cancelled() or opening.exception() is not None)


def _count_down(counts: Counter[Key], key: Key) -> int:
    counts[key] -= 1
    return counts[key] or counts.pop(key)
