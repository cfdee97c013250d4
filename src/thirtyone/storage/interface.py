"""The storage that a room is handed, and its plainest form."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from thirtyone.storage.store import Change, Store

T = TypeVar("T")


class Storage(Protocol):
    """Both calls raise `StorageError`, and then nothing has changed."""

    def save(self, change: Change) -> Awaitable[None]:
        """It is done once the change is on disk."""

    async def read(self, query: Callable[[Store], T]) -> T: ...


class DirectStorage:
    """Uses the store at once, for a program that has no threads."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def save(self, change: Change) -> None:
        self._store.save([change])

    async def read(self, query: Callable[[Store], T]) -> T:
        return query(self._store)
