"""Defines the storage that a room is handed."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

from thirtyone.storage.holdings import Hold
from thirtyone.storage.store import Change, Store

T = TypeVar("T")


class Write(asyncio.Future[None]):
    """A future that is done once a change is on disk.

    A write cannot be called back, so this refuses to be cancelled. A task that waits for it is cancelled afterwards.
    """

    def cancel(self, msg: object = None) -> bool:
        return False

    def abandon(self) -> None:
        """Cancel the wait because the program is ending. The change may or may not be on disk."""
        super().cancel()


class Storage(Protocol):
    """Saves and reads for rooms. Each call may raise `StorageError`, and then nothing has changed."""

    def save(self, change: Change | Hold) -> Write: ...

    async def read(self, query: Callable[[Store], T]) -> T: ...

    async def write(self, job: Callable[[Store], T]) -> T:
        """Make a change of any other kind, which shares its commit with nothing."""
