"""The members and settings of a table: all that is stored about it apart from its games."""

from msgspec import Struct

from thirtyone.engine.options import Value
from thirtyone.protocol.table import Face, GameResult, Settings

MAX_MEMBERS = 30
TAKE_BACK_SECONDS = 7 * 86400
BOT_NAMES = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")


class Member(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    bot: str | None = None  # the level or the character; None for a person
    player: int | None = None  # whose seat it is; None for a bot, for someone who shares a device, and in the terminal
    seated: bool = True  # plays in the next game
    stand_in: bool = False  # a bot plays until they return
    gone: bool = False  # left for good; kept if they have played or won, or while one of the last two games names them
    wins: int = 0  # in this season
    lent: bool = False  # a guest plays it on someone's device, so it counts toward nobody's progress
    hinted: int = 0  # the number of the latest game in which they had a hint
    face: Face | None = None
    device_of: int | None = None  # the member whose device they share
    sat_out: bool = False  # a game began without them because they were away, so they are seated when they return
    absent: bool = False  # they never came to the latest game, or left it while still in, so it does not count for them
    stepped_out: bool = False  # their stand-in stays when the device reconnects, because others use that device
    played_with: tuple[int, ...] = ()  # the people with whom they have played here

    @property
    def holder(self) -> int:
        """The member on whose device this seat plays."""
        return self.id if self.device_of is None else self.device_of

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in or self.gone

    def is_same_as(self, other: "Member") -> bool:
        """Return whether two members are one person, or one bot, who has joined twice."""
        origin = self.player, self.bot, self.device_of
        same = self.name.casefold() == other.name.casefold() and origin == (other.player, other.bot, other.device_of)
        return self.id == other.id or (same and origin != (None, None, None))


class LostSeat(Struct, frozen=True, omit_defaults=True):
    """A seat that a player lost, kept so that they can be told and may be able to take it back."""

    player: int | None  # None once they have been erased
    member: int
    when: float
    removed: bool = False  # the host removed the member; otherwise the seat moved to another device
    deputy: int | None = None  # the member who moved it in the host's place, while that can still be undone
    shared: bool = False  # it was someone who shared the player's device

    def may_take_back(self, now: float) -> bool:
        return self.deputy is not None and now < self.when + TAKE_BACK_SECONDS


class Learner(Struct, frozen=True):
    member: int
    lesson: str | None  # the form of the first game's prepared round; None once it is skipped, or in a rematch
    told: tuple[str, ...] = ()  # the tips of earlier games
    went_on: int | None = None  # the bots may move from this position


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
    preset: str | None = None  # the one that the rules were chosen from
    previous: GameResult | None = None  # of the game before the latest
    timed_out: tuple[int, ...] = ()  # the latest game's events that the timer made
    lost: tuple[LostSeat, ...] = ()  # the earliest first
    passed_round: tuple[int, ...] = ()  # members whose device was shared earlier in the latest game
    title: str | None = None
    restarted: float = 0  # when the turn timer was last started afresh, other than by a move
    missed: tuple[int, ...] = ()  # at a slow table, those whose turns were played for them since a person last moved

    @property
    def in_last_two_games(self) -> set[int]:
        return {*self.seats, *(self.previous.members if self.previous else ())}

    @property
    def typed_names(self) -> list[str]:
        return [member.name for member in self.members] + ([self.title] if self.title else [])
