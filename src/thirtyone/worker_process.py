"""The server's worker process, which keeps one table's bots, skips and reviews from delaying the other tables."""

import asyncio
import io
import logging
import os
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import Future
from contextlib import redirect_stderr, suppress
from functools import partial
from itertools import count
from typing import Any, Self, TypeVar

from thirtyone.expert.precompile import precompile
from thirtyone.processes.child import ChildDied
from thirtyone.processes.jobs import JobProcess, outcome
from thirtyone.rooms.worker import LongJob, WorkerFailed, advance

T = TypeVar("T")

ATTEMPTS = 3
TIMEOUT_SECONDS = 20.0

log = logging.getLogger("thirtyone")


class WorkerProcess:
    """The `Worker` of a server. Its process starts on first use, and is replaced if it dies or exceeds `timeout`.

    Compiling the expert's search takes many seconds, so a second process does that and then replaces the first.
    """

    def __init__(self, timeout: float = TIMEOUT_SECONDS) -> None:
        self._timeout = timeout
        self._process: JobProcess | None = None
        self._compiling: tuple[JobProcess, Future[bytes]] | None = None
        self._has_search, self._compiles_left = False, ATTEMPTS
        # Jobs queue here, so that they are made as late as possible and the queue does not count toward the timeout.
        self._slots = asyncio.Semaphore(2)
        # Long jobs share one of the slots, so that the other is always free for short ones.
        self._long_slot = asyncio.Lock()
        self._job_ids = count()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._replace(None)
        if self._compiling:
            self._compiling[0].kill()
            self._compiling = None

    def can_search(self) -> bool:
        if self._compiling:
            process, compiled = self._compiling
            if compiled.done():
                self._compiling = None
                try:
                    outcome(compiled.result())
                except Exception:
                    process.kill()
                else:
                    self._replace(process)
                    self._has_search, self._compiles_left = True, ATTEMPTS
        elif not self._has_search and self._compiles_left:
            self._compiles_left -= 1
            with suppress(OSError):
                process = _new_process()
                self._compiling = process, process.submit(_quietly, precompile)
        return self._has_search

    def with_search(self, job: Callable[[bool], T]) -> T:
        """Call `job(True)` in the worker if its search is ready, and otherwise `job(False)` here. This blocks."""
        if self.can_search() and self._process:
            with suppress(ChildDied):
                result: T = self._process.call(job, True)
                return result
            self._replace(None)
        return job(False)

    async def run(self, make_job: Callable[[], Callable[[], T]]) -> T:
        for _ in range(ATTEMPTS):
            with suppress(_JobLost):
                return await self._attempt(make_job)
        raise WorkerFailed

    async def stream(self, make_job: Callable[[], LongJob[T]]) -> AsyncGenerator[list[T], None]:
        for _ in range(ATTEMPTS):
            job_id, finished = next(self._job_ids), False
            try:
                async with self._long_slot:
                    await self._attempt(lambda: partial(_start, job_id, make_job()))  # noqa: B023
                while not finished:
                    async with self._long_slot:
                        items, finished = await self._attempt(lambda: partial(_resume, job_id))  # noqa: B023
                    yield items
                return
            except _JobLost:
                continue
            finally:
                if self._process and not finished:
                    self._process.submit(_drop, job_id)
        raise WorkerFailed

    async def _attempt(self, make_job: Callable[[], Callable[[], T]]) -> T:
        async with self._slots:
            job, process = make_job(), self._process
            try:
                process = self._process = process or _new_process()
                async with asyncio.timeout(self._timeout):
                    result: T = outcome(await asyncio.wrap_future(process.submit(job)))
                    return result
            # An OSError is a timeout, or a process that could not be started.
            except (ChildDied, OSError):
                if process is self._process:
                    log.error("The worker process has stopped, so another takes its place.")
                    self._replace(None)
                raise _JobLost from None

    def _replace(self, process: JobProcess | None) -> None:
        """Kill the current process, which loses nothing because jobs store nothing."""
        if self._process:
            self._process.kill()
        self._process, self._has_search = process, False


class _JobLost(Exception):
    """The process that had the job is gone."""


def _new_process() -> JobProcess:
    process = JobProcess()
    process.submit(_initialize)
    return process


# What follows runs in the worker process.

_long_jobs: dict[int, Iterator[Any]] = {}


def _initialize() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    # When the cores are all busy, people's moves come first.
    if hasattr(os, "nice"):
        os.nice(10)


def _quietly(job: Callable[[], None]) -> None:
    with redirect_stderr(io.StringIO()):
        job()


def _start(job_id: int, job: LongJob[Any]) -> None:
    _long_jobs[job_id] = job()


def _resume(job_id: int) -> tuple[list[Any], bool]:
    if job_id not in _long_jobs:
        raise _JobLost
    items, finished = advance(_long_jobs[job_id])
    if finished:
        del _long_jobs[job_id]
    return items, finished


def _drop(job_id: int) -> None:
    _long_jobs.pop(job_id, None)
