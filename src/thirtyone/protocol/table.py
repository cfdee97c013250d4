"""The messages between a table and its clients: first what a client sends, then what it receives."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from thirtyone.engine.events import Happening
from thirtyone.engine.options import Value
from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.engine.state import Phase
from thirtyone.language import Phrase
from thirtyone.protocol.advice import Advice
from thirtyone.protocol.common import (
    Count,
    Delete,
    HandValue,
    Hello,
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
    one_of,
)

# A host may be away for this many seconds before another player acts for them.
HOST_GRACE = 45

Pace = Literal["slow", "normal", "fast"]
Timer = Literal[0, 15, 30, 60, 120, 43200, 86400, 259200]
# A table whose timer is at least this long is slow.
SLOW_TIMER = 43200
Face = Literal["cat", "dog", "fox", "bear", "panda", "rabbit", "pig", "frog", "owl", "lion", "penguin"]


class Settings(Struct, frozen=True):
    """What the host can set at a table, apart from the rules."""

    pace: Pace = "normal"
    timer: Timer = 0  # seconds for a turn; 0 is off
    hints: bool | None = None  # None is on for one person against bots, and off among people
    known_cards: bool = True  # each seat shows the cards that everyone saw it take


class Join(Message, tag="join"):
    """Joins the table under a name, or changes the name."""

    name: str
    face: Face | None = None


class AddPerson(Message, tag="add_person"):
    """Adds someone who plays on the sender's device, which is then passed round."""

    name: str


class Look(Message, tag="look"):
    """Asks for the cards of a seat on a device that is passed round or, with no seat, hides them again."""

    seat: Count | None = None


class SetFace(Message, tag="face"):
    """Chooses the portrait of the sender, or of someone on their device. With no `face`, it is their initial."""

    member: Count
    face: Face | None = None


class React(Message, tag="react"):
    """Shows one of the catalogue's `reactions` to the table."""

    reaction: Short
    member: Count | None = None  # someone on the sender's device, if it is from them


class Play(Message, tag="move"):
    """Makes a move. `discard` is the card that goes with a `take`: both are played, or neither.

    A discard that ends with a knock has that word after its card, as in "2C knock".
    """

    id: Short
    game: Count
    position: Count
    move: Short
    discard: Short | None = None
    judge: bool = False  # asks for a `RemarkFrame`, which counts as a hint


class Read(Message, tag="read"):
    """The player has read this many showdowns, so the table need not wait for them."""

    game: Count
    rounds: Count


class Visibility(Message, tag="visibility"):
    """Says whether the sender's page is out of sight, so that its player is not looking."""

    hidden: bool


class Hint(Message, tag="hint"):
    """Asks the coach about the position, which must be the sender's to answer."""


class EndLesson(Message, tag="end_lesson"):
    """Goes on with the lesson's prepared round as an ordinary one."""


class GoOn(Message, tag="go_on"):
    """The learner has read the page for this position, so the bots can move."""

    position: Count


class Sit(Message, tag="sit"):
    """Seats a member, by default the sender, for the next game, or makes them a watcher."""

    seated: bool
    member: Count | None = None


class Leave(Message, tag="leave"):
    """Leaves the table for good."""


class Skip(Message, tag="skip"):
    """Plays the game out at once, when only bots are still in."""


class Hurry(Message, tag="hurry"):
    """Has the bots move at once until it is a person's turn. It is ignored while anyone else is connected."""


class Start(Message, tag="start"):
    """Starts a game. `after` is the number of the last game, so that a second tap starts nothing."""

    after: Count
    without: Annotated[tuple[Count, ...], Meta(max_length=MAX_PLAYERS)] = ()  # these sit out until they come back


class AddBot(Message, tag="add_bot"):
    level: Short  # or a character's id


class Remove(Message, tag="remove"):
    """Removes a member, as if they had left."""

    member: Count


class StandIn(Message, tag="stand_in"):
    """Lets a bot play a member's seat, or sends that bot away."""

    member: Count
    on: bool


class HandBack(Message, tag="hand_back"):
    """Asks for a `ClaimFrame`, with which a member gets their seat back on another device."""

    member: Count


class AskForSeat(Message, tag="ask_for_seat"):
    """Asks the host for a member's seat ("That's me"). Without a member, it withdraws the request."""

    member: Count | None = None


class AnswerAsk(Message, tag="answer_ask"):
    """Gives the seat to the device that asked for it, or turns it down."""

    ask: Count
    yes: bool


class TakeBack(Message, tag="take_back"):
    """Takes back a seat that someone who acted for the host has moved to another device."""

    member: Count


class Lend(Message, tag="lend"):
    """Marks the sender's seat as played by a guest, whose games count toward nobody's progress."""

    on: bool


class SetRules(Message, tag="rules"):
    rules: dict[str, Value]


class SetSettings(Message, tag="settings"):
    settings: Settings


class SetTitle(Message, tag="title"):
    """Names the table. An empty title takes its name away."""

    title: str


