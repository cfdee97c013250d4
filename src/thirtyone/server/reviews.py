"""The review of a finished game, sent as lines of JSON: its progress, then the review."""

import asyncio
import time
from collections.abc import AsyncIterator, Generator
from importlib import import_module
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from thirtyone.coach.shapes import Review
from thirtyone.protocol.http import ReviewDone, ReviewFailed, ReviewProgress
from thirtyone.protocol.wire import Refused, encode
from thirtyone.server.api import finished_record, guarded
from thirtyone.server.services import services
from thirtyone.server.warming import search_is_ready

SLICE = 0.002  # seconds of CPU time
# The pause after a slice, as a multiple of its length: always, and at most, when the loop was busy throughout that.
REST, BUSY_REST = 3, 40
WARMING = 3.0  # seconds: enough to load the search, though not to compile it


@guarded
async def review(request: Request) -> Response:
    record = await finished_record(request)
    seats = [str(seat) for seat in range(len(record["players"]))]
    if request.path_params["seat"] not in seats:
        raise Refused("no_record", f"That game's seats run from 0 to {seats[-1]}")
    lines = _lines(record, int(request.path_params["seat"]), services(request).reviewer)
    headers = {"cache-control": "no-store", "x-accel-buffering": "no"}
    return StreamingResponse(lines, headers=headers, media_type="application/x-ndjson")


async def _lines(record: dict[str, Any], seat: int, reviewer: asyncio.Lock) -> AsyncIterator[bytes]:
    """All reviews take turns at one slice, so together they never have more than a quarter of a core."""
    # Importing NumPy takes long enough for every table to notice.
    coach = await asyncio.to_thread(import_module, "thirtyone.coach.review")
    if record["rules"]["exchange"] == "widow":
        await asyncio.to_thread(search_is_ready, WARMING)
    work, told = coach.reviewing(record, seat, search=False), -1
    while True:
        async with reviewer:
            # On a thread, because one step can be a whole search, which lets go of the interpreter.
            done, spent = await asyncio.to_thread(_advance, work)
            await _rest(spent)
        if not isinstance(done, float):
            break
        if int(50 * done) > told:
            told = int(50 * done)
            yield encode(ReviewProgress(round(done, 2))) + b"\n"
    yield encode(ReviewDone(done) if done else ReviewFailed("This saved game is damaged")) + b"\n"


def _advance(work: Generator[float, None, Review]) -> tuple[float | Review | None, float]:
    """The share done after one more slice, or else the review, or None if there can be none; and the time spent."""
    began = time.thread_time()
    try:
        while (done := next(work)) and time.thread_time() < began + SLICE:
            pass
    except StopIteration as finished:
        done = finished.value
    except ValueError:
        return None, 0.0
    return done, time.thread_time() - began


async def _rest(spent: float) -> None:
    began, worked = time.perf_counter(), time.thread_time()
    await asyncio.sleep(REST * spent)
    busy = min(1.0, (time.thread_time() - worked) / (time.perf_counter() - began + SLICE))
    await asyncio.sleep(BUSY_REST * busy * spent)
