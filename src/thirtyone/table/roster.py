"""Who is at a table and how it is set up: all that is stored about it, apart from its games."""

import hashlib
import secrets
import unicodedata
from typing import Literal

from msgspec import Struct

from thirtyone.engine.options import Value
from thirtyone.words.safety import printable

MAX_NAME = 20
MAX_MEMBERS = 30
BOT_NAMES = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")

Pace = Literal["slow", "normal", "fast"]
Timer = Literal[0, 15, 30, 60, 120]


class Refused(ValueError):
    """A request that the table turns down. The message is for the person who made it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Member(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    bot: str | None = None  # the level; None for a person
    secret: str | None = None  # hashed
    claim: str | None = None  # hashed; hands the seat to whoever shows it, once
    seated: bool = True  # plays in the next game
    stand_in: bool = False  # a bot plays until they return
    gone: bool = False  # left for good; kept while the game still has their seat
    wins: int = 0

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in or self.gone


class Settings(Struct, frozen=True):
    pace: Pace = "normal"
    timer: Timer = 0  # seconds for a turn; 0 is off
    hints: bool | None = None  # None is on for one person against bots, and off among people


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


def new_id() -> str:
    """80 random bits, in letters that survive being read aloud or lower-cased."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


def hashed(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", printable(typed)).split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise Refused("name", "A name needs at least one letter")
    if len(name) > MAX_NAME:
        raise Refused("name", f"A name can have at most {MAX_NAME} characters")
    return name
