"""Keeps what an attentive player remembers of each seat, as a row of whole numbers made only from public events."""

from typing import Any, TypeAlias

from thirtyone.policies.packed import DISCARD, DRAW, KNOCK, PASS, SWAP, TAKE, action_of, given, suit_of, taken
from thirtyone.policies.primitives import hand_value, lowest

Row: TypeAlias = Any  # a list, or in the kernel an array
Rows: TypeAlias = Any

# For this round a row holds the last move, how many face-up cards were taken and how many turns went without, the
# last card taken and the last given (plus one), the cards turned down, and the value that those show the hand to have.
LAST, PICKS, IDLES, TOOK, GAVE, REJECTED, FLOOR = range(7)
# For the game it holds the lives with the bus as one, rounds shown, knocks, and the extremes of the values shown.
LIVES, ROUNDS, KNOCKS, LOWEST_KNOCK, HIGHEST_UNKNOCKED = range(7, 12)
COLUMNS = 12

NOTHING_YET, DREW, TOOK_TOP, SWAPPED, SWAPPED_ALL, PASSED, KEPT, SWAPPED_BLIND = range(8)


def forget_round(row: Row) -> None:
    for column in range(LIVES):
        row[column] = 0


def note_move(row: Row, move: int, opening: bool, face_up: int, scoring: int, widow: bool) -> None:
    """Update a seat's row for its move. `face_up` is as it was before the move."""
    action = action_of(move)
    if opening:
        row[LAST] = KEPT if action == PASS else SWAPPED_BLIND
    elif action == DISCARD:
        _note_given(row, given(move))
    elif action == TAKE:
        _note_taken(row, lowest(face_up), TOOK_TOP)
    elif action == SWAP:
        _note_taken(row, taken(move), SWAPPED)
        _note_given(row, given(move))
        row[FLOOR] = min(30, max(row[FLOOR] + 1, int(hand_value(scoring, face_up))))
    elif action in (DRAW, PASS):
        row[LAST] = DREW if action == DRAW else PASSED
        row[IDLES] += 1
        row[REJECTED] |= face_up
        if widow:
            row[FLOOR] = min(30, max(row[FLOOR], int(hand_value(scoring, face_up))))
    elif action != KNOCK:
        row[LAST], row[TOOK], row[REJECTED] = SWAPPED_ALL, 0, 0
        row[PICKS] += 1
        row[FLOOR] = min(30, int(hand_value(scoring, face_up)))


def _note_taken(row: Row, card: int, how: int) -> None:
    # What was turned down while collecting another suit says nothing of this one.
    if not (row[TOOK] and suit_of(row[TOOK] - 1) == suit_of(card)):
        row[REJECTED] &= ~suit_of(card)
    row[LAST], row[TOOK] = how, card + 1
    row[PICKS] += 1


def _note_given(row: Row, card: int) -> None:
    row[GAVE] = card + 1
    row[REJECTED] |= 1 << card


def note_showdown(row: Row, value: float, knocked: bool) -> None:
    row[ROUNDS] += 1
    if knocked:
        row[LOWEST_KNOCK] = min(row[LOWEST_KNOCK], int(value)) if row[KNOCKS] else int(value)
        row[KNOCKS] += 1
    elif value < 31:
        row[HIGHEST_UNKNOCKED] = max(row[HIGHEST_UNKNOCKED], int(value))
