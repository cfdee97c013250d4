"""Keeps the disk off the event loop, and lets many rooms share one commit."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Self, TypeVar

from thirtyone.storage.errors import Locked
from thirtyone.storage.holdings import Hold
from thirtyone.storage.interface import Write
from thirtyone.storage.store import Change, Store

T = TypeVar("T")

# A commit costs far more than a change in it, so after each one the next waits this many seconds to fill.
GATHER = 0.005


class BatchWriter:
    """The `Storage` of a server. Reads have their own connection and thread, so that a long one delays no move."""

    def __init__(self, writing: Store, reading: Store) -> None:
        self._writing, self._reading = writing, reading
        self._writer, self._reader = ThreadPoolExecutor(1, "writer"), ThreadPoolExecutor(1, "reader")
        self._waiting: list[tuple[Change | Hold, Write]] = []
        self._batch: list[tuple[Change | Hold, Write]] = []  # These are with the writer's thread.
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._reader.shutdown(cancel_futures=True)
        self._writer.shutdown()

    async def read(self, query: Callable[[Store], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._reader, query, self._reading)

    async def write(self, job: Callable[[Store], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writer, job, self._writing)

    def save(self, change: Change | Hold) -> Write:
        done = Write()
        self._waiting.append((change, done))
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
            failures = await loop.run_in_executor(self._writer, self._commit, [change for change, _ in batch])
            self._batch = []
            for (_, done), failure in zip(batch, failures, strict=True):
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)
            # One table that moves quickly has nobody to share a commit with.
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(GATHER)
        self._task = None

    def _abandon_the_rest(self, task: asyncio.Task[None]) -> None:
        """Release whoever still waits when writing is cut short, or they would keep the program from ending."""
        if task is self._task:
            for _, done in (*self._batch, *self._waiting):
                done.abandon()
            self._batch, self._waiting, self._task = [], [], None

    def _commit(self, changes: list[Change | Hold]) -> list[Exception | None]:
        try:
            self._writing.save(changes)
        except Exception as error:
            # A locked database would make each change wait its turn to fail. Any other fault may be one room's.
            if len(changes) > 1 and not isinstance(error, Locked):
                return [failure for change in changes for failure in self._commit([change])]
            return [error] * len(changes)
        return [None] * len(changes)
