"""Holds one connection's place in a room, and what it has still to be told."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Protocol

from thirtyone.language import ENGLISH, Phrase
from thirtyone.protocol.common import Message
from thirtyone.protocol.identity import Tokens
from thirtyone.protocol.table import Reaction, SeatAsk, ViewFrame
from thirtyone.protocol.views import Hand, Sent
from thirtyone.protocol.wire import Refused
from thirtyone.storage.devices import Identity
from thirtyone.table.passing import Looking

MAX_REPLIES = 16


class Outlet(Protocol):
    """The way to one client. A room sends nothing while `ready` is false, and is called back when that changes."""

    ready: bool
    on_ready: Callable[[], None] | None

    def send(self, frame: bytes) -> None: ...


class NoOutlet:
    """The outlet of a guest that only signs in, and is told nothing."""

    ready = False
    on_ready: Callable[[], None] | None = None

    def send(self, frame: bytes) -> None:
        raise NotImplementedError


class Guest:
    """One connection. Only its replies queue up: other frames are made when it can take them, so it can skip ahead."""

    def __init__(self, outlet: Outlet, tokens: Tokens, site: str | None) -> None:
        self.outlet = outlet
        self.tokens = tokens  # A scoreboard's guest has none.
        self.identity = Identity(None)
        self.site = site  # This is where other devices reach the server.
        self.language = ENGLISH
        self.acknowledged: str | None = None  # This is the id of its last move or change that is stored.
        self.replies: deque[Message] = deque(maxlen=MAX_REPLIES)
        self.news: list[Phrase] = []  # These go with its next table frame, or its next sheet.
        self.state_due = True  # The view, or the sheet, has changed since it was sent.
        self.dismissal: Refused | None = None  # With this it is told nothing more, and its next message ends the visit.

        # The rest is used only at a table.
        self.member: int | None = None
        self.shared: tuple[int, ...] = ()  # These seats pass its device round.
        self.looking: Looking | None = None
        self.reactions: dict[int, Reaction] = {}  # Each member's latest goes with its next table frame.
        self.ask: SeatAsk | None = None
        self.unknown_options: tuple[str, ...] = ()
        self.table_due = True
        self.sent = Sent()
        self.hand: Hand | None = None  # This is as the last view had it.
        self.long_view: asyncio.Task[ViewFrame] | None = None  # Later views wait for this one to be made.
        self.read = (0, 0)  # A game's number is followed by how many of its showdowns have been read.

    @property
    def player(self) -> int | None:
        return self.identity.player

    def take_news(self) -> tuple[Phrase, ...]:
        news, self.news = tuple(self.news), []
        return news

    def take_reactions(self) -> tuple[Reaction, ...]:
        reactions, self.reactions = tuple(self.reactions.values()), {}
        return reactions
