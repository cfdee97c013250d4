"""Keeps the disk off the event loop, and lets many rooms share one commit."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from thirtyone.storage.changes import Change, save
from thirtyone.storage.errors import Locked
from thirtyone.storage.interface import Write
from thirtyone.storage.store import Store

P = ParamSpec("P")
T = TypeVar("T")
Job = Change | Callable[[Connection], Any]

# A commit costs far more than a change in it, so after each one the next waits this many seconds to fill.
GATHER = 0.005


class BatchWriter:
    """The `Storage` of a server. Reads have their own connection and thread, so that a long one delays no move."""

    def __init__(self, writing: Store, reading: Store) -> None:
        self._writing, self._reading = writing, reading
        self._writer, self._reader = ThreadPoolExecutor(1, "writer"), ThreadPoolExecutor(1, "reader")
        self._waiting: list[tuple[Job, Write[Any]]] = []
        self._batch: list[tuple[Job, Write[Any]]] = []  # being written
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._reader.shutdown(cancel_futures=True)
        self._writer.shutdown()

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = partial(self._reading.read, query, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._reader, call)

    def write(self, update: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> Write[T]:
        return self._queue(lambda db: update(db, *args, **kwargs))

    def save(self, change: Change) -> Write[None]:
        return self._queue(change)

    async def empty_log(self) -> bool:
        return await asyncio.get_running_loop().run_in_executor(self._writer, self._writing.empty_log)

    def _queue(self, job: Job) -> Write[Any]:
        done: Write[Any] = Write()
        self._waiting.append((job, done))
        if self._task is None:
            self._task = asyncio.create_task(self._write())
            self._task.add_done_callback(self._abandon_the_rest)
        return done

    async def _write(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            if self._closed:
                return
            batch = self._batch = self._waiting
            self._waiting = []
            results = await loop.run_in_executor(self._writer, self._commit, [job for job, _ in batch])
            self._batch = []
            for (_, done), result in zip(batch, results, strict=True):
                if isinstance(result, Exception):
                    done.set_exception(result)
                else:
                    done.set_result(result)
            # One table that moves quickly has nobody to share a commit with.
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(GATHER)
        self._task = None

    def _abandon_the_rest(self, task: asyncio.Task[None]) -> None:
        """Release the waiters when writing is cancelled, or they would keep the program from exiting."""
        if task is self._task:
            for _, done in (*self._batch, *self._waiting):
                done.abandon()
            self._batch, self._waiting, self._task = [], [], None

    def _commit(self, jobs: list[Job]) -> list[Any]:
        """Return each job's result, or the exception that kept it from the disk."""
        try:
            return self._writing.write(_run, jobs)
        except Exception as error:
            # A locked database would make each job wait its turn to fail. Any other fault may be one room's.
            if len(jobs) > 1 and not isinstance(error, Locked):
                return [result for job in jobs for result in self._commit([job])]
            return [error] * len(jobs)


def _run(db: Connection, jobs: list[Job]) -> list[Any]:
    save(db, [job for job in jobs if isinstance(job, Change)])
    return [None if isinstance(job, Change) else job(db) for job in jobs]
