"""Answers for a player's achievements, after replaying games that were stored before deeds were."""

import time
from contextlib import suppress
from functools import partial

from thirtyone.players.achievements import achievements
from thirtyone.players.deeds import Deeds
from thirtyone.protocol.achievements import Achievements, AskAchievements
from thirtyone.rooms import jobs
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.worker import result_of
from thirtyone.storage import deeds, tables
from thirtyone.storage.errors import DamagedGame
from thirtyone.storage.progress import SeatKey

# One request replays at most this many games, and begins no other after this many seconds.
GAMES_REPLAYED, REPLAYING_TIME = 200, 0.5


async def achievements_of(rooms: RoomRegistry, player: int, request: AskAchievements) -> Achievements:
    await count_some(rooms, player)
    games = await rooms.storage.read(deeds.finished, player)
    return achievements(games, request.utc_offset, (request.table.lower(), request.game))


async def count_some(rooms: RoomRegistry, player: int) -> bool:
    """Store the deeds of some games that lack them, and return whether there were any."""
    until, found = time.monotonic() + REPLAYING_TIME, {}
    for seat in await rooms.storage.read(deeds.uncounted, player, GAMES_REPLAYED):
        found[seat] = await _replayed(rooms, seat)
        if time.monotonic() > until:
            break
    if found:
        await rooms.storage.write(deeds.note, player, found)
    return bool(found)


async def _replayed(rooms: RoomRegistry, seat: SeatKey) -> Deeds:
    """A game that is damaged or deleted has no deeds, or it would be retried for ever."""
    with suppress(DamagedGame, ValueError):
        if stored := await rooms.storage.read(tables.finished_game, seat.room, seat.game):
            return await result_of(rooms.worker, partial(jobs.count_deeds, stored.record, seat.seat))
    return Deeds()
