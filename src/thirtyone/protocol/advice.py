"""The coach's opinion of a position, which hints and puzzles share."""

from msgspec import Struct

from thirtyone.language import Phrase


class Choice(Struct, frozen=True):
    """The coach's opinion of one legal move."""

    move: str
    discard: str | None  # the best card to let go after a take
    label: Phrase
    paying: float  # the chance of losing a life in this round
    cost: float  # how much less chance of winning the game it leaves than the advised move
    sound: bool  # the advised move is not clearly better
    knocks: bool  # the turn ends with a knock, which after a take goes with the discard
    featured: bool  # one of the few that are worth comparing


class Advice(Struct, frozen=True):
    """The coach's opinion of every legal move in a position."""

    summary: Phrase  # the advised move and its reason, in one sentence
    choices: list[Choice]  # the advised one first
    reasons: list[Phrase]  # paragraphs on its risk, and on the moves that are worth comparing
    other_takes: list[Choice]  # takes with another discard than the best, where a reason or a puzzle speaks of one
