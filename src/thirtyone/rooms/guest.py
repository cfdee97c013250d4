"""Holds one connection's place in a room, and what it has still to be told."""

import asyncio
from collections import deque

from thirtyone.language import ENGLISH, Language, Phrase
from thirtyone.protocol.common import Message
from thirtyone.protocol.identity import Tokens
from thirtyone.protocol.table import Reaction, SeatAsk
from thirtyone.protocol.views import Sent
from thirtyone.protocol.wire import Refused
from thirtyone.storage.devices import Identity
from thirtyone.table.passing import Looking

MAX_REPLIES = 16


class Guest:
    """One connection. Only its replies queue up: other frames are made when it can take them, so it can skip ahead."""

    def __init__(self, language: Language = ENGLISH, site: str | None = None) -> None:
        self.language = language
        self.wakeup = asyncio.Event()  # set when it may have something to be sent
        self.tokens = Tokens(None, None)  # A scoreboard's guest has none.
        self.identity = Identity(None)
        self.site = site  # This is where other devices reach the server.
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
        self.table_due = True
        self.sent = Sent()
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
