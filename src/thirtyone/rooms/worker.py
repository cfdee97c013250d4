"""The interface of the worker for slow jobs, and ways to run such jobs on the event loop."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Generator, Iterator
from contextlib import aclosing
from typing import Protocol, TypeVar

T = TypeVar("T")

# A long job is a generator, which is run a little at a time. It yields None where it has only made progress.
LongJob = Callable[[], Iterator[T | None]]

# On the event loop, long work takes turns with the tables: it makes this many steps, then rests for REST seconds.
STEPS, REST = 100, 0.001
# A long job runs for this many seconds at a time, which is all that a bot's move or a hint has to wait for.
TURN = 0.02


class WorkerFailed(Exception):
    """The worker died or hung on each attempt at a job."""


class Worker(Protocol):
    """Runs slow jobs. Jobs and results may be pickled, and cancelling the wait drops a job.

    `make_job` is called when the job can start, and again for each retry, so that the job uses the current state.
    """

    def can_search(self) -> bool:
        """Return whether the expert's compiled search is ready. The first call starts compiling it."""

    async def run(self, make_job: Callable[[], Callable[[], T]]) -> T:
        """Run a job of a few milliseconds."""

    def stream(self, make_job: Callable[[], LongJob[T]]) -> AsyncGenerator[list[T], None]:
        """Yield a long job's items, in batches."""


class InlineWorker:
    """Runs jobs on the event loop, for a program that has no processes and no Numba."""

    def can_search(self) -> bool:
        return False

    async def run(self, make_job: Callable[[], Callable[[], T]]) -> T:
        return make_job()()

    async def stream(self, make_job: Callable[[], LongJob[T]]) -> AsyncGenerator[list[T], None]:
        work, finished = make_job()(), False
        while not finished:
            items, finished = advance(work)
            yield items
            await asyncio.sleep(REST)


def advance(work: Iterator[T | None]) -> tuple[list[T], bool]:
    """Run a long job for `TURN` seconds. Return what it yielded, and whether it is finished."""
    items, until = [], time.perf_counter() + TURN
    for item in work:
        if item is not None:
            items.append(item)
        if time.perf_counter() >= until:
            return items, False
    return items, True


async def in_slices(work: Generator[None, None, T]) -> T:
    """Run a generator to its result on the event loop, for work whose result is too large to send from a worker."""
    try:
        while True:
            for _ in range(STEPS):
                next(work)
            await asyncio.sleep(REST)
    except StopIteration as finished:
        result: T = finished.value
        return result


async def result_of(worker: Worker, job: LongJob[T]) -> T:
    """Run a long job that yields one result, at its end."""
    async with aclosing(worker.stream(lambda: job)) as batches:
        return [item async for batch in batches for item in batch][-1]
