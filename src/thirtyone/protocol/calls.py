"""The requests that need no connection to a room, and their answers."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from thirtyone.engine.options import Option, Value
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, OPTIONS, PRESETS
from thirtyone.language import Phrase
from thirtyone.protocol import player
from thirtyone.protocol.coach import Review
from thirtyone.protocol.common import (
    PROTOCOL,
    Count,
    HandValue,
    Message,
    Numbers,
    Rulebook,
    Secret,
    Short,
    Showdown,
    Texts,
)
from thirtyone.protocol.course import AskKnock, KnockValue
from thirtyone.protocol.names import MAX_NAME
from thirtyone.protocol.push import AskNotifications, Notifications, PushRequest, Subscribe, Unsubscribe
from thirtyone.protocol.sheet import Setup
from thirtyone.protocol.table import HOST_GRACE, Face, Settings
from thirtyone.words.characters import PROFILES, nearest_to
from thirtyone.words.levels import LEVEL_NAMES, LEVELS
from thirtyone.words.reactions import REACTIONS
from thirtyone.words.rulebook import PRESET_SUMMARIES, PRESET_TITLES

# A board is a sheet's second link, which can only read it, and a projector is an evening's.
LinkKind = Literal["table", "sheet", "board", "evening", "projector"]


class NewTable(Message, tag="new_table"):
    """Asks for a table, with the sender as its host. A `lesson` takes the place of `rules`, `bots` and `start`."""

    name: str
    secret: Secret
    rules: dict[str, Value] = {}
    settings: Settings = Settings()
    bots: Annotated[list[str], Meta(max_length=MAX_PLAYERS - 1)] = []
    start: bool = False
    lesson: Literal["draw", "widow"] | None = None
    face: Face | None = None


class TableCreated(Struct):
    id: str


class NewSheet(Message, tag="new_sheet"):
    """Asks for a score sheet, which whoever has `secret` can change."""

    secret: Secret
    setup: Setup


class SheetCreated(Struct):
    """The ids in the keeper's link and in the scoreboard's."""

    id: str
    board: str


class NewEvening(Message, tag="new_evening"):
    """Asks for a tournament evening with nobody entered yet. The answer has its projector's id as `board`."""

    secret: Secret
    rules: dict[str, Value] = {}


class AskEveningFile(Message, tag="evening_csv"):
    kind: Literal["evening", "projector"]
    link: Short
    part: Literal["standings", "seating"]


class AskRulebook(Message, tag="rulebook"):
    """Asks for the `Rulebook` of rules that no table or sheet has yet."""

    rules: dict[str, Value]
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


class AskCatalogue(Message, tag="catalogue"):
    pass


class AskQrCode(Message, tag="qr_code"):
    link: Annotated[str, Meta(max_length=300)]


class AskRecord(Message, tag="record"):
    table: Short
    game: Count


class AskReplay(Message, tag="replay"):
    table: Short
    game: Count
    round: Count


class AskReview(Message, tag="review"):
    table: Short
    game: Count
    seat: Count
    voice: Short = "you"  # "name" calls the seat by its name


class AskLeague(Message, tag="league"):
    kind: Literal["table", "sheet", "board"]
    link: Short
    season: Count | None = None  # by default the latest
    csv: Short | None = None  # "standings" or "games" asks for that part as a file


class AskMyData(Message, tag="my_data"):
    pass


class GameRecord(Struct):
    """The fields of a game's record that the page reads. docs/record.md describes all of them."""

    players: list[str]
    rules: dict[str, Value]


class ReviewProgress(Struct):
    """The share of a review that is done."""

    progress: float


class ReviewDone(Struct):
    """The last line of a review's stream."""

    review: Review


class ReviewFailed(Struct):
    """The last line of a review's stream, if it failed."""

    message: Phrase


ReviewLine = ReviewProgress | ReviewDone | ReviewFailed


class Moment(Struct, frozen=True):
    """A finished game after one step, with every hand face up."""

    text: Phrase
    seat: int | None  # who has just moved
    hands: tuple[Texts, ...]
    scores: tuple[HandValue | None, ...]
    face_up: Texts
    knocker: int | None
    lives: Numbers
    out: Numbers


