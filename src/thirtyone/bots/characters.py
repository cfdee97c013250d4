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


def _steady(both: Mapping[str, float], pile: Mapping[str, float], widow: Mapping[str, float]) -> tuple[str, Style]:
    return "steady", Style(PILE._replace(**both, **pile), WIDOW._replace(**both, **widow))


_HEEDLESS = dict.fromkeys(("gift_any", "gift_one", "gift_two", "gift_blitz", "gift_widow"), 0.0)
_PLAY: dict[str, tuple[str, Style | None]] = {
    "pip": ("beginner", None),
    # No hand is worth a knock to him, until a round has gone on for very long.
    "bruno": _steady({"knock_base": 99, "knock_always": 34, "ace_bonus": 3, **_HEEDLESS}, pile={}, widow={}),
    "greta": _steady(
        {}, pile={"knock_always": 21, "knock_gain": 0}, widow={"knock_always": 20, "knock_gain": 0.15, "take_base": 1.5}
    ),
    "otto": _steady({}, pile={"take_base": -2, "take_slope": 0.16}, widow={"take_base": -2.5, "knock_cheap": 0}),
    "ines": _steady({"second_suit": 0.27}, pile={"ace_bonus": 5}, widow={"ace_bonus": 10}),
    "nora": _steady(
        {"gift_one": 1.5, "gift_two": 2, "gift_blitz": 20},
        pile={"gift_floor": 2, "gift_crowd": 0},
        widow={"gift_widow": 1.2, "gift_crowd": 0.4},
    ),
    "felix": _steady(
        {},
        pile={"take_base": 0, "gift_any": 0.5, "gift_one": 1, "gift_two": 1.2, "gift_blitz": 20},
        widow={"take_base": 2.2, "knock_cheap": 5},
    ),
    "vera": ("expert", None),
}
# Weakest first.
CHARACTERS = {id: Character(*profile, *_PLAY[id]) for id, profile in PROFILES.items()}
