"""One connection to a room, and what has yet to be sent to it."""

import asyncio
from collections import deque

from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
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
    """Only replies are queued. Other frames are built when they can be sent, so a slow client skips ahead."""

    def __init__(self, language: Language = ENGLISH, site: str | None = None) -> None:
        self.language = language
        self.wakeup = asyncio.Event()  # set when it may have something to be sent
        self.tokens = Tokens(None, None)  # A scoreboard has none.
        self.identity = Identity(None)
        self.site = site  # the URL at which other devices reach the server
        self.acknowledged: str | None = None  # the id of its last saved move or change
        self.replies: deque[Message] = deque(maxlen=MAX_REPLIES)
        self.news: list[Phrase] = []  # sent with its next table or sheet frame
        self.state_due = True  # The view or the sheet has changed since it was sent.
        self.dismissal: Refused | None = None  # once set, it is sent nothing more and its next message ends the visit

        # The rest is used only at a table.
        self.member: int | None = None
        self.hidden = False  # its page is out of sight
        self.shared: tuple[int, ...] = ()  # the seats that share its device
        self.looking: Looking | None = None
        self.reactions: dict[int, Reaction] = {}  # each member's latest, sent with its next table frame
        self.ask: SeatAsk | None = None
        self.unjudged: list[tuple[View, Move]] = []  # the move that it has just asked the coach about
        self.table_due = True
        self.sent = Sent()
        self.read = (0, 0)  # a game's number, and how many of its showdowns have been read

    @property
    def player(self) -> int | None:
        return self.identity.player

    def take_news(self) -> tuple[Phrase, ...]:
        news, self.news = tuple(self.news), []
        return news

    def take_reactions(self) -> tuple[Reaction, ...]:
        reactions, self.reactions = tuple(self.reactions.values()), {}
        return reactions
