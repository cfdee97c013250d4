"""Hands a player what is kept about them, erases it, and drops what nobody uses."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime

from thirtyone.language import Language, tr
from thirtyone.protocol.names import clean_name
from thirtyone.protocol.wire import Refused, encode
from thirtyone.rooms.finished_games import finished_record
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.storage import deleting, erasing, export
from thirtyone.storage.errors import DamagedGame
from thirtyone.storage.players import Player
from thirtyone.storage.store import Store

FORMAT, VERSION = "thirtyone-player", 1
# Each of these deletions is one commit, for which moves have to wait.
DROPPED_AT_ONCE = 50


async def download(rooms: RoomRegistry, me: Player) -> AsyncIterator[bytes]:
    """Yield a JSON file in pieces, because the records of a few years are many megabytes."""
    kept, games = await rooms.storage.read(lambda store: store.query(export.about, me))
    head = {"format": FORMAT, "version": VERSION, "made": datetime.now(UTC), **kept, "games": []}
    yield encode(head).removesuffix(b"]}")
    for at, game in enumerate(games):
        record = None
        # The table may have been deleted.
        with suppress(Refused, DamagedGame):
            record = await finished_record(rooms.storage, rooms.worker, game["table"], game["game"])
        yield (b",\n" if at else b"\n") + encode(game | {"record": record})
    yield b"]}\n"


async def erase(rooms: RoomRegistry, player: int, name: str, language: Language) -> None:
    """Erase a player. Others then read a placeholder in the language of the one who left."""
    with suppress(Refused):
        name = clean_name(name)

    def placeholder(number: int) -> str:
        return tr("Player {number}", number=number).said_in(language)

    if player:
        ids = await rooms.storage.read(lambda store: store.query(erasing.rooms_with, player))
        await rooms.rewrite(set(ids), lambda store: store.update(erasing.erase, player, ids, name, placeholder))
    await rooms.storage.write(Store.scrub)


async def drop_idle(rooms: RoomRegistry, days: int) -> None:
    """Delete the tables, sheets and players that have not been used for so many days."""
    since = time.time() - days * 86400
    idle = await rooms.storage.read(lambda store: store.query(deleting.idle_rooms, since))
    for start in range(0, len(idle), DROPPED_AT_ONCE):
        await _drop(rooms, [each for each in idle[start : start + DROPPED_AT_ONCE] if each not in rooms], since)
    await rooms.storage.write(lambda store: store.update(deleting.delete_idle_players, since))


async def _drop(rooms: RoomRegistry, ids: list[str], since: float) -> None:
    await rooms.rewrite(ids, lambda store: store.update(deleting.delete_rooms_still_idle, ids, since))