class ReplayedRound(Struct, frozen=True):
    """One round of a finished game, from its deal to its result."""

    players: Texts
    rules: dict[str, Value]
    rounds: int  # in the whole game
    moments: list[Moment]
    result: Showdown


class LeagueRow(Struct, frozen=True):
    name: str
    member: int | None
    bot: str | None
    present: bool  # still at the table, or in the sheet's latest game
    games: int
    wins: int
    average: float | None  # of their placings
    character: str | None = None


class LeagueGame(Struct, frozen=True):
    game: int
    ended: float | None  # in seconds since 1970; None for a sheet's game from before dates were kept
    names: Texts
    places: Numbers
    absent: tuple[bool, ...]  # a bot played in that person's place, so the game does not count for them


class League(Struct, frozen=True):
    """One season of a table or a score sheet."""

    season: int
    seasons: int
    standings: list[LeagueRow]  # the leader first
    games: list[LeagueGame]  # the latest first


class Preset(Struct):
    summary: Phrase
    rules: dict[str, Value]
    title: Phrase


class HouseRule(Struct):
    """One option, for a form. With neither `range` nor `choices`, it is a switch."""

    name: str
    label: Phrase
    help: Phrase
    exchange: str | None  # the only form of the game in which it has an effect
    rare: bool  # few tables change it, so a form may fold it away
    range: tuple[int, int] | UnsetType = UNSET  # the lowest and the highest value
    choices: list[tuple[Value, Phrase]] | UnsetType = UNSET  # each value, and its label


class CharacterProfile(Struct):
    name: str
    level: str
    line: Phrase


class Catalogue(Struct):
    """The presets, house rules and bots from which the page builds its forms."""

    protocol: int
    presets: dict[str, Preset]
    options: list[HouseRule]
    levels: dict[str, Phrase]  # each bot's name, and a line about it
    max_name: int
    max_players: int
    level_names: dict[str, Phrase]  # what players call each level
    reactions: dict[str, Phrase] = {}
    host_grace: int = HOST_GRACE
    characters: dict[str, CharacterProfile] = {}  # by id, the weakest first
    casts: dict[str, list[str]] = {}  # for each level, the characters in the order in which to seat them


Download = AskRecord | AskLeague | AskEveningFile | AskMyData
Personal = player.Request | PushRequest
NewRoom = NewTable | NewSheet | NewEvening
Call = AskCatalogue | AskRulebook | AskKnock | AskQrCode | NewRoom | AskReplay | Download | Personal
# The page's types are generated from this.
ANSWERS: dict[type[Message], type] = {
    AskCatalogue: Catalogue,
    AskRulebook: Rulebook,
    AskKnock: KnockValue,
    AskQrCode: str,
    NewTable: TableCreated,
    NewSheet: SheetCreated,
    NewEvening: SheetCreated,
    AskRecord: GameRecord,
    AskReplay: ReplayedRound,
    AskLeague: League,
    AskNotifications: Notifications,
    Subscribe: Notifications,
    Unsubscribe: Notifications,
    **player.ANSWERS,
}


@cache
def catalogue() -> Catalogue:
    presets = {
        name: Preset(PRESET_SUMMARIES[name], rules.to_dict(), PRESET_TITLES[name]) for name, rules in PRESETS.items()
    }
    options = [_house_rule(option) for option in OPTIONS.values()]
    return Catalogue(
        PROTOCOL,
        presets,
        options,
        dict(LEVELS),
        MAX_NAME,
        MAX_PLAYERS,
        dict(LEVEL_NAMES),
        REACTIONS,
        characters={id: CharacterProfile(*profile) for id, profile in PROFILES.items()},
        casts={level: nearest_to(level) for level in LEVELS},
    )


_COMMON_RULES = {"exchange", "deck", "lives", "on_the_bus", "three_of_a_kind", "blitz_charges", "knock_penalty"}


def _house_rule(option: Option) -> HouseRule:
    rule = HouseRule(option.name, option.label, option.help, option.exchange, rare=option.name not in _COMMON_RULES)
    if isinstance(option.values, range):
        rule.range = option.values[0], option.values[-1]
    elif isinstance(option.values, Mapping):
        rule.choices = list(option.values.items())
    return rule
