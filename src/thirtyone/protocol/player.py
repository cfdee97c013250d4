"""What a page asks about its own player, at /api/me, and the answers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from thirtyone.language import Phrase
from thirtyone.protocol.achievements import Achievements, AskAchievements
from thirtyone.protocol.coach import Puzzle
from thirtyone.protocol.common import Count, Message, Rulebook, Secret, Short, Texts
from thirtyone.protocol.course import AskCourse, AskDrill, Course, Drilled
from thirtyone.protocol.table import ViewFrame

RoomKind = Literal["table", "sheet", "evening"]
MOST_HELD = 25


class Held(Struct, frozen=True):
    """A seat or a sheet for which a browser has stored a secret."""

    kind: RoomKind
    id: Short
    secret: Secret
    seen: Annotated[float, Meta(ge=0)] = 0  # when it was last open, in seconds since 1970


class AskRooms(Message, tag="rooms"):
    """Asks for `MyRooms`, after making whatever is `held` the player's."""

    held: Annotated[tuple[Held, ...], Meta(max_length=MOST_HELD)] = ()


class AskProgress(Message, tag="progress"):
    """Asks for `Progress`. With `judge`, the coach first goes through some games that it has not seen."""

    judge: bool = False


class AskGames(Message, tag="games"):
    """Asks for `MyGames`, without the latest `skip`."""

    skip: Count = 0


class AskPractice(Message, tag="practice"):
    """Asks for `Practice`."""


class Practised(Message, tag="practised"):
    """Reports the result of an `Exercise`. One that was `right` at the first try does not come back."""

    id: Count
    right: bool


class AskDaily(Message, tag="daily"):
    """Asks for the `Daily` puzzle of the player's own date, such as 2026-12-31, after counting what they `tried`."""

    date: Short
    preset: Short = "draw"
    tried: Annotated[tuple[Short, ...], Meta(max_length=10)] = ()  # all of the day's answers, as in `Puzzle.answers`


class AskLink(Message, tag="link"):
    """Asks for the `PersonalLink`, after making all earlier links useless or signing the other devices out."""

    replace: bool = False
    sign_out: bool = False


class SignOut(Message, tag="sign_out"):
    """Asks that this device be nobody's, and ends the player's personal links. The player must have another device."""


class UseLink(Message, tag="use_link"):
    """Asks whose personal link has this key. With `confirm`, this device becomes theirs."""

    key: Secret
    confirm: bool = False


class AskRivals(Message, tag="rivals"):
    """Asks how the player stands against each character."""


class AskNames(Message, tag="names"):
    """Asks for the `SharedNames`, before an erasure."""


class Erase(Message, tag="erase"):
    """Erases the player, and the `SharedNames` that are theirs: those with these ids, and all that read as `name`."""

    names: tuple[Count, ...] = ()
    name: Annotated[str, Meta(max_length=100)] = ""


class MyRoom(Struct, frozen=True):
    """A table at which the player has a seat, a score sheet that they keep, or a tournament that they run."""

    kind: RoomKind
    id: str
    names: Texts
    rules: Phrase
    seen: float
    my_turn: bool = False
    solo: bool = False  # no other person is at the table
    board: str | None = None  # the id of a sheet's scoreboard
    over: bool = False  # the table's latest game has ended
    seat_moved: bool = False  # the player's seat there has moved to another device
    title: str | None = None


class MyRooms(Struct, frozen=True):
    """The player's tables and sheets, with those that wait for them first."""

    device: str | None  # tells one cookie from another; None if the request had none
    rooms: list[MyRoom]
    name: str | None = None  # at their latest table


class MyGame(Struct, frozen=True):
    """One of the player's finished games."""

    table: str | None  # None once the table has been deleted
    game: int
    seat: int
    ended: float
    form: Phrase
    others: Texts
    players: int
    place: int
    hinted: bool


class MyGames(Struct, frozen=True):
    games: list[MyGame]
    more: bool


class WinCount(Struct, frozen=True):
    label: Phrase
    games: int
    wins: int
    even: float  # the wins that an even share would bring


