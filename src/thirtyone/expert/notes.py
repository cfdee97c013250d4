"""Keeps what an attentive player remembers of each seat, as a row of whole numbers made only from public events."""

from typing import Any, TypeAlias

from thirtyone.policies.greedy import best_swap
from thirtyone.policies.packed import DISCARD, DRAW, KNOCK, PASS, SWAP, TAKE, action_of, given, points, suit_of, taken
from thirtyone.policies.packed_rules import PackedRules
from thirtyone.policies.primitives import count, hand_value, lowest

Row: TypeAlias = Any  # a list, or in the kernel an array
Rows: TypeAlias = Any

# For this round a row holds the last move, how many face-up cards were taken and how many turns went without, the
# last card taken and the last given (plus one), the cards turned down, the value that those show the hand to have,
# the cards that changed places in the last swap, and how many swaps came after everyone else had passed.
LAST, PICKS, IDLES, TOOK, GAVE, REJECTED, FLOOR, EXCHANGED, REOPENED = range(9)
# For the game it holds the lives with the bus as one, rounds shown, knocks, and the extremes of the values shown.
LIVES, ROUNDS, KNOCKS, LOWEST_KNOCK, HIGHEST_UNKNOCKED = range(9, 14)
# These tallies tell a simple player from a strong one. They count the moves that could be judged and the telling ones
# among them (see `note_style`), then the chances to leave the next player a card of their suit and the times it was.
JUDGED, TELLING, COULD_FEED, FED = range(14, 18)
COLUMNS = 18
# A tally has four bits for each of the latest rounds, so that older events need never be read.
TALLIED_ROUNDS = 6

NOTHING_YET, DREW, TOOK_TOP, SWAPPED, SWAPPED_ALL, PASSED, KEPT, SWAPPED_BLIND = range(8)


def forget_round(row: Row) -> None:
    for column in range(LIVES):
        row[column] = 0
    for column in range(JUDGED, COLUMNS):
        row[column] = row[column] << 4 & (1 << 4 * TALLIED_ROUNDS) - 1


def tally(row: Row, column: int) -> int:
    result = 0
    for age in range(TALLIED_ROUNDS):
        result += row[column] >> 4 * age & 15
    return result


def _count(row: Row, column: int) -> None:
    row[column] += row[column] & 15 < 15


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


def note_swap(row: Row, moved: int, others_passed: bool) -> None:
    """Update a seat's row for a turn at a widow, in which the `moved` cards changed places."""
    if moved:
        row[EXCHANGED] = moved
        row[REOPENED] += others_passed


def note_style(row: Row, move: int, face_up: int, moved: int, known: int, next_known: int, rules: PackedRules) -> None:
    """Update a seat's tallies for a turn while nobody stands. `moved` came or went, and `known` is as the move left it.

    With a pile it is telling to take a low card. With a widow, it is telling to keep less than the most, which shows
    only in a hand that is all known.
    """
    action, laid = action_of(move), moved & ~known
    if rules.widow and count(known) == 3 and action != KNOCK:
        _count(row, JUDGED)
        before, after = hand_value(rules.scoring, known ^ moved), hand_value(rules.scoring, known)
        if after < best_swap(rules.scoring, known ^ moved, face_up, before)[1]:
            _count(row, TELLING)
    elif action in (DRAW, TAKE):
        _count(row, JUDGED)
        if action == TAKE and points(lowest(face_up)) <= 7:
            _count(row, TELLING)
    if laid and next_known:
        _count(row, COULD_FEED)
        while laid and not (next_known & suit_of(lowest(laid)) and points(lowest(laid)) >= 7):
            laid &= laid - 1
        if laid:
            _count(row, FED)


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
