"""One connection's place at a table, and what it has still to be told."""

import asyncio
from collections import deque

from thirtyone.protocol.common import Message

MAX_REPLIES = 16


class Guest:
    """No frames queue up here. Each is made when the client can take it, from the table as it then is."""

    __slots__ = (
        *("events", "game", "invitation", "member", "news", "played", "read", "replies", "results", "secret"),
        *("table_due", "view_due"),
    )

    def __init__(self, secret: str, invitation: str | None) -> None:
        self.secret = secret  # hashed
        self.invitation = invitation
        self.member: int | None = None
        self.played: str | None = None
        self.read = (0, 0)  # a game's number, and how many of its showdowns have been read
        self.game = self.events = self.results = 0  # what has been sent
        self.table_due = self.view_due = True
        self.replies: deque[Message] = deque(maxlen=MAX_REPLIES)
        self.news = asyncio.Event()
        self.news.set()

    def reply(self, frame: Message) -> None:
        self.replies.append(frame)
        self.news.set()

    def update(self, table: bool = False, view: bool = True) -> None:
        self.table_due |= table
        self.view_due |= view
        self.news.set()
