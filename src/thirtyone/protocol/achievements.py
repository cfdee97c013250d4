"""A player's totals, feats and stars. `fresh` marks what the game that was asked about was the first to earn."""

from typing import Annotated

from msgspec import Meta, Struct

from thirtyone.language import Phrase
from thirtyone.protocol.common import Count, Message, Short, Texts


class AskAchievements(Message, tag="achievements"):
    """Asks for `Achievements`, after counting some games that an earlier release stored."""

    utc_offset: Annotated[int, Meta(ge=-24 * 60, le=24 * 60)] = 0  # the device's, in minutes east
    table: Short = ""
    game: Count = 0


class Feat(Struct, frozen=True):
    id: str
    name: Phrase
    text: Phrase
    reached: int  # it is earned when this is `goal`
    goal: int
    fresh: bool


class Star(Struct, frozen=True):
    goal: Phrase
    earned: bool
    fresh: bool


class LadderTable(Struct, frozen=True):
    id: str
    name: Phrase
    opponents: Texts  # the characters' ids
    stars: list[Star]  # the first is for a win
    latest: bool  # the game that was asked about was played here


class Achievements(Struct, frozen=True):
    games: int
    evenings: int
    wins: int
    blitzes: int
    best_run: int  # of wins
    feats: list[Feat]
    ladder: list[LadderTable]  # the easiest first
    uncounted: int  # the games that are still to be replayed
