"""Erasure of a player, one room at a time, so that its cost follows their own data and blocks no other table."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from thirtyone.evening.evening import Evening
from thirtyone.game.game import replaying
from thirtyone.language import language_for, tr
from thirtyone.protocol.names import look_of
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.room import Room
from thirtyone.rooms.tasks import Tasks
from thirtyone.rooms.worker import in_slices
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import deleting, erasing, memberships
from thirtyone.storage.erasing import Appearance, Erasure
from thirtyone.storage.errors import StorageError
from thirtyone.table import handovers
from thirtyone.table.table import Table

# A request waits this many seconds for its erasure, which goes on afterwards. Proxies commonly give up at 60.
PATIENCE = 45
RETRY_SECONDS = 30
# The log cannot be emptied while someone reads it, which our own reads do only for a moment.
LOG_ATTEMPTS, LOG_PAUSE = 10, 0.1


class Eraser:
    """Retries each erasure until it is finished, through a full disk, a running backup or a restart."""

    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms, self._storage = rooms, rooms.storage
        self._lock = asyncio.Lock()
        self._tasks = Tasks()
        self._retrying = False

    async def erase(self, erasure: Erasure) -> bool:
        """Revoke a player's tokens, and return whether their data is already gone from the files too."""
        await self._rooms.identify_again(await self._storage.write(erasing.begin, erasure))
        attempt = self.resume()
        await asyncio.wait([attempt], timeout=PATIENCE)
        return attempt.done() and attempt.result()

    def resume(self) -> asyncio.Task[bool]:
        return self._tasks.start(self._attempt())

    async def _attempt(self) -> bool:
        async with self._lock:
            try:
                if await self._finish():
                    return True
            except StorageError as error:
                logging.getLogger("thirtyone").error("An erasure has to wait: %s", error)
        if not self._retrying:
            self._retrying = True
            self._tasks.start(self._retry())
        return False

    async def _retry(self) -> bool:
        await self._rooms.scheduler.sleep(RETRY_SECONDS)
        self._retrying = False
        return await self._attempt()

    async def _finish(self) -> bool:
        storage = self._storage
        for erasure in await storage.read(erasing.unfinished):
            rooms = await storage.read(memberships.rooms_of, erasure.player)
            # A damaged room opens for nobody, and the name may be anywhere in it.
            await self._rooms.change_or_delete(rooms, partial(_erase_from, erasure))
            while await storage.write(deleting.delete_player, erasure.player):
                pass
        await self._rooms.purge_deleted()
        if erasing.EMPTY_LOG in await storage.read(erasing.chores):
            for _ in range(LOG_ATTEMPTS):
                if await storage.empty_log():
                    await storage.write(erasing.note_log_emptied)
                    break
                await asyncio.sleep(LOG_PAUSE)
            else:
                return False
        return erasing.VACUUM not in await storage.read(erasing.chores)


async def _erase_from(erasure: Erasure, room: Room[Any]) -> None:
    appearances = await room.storage.read(erasing.appearances, room.value.id)
    if isinstance(value := room.value, Evening):
        others = tuple(each for each in value.keepers if each != erasure.player)
        await (room.commit(replace(value, keepers=others)) if others or not value.keepers else room.delete())
    elif isinstance(value, Sheet):
        await _erase_from_sheet(erasure, room, appearances)
    else:
        await _erase_from_table(erasure, room, appearances)


async def _erase_from_sheet(erasure: Erasure, room: Room[Sheet], appearances: list[Appearance]) -> None:
    sheet = room.value
    if sheet.keepers == (erasure.player,) and not sheet.evening:
        await room.delete()
        return
    placeholder = _placeholders(erasure, (each.name for each in appearances))
    chosen = {each.name.casefold() for each in appearances if each.name_id in erasure.names}
    renamed = {each: placeholder(each.name.casefold(), 1) for each in appearances if each.name.casefold() in chosen}
    new_names = {each.name: name for each, name in renamed.items()}
    games = tuple(
        replace(game, setup=replace(game.setup, players=tuple(new_names.get(n, n) for n in game.setup.players)))
        for game in sheet.games
    )
    sheet = sheet.without_keeper(erasure.player).with_games(games)
    await room.commit(sheet, lambda db: erasing.rename(db, sheet.id, erasure.player, renamed, ()))


async def _erase_from_table(erasure: Erasure, room: Room[Table], appearances: list[Appearance]) -> None:
    table, player, now = room.value, erasure.player, time.time()
    seat = table.member_of(player)
    # A seat on probation is someone else's, and goes back to them under its name.
    borrowed = seat if seat and handovers.on_probation(table, seat, now) else None
    own = {member.id for member in table.roster.members if member.player == player and member is not borrowed}
    if _is_only_theirs(table, appearances, player, own):
        await room.delete()
        return
    placeholder = _placeholders(
        erasure, [each.name for each in appearances] + [each.name for each in table.roster.members]
    )
    renamed = {
        each: placeholder(each.name_id if each.member is None else str(each.member), 1 + (each.member or 0))
        for each in appearances
        if each.member in own
        or (each.player == player and each.finished)
        or (each.member is None and each.name_id in erasure.names)
    }
    if any(look_of(table.member(member).name) in look_of(table.roster.title or "") for member in own):
        table = table.with_roster(title=None)
    for member in own:
        table = table.with_member(member, name=placeholder(str(member), 1 + member), face=None)
    if seat:
        table = handovers.give_up(table, seat.id, {guest.member for guest in room.guests}, now)
    table = await _with_latest_game_renamed(handovers.forget_player(table, player), renamed)
    kept = table.roster.typed_names
    await room.commit(table, lambda db: erasing.rename(db, table.id, player, renamed, kept))
    room.send_everything_again()


def _is_only_theirs(table: Table, appearances: list[Appearance], player: int, own: set[int]) -> bool:
    """Return whether nobody has been at a table but the player, bots, and those who shared the player's device."""
    at_home = own | {member.id for member in table.roster.members if member.device_of in own}
    return all(member.bot or member.id in at_home for member in table.roster.members) and all(
        each.bot or each.player == player or each.member in at_home or each.device_of in own for each in appearances
    )


async def _with_latest_game_renamed(table: Table, renamed: dict[Appearance, str]) -> Table:
    new_names = {each.name: name for each, name in renamed.items() if each.latest_game == table.roster.game_number}
    if table.game is None or not new_names:
        return table
    record = table.game.record() | {"players": [new_names.get(name, name) for name in table.game.players]}
    return table._replace(game=await in_slices(replaying(record, table.seed)))


def _placeholders(erasure: Erasure, names: Iterable[str]) -> Callable[[object, int], str]:
    """Return a function that assigns each key an unused name such as "Player 2", counting from `first`."""
    language, taken, given = language_for(erasure.language), {name.casefold() for name in names}, {}

    def placeholder(key: object, first: int) -> str:
        if key not in given:
            candidates = (tr("Player {number}", number=number).said_in(language) for number in count(first))
            given[key] = next(name for name in candidates if name.casefold() not in taken)
            taken.add(given[key].casefold())
        return str(given[key])

    return placeholder
