"""The interface through which rooms reach players who are not looking. `thirtyone.push` implements it."""

from typing import NamedTuple, Protocol

from thirtyone.language import Language
from thirtyone.protocol.push import Notifications, PushRequest
from thirtyone.table.table import Table


class Snapshot(NamedTuple):
    table: Table
    looking: frozenset[int | None]  # the members who have the table on a screen
    deadline: float  # of the next automatic move


class Notifier(Protocol):
    def follow(self, snapshot: Snapshot) -> None:
        """Take note of a table's new state, and return at once."""

    async def answer(
        self, request: PushRequest, cookie: str | None, language: Language, site: str | None
    ) -> Notifications: ...
