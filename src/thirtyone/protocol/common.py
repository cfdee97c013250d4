"""The messages, and parts of messages, that tables and score sheets share."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from thirtyone.engine.options import Value
from thirtyone.engine.settlement import Ending
from thirtyone.language import Phrase
from thirtyone.language.language import Suits

PROTOCOL = 1

Secret = Annotated[str, Meta(min_length=22, max_length=128)]
Short = Annotated[str, Meta(min_length=1, max_length=64)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Texts = tuple[str, ...]
Numbers = tuple[int, ...]


def one_of(values: type[StrEnum]) -> Meta:
    """A string type that TypeScript sees as an enum. Decoding accepts any string, as later versions may add values."""
    return Meta(extra_json_schema={"enum": [member.value for member in values]})


class Message(Struct, tag_field="type"):
    """Unknown fields are ignored, so that later versions can add some."""


class Hello(Message, tag="hello"):
    """Opens every connection. `secret` is random, made by the client, and is its token in this room."""

    protocol: int
    secret: Secret
    claim: Secret | None = None
    lang: Short | None = None  # such as "de"; English if it is not given or not spoken
    suits: Suits | None = None  # of the client's own cards; with this, each card in a sentence is marked


class SetLanguage(Message, tag="language"):
    """Changes the hello's language and suits. The whole table or sheet is then sent again."""

    lang: Short | None = None
    suits: Suits | None = None


class Delete(Message, tag="delete"):
    """Deletes the table or the score sheet for good, with all its games."""


class Redeem(Message, tag="redeem"):
    """Uses the link that has this key. With `preview`, it only asks for the link's `Offer`."""

    key: Secret
    preview: bool = False


class Offer(Message, tag="offer"):
    """What a link would give: this member's seat or, on a score sheet, the role of keeper."""

    member: int | None


class Ping(Message, tag="ping"):
    """Asks for a `Pong`, to learn whether the connection is alive."""


class Pong(Message, tag="pong"):
    """Answers a `Ping`."""


class RefusedFrame(Message, tag="refused"):
    """Why a request was refused."""

    code: str
    message: Phrase
    id: str | None = None  # of the move, if it answers one
    final: bool = False  # the connection is about to close, and trying again will not help


class HandValue(Struct, frozen=True):
    value: float
    cards: Texts  # those that count


class Showdown(Struct, frozen=True):
    """A round's result, with the sentences that describe it."""

    ending: Annotated[str, one_of(Ending)]
    knocker: int | None
    holders: Numbers
    lowest: Numbers
    losers: Numbers
    number: int
    dealer: int
    hands: tuple[Texts, ...]
    scores: tuple[HandValue | None, ...]
    charges: Numbers
    lives: Numbers
    out: Numbers
    void: bool
    headline: Phrase  # what ended the round
    lines: list[Phrase]
    verdict: Phrase | None = None  # at a table, what the round meant to the reader


class Rulebook(Struct, frozen=True):
    """A set of rules, with the sentences that explain them."""

    options: dict[str, Value]
    title: Phrase
    preset: str  # the one that was chosen, or else the nearest
    changed: list[str]  # the options that differ from it
    explained: dict[str, list[Phrase]]  # by its English heading, in every language
    warnings: list[Phrase]
    headings: dict[str, Phrase] = {}  # each of those headings in the reader's language
    unused: list[str] = []  # the options that have no effect under these rules
