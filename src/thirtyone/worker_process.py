"""Runs slow work in another process, so that no table waits for another's bots, skips and reviews."""

import asyncio
import io
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr, suppress
from functools import partial
from itertools import count
from typing import Any, Self, TypeVar

from thirtyone.expert.precompile import precompile
from thirtyone.lab.workers import begin_worker, shut_down_killed
from thirtyone.rooms.worker import LongJob, WorkerFailed, advance

T = TypeVar("T")

ATTEMPTS = 3
# A process that has not answered in this many seconds is taken to be hung.
PATIENCE = 20.0

log = logging.getLogger("thirtyone")


class _Pool:
    """A pool of one process, which starts with its first job."""

    def __init__(self, first_job: Callable[[], object]) -> None:
        others = set(multiprocessing.active_children())
        self.executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)
        try:
            with _ctrl_c_held():
                self.first: Future[object] = self.executor.submit(first_job)
            self._processes = set(multiprocessing.active_children()) - others
        except BaseException:
            # Nobody else knows of the process yet, and Python would wait for its job before exiting.
            self._processes = set(multiprocessing.active_children()) - others
            self.kill(wait=True)
            raise

    def kill(self, wait: bool = False) -> None:
        """End the process, which loses nothing because jobs store nothing. Waiting jobs fail with `BrokenExecutor`."""
        for process in self._processes:
            process.kill()
        shut_down_killed(self.executor, wait)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Delay Ctrl-C. A process started meanwhile inherits this, so it prints no traceback before it can ignore one."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class WorkerProcess:
    """The `Worker` of a server. Its process starts when it is first needed, and is replaced if it dies or hangs.

    Compiling the expert's search takes many seconds, so a second process does that and then takes the first's place.
    """

    def __init__(self, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._pool: _Pool | None = None
        self._compiling: _Pool | None = None
        self._has_search, self._compiles_left = False, ATTEMPTS
        # Jobs wait here and not in the pool, where they could be neither dropped nor timed.
        self._places = asyncio.Semaphore(2)
        # Long jobs take turns at one of the places, so that the other is always open to short ones.
        self._long_turn = asyncio.Lock()
        self._numbers = count()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pool in (self._pool, self._compiling):
            if pool:
                pool.kill(wait=True)
        self._pool = self._compiling = None

    def can_search(self) -> bool:
        compiling = self._compiling
        if compiling is None and not self._has_search and self._compiles_left:
            self._compiles_left -= 1
            with suppress(OSError):
                self._compiling = _Pool(_compile_quietly)
        elif compiling is not None and compiling.first.done():
            self._compiling = None
            if compiling.first.exception():
                compiling.kill(wait=True)
            else:
                self._discard(self._pool)
                self._pool, self._has_search, self._compiles_left = compiling, True, ATTEMPTS
        return self._has_search

    def with_search(self, job: Callable[[bool], T]) -> T:
        """Do `job(search)` for a caller with no event loop: in the worker once that can search, and until then here."""
        if self.can_search() and self._pool:
            with suppress(BrokenExecutor):
                return self._pool.executor.submit(job, True).result()
            self._discard(self._pool)
        return job(False)

    async def run(self, make_job: Callable[[], Callable[[], T]]) -> T:
        for _ in range(ATTEMPTS):
            with suppress(_JobLost):
                return await self._attempt(make_job)
        raise WorkerFailed

    async def stream(self, make_job: Callable[[], LongJob[T]]) -> AsyncGenerator[list[T], None]:
        for _ in range(ATTEMPTS):
            number, finished = next(self._numbers), False
            try:
                async with self._long_turn:
                    await self._attempt(lambda: partial(_start, number, make_job()))  # noqa: B023
                while not finished:
                    async with self._long_turn:
                        items, finished = await self._attempt(lambda: partial(_go_on, number))  # noqa: B023
                    yield items
                return
            except _JobLost:
                continue
            finally:
                if self._pool and not finished:
                    with suppress(BrokenExecutor):
                        self._pool.executor.submit(_drop, number)
        raise WorkerFailed

    async def _attempt(self, make_job: Callable[[], Callable[[], T]]) -> T:
        async with self._places:
            job, pool = make_job(), self._pool
            try:
                pool = self._pool = pool or _Pool(os.getpid)
                async with asyncio.timeout(self._patience):
                    return await asyncio.wrap_future(pool.executor.submit(job))
            # An OSError is a timeout, or a process that could not be started.
            except (BrokenExecutor, OSError):
                if pool is self._pool:
                    log.error("The worker process has stopped, so another takes its place.")
                    self._discard(pool)
                raise _JobLost from None

    def _discard(self, pool: _Pool | None) -> None:
        if pool:
            pool.kill()
        self._pool, self._has_search = None, False


class _JobLost(Exception):
    """The process that had the job is gone."""


# What follows runs in the worker process.

_long_jobs: dict[int, Iterator[Any]] = {}


def _begin() -> None:
    begin_worker()
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    # When the cores are all busy, people's moves come first.
    if hasattr(os, "nice"):
        os.nice(10)


def _compile_quietly() -> None:
    with redirect_stderr(io.StringIO()):
        precompile()


def _start(number: int, job: LongJob[Any]) -> None:
    _long_jobs[number] = job()


def _go_on(number: int) -> tuple[list[Any], bool]:
    if number not in _long_jobs:
        raise _JobLost
    items, finished = advance(_long_jobs[number])
    if finished:
        del _long_jobs[number]
    return items, finished


def _drop(number: int) -> None:
    _long_jobs.pop(number, None)
