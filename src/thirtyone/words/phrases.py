"""The small pieces that sentences are made of."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from thirtyone.engine.cards import Card
from thirtyone.engine.errors import listing
from thirtyone.engine.rules import Rules

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def faces(cards: Iterable[Card]) -> str:
    return " ".join(card.face for card in cards)


def points(value: float) -> str:
    return f"{int(value)}½" if value % 1 else str(int(value))


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def life_word(rules: Rules, count: int = 2) -> str:
    """Draw players say tokens, widow players lives."""
    one, many = ("token", "tokens") if rules.exchange == "pile" else ("life", "lives")
    return one if count == 1 else many


def lives(rules: Rules, count: int) -> str:
    return f"{number(count)} {life_word(rules, count)}"


class Voice(NamedTuple):
    """Whom sentences are about and whom they are for: the seat `you` is spoken to."""

    rules: Rules
    names: Sequence[str]
    you: int | None = None

    def who(self, *seats: int) -> str:
        """The subject that starts a sentence: "Ann", "You", "You and Bo"."""
        if len(seats) == 1:
            return "You" if seats[0] == self.you else self.names[seats[0]]
        others = [self.names[seat] for seat in seats if seat != self.you]
        return listing(["You", *others] if self.you in seats else others, "and")

    def verb(self, seats: Sequence[int], one: str, many: str) -> str:
        """The form that agrees with the seats: "was" or "were"."""
        return one if len(seats) == 1 and seats[0] != self.you else many
