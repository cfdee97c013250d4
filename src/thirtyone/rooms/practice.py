"""The coach's analysis of a player's games, and their exercises."""

import time
from contextlib import suppress
from functools import partial

from thirtyone.engine.rules import Rules
from thirtyone.protocol.coach import Skill
from thirtyone.protocol.player import Exercise, Practice
from thirtyone.protocol.views import rulebook
from thirtyone.rooms import jobs
from thirtyone.rooms.registry import RoomRegistry
from thirtyone.rooms.worker import result_of
from thirtyone.storage import progress, tables
from thirtyone.storage.errors import DamagedGame
from thirtyone.storage.progress import Mistake, SeatKey
from thirtyone.storage.tables import StoredGame

# One request judges at most this many games, and begins no other after this many seconds.
GAMES_JUDGED, JUDGING_TIME = 20, 1.0


async def judge_some(rooms: RoomRegistry, player: int) -> None:
    until = time.monotonic() + JUDGING_TIME
    for seat in await rooms.storage.read(progress.unjudged, player, GAMES_JUDGED):
        await _judge(rooms, player, seat)
        if time.monotonic() > until:
            return


async def _judge(rooms: RoomRegistry, player: int, seat: SeatKey) -> None:
    """A damaged game gets empty figures, or it would be retried for ever."""
    found: tuple[Skill, dict[int, float]] = Skill(), {}
    if stored := await _game(rooms, seat):
        with suppress(ValueError):
            own = [move_id is not None for move_id in stored.move_ids]
            found = await result_of(rooms.worker, partial(jobs.judge, stored.record, seat.seat, own))
    await rooms.storage.write(progress.note_skill, player, seat, *found)


async def _game(rooms: RoomRegistry, seat: SeatKey) -> StoredGame | None:
    with suppress(DamagedGame):
        return await rooms.storage.read(tables.finished_game, seat.room, seat.game)
    return None


async def next_exercise(rooms: RoomRegistry, player: int) -> Practice:
    while mistake := await rooms.storage.read(progress.next_mistake, player):
        if exercise := await _exercise(rooms, player, mistake):
            return Practice(exercise, await rooms.storage.read(progress.count_mistakes, player))
    return Practice(None, 0)


async def _exercise(rooms: RoomRegistry, player: int, mistake: Mistake) -> Exercise | None:
    """Return None, and drop the mistake, if its game is damaged or a newer coach does not call it one."""
    if stored := await _game(rooms, mistake.seat):
        record = stored.record
        with suppress(ValueError):
            if puzzle := await rooms.worker.run(lambda: partial(jobs.exercise, record, mistake.position)):
                return Exercise(mistake.id, rulebook(Rules.from_dict(record["rules"]), len(record["players"])), puzzle)
    await rooms.storage.write(progress.practised, player, mistake.id, True)
    return None
