"""The messages that a table sends to a client."""

import msgspec
from msgspec import Struct

from thirtyone.coach.shapes import Advice
from thirtyone.engine.options import Value
from thirtyone.table.requests import Message
from thirtyone.table.roster import Settings

Texts = tuple[str, ...]
Numbers = tuple[int, ...]


class Worth(Struct, frozen=True):
    value: float
    cards: Texts  # those that count


class Told(Struct, frozen=True):
    """An event, and its sentence."""

    kind: str
    seat: int | None
    laid: Texts
    taken: Texts
    text: str


class Showdown(Struct, frozen=True):
    """A round's result, and its sentences."""

    ending: str
    knocker: int | None
    holders: Numbers
    lowest: Numbers
    losers: Numbers
    number: int
    dealer: int
    hands: tuple[Texts, ...]
    scores: tuple[Worth | None, ...]
    charges: Numbers
    lives: Numbers
    out: Numbers
    void: bool
    headline: str
    lines: list[str]


class Page(Struct, frozen=True):
    text: str
    points: Texts  # what it is about


class Tip(Struct, frozen=True):
    round: int  # whose showdown it goes with
    text: str


class Guide(Struct, frozen=True):
    """What is said to someone who is learning the game."""

    lesson: bool  # the prepared round is on
    pages: list[Page]
    move: str | None  # the one that the lesson waits for
    after_take: Page | None
    tips: list[Tip]


class ViewFrame(Message, tag="view"):
    """A seat's View. After a connection's first, `events` and `results` hold only what is new."""

    game: int
    position: int
    played: str | None  # the id of this connection's last move that is stored
    rules: dict[str, Value] | None  # sent when `events_from` is 0, as are the players
    players: Texts | None
    seat: int | None
    hand: Texts
    picked: str | None
    legal_moves: Texts
    phase: str
    turn: int | None
    dealer: int
    knocker: int | None
    lives: Numbers
    out: Numbers
    widow: Texts
    discards: Texts
    stock_size: int
    known: tuple[Texts, ...]
    turns: int
    passes: int
    events_from: int
    events: list[Told]
    results_from: int
    results: list[Showdown]
    winner: int | None
    score: Worth | None
    outcomes: dict[str, Worth]  # the hand that each swap or discard would leave, those after a take included
    prompt: str
    seconds_left: float | None  # on the turn timer
    guide: Guide | None = None


class Company(Struct, frozen=True):
    id: int
    name: str
    bot: str | None
    seated: bool
    here: bool
    stand_in: bool
    gone: bool
    wins: int


class Rulebook(Struct, frozen=True):
    options: dict[str, Value]
    title: str
    preset: str  # the nearest
    changed: list[str]  # the options that differ from it
    explained: dict[str, list[str]]
    warnings: list[str]


class TableFrame(Message, tag="table"):
    you: int | None  # None until the client has joined
    host: int | None
    members: list[Company]
    seats: Numbers  # the member in each seat of the latest game
    game: int  # 0 before the first
    in_play: bool
    rules: Rulebook
    settings: Settings
    hints: bool  # what the setting comes to at this table
    invitation: str | None  # None if nobody else can reach this server


class RefusedFrame(Message, tag="refused"):
    code: str
    message: str
    id: str | None = None  # of the move, if it answers one
    final: bool = False  # the connection is about to close, and trying again will not help


class ClaimFrame(Message, tag="claim"):
    """For the host: a hello that carries `claim` gets the member's seat, once."""

    member: int
    claim: str


class AdviceFrame(Message, tag="advice"):
    game: int
    position: int
    advice: Advice


class Pong(Message, tag="pong"):
    pass


Frame = ViewFrame | TableFrame | RefusedFrame | ClaimFrame | AdviceFrame | Pong


# Cards and moves are kinds of `str`, which msgspec does not take for it.
encode = msgspec.json.Encoder(enc_hook=str.__str__).encode
read_frame = msgspec.json.Decoder(Frame).decode
