"""The characters that a table can seat. Each is a built-in bot, most with some of `steady`'s weights changed."""

from collections.abc import Mapping
from typing import NamedTuple

from thirtyone.language import Phrase
from thirtyone.policies.steady_weights import PILE, WIDOW, SteadyWeights
from thirtyone.words.characters import PROFILES


class Style(NamedTuple):
    """The weights with which `steady` plays each form of the game."""

    pile: SteadyWeights
    widow: SteadyWeights


class Character(NamedTuple):
    name: str
    level: str
    line: Phrase
    bot: str  # the built-in bot that plays
    style: Style | None


def _steady(widow: Mapping[str, float] | None = None, **changes: float) -> tuple[str, Style]:
    """Change weights for both forms of the game, and those in `widow` for that form alone."""
    return "steady", Style(PILE._replace(**changes), WIDOW._replace(**changes)._replace(**widow or {}))


_HEEDLESS = dict.fromkeys(("gift_any", "gift_one", "gift_two", "gift_blitz", "gift_widow"), 0.0)
_PLAY: dict[str, tuple[str, Style | None]] = {
    "pip": ("beginner", None),
    "bruno": _steady(None, knock_base=99, knock_always=34, ace_bonus=2, **_HEEDLESS),
    "greta": _steady({"knock_always": 22}, knock_always=19, knock_gain=0.1),
    "otto": _steady(
        {"gift_one": -0.3, "gift_two": -0.3},
        gift_any=-0.1,
        gift_one=-0.6,
        gift_two=-0.6,
        gift_blitz=0,
        gift_widow=0,
        gift_crowd=0,
    ),
    "ines": _steady(None, ace_bonus=9, second_suit=0.3),
    "nora": _steady(None, gift_one=2, gift_two=3, gift_floor=0, gift_blitz=20, gift_crowd=0),
    "felix": _steady({"take_base": 3}, take_base=2),
    "vera": ("expert", None),
}
# Weakest first.
CHARACTERS = {id: Character(*profile, *_PLAY[id]) for id, profile in PROFILES.items()}
