"""An immutable sequence with constant-time append."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar, overload

T = TypeVar("T")


class History(Sequence[T]):
    """A linked list, indexed oldest first, that shares its items with the history that it was appended to."""

    __slots__ = ("_chain", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._chain: Any = None
        self._length = 0
        for item in items:
            self._chain = (item, self._chain)
            self._length += 1

    def then(self, item: T) -> "History[T]":
        """Return a new history with `item` appended."""
        longer: History[T] = object.__new__(History)
        longer._chain = (item, self._chain)
        longer._length = self._length + 1
        return longer

    def since(self, start: int) -> list[T]:
        """Return the items from index `start` on, in time proportional to their number."""
        items, chain = [], self._chain
        for _ in range(self._length - max(0, start)):
            item, chain = chain
            items.append(item)
        items.reverse()
        return items

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        chain = self._chain
        while chain is not None:
            item, chain = chain
            yield item

    def __iter__(self) -> Iterator[T]:
        return iter(self.since(0))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        wanted = range(self._length)[index]
        if isinstance(wanted, int):
            return next(islice(reversed(self), self._length - 1 - wanted, None))
        start = min(wanted, default=self._length)
        tail = self.since(start)
        return [tail[at - start] for at in wanted]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History | list | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and list(self) == list(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"History({list(self)!r})"

    def __reduce__(self) -> tuple[type["History[T]"], tuple[list[T]]]:
        # It is pickled flat, because pickling the chain would recurse once for each item.
        return History, (list(self),)
