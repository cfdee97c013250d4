"""Public events. No event contains a hidden card."""

from enum import StrEnum
from typing import NamedTuple

from thirtyone.engine.cards import Cards


class Happening(StrEnum):
    CUT = "cut"
    DEAL = "deal"
    DRAW = "draw"
    TAKE = "take"
    DISCARD = "discard"
    RESHUFFLE = "reshuffle"
    KEEP = "keep"  # the opener declines the face-down widow
    SWAP_BLIND = "swap_blind"
    SWAP = "swap"
    SWAP_ALL = "swap_all"
    NEW_WIDOW = "new_widow"
    PASS = "pass"
    KNOCK = "knock"
    SHOW = "show"  # with `blitz_last_turn`, a 31 or three aces is shown; the `laid` cards stay in the hand
    ROUND_END = "round_end"  # the nth of these goes with the nth result


class Event(NamedTuple):
    """Something that everyone saw. `laid` cards went face up onto the table, and `taken` cards left it for a hand.

    >>> game = Game(Rules(), ["Ann", "Bo"], seed=7)
    >>> game.play("take")
    >>> game.view(None).events[-1]
    Event(kind=<Happening.TAKE: 'take'>, seat=0, laid=(), taken=('AH',))
    """

    kind: Happening
    seat: int | None = None
    laid: Cards = ()
    taken: Cards = ()
