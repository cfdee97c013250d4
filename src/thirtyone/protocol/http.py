"""The bodies of HTTP requests and of their answers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from thirtyone.engine.options import Value
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from thirtyone.protocol.common import Secret
from thirtyone.protocol.sheet import Setup
from thirtyone.protocol.table import Settings


class NewTable(Struct):
    name: str
    secret: Secret
    rules: dict[str, Value] = {}
    settings: Settings = Settings()
    bots: Annotated[list[str], Meta(max_length=MAX_PLAYERS - 1)] = []
    start: bool = False
    lesson: Literal["draw", "widow"] | None = None


class NewSheet(Struct):
    secret: Secret
    setup: Setup


class RulebookRequest(Struct):
    rules: dict[str, Value]
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


class Link(Struct):
    link: Annotated[str, Meta(max_length=300)]
