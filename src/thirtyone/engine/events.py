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
    ROUND_END = "round_end"  # the nth of these goes with the nth result


class Event(NamedTuple):
    """One public happening. The cards `laid` came face up on the table, and those `taken` went from there to a hand."""

    kind: Happening
    seat: int | None = None
    laid: Cards = ()
    taken: Cards = ()
