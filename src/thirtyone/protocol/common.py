"""The messages, and parts of messages, that tables and score sheets share."""

from typing import Annotated

from msgspec import Meta, Struct

from thirtyone.engine.options import Value

PROTOCOL = 1

Secret = Annotated[str, Meta(min_length=22, max_length=128)]
Short = Annotated[str, Meta(min_length=1, max_length=64)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Texts = tuple[str, ...]
Numbers = tuple[int, ...]


class Message(Struct, tag_field="type"):
    """Unknown fields are ignored, so that later versions can add some."""


class Hello(Message, tag="hello"):
    """The first message. `secret` is random, made by the client, and is what owns a seat."""

    protocol: int
    secret: Secret
    claim: Secret | None = None


class Ping(Message, tag="ping"):
    pass


class Pong(Message, tag="pong"):
    pass


class RefusedFrame(Message, tag="refused"):
    code: str
    message: str
    id: str | None = None  # of the move, if it answers one
    final: bool = False  # the connection is about to close, and trying again will not help


class HandValue(Struct, frozen=True):
    value: float
    cards: Texts  # those that count


class Showdown(Struct, frozen=True):
    """A round's result, and its sentences."""

    ending: str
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
    headline: str
    lines: list[str]


class Rulebook(Struct, frozen=True):
    options: dict[str, Value]
    title: str
    preset: str  # the nearest
    changed: list[str]  # the options that differ from it
    explained: dict[str, list[str]]
    warnings: list[str]
