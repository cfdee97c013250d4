"""The messages that a client sends to its table."""

from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from thirtyone.engine.options import Value
from thirtyone.table.roster import Refused, Settings

PROTOCOL = 1

Secret = Annotated[str, Meta(min_length=22, max_length=128)]
Short = Annotated[str, Meta(min_length=1, max_length=64)]
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Message(Struct, tag_field="type"):
    """Unknown fields are ignored, so that later versions can add some."""


class Hello(Message, tag="hello"):
    """The first message. `secret` is random, made by the client, and is what owns a seat."""

    protocol: int
    secret: Secret
    claim: Secret | None = None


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


class Ping(Message, tag="ping"):
    pass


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

_decoder = msgspec.json.Decoder(Request)
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


class _Version(Struct):
    protocol: int


def read_request(data: str | bytes) -> Request:
    try:
        request: Request = _decoder.decode(data)
    except _UNREADABLE as error:
        raise Refused("bad_message", f"That message could not be read: {str(error)[:200]}") from None
    return request


def read_hello(data: str | bytes) -> Hello:
    """The version is read first, because another version's hello may have other fields."""
    with suppress(*_UNREADABLE):
        if msgspec.json.decode(data, type=_Version).protocol != PROTOCOL:
            raise Refused("protocol", f"This server speaks protocol {PROTOCOL}: reload the page, or upgrade the client")
    hello = read_request(data)
    if not isinstance(hello, Hello):
        raise Refused("bad_message", "The first message must be a hello")
    return hello
