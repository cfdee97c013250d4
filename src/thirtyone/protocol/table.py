"""The messages between a table and its clients: first what a client sends, then what it receives."""

from typing import Literal

from msgspec import Struct

from thirtyone.coach.shapes import Advice
from thirtyone.engine.options import Value
from thirtyone.protocol.common import (
    Count,
    HandValue,
    Hello,
    Message,
    Numbers,
    Ping,
    Pong,
    RefusedFrame,
    Rulebook,
    Short,
    Showdown,
    Texts,
)

Pace = Literal["slow", "normal", "fast"]
Timer = Literal[0, 15, 30, 60, 120]


class Settings(Struct, frozen=True):
    pace: Pace = "normal"
    timer: Timer = 0  # seconds for a turn; 0 is off
    hints: bool | None = None  # None is on for one person against bots, and off among people


class Join(Message, tag="join"):
    """Join the table under a name, or change it."""

    name: str


class Play(Message, tag="move"):
    """`discard` is the card that goes with a `take`: both are played, or neither."""

    id: Short
    game: Count
    position: Count
    move: Short
    discard: Short | None = None


class Read(Message, tag="read"):
    """The player has read this many showdowns, so the table need not wait for them."""

    game: Count
    rounds: Count


class Hint(Message, tag="hint"):
    """Ask the coach about the position, which must be the sender's to answer."""


class EndLesson(Message, tag="end_lesson"):
    pass


class Sit(Message, tag="sit"):
    seated: bool


class Leave(Message, tag="leave"):
    pass


class Skip(Message, tag="skip"):
    """Play the game out at once, when only bots are still in."""


class Start(Message, tag="start"):
    """`after` is the number of the last game, so that a second tap starts nothing."""

    after: Count


class AddBot(Message, tag="add_bot"):
    level: Short


class Remove(Message, tag="remove"):
    member: Count


class StandIn(Message, tag="stand_in"):
    member: Count
    on: bool


class HandBack(Message, tag="hand_back"):
    member: Count


class SetRules(Message, tag="rules"):
    rules: dict[str, Value]


class SetSettings(Message, tag="settings"):
    settings: Settings


Arrangement = Sit | Leave | EndLesson | Start | AddBot | Remove | StandIn | SetRules | SetSettings
Request = Hello | Join | Play | Read | Ping | Skip | Hint | HandBack | Arrangement


class DescribedEvent(Struct, frozen=True):
    """An event, and its sentence."""

    kind: str
    seat: int | None
    laid: Texts
    taken: Texts
    text: str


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
    events: list[DescribedEvent]
    results_from: int
    results: list[Showdown]
    winner: int | None
    score: HandValue | None
    outcomes: dict[str, HandValue]  # the hand that each swap or discard would leave, those after a take included
    prompt: str
    seconds_left: float | None  # on the turn timer
    guide: Guide | None = None


class TableMember(Struct, frozen=True):
    id: int
    name: str
    bot: str | None
    seated: bool
    here: bool
    stand_in: bool
    gone: bool
    wins: int


class TableFrame(Message, tag="table"):
    you: int | None  # None until the client has joined
    host: int | None
    members: list[TableMember]
    seats: Numbers  # the member in each seat of the latest game
    game: int  # 0 before the first
    in_play: bool
    rules: Rulebook
    settings: Settings
    hints: bool  # what the setting comes to at this table
    invitation: str | None  # None if nobody else can reach this server


class ClaimFrame(Message, tag="claim"):
    """For the host: a hello that carries `claim` gets the member's seat, once."""

    member: int
    claim: str


class AdviceFrame(Message, tag="advice"):
    game: int
    position: int
    advice: Advice


Frame = ViewFrame | TableFrame | RefusedFrame | ClaimFrame | AdviceFrame | Pong
