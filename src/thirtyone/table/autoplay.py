"""A room's clock: it makes the moves of bots, stand-ins and players whose time is up."""

import asyncio
import logging
import traceback
from typing import Protocol

from thirtyone.table.database import StorageError
from thirtyone.table.frames import RefusedFrame
from thirtyone.table.guest import Guest
from thirtyone.table.pacing import Readers, play_for_mover, seconds_until_move
from thirtyone.table.table import Table

RETRY = 3.0

log = logging.getLogger("thirtyone")


class Host(Protocol):
    table: Table
    guests: list[Guest]
    writer: asyncio.Lock

    async def commit(self, table: Table) -> None: ...


class Autoplay:
    """It stops while nobody is at the table, so that no game runs away from its players."""

    def __init__(self, room: Host, speed: float) -> None:
        self._room, self._speed = room, speed
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._waiting_on: object = None
        self._first_read: tuple[tuple[int, int], float] = ((0, 0), 0.0)
        self._timed = False

    def seconds_left(self) -> float | None:
        """For a person's turn, if it is being timed."""
        return round(max(0.0, self._timer.when() - self._loop.time()), 1) if self._timer and self._timed else None

    def schedule(self) -> None:
        """Call it after any change. The clock starts afresh only if what it waits on has changed."""
        table, readers = self._room.table, self._readers()
        attended = any(guest.member is not None for guest in self._room.guests)
        delay = seconds_until_move(table, readers) if attended else None
        mover = table.mover
        timed = delay is not None and mover is not None and not mover.played_by_bot
        key = None if delay is None else (table.game, timed, table.roster.settings, readers.still_reading)
        if key == self._waiting_on:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = None if delay is None else self._loop.call_later(delay / self._speed, self._fire)
        if timed or self._timed:
            for guest in self._room.guests:
                guest.update()
        self._waiting_on, self._timed = key, timed

    def _readers(self) -> Readers:
        table = self._room.table
        if table.game is None or not table.game.results:
            return Readers(False, None)
        latest = table.roster.game_number, len(table.game.results)
        players = [guest for guest in self._room.guests if guest.member in table.roster.seats]
        done = {guest.member for guest in players if guest.read >= latest}
        if done and self._first_read[0] != latest:
            self._first_read = latest, self._loop.time()
        since = (self._loop.time() - self._first_read[1]) * self._speed if self._first_read[0] == latest else None
        return Readers(any(guest.member not in done for guest in players), since)

    def _fire(self) -> None:
        self._task = asyncio.create_task(self._move(self._waiting_on))

    async def _move(self, key: object) -> None:
        room = self._room
        async with room.writer:
            if key != self._waiting_on:
                return
            try:
                await room.commit(await asyncio.to_thread(_play_come_what_may, room.table))
            except StorageError as error:
                log.error("%s", error)
                for guest in room.guests:
                    guest.reply(RefusedFrame("storage", f"The game cannot be saved, so it waits: {error.cause}"))
                if key == self._waiting_on:
                    self._timer = self._loop.call_later(RETRY / self._speed, self._fire)


def _play_come_what_may(table: Table) -> Table:
    try:
        return play_for_mover(table)
    except Exception as error:
        # Not the error's message, which could name the bot's cards.
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("A bot failed with %s, so a plain move was made for it.\n%s", type(error).__name__, where)
        assert table.game is not None
        moves = table.game.view(table.game.turn).legal_moves
        return table.play("pass" if "pass" in moves else moves[0])