class NewSeason(Message, tag="season"):
    """Starts the next season. `after` is the number of this one, so that a second tap starts nothing."""

    after: Count


OwnChange = Sit | Leave | Lend | AddPerson | SetFace | EndLesson | GoOn
Arrangement = OwnChange | Start | AddBot | Remove | StandIn | SetRules | SetSettings | SetTitle | NewSeason
Handover = HandBack | AskForSeat | AnswerAsk | TakeBack | Redeem
InPlay = Play | Read | Look | React | Skip | Hurry | Hint
Request = Hello | SetLanguage | Visibility | Join | Ping | Delete | InPlay | Handover | Arrangement


class DescribedEvent(Struct, frozen=True):
    kind: Annotated[str, one_of(Happening)]
    seat: int | None
    laid: Texts
    taken: Texts
    text: Phrase


class Page(Struct, frozen=True):
    text: Phrase
    points: Texts  # what it is about


class Tip(Struct, frozen=True):
    """An explanation of something that a learner has just seen for the first time."""

    round: int  # whose showdown it goes with
    text: Phrase


class Guide(Struct, frozen=True):
    """The lesson's pages and tips for a learner."""

    lesson: bool  # the prepared round is on
    pages: list[Page]
    move: str | None  # the one that the lesson waits for
    after_take: Page | None
    tips: list[Tip]
    earlier: tuple[Phrase, ...] = ()  # the pages before these
    waits: bool = False  # the bots wait for a `GoOn`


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
    phase: Annotated[str, one_of(Phase)]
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
    standing: Numbers
    last_turns: bool
    swapped_all: Numbers
    events_from: int
    events: list[DescribedEvent]
    results_from: int
    results: list[Showdown]
    winner: int | None
    score: HandValue | None
    outcomes: dict[str, HandValue]  # the hand that each swap or discard would leave, those after a take included
    prompt: Phrase
    seconds_left: float | None  # on the turn timer
    guide: Guide | None = None
    shared: Numbers = ()  # the seats that pass this device round
    more: bool = False  # a very long game's history goes on in the next frame
    highlight: Phrase | None = None  # of the game, once it is over
    # The legal moves that give up later turns or swaps, and what follows from each.
    final_moves: dict[str, Phrase] = field(default_factory=dict)
    times: tuple[tuple[int, float], ...] = ()  # at a slow table, how many events there had been by each time


class TableMember(Struct, frozen=True):
    id: int
    name: str
    bot: str | None
    seated: bool
    here: bool
    stand_in: bool
    gone: bool
    wins: int  # in this season
    lent: bool = False  # a guest plays it on someone's device
    face: Face | None = None
    device_of: int | None = None  # the member whose device they share
    has_claim: bool = False  # a link that hands the seat back has yet to be used
    character: str | None = None  # one of the catalogue's, whose level is in `bot`


class GameResult(Struct, frozen=True):
    game: int
    members: Numbers  # by seat
    places: Numbers  # likewise; those who went out together share one


class Reaction(Struct, frozen=True):
    member: int
    reaction: str
    text: Phrase


class SeatAsk(Struct, frozen=True):
    """A device's request for a member's seat."""

    id: int
    member: int
    by: int | None  # the member that the device has joined as, if any
    answerable: bool = True  # whoever is now the host may agree to it


class SeatLoss(Struct, frozen=True):
    """Notice of a lost seat that was the reader's, or on their device."""

    member: int
    text: Phrase
    may_take_back: bool


class TableFrame(Message, tag="table"):
    """Who is at the table, and how it is set up."""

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
    season: int = 1
    absent_host: int | None = None  # the member for whom `host` is acting
    asks: tuple[SeatAsk, ...] = ()  # for the host all of them, and for anyone else their own
    by_cookie: bool = False  # the cookie let this connection in, and its own secret would not have
    news: tuple[Phrase, ...] = ()  # what to tell the reader once
    reactions: tuple[Reaction, ...] = ()  # those since the last frame
    deputy: int | None = None  # who will act for the host, if the host stays away
    result: GameResult | None = None  # of the latest game that has ended
    timed_out: Numbers = ()  # the places, among the latest game's events, of the moves that the timer made
    full_host: bool = False  # the reader is the host, and not just acting for one
    may_hand_back: Numbers = ()  # the members whose seats the reader may move to another device
    losses: tuple[SeatLoss, ...] = ()
    title: str | None = None


class ClaimFrame(Message, tag="claim"):
    """Answers a `HandBack`. A hello that carries `claim` gets the member's seat, once."""

    member: int
    claim: str


class AdviceFrame(Message, tag="advice"):
    """Answers a `Hint`."""

    game: int
    position: int
    advice: Advice


class RemarkFrame(Message, tag="remark"):
    """Says whether the sender's last `Play` was a mistake."""

    better: Phrase | None  # the hint's sentence, if it was
    by_the_course: bool = False  # the course's rules give the move that was made


Frame = ViewFrame | TableFrame | RefusedFrame | ClaimFrame | Offer | AdviceFrame | RemarkFrame | Pong
