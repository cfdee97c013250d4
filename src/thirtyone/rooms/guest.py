"""Holds one connection's place in a room, and what it has still to be told."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Protocol

from thirtyone.language import ENGLISH
from thirtyone.protocol.common import Message
from thirtyone.protocol.table import ViewFrame
from thirtyone.protocol.views import Hand, Sent
from thirtyone.protocol.wire import Refused

MAX_REPLIES = 16


class Outlet(Protocol):
    """The way to one client. A room sends nothing while `ready` is false, and is called back when that changes."""

    ready: bool
    on_ready: Callable[[], None] | None

    def send(self, frame: bytes) -> None: ...


class Guest:
    """One connection. Only its replies queue up: other frames are made when it can take them, so it can skip ahead."""

    def __init__(self, outlet: Outlet, secret: str | None, site: str | None) -> None:
        self.outlet = outlet
        self.secret = secret  # It is hashed, and None for a link through which nothing can be changed.
        self.site = site  # This is where other devices reach the server.
        self.language = ENGLISH
        self.acknowledged: str | None = None  # This is the id of its last move or change that is stored.
        self.replies: deque[Message] = deque(maxlen=MAX_REPLIES)
        self.state_due = True  # The view, or the sheet, has changed since it was sent.
        self.dismissal: Refused | None = None  # With this it is told nothing more, and its next message ends the visit.

        # The rest is used only at a table.
        self.member: int | None = None
        self.unknown_options: tuple[str, ...] = ()
        self.table_due = True
        self.sent = Sent()
        self.hand: Hand | None = None  # This is as the last view had it.
        self.long_view: asyncio.Task[ViewFrame] | None = None  # Later views wait for this one to be made.
        self.read = (0, 0)  # A game's number is followed by how many of its showdowns have been read.
