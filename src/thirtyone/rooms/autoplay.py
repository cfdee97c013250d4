"""The moves that a table makes by itself: one at a time on a timer, or all at once after a skip."""

import asyncio
import logging
from contextlib import aclosing, suppress
from functools import partial
from itertools import chain

from thirtyone.bots.builtin import is_slow
from thirtyone.engine.history import History
from thirtyone.expert.recent import recent_part
from thirtyone.language import tr
from thirtyone.protocol.common import RefusedFrame
from thirtyone.rooms import jobs
from thirtyone.rooms.clock import Clock
from thirtyone.rooms.guest import Guest
from thirtyone.rooms.room import REFUSABLE, Room, refusal
from thirtyone.rooms.tasks import Tasks
from thirtyone.rooms.worker import LongJob, Worker, WorkerFailed
from thirtyone.storage.errors import StorageError
from thirtyone.table.bot_moves import STAND_IN, decide, next_decision, play_for_late_mover, play_for_mover
from thirtyone.table.roster import Member
from thirtyone.table.table import Table

# After the disk has failed, a bot tries again in this many seconds.
RETRY = 3.0
# A skip shows only its end, unless it is long. Then it shows how far it has come at intervals of this many seconds.
SKIP_PROGRESS = 5.0

_YOUR_TIME_RAN_OUT = tr("Your time ran out, so a bot played your turn.")
_TIME_RAN_OUT = tr("Time ran out, so a bot played {name}'s turn.")

log = logging.getLogger("thirtyone")


class Autoplay:
    """Moves for a room's bots. It takes the room's lock only to save moves, never while a bot thinks."""

    def __init__(self, room: Room[Table], worker: Worker, clock: Clock) -> None:
        self.clock = clock
        self.skipping = False
        self._room, self._worker = room, worker
        self._tasks = Tasks()
        self._closed = False

    def schedule(self) -> None:
        if not (self.skipping or self._closed):
            self.clock.set(self._room.value, self._room.guests, self._ring)

    def skip(self, asker: Guest) -> None:
        """Start playing the game to its end. Only bots may still be in it."""
        if not self.skipping:
            self.skipping = True
            self.clock.stop()
            self._tasks.start(self._play_out(asker))

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self.clock.stop()
        self._tasks.cancel()
        # The room points here too, and that cycle would keep its game in memory until the next garbage collection.
        del self._room

    def _ring(self) -> None:
        alarm = self.clock.alarm
        self.clock.allow_for_sleep()
        self.schedule()
        if alarm is self.clock.alarm:
            self._tasks.start(self._move(alarm))
        else:
            self._room.notify()

    async def _move(self, alarm: asyncio.TimerHandle | None) -> None:
        room, table = self._room, self._room.value
        move = await self._experts_move(table) if table.mover and is_slow(table.mover.bot) else None
        async with room.lock:
            if alarm is not self.clock.alarm:
                return
            try:
                if (mover := room.value.mover) and not mover.played_by_bot:
                    await self._move_for_person(mover)
                else:
                    await self._move_for_bot(move)
            except StorageError as error:
                log.error("%s", error)
                for guest in room.guests:
                    guest.replies.append(
                        RefusedFrame("storage", tr("The game cannot be saved, so it waits: {cause}", cause=error.cause))
                    )
                if alarm is self.clock.alarm:
                    self.clock.ring_again(RETRY, self._ring)
        room.notify()

    async def _move_for_bot(self, move: str | None) -> None:
        table, mover = self._room.value, self._room.value.mover
        after = table.play(move) if move else play_for_mover(table)
        # Stand-ins must not play a whole game that nobody sees.
        if mover and mover.stand_in and not self.clock.attended and after.mover != mover:
            after = after.miss(mover.id)
        await self._room.commit(after)

    async def _move_for_person(self, mover: Member) -> None:
        await self._room.commit(play_for_late_mover(self._room.value))
        for guest in self._room.guests:
            own = guest.member == mover.id and not guest.shared
            guest.news.append(_YOUR_TIME_RAN_OUT if own else _TIME_RAN_OUT.given(name=mover.name))

    async def _experts_move(self, table: Table) -> str:
        """Ask the worker for an expert's move. The other bots take less time to decide than a job takes to send."""
        decision = next_decision(table)
        decision = decision._replace(view=recent_part(decision.view))
        with suppress(WorkerFailed):
            return await self._worker.run(lambda: partial(decide, decision, self._may_search(table)))
        return decide(decision._replace(level=STAND_IN))

    async def _play_out(self, asker: Guest) -> None:
        room, loop = self._room, asyncio.get_running_loop()
        shown = loop.time()
        try:
            async with aclosing(self._worker.stream(self._rest_of_game)) as batches:
                async for moves in batches:
                    if moves:
                        async with room.lock:
                            await room.commit(room.value.with_steps(chain.from_iterable(moves)))
                    if not room.value.in_play:
                        # A rematch may begin now, and a job that was made again would play that out too.
                        break
                    if loop.time() >= shown + SKIP_PROGRESS:
                        shown = loop.time()
                        _show_game(room)
        except REFUSABLE as error:
            asker.replies.append(refusal(error))
        finally:
            self.skipping = False
            self.schedule()
            _show_game(room)

    def _rest_of_game(self) -> LongJob[list[str]]:
        table = self._room.value
        assert table.game is not None
        # A record is many times quicker to send than the game itself.
        without_game = table._replace(game=None, receipts=History())
        return partial(jobs.play_out, without_game, table.game.record(), self._may_search(table))

    def _may_search(self, table: Table) -> bool:
        """Only a table that would use the search asks for it, because asking starts its compilation."""
        has_expert = any(is_slow(member.bot) for member in table.members_by_seat)
        return has_expert and table.has_widow and self._worker.can_search()


def _show_game(room: Room[Table]) -> None:
    for guest in room.guests:
        guest.state_due = True
    room.notify()
