"""The open rooms. A room is in memory only while it is used."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Sequence
from contextlib import asynccontextmanager
from functools import partial
from sqlite3 import Connection
from typing import Any, get_args

from thirtyone.evening.evening import Evening
from thirtyone.language import tr
from thirtyone.protocol.calls import LinkKind
from thirtyone.protocol.common import Hello
from thirtyone.protocol.identity import Tokens, hashed
from thirtyone.protocol.player import RoomKind
from thirtyone.protocol.wire import Refused
from thirtyone.rooms.evening_room import EveningRoom
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.notifier import Notifier
from thirtyone.rooms.room import Room, refusal
from thirtyone.rooms.scheduler import Scheduler
from thirtyone.rooms.sheet_room import SheetRoom
from thirtyone.rooms.table_room import TableRoom
from thirtyone.rooms.worker import Worker, in_slices
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import alarms, changes, deleting, devices, evenings, sheets, tables
from thirtyone.storage.errors import DamagedGame, StorageError
from thirtyone.storage.interface import Storage
from thirtyone.table.table import BROWSER, Table
from thirtyone.table.timing import reject_slow_timer, stamped

Key = tuple[LinkKind, str]

# An empty room stays for this many seconds, so that a reload need not read it again.
LINGER = 30.0
# An empty room that is still making moves, or saving a change, is looked at again after this many seconds.
BUSY, WRITING = 1.0, 0.01
# Work on many rooms takes this many at a time, which share a commit that other tables have to wait for.
ROOMS_AT_ONCE = 8

_NO_TABLE = tr("There is no table at this link. Ask whoever invited you for a new one")
_NO_SHEET = tr("There is no score sheet at this link. Ask whoever keeps the score for a new one")
_TABLE_IS_FULL = tr("This table has {number} connections, which is the limit")
_LINK_IS_FULL = tr("This link has {number} connections, which is the limit")
_NO_MORE_TABLES = tr("This server has {number} tables open, which is its limit")
_NO_MORE_SHEETS = tr("This server has {number} score sheets open, which is its limit")


class RoomRegistry:
    """`max_rooms` limits each kind of room separately, and `max_guests` limits each link.

    `on_phone` means that the rooms are on their host's own device.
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
        on_phone: bool = False,
    ) -> None:
        self.storage, self.worker, self.seed = storage, worker, seed
        self._on_phone = on_phone
        self.scheduler = Scheduler(storage, speed)
        self.notifier: Notifier | None = None  # A server sets it before any table is opened.
        self._max_rooms, self._max_guests = max_rooms, max_guests
        self._rooms: dict[LinkKind, dict[str, asyncio.Task[Room[Any]]]] = {kind: {} for kind in get_args(RoomKind)}
        self._on_link: Counter[Key] = Counter()
        self._in_room: Counter[Key] = Counter()
        self._closing: dict[Key, asyncio.TimerHandle] = {}

    def __len__(self) -> int:
        return sum(map(len, self._rooms.values()))

    @asynccontextmanager
    async def visit(
        self, kind: LinkKind, link: str, guest: Guest, hello: Hello, cookie: str | None
    ) -> AsyncIterator[Room[Any]]:
        if kind not in ("board", "projector"):
            guest.tokens = _tokens(cookie, hello.secret)
        key: Key = await self.room_behind(kind, link)
        self._check_limits(key, (kind, link))
        self._on_link[kind, link] += 1
        try:
            async with self._open(key, LINGER) as room:
                await room.enter(guest, hello)
                try:
                    await room.note_visit(guest, time.time())
                    room.notify()
                    yield room
                finally:
                    room.exit(guest)
                    room.notify()
        finally:
            _count_down(self._on_link, (kind, link))

    async def add(self, value: Table | Sheet | Evening, secret: str, cookie: str | None) -> None:
        """Save a new room, with the caller's player as its host or keeper."""
        if isinstance(value, Table):
            if self._on_phone:
                reject_slow_timer(value.roster.settings)
            value = stamped(value, None, self.scheduler.now())
        await self.storage.write(_add, value, _tokens(cookie, secret))

    async def change_each(
        self, rooms: Sequence[tuple[RoomKind, str]], change: Callable[[Room[Any]], Awaitable[None]]
    ) -> list[str]:
        """Call `change` on each of these rooms that exists, holding its lock. Return the ids of damaged rooms."""
        damaged = []

        async def change_one(key: Key) -> None:
            try:
                async with self._open(key, linger=0) as room, room.lock:
                    await change(room)
                    room.notify()
            except DamagedGame:
                damaged.append(key[1])
            except Refused as error:
                if error.code != "no_table":
                    raise

        for start in range(0, len(rooms), ROOMS_AT_ONCE):
            await asyncio.gather(*map(change_one, rooms[start : start + ROOMS_AT_ONCE]))
        return damaged

    async def change_or_delete(
        self, rooms: Sequence[tuple[RoomKind, str]], change: Callable[[Room[Any]], Awaitable[None]]
    ) -> None:
        """Like `change_each`, but delete the damaged rooms. A tournament's sheets go with it."""
        for damaged in await self.change_each(rooms, change):
            sheet_ids = await self.storage.read(evenings.sheet_ids, damaged)
            for each in *await self.change_each([("sheet", each) for each in sheet_ids], Room.delete), damaged:
                await self.storage.write(deleting.delete_room, each)

    async def wake(self, table_ids: list[str]) -> None:
        """Open tables, which then see to the moves and notifications that are due, and leave memory again."""
        keys: list[tuple[RoomKind, str]] = [("table", each) for each in table_ids]
        for damaged in await self.change_each(keys, _wake):
            await self.storage.write(alarms.forget, damaged)

    async def identify_again(self, tokens: Container[str | None]) -> None:
        """Update the guests who connected with these tokens, after the tokens were revoked or moved."""
        for room in self._opened():
            # Waiting for each lock catches a guest who is coming in, and a request that is under way.
            async with room.lock:
                affected = [
                    each for each in room.guests if each.tokens.cookie in tokens or each.tokens.secret in tokens
                ]
                try:
                    if affected:
                        await room.identify_again()
                except StorageError as error:
                    for guest in affected:
                        room.dismiss(guest, Refused("storage", refusal(error).message))
            room.notify()

    async def purge_deleted(self) -> None:
        while await self.storage.read(deleting.purge_is_due):
            await self.storage.write(deleting.purge_games)

    def close_all(self) -> None:
        """Dismiss every guest and close every room, because the database is about to be replaced."""
        for room in self._opened():
            room.end()
            room.notify()
        for key, timer in list(self._closing.items()):
            timer.cancel()
            self._close(key)

    def _opened(self) -> list[Room[Any]]:
        openings = [opening for rooms in self._rooms.values() for opening in rooms.values()]
        return [opening.result() for opening in openings if opening.done() and not _failed(opening)]

    def close(self) -> None:
        """Stop all timers and tasks. Call it before the storage and the worker are closed."""
        for timer in self._closing.values():
            timer.cancel()
        for rooms in self._rooms.values():
            for opening in rooms.values():
                if not opening.cancel() and not _failed(opening):
                    opening.result().close()

    async def room_behind(self, kind: LinkKind, link: str) -> Key:
        """Return the room that a link opens. One that can only read has an id of its own."""
        if kind not in ("board", "projector"):
            return kind, link
        room_id = await self.storage.read(sheets.sheet_behind if kind == "board" else evenings.evening_behind, link)
        if room_id is None:
            raise no_room(kind)
        return "sheet" if kind == "board" else "evening", room_id

    def _check_limits(self, key: Key, link: Key) -> None:
        (kind, room_id), is_table = key, key[0] == "table"
        # Each link is counted by itself, so that scoreboards cannot crowd out the keeper.
        if self._on_link[link] >= self._max_guests:
            raise Refused("limit", (_TABLE_IS_FULL if is_table else _LINK_IS_FULL).given(number=self._max_guests))
        if room_id not in self._rooms[kind] and (count := len(self._rooms[kind])) >= self._max_rooms:
            raise Refused("limit", (_NO_MORE_TABLES if is_table else _NO_MORE_SHEETS).given(number=count))

    @asynccontextmanager
    async def _open(self, key: Key, linger: float) -> AsyncIterator[Room[Any]]:
        kind, room_id = key
        if room_id not in self._rooms[kind]:
            self._rooms[kind][room_id] = asyncio.create_task(self._load(key))
        if timer := self._closing.pop(key, None):
            timer.cancel()
        self._in_room[key] += 1
        try:
            yield await asyncio.shield(self._rooms[kind][room_id])
        finally:
            if not _count_down(self._in_room, key):
                self._close_later(key, linger)

    async def _load(self, key: Key) -> Room[Any]:
        kind, room_id = key
        if kind == "table":
            if stored := await self.storage.read(tables.read_table, room_id, BROWSER):
                table = await in_slices(stored.restoring())
                return TableRoom(table, self.storage, self.worker, self.scheduler, self.notifier, self._on_phone)
        elif kind == "sheet":
            if sheet := await self.storage.read(sheets.read_sheet, room_id):
                return SheetRoom(sheet, self.storage, self._tell_evening)
        elif evening := await self.storage.read(evenings.read_evening, room_id):
            states = await self.storage.read(evenings.read_sheets, room_id)
            return EveningRoom(evening, states, self.storage, self.change_each, self.seed)
        raise no_room(kind)

    def _tell_evening(self, sheet: Sheet) -> None:
        def tell(opening: asyncio.Task[Room[Any]]) -> None:
            if not _failed(opening) and isinstance(room := opening.result(), EveningRoom):
                room.follow(sheet)

        # An evening that is still opening may have read the sheet before this change.
        if opening := self._rooms["evening"].get(sheet.evening or ""):
            opening.add_done_callback(tell)

    def _close_later(self, key: Key, seconds: float) -> None:
        kind, room_id = key
        if _failed(self._rooms[kind][room_id]):
            del self._rooms[kind][room_id]
        else:
            self._closing[key] = self.scheduler.call_later(seconds, partial(self._close, key))

    def _close(self, key: Key) -> None:
        kind, room_id = key
        opening = self._rooms[kind][room_id]
        del self._closing[key]
        if not opening.done() or _failed(opening):
            self._close_later(key, LINGER)
        elif opening.result().lock.locked():
            # A room that is still writing must stay the only one of its table.
            self._close_later(key, WRITING)
        elif opening.result().is_busy:
            self._close_later(key, BUSY)
        else:
            self._rooms[kind].pop(room_id).result().close()


async def _wake(room: Room[Any]) -> None:
    assert isinstance(room, TableRoom)
    await room.wake()


def _tokens(cookie: str | None, secret: str) -> Tokens:
    return Tokens(cookie and hashed(cookie), hashed(secret))


def _add(db: Connection, value: Table | Sheet | Evening, tokens: Tokens) -> None:
    player = devices.register(db, tokens, value.id)
    value = value.with_member(0, player=player) if isinstance(value, Table) else value._replace(keepers=(player,))
    changes.save(db, [changes.Change(None, value)])


def no_room(kind: LinkKind) -> Refused:
    if kind in ("evening", "projector"):
        return Refused("no_table", tr("There is no tournament at this link. Ask its organiser for a new one"))
    return Refused("no_table", _NO_TABLE if kind == "table" else _NO_SHEET)


def _failed(opening: asyncio.Task[Room[Any]]) -> bool:
    return opening.done() and (opening.cancelled() or opening.exception() is not None)


def _count_down(counts: Counter[Key], key: Key) -> int:
    counts[key] -= 1
    return counts[key] or counts.pop(key)
