"""The messages between a score sheet and its clients: first what a client sends, then what it receives."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from thirtyone.engine.options import Value
from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.language import Phrase, Verbatim
from thirtyone.protocol.common import (
    Count,
    Delete,
    HandValue,
    Message,
    Numbers,
    Offer,
    Ping,
    Pong,
    Redeem,
    RefusedFrame,
    Rulebook,
    SetLanguage,
    Short,
    Showdown,
    Texts,
)

Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MAX_PLAYERS)]
Hand = Annotated[str, Meta(max_length=64)]
Kind = Literal["showdown", "blitz", "three_aces", "void", "cards"]
NOTHING = Verbatim("")


class Outcome(Struct, frozen=True, omit_defaults=True):
    """How a round ended: who lost or was highest and who held 31, or else the cards."""

    kind: Kind = "showdown"
    losers: Seats = ()
    holders: Seats = ()
    knocker: Seat | None = None
    hands: Annotated[tuple[Hand, ...], Meta(max_length=MAX_PLAYERS)] = ()  # by seat; empty for one not in doubt
    highest: Seats = ()  # in place of `losers`, where everyone else pays


class Setup(Struct, frozen=True):
    """Who plays a game, by what rules, and who deals first."""

    players: Annotated[tuple[str, ...], Meta(max_length=100)]
    rules: dict[str, Value] = {}
    dealer: Seat = 0


class SheetChange(Message, kw_only=True):
    """The base class of changes. With `preview`, the sheet only answers with what the change would do."""

    id: Short
    position: Count
    preview: bool = False


class Enter(SheetChange, tag="round"):
    outcome: Outcome


class Undo(SheetChange, tag="undo"):
    """Undoes the round with this number."""

    round: Count


class Deal(SheetChange, tag="dealer"):
    seat: Seat


class Rename(SheetChange, tag="rename"):
    """Corrects a player's name, in all of this season's games."""

    seat: Seat
    name: str


class Arrive(SheetChange, tag="arrive"):
    """Adds a latecomer to the game in play, to the left of the seat `after`."""

    name: str
    after: Seat
    lives: Count


class Depart(SheetChange, tag="depart"):
    """Takes someone out of the game who has left the table or, with `back`, lets them in again."""

    seat: Seat
    back: bool = False


class NewGame(SheetChange, tag="game"):
    """Begins a game, in place of the latest if that has no rounds."""

    setup: Setup


class GoBack(SheetChange, tag="back"):
    """Drops the latest game, which must have no rounds."""


class NextSeason(SheetChange, tag="season"):
    """Starts the next season. A game that is not over goes with it."""


class AskKey(Message, tag="key"):
    """Asks for a `KeyFrame`, with which another device can keep the score too."""


class DropKeepers(Message, tag="drop_keepers"):
    """Makes the first keeper the only one again."""


AnyChange = Enter | Undo | Deal | Rename | Arrive | Depart | NewGame | GoBack | NextSeason
Request = AnyChange | AskKey | DropKeepers | Redeem | Delete | SetLanguage | Ping


class Wins(Struct, frozen=True):
    name: str
    wins: int


class SheetFrame(Message, tag="sheet"):
    """The whole sheet."""

    position: int
    game: int
    players: Texts
    rules: Rulebook
    kinds: dict[Kind, list[str]]
    deck: Texts
    lives: Numbers
    out: Numbers
    dealer: int
    winner: int | None
    announcement: Phrase  # of the winner
    rounds: list[Showdown]
    tally: list[Wins]
    board: str
    site: str | None = None  # where guests reach this server
    keeper: bool = False
    made: str | None = None  # the id of this connection's last change that is stored
    season: int = 1
    by_cookie: bool = False  # the cookie let this connection in, and its own secret would not have
    news: tuple[Phrase, ...] = ()  # what to tell the reader once
    departed: Numbers = ()  # those who are out because they left
    just_left: int | None = None  # the seat whose leaving is the latest thing that happened
    places: Numbers = ()  # by seat, once the game is over
    rematch: Setup | None = None  # who would play again, and who would deal
    other_keepers: int = 0  # how many a `DropKeepers` from this connection would drop
    winner_without: tuple[int | None, ...] = ()  # by seat, who would win at once if that player left
    table: int | None = None  # its number, if the sheet is one table of a tournament


class KeyFrame(Message, tag="key"):
    """Answers an `AskKey`. The first device that redeems `key`, or has it for its secret, becomes a keeper."""

    key: str


class Preview(Message, tag="preview"):
    id: str
    lines: tuple[Phrase, ...] = ()
    question: Phrase = NOTHING  # what an unfinished outcome lacks
    scores: tuple[HandValue | None, ...] = ()
    result: Showdown | None = None


Frame = SheetFrame | Preview | KeyFrame | Offer | RefusedFrame | Pong
