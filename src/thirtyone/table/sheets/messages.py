"""The messages between a score sheet and its clients. `hello`, `ping`, `pong` and `refused` are the table's."""

import msgspec
from msgspec import Struct

from thirtyone.table.frames import Numbers, Rulebook, Showdown, Texts, Worth
from thirtyone.table.requests import Count, Message, Ping, Short
from thirtyone.table.roster import Refused
from thirtyone.table.sheets.rounds import Kind, Outcome, Seat
from thirtyone.table.sheets.sheet import Setup


class Change(Message, kw_only=True):
    """With `preview`, the sheet only says what the change would do."""

    id: Short
    position: Count
    preview: bool = False


class Enter(Change, tag="round"):
    outcome: Outcome


class Undo(Change, tag="undo"):
    round: Count


class Deal(Change, tag="dealer"):
    seat: Seat


class NewGame(Change, tag="game"):
    setup: Setup


class GoBack(Change, tag="back"):
    pass


AnyChange = Enter | Undo | Deal | NewGame | GoBack
Request = AnyChange | Ping

_decoder = msgspec.json.Decoder(Request)


def read_request(data: bytes) -> Request:
    try:
        request: Request = _decoder.decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refused("bad_message", f"That message could not be read: {str(error)[:200]}") from None
    return request


class Wins(Struct, frozen=True):
    name: str
    wins: int


class SheetFrame(Message, tag="sheet"):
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
    announcement: str  # of the winner
    rounds: list[Showdown]
    tally: list[Wins]
    board: str
    site: str | None = None  # where guests reach this server
    keeper: bool = False
    made: str | None = None  # the id of this connection's last change that is stored


class Preview(Message, tag="preview"):
    id: str
    lines: Texts = ()
    question: str = ""  # what an unfinished outcome lacks
    scores: tuple[Worth | None, ...] = ()
    result: Showdown | None = None
