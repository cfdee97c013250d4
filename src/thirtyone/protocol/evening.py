"""The messages between a tournament evening and its clients. A person is an id, and a stage or a table an index."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from thirtyone.engine.options import Value
from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.language import Phrase
from thirtyone.protocol.common import (
    Count,
    Delete,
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
)
from thirtyone.protocol.sheet import AskKey, DropKeepers, KeyFrame

MIN_PEOPLE, MAX_PEOPLE = 6, 200
_BySeat = Annotated[tuple[Count, ...], Meta(max_length=MAX_PLAYERS)]
StageKind = Literal["round", "playoff", "final"]


class Plan(Struct, frozen=True):
    """What the organiser chooses."""

    table_size: Annotated[int, Meta(ge=3, le=7)] = 4  # the most at one table
    rounds: Annotated[int, Meta(ge=1, le=12)] = 3
    finalists: Literal[0, 2, 3, 4, 5, 6, 7] = 0
    fee: Annotated[int, Meta(ge=0, le=10**7)] = 0  # in cents
    # The per cent of the fees that each place wins, from the first.
    shares: Annotated[tuple[Annotated[int, Meta(ge=0, le=100)], ...], Meta(max_length=20)] = (50, 30, 20)
    rules: dict[str, Value] = {}


class EveningChange(Message, kw_only=True):
    """The base class of changes."""

    id: Short
    position: Count


class SetPlan(EveningChange, tag="plan"):
    plan: Plan


class NameEvening(EveningChange, tag="title"):
    title: str


class AddPeople(EveningChange, tag="enter"):
    """Enters people, who play from the next draw."""

    names: Annotated[tuple[str, ...], Meta(max_length=MAX_PEOPLE)]


class RenamePerson(EveningChange, tag="rename"):
    person: Count
    name: str


class Withdraw(EveningChange, tag="withdraw"):
    """Leaves someone out of later draws or, with `back`, lets them in again. Whoever has had no seat is removed."""

    person: Count
    back: bool = False
    unseat: bool = False  # they did not come to their table of the latest draw either


class TellApart(EveningChange, tag="different"):
    """Says that two who look alike are different people."""

    people: tuple[Count, Count]


class DrawStage(EveningChange, tag="draw"):
    """Draws whatever is `next`."""


class UndoDraw(EveningChange, tag="undo_draw"):
    """Takes the latest draw back, unless one of its tables has begun."""


class ExchangeSeats(EveningChange, tag="exchange"):
    """Lets two people change seats in the latest draw."""

    people: tuple[Count, Count]


class SetResult(EveningChange, tag="result"):
    """Enters a table's places, by seat and from 1. They outrank its sheet's, and none takes them back."""

    stage: Count
    table: Count
    places: _BySeat
    seen: tuple[_BySeat, _BySeat] | None = None  # the table's people and places then, in place of the `position`


class AskSheets(Message, tag="sheets"):
    """Gives one table of the latest draw a score sheet, or else all of them, and asks for a `SheetsFrame`."""

    table: Count | None = None


AnyChange = (
    SetPlan
    | NameEvening
    | AddPeople
    | RenamePerson
    | Withdraw
    | TellApart
    | DrawStage
    | UndoDraw
    | ExchangeSeats
    | SetResult
)
Request = AnyChange | AskSheets | AskKey | DropKeepers | Redeem | Delete | SetLanguage | Ping


class ListedPerson(Struct, frozen=True):
    id: int
    name: str
    left: bool


class ListedTable(Struct, frozen=True):
    people: Numbers  # clockwise, from the first dealer
    places: Numbers  # by seat, and empty until the game is over
    typed: bool  # the organiser has entered them
    played: int  # the rounds on its sheet
    disputed: bool  # its sheet has ended with other places


class ListedStage(Struct, frozen=True):
    kind: StageKind
    title: Phrase
    tables: list[ListedTable]


class StandingsRow(Struct, frozen=True):
    person: int
    place: int
    points: float
    rounds: tuple[float | None, ...]  # the points from each, or None with no result
    decided_by: StageKind  # what settled the place
    prize: int  # in cents, as things stand


class EveningFrame(Message, tag="evening"):
    """The whole evening."""

    position: int
    title: str | None
    plan: Plan
    rules: Rulebook
    people: list[ListedPerson]
    alike: list[tuple[int, int]]  # the pairs that have to be settled before the next draw
    stages: list[ListedStage]
    standings: list[StandingsRow]
    scoring: Phrase  # the rule for points
    next: StageKind | None  # what can be drawn now
    next_title: Phrase | None
    status: Phrase | None  # a tie, or a draw that a correction has overtaken
    over: bool  # all that is left is, at most, to play off a tie for a prize
    pot: int  # the fees, in cents
    rest: int  # what the prizes leave of them
    board: str  # the id in the projector's link
    site: str | None = None
    keeper: bool = False
    made: str | None = None
    by_cookie: bool = False
    news: tuple[Phrase, ...] = ()
    other_keepers: int = 0


class SheetKey(Struct, frozen=True):
    """What makes one device the keeper of a table's sheet."""

    table: int
    sheet: str
    key: str


class SheetsFrame(Message, tag="sheets"):
    """Answers an `AskSheets`."""

    stage: int
    keys: list[SheetKey]


Frame = EveningFrame | SheetsFrame | KeyFrame | Offer | RefusedFrame | Pong
