"""The storage interface that rooms use."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from thirtyone.storage.changes import Change

P = ParamSpec("P")
T = TypeVar("T")


class Write(asyncio.Future[T]):
    """A future that is done once a change is on disk.

    A write cannot be called back, so this refuses to be cancelled. A task that waits for it is cancelled afterwards.
    """

    def cancel(self, msg: object = None) -> bool:
        return False

    def abandon(self) -> None:
        """Cancel the wait because the program is ending. The change may or may not be on disk."""
        super().cancel()


class Storage(Protocol):
    """A `Store` for the event loop. Each call may raise `StorageError`, and then nothing has changed."""

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T: ...

    def write(self, update: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> Write[T]: ...

    def save(self, change: Change) -> Write[None]:
        """Write a room's change. Unlike `write`, this lets many rooms' moves share one SQL statement."""

    async def empty_log(self) -> bool:
        """Try to drop the old versions of pages that are still on disk, and return whether they are gone."""
