"""What players are told about each character. `bots/characters.py` says how they play."""

from typing import NamedTuple

from thirtyone.language import Phrase, tr
from thirtyone.words.levels import LEVELS


class Profile(NamedTuple):
    name: str  # the same in every language
    level: str
    line: Phrase


# Weakest first. `benchmarks/characters.py` measures the order and the habits.
PROFILES = {
    "pip": Profile("Pip", "beginner", tr("New to the game. He watches nobody, and stops on a whim.")),
    "bruno": Profile("Bruno", "beginner", tr("Dreams of 31, and hates to stop for less.")),
    "greta": Profile("Greta", "beginner", tr("Always in a hurry. She stops early, on a modest hand.")),
    "otto": Profile("Otto", "steady", tr("Picks up all sorts of cards, so you soon know his hand.")),
    "ines": Profile("Ines", "steady", tr("Cannot resist an ace, whatever its suit.")),
    "nora": Profile("Nora", "steady", tr("Notes what you collect, and keeps it from you.")),
    "felix": Profile("Felix", "steady", tr("Hard to please. When he takes a card, it is a big step up.")),
    "vera": Profile("Vera", "expert", tr("The champion. She works out what you hold, and learns your habits.")),
}
_TYPICAL = {"beginner": "pip", "steady": "nora", "expert": "vera"}


def level_of(bot: str | None) -> str | None:
    """Return a character's level. Any other bot's id, and a person's None, come back unchanged."""
    return PROFILES[bot].level if bot in PROFILES else bot


def character_of(bot: str | None) -> str | None:
    return bot if bot in PROFILES else None


def nearest_to(level: str) -> list[str]:
    """List the characters in the order in which a table of this level seats them. Stronger levels come last."""
    ids, levels = list(PROFILES), list(LEVELS)

    def distance(character: str) -> tuple[bool, int]:
        stronger = levels.index(PROFILES[character].level) > levels.index(level)
        return stronger, abs(ids.index(character) - ids.index(_TYPICAL[level]))

    return sorted(ids, key=distance)