class SkillPoint(Struct, frozen=True):
    """The chance of winning that the player has lately lost per decision, after so many games."""

    games: int
    cost: float


class Level(Struct, frozen=True):
    """The chance of winning that a bot would have lost per decision, in the player's positions."""

    label: Phrase
    cost: float


class Progress(Struct, frozen=True):
    """Statistics of the player's finished games."""

    games: int
    wins: int
    unjudged: int  # the games that the coach has yet to go through
    by_form: list[WinCount]
    by_opponents: list[WinCount]
    skill: list[SkillPoint]
    levels: list[Level]
    verdict: list[Phrase]
    knocks: list[Phrase]
    to_practise: int
    streak: int
    solved: str | None  # the date of the last daily puzzle that was solved
    drill_due: str | None = None  # the date of the course's next drill, once it is begun


class Exercise(Struct, frozen=True):
    """One of the player's own mistakes, to try again."""

    id: int
    rules: Rulebook
    puzzle: Puzzle


class Practice(Struct, frozen=True):
    exercise: Exercise | None
    left: int


class Daily(Struct, frozen=True):
    """A day's puzzle, in the game in which the player first tried it, or else in the one that they asked for."""

    rules: Rulebook
    view: ViewFrame
    tried: Texts
    puzzle: Puzzle | None  # it has the answer, so it is None until the puzzle is solved or the tries are used up
    solved: bool
    streak: int
    best_streak: int
    site: str | None  # where other devices reach this server


class PersonalLink(Struct, frozen=True):
    """The key with which another device becomes this player's."""

    key: str
    site: str | None  # where other devices reach this server
    devices: int


class TwinSeat(Struct, frozen=True):
    """A table at which this device would give up its seat, because the link's owner has one."""

    given_up: str
    kept: str
    sharers: Texts  # these stay, and play on the owner's devices


class LinkOwner(Struct, frozen=True):
    """Whose personal link a key is."""

    name: str | None
    mine: bool  # this device is already theirs
    brings: bool  # this device has games of its own, which would become theirs
    twins: tuple[TwinSeat, ...] = ()
    leaves: bool = False  # this device has games, which would stay with its other devices


class Rivalry(Struct, frozen=True):
    """How many of their games together the player has won, and how many the character has."""

    own: int
    theirs: int


class Rivals(Struct, frozen=True):
    characters: dict[str, Rivalry]


class RoomNames(Struct, frozen=True):
    """Names in a room that may be the player's. Only they can say which."""

    kind: RoomKind
    names: list[tuple[int, str]]  # each with its id


class SharedNames(Struct, frozen=True):
    """The rooms in which a name of the player's could outlast their erasure."""

    rooms: list[RoomNames]
    backup_days: int = 0  # as in `Erased`


class Erased(Struct, frozen=True):
    """The player's tokens are revoked. Unless it is `complete`, the rest is erased as soon as it can be."""

    complete: bool
    found: bool = True  # the device had a player, which one that has been signed out has not
    backup_days: int = 0  # the server's daily backups hold the data for at most so many days; 0 if it has none


class Done(Struct, frozen=True):
    """The answer to a request that has no other."""


Study = AskCourse | AskDrill | Drilled
Request = (
    Study
    | AskAchievements
    | AskRooms
    | AskProgress
    | AskGames
    | AskPractice
    | Practised
    | AskDaily
    | AskLink
    | UseLink
    | SignOut
    | AskNames
    | Erase
    | AskRivals
)
ANSWERS: dict[type[Message], type] = {
    AskAchievements: Achievements,
    AskRooms: MyRooms,
    AskProgress: Progress,
    AskGames: MyGames,
    AskPractice: Practice,
    Practised: Done,
    AskCourse: Course,
    AskDrill: Puzzle,
    Drilled: Done,
    AskDaily: Daily,
    AskLink: PersonalLink,
    UseLink: LinkOwner,
    SignOut: Done,
    AskRivals: Rivals,
    AskNames: SharedNames,
    Erase: Erased,
}
