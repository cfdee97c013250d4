"""The store, off the event loop. Changes that arrive during one write to disk share the next."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from thirtyone.storage.store import Change, Store

T = TypeVar("T")
GATHER = 0.004  # seconds between writes on a busy server, where each costs more than the changes in it


class Scribe:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "scribe")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def call(self, use: Callable[[Store], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, use, self._store)

    def save(self, change: Change) -> asyncio.Future[None]:
        """Done once the change is on disk. Cancelling it does not stop the write."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        if self._writing is None:
            self._writing = asyncio.create_task(self._write())
        return done

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            failures = await self.call(partial(_save, changes=[change for change, _ in batch]))
            for (_, done), failure in zip(batch, failures, strict=True):
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)
            if self._waiting:
                await asyncio.sleep(GATHER)
        self._writing = None

    def close(self) -> None:
        self._thread.shutdown()


def _save(store: Store, changes: list[Change]) -> list[Exception | None]:
    try:
        store.save(changes)
    except Exception as error:
        # A locked database would make each change wait its turn to fail. Any other fault may be one table's.
        if len(changes) > 1 and getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            return [failure for change in changes for failure in _save(store, [change])]
        return [error] * len(changes)
    return [None] * len(changes)
