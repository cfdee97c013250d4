"""Shared parts of sentences, and the choice between "you" and a name."""

from collections.abc import Sequence
from typing import NamedTuple

from thirtyone.engine.rules import Rules
from thirtyone.language import ENGLISH, AllOf, Entry, Phrase, Spelled, say, trc, trn

# Translators: This is the reader, as the first of several names that start a sentence: "You, Ann and Bo".
YOU = trc("first in a list of names", "You")


def points(value: float) -> str:
    """Format a hand's value, which is the same in every language."""
    return say(value, ENGLISH)


def has_tokens(rules: Rules) -> bool:
    """Return whether lives are called tokens, as they are in the draw game."""
    return rules.exchange == "pile"


def lives(rules: Rules, count: int) -> Phrase:
    if has_tokens(rules):
        # Translators: This fills {lives} in the draw game. It is always what someone pays, loses or has.
        return trn("one token", "{count} tokens", count).given(count=Spelled(count))
    # Translators: This fills {lives} in the widow games. It is always what someone pays, loses or has.
    return trn("one life", "{count} lives", count).given(count=Spelled(count))


class Voice(NamedTuple):
    """The context for describing a game: its rules, its players' names, and the seat addressed as "you"."""

    rules: Rules
    names: Sequence[str]
    you: int | None = None

    def of_one(self, seat: int, you: Entry, other: Entry) -> Entry:
        """Return `you` if the seat is the reader's, or else `other` with its `{name}` filled in."""
        return you if seat == self.you else other.given(name=self.names[seat])

    def of_several(self, seats: Sequence[int], with_you: Entry, others: Entry) -> Entry:
        """Return `with_you` if the reader is among the seats, or else `others`, with `{names}` filled in."""
        names = [self.names[seat] for seat in seats if seat != self.you]
        return with_you.given(names=AllOf([YOU, *names])) if self.you in seats else others.given(names=AllOf(names))

    def of(self, seats: Sequence[int], you: Entry, other: Entry, with_you: Entry, others: Entry) -> Entry:
        return self.of_one(seats[0], you, other) if len(seats) == 1 else self.of_several(seats, with_you, others)
