"""Reads what an opponent may hold from the notes on them, with small helpers that the features share."""

from thirtyone.expert import inputs
from thirtyone.expert.notes import FLOOR, IDLES, REJECTED, TOOK, Row
from thirtyone.policies.packed import CLUBS, PackedView, points, suit_of, total
from thirtyone.policies.packed_rules import FINAL_PASS
from thirtyone.policies.primitives import count, hand_value, highest

# A reading has a row for each opponent: the suit they seem to collect, how many of it they are known to hold (3 if the
# whole hand is known), the best card of it that they turned down, a guess at their value, and all they turned down.
SUIT, HELD, REFUSED, GUESS, TURNED_DOWN = range(5)
READING_COLUMNS = 5


def read_opponent(view: PackedView, place: int, row: Row, read: Row) -> None:
    known, idles = view.known[place], min(row[IDLES], 4)
    suit = 0
    if known:
        suit = suit_of(row[TOOK] - 1 if row[TOOK] and known >> (row[TOOK] - 1) & 1 else highest(known))
    held, worth = count(known & suit), total(known & suit)
    refused = points(highest(row[REJECTED] & suit)) if row[REJECTED] & suit else 0
    if count(known) == 3:
        held, guess = 3, int(hand_value(view.rules.scoring, known))
    else:
        if held == 2:
            guess = worth + max(refused + 1, 3 + idles)
        elif held == 1:
            guess = worth + max(2 * refused + 2, 8 + idles) if count(known) == 1 else worth + 8
        else:
            guess = 14 + 2 * idles + (4 if view.rules.short_deck else 0)
        guess = min(30, max(guess, row[FLOOR] + 2, 26 if chose_to_stand(view, place) else 0))
    read[SUIT], read[HELD], read[REFUSED], read[GUESS], read[TURNED_DOWN] = suit, held, refused, guess, row[REJECTED]


def chose_to_stand(view: PackedView, place: int) -> bool:
    """Return whether an opponent has knocked, or has made the final pass that takes a knock's place."""
    return bool(place == view.knocker or (view.rules.passing == FINAL_PASS and place >= view.movers))


def gap(difference: int) -> int:
    return max(0, min(difference + 12, inputs.GAPS - 1))


def main_suit(cards: int) -> int:
    """Return the suit of most of these cards, or else that of the highest."""
    for suit in range(4):
        if count(cards & CLUBS << suit) > 1:
            return CLUBS << suit
    return suit_of(highest(cards)) if cards else 0


def best_exchange(scoring: int, hand: int, face_up: int) -> int:
    """Return the most that a hand can be worth after taking one of the face-up cards, or none."""
    best = hand_value(scoring, hand)
    while face_up:
        card, rest = face_up & -face_up, hand
        face_up ^= card
        while rest:
            best = max(best, hand_value(scoring, hand ^ (rest & -rest) | card))
            rest &= rest - 1
    return int(best)
