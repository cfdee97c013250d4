"""Keeps the database in memory, and each change of it on the browser's disk before anyone hears of it."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from thirtyone.language import tr
from thirtyone.rooms.tasks import Tasks
from thirtyone.storage import changes
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.errors import StorageError
from thirtyone.storage.interface import Write
from thirtyone.storage.store import Store
from thirtyone.storage.wal import logged_pages

P = ParamSpec("P")
T = TypeVar("T")

# Takes numbered blocks and the new total. Stores all or none, and returns the cause of a failure, or "".
WriteBlocks = Callable[[list[tuple[int, bytes]], int], Awaitable[str]]

BLOCK = 16384
# The file is given this time of modification whenever it has been stored, so that any later write to it shows.
_UNTOUCHED = 1_000_000_000

_CAUSES = {
    "full": tr("this device's storage is full: free some space"),
    "elsewhere": tr("they are open in another tab"),
}
_REFUSED = tr("the browser refused to store them: load the page again")


class BrowserStorage:
    """The `Storage` of a browser. `image` is the database as it was last stored, and `folder` is in memory."""

    def __init__(self, folder: Path, image: bytes, write_blocks: WriteBlocks) -> None:
        self._blocks = {at // BLOCK: image[at : at + BLOCK] for at in range(0, len(image), BLOCK)}
        self._folder, self._write_blocks = folder, write_blocks
        self._store = open_image(folder, image)
        # Reads wait their turn too, so that none sees a change which is then taken back.
        self._turn = asyncio.Lock()
        self._writes = Tasks()

    @property
    def image(self) -> bytes:
        """The database as it is stored, or a new one if nothing could be stored yet."""
        return self._stored_image() or self._store.path.read_bytes()

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._turn:
            return self._store.read(query, *args, **kwargs)

    def write(self, update: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> Write[T]:
        return self._begin(lambda: self._store.write(update, *args, **kwargs))

    def save(self, change: changes.Change) -> Write[None]:
        return self.write(changes.save, [change])

    async def empty_log(self) -> bool:
        """Store whatever opening the database has changed. The log is emptied after every write anyway."""
        return await self._begin(lambda: True)

    async def replace(self, image: bytes) -> None:
        """Put another database in the place of this one."""
        await self._begin(lambda: self._reopen(image))

    def close(self) -> None:
        self._store.__exit__()

    def _stored_image(self) -> bytes:
        return b"".join(self._blocks[number] for number in range(len(self._blocks)))

    def _reopen(self, image: bytes) -> None:
        self.close()
        self._store = open_image(self._folder, image)

    def _begin(self, job: Callable[[], T]) -> Write[T]:
        """Write in a task of its own, so that a caller who gives up cannot leave memory ahead of the disk."""
        done: Write[T] = Write()

        def settle(task: asyncio.Task[T]) -> None:
            if task.cancelled():
                done.abandon()
            elif error := task.exception():
                done.set_exception(error)
            else:
                done.set_result(task.result())

        self._writes.start(self._write(job)).add_done_callback(settle)
        return done

    async def _write(self, job: Callable[[], T]) -> T:
        async with self._turn:
            result = job()
            try:
                await self._store_changes()
            except Exception:
                self._reopen(self._stored_image())
                raise
            return result

    async def _store_changes(self) -> None:
        """Make the browser's blocks equal to the database's file."""
        path = self._store.path
        # The log names every changed page, unless the file is new or SQLite has already moved pages into it.
        all_logged = path.stat().st_mtime == _UNTOUCHED
        numbers = {at // BLOCK for start, page in logged_pages(path) for at in range(start, start + len(page), BLOCK)}
        self._store.empty_log()
        count = -(-path.stat().st_size // BLOCK)
        # The file can also grow or shrink by free pages, which are not logged.
        numbers.update(range(max(0, min(count, len(self._blocks)) - 1) if all_logged else 0, count))
        changed = []
        with path.open("rb", buffering=0) as file:
            for number in sorted(numbers):
                file.seek(number * BLOCK)
                if number < count and (block := file.read(BLOCK)) != self._blocks.get(number):
                    changed.append((number, block))
        if (changed or count != len(self._blocks)) and (failure := await self._write_blocks(changed, count)):
            raise StorageError(path, _CAUSES.get(failure, _REFUSED))
        self._blocks.update(changed)
        for number in range(count, len(self._blocks)):
            del self._blocks[number]
        os.utime(path, (_UNTOUCHED, _UNTOUCHED))


def open_image(folder: Path, image: bytes) -> Store:
    """Open a database from its bytes, in a folder of its own. An older one is upgraded, and an empty one is made."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / FILE_NAME).write_bytes(image)
    return Store(folder)
