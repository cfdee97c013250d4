"""Gives the record and the review of a finished game, which need no room."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any

from thirtyone.language import tr
from thirtyone.protocol.coach import Review
from thirtyone.protocol.http import ReviewDone, ReviewFailed, ReviewLine, ReviewProgress
from thirtyone.protocol.wire import Refused
from thirtyone.rooms import jobs
from thirtyone.rooms.room import refusal
from thirtyone.rooms.worker import Worker, WorkerFailed
from thirtyone.storage import tables
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import DamagedGame
from thirtyone.storage.interface import Storage


async def finished_record(storage: Storage, worker: Worker, table_id: str, number: int) -> dict[str, Any]:
    """Give a game's record. It is replayed first, because one that stopped short would give away a game in play."""
    stored = await storage.read(tables.finished_game, table_id, number)
    if stored is None:
        raise Refused("no_record", tr("There is no finished game with that number at this table"))
    check: AsyncGenerator[list[None], None] = worker.stream(lambda: partial(jobs.check_finished, stored.record))
    try:
        async with aclosing(check):
            async for _ in check:
                pass
    except ValueError:
        raise DamagedGame(Path(FILE_NAME)) from None
    return stored.record


async def review_lines(
    worker: Worker, record: dict[str, Any], seat: int, by_name: bool
) -> AsyncGenerator[ReviewLine, None]:
    """Yield the share that is done, at most fifty times and always rising, and then the review."""
    work, told = worker.stream(lambda: partial(jobs.review, record, seat, by_name)), -1
    try:
        async with aclosing(work):
            async for items in work:
                for item in items:
                    if isinstance(item, Review):
                        yield ReviewDone(item)
                    elif int(50 * item) > told:
                        told = int(50 * item)
                        yield ReviewProgress(round(item, 2))
    except WorkerFailed as error:
        yield ReviewFailed(refusal(error).message)
