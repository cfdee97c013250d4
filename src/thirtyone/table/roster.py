"""Holds who is at a table and how it is set up, which is all that is stored about it apart from its games."""

from msgspec import Struct

from thirtyone.engine.options import Value
from thirtyone.protocol.table import Settings

MAX_MEMBERS = 30
BOT_NAMES = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")


class Member(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    bot: str | None = None  # the level; None for a person
    secret: str | None = None  # hashed
    claim: str | None = None  # hashed; hands the seat to whoever shows it, once
    seated: bool = True  # plays in the next game
    stand_in: bool = False  # a bot plays until they return
    gone: bool = False  # left for good; kept while the game still has their seat
    wins: int = 0  # in this season
    lent: bool = False  # a guest plays it on someone's device, so it counts toward nobody's progress
    hinted: int = 0  # the number of the latest game in which they had a hint

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in or self.gone


class Learner(Struct, frozen=True):
    member: int
    lesson: str | None  # the form of the first game's prepared round; None once it is skipped, or in a rematch
    told: tuple[str, ...] = ()  # the tips of earlier games


class Roster(Struct, frozen=True):
    rules: dict[str, Value]  # for the next game
    settings: Settings = Settings()
    members: tuple[Member, ...] = ()
    next_id: int = 0
    host: int | None = None
    game_number: int = 0
    seats: tuple[int, ...] = ()  # the member in each seat of the latest game
    seed: int | None = None
    learner: Learner | None = None
    season: int = 1
    season_begun: bool = False  # a game has ended in it
