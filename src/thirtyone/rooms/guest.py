"""One connection's place in a room, and what it has still to be told."""

import asyncio
from collections import deque

from thirtyone.protocol.common import Message
from thirtyone.protocol.views import Sent

MAX_REPLIES = 16


class Guest:
    """Only replies queue up here. Other frames are made when the client can take them, so a slow one skips ahead."""

    def __init__(self, secret: str | None, site: str | None) -> None:
        self.secret = secret  # It is hashed, and None for a link through which nothing can be changed.
        self.site = site  # This is where other devices reach the server.
        self.acknowledged: str | None = None  # This is the id of its last move or change that is stored.
        self.replies: deque[Message] = deque(maxlen=MAX_REPLIES)
        self.state_due = True  # The view, or the sheet, has changed since it was sent.
        self.has_news = asyncio.Event()
        self.has_news.set()

        # The rest is used only at a table.
        self.member: int | None = None
        self.table_due = True
        self.sent = Sent()
        self.read = (0, 0)  # A game's number is followed by how many of its showdowns have been read.

    def reply(self, frame: Message) -> None:
        self.replies.append(frame)
        self.has_news.set()

    def send_state(self) -> None:
        self.state_due = True
        self.has_news.set()

    def send_table(self) -> None:
        self.table_due = True
        self.has_news.set()
