"""Gives the values that fill sentences, and chooses between the sentences for "you" and for others."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from thirtyone.engine.cards import Card
from thirtyone.engine.rules import Rules
from thirtyone.language import ENGLISH, AllOf, Entry, Phrase, Spaced, Spelled, say, trc, trn

# Translators: This is the reader, as the first of several names that start a sentence: "You, Ann and Bo".
YOU = trc("first in a list of names", "You")


def faces(cards: Iterable[Card]) -> Phrase:
    return Spaced(cards)


def points(value: float) -> str:
    """Write a hand's value, which is the same in every language."""
    return say(value, ENGLISH)


def has_tokens(rules: Rules) -> bool:
    """Draw players say tokens, and widow players lives."""
    return rules.exchange == "pile"


def lives(rules: Rules, count: int) -> Phrase:
    if has_tokens(rules):
        # Translators: This fills {lives} in the draw game. It is always what someone pays, loses or has.
        return trn("one token", "{count} tokens", count).given(count=Spelled(count))
    # Translators: This fills {lives} in the widow games. It is always what someone pays, loses or has.
    return trn("one life", "{count} lives", count).given(count=Spelled(count))


class Voice(NamedTuple):
    """Says whom sentences are about and whom they are for: the seat `you` is spoken to."""

    rules: Rules
    names: Sequence[str]
    you: int | None = None

    def of_one(self, seat: int, you: Entry, other: Entry) -> Entry:
        """Choose the entry for the reader, or the one with a `{name}`."""
        return you if seat == self.you else other.given(name=self.names[seat])

    def of_several(self, seats: Sequence[int], with_you: Entry, others: Entry) -> Entry:
        """Choose the entry whose `{names}` start with the reader, or the one for other people."""
        names = [self.names[seat] for seat in seats if seat != self.you]
        return with_you.given(names=AllOf([YOU, *names])) if self.you in seats else others.given(names=AllOf(names))

    def of(self, seats: Sequence[int], you: Entry, other: Entry, with_you: Entry, others: Entry) -> Entry:
        return self.of_one(seats[0], you, other) if len(seats) == 1 else self.of_several(seats, with_you, others)
