"""Represents a View and a move as plain integers, which compiled code can use."""

from typing import NamedTuple

from thirtyone.policies.packed_rules import FINAL_PASS, LAST_SWAP_ALL, NO_PASSING, NO_SWAP_ALL, PackedRules
from thirtyone.policies.primitives import count, hand_value, highest, lowest

OPENING, TURN, DISCARDING = range(3)
DRAW, TAKE, DISCARD, SWAP, SWAP_ALL, PASS, KNOCK = range(7)
THEN_KNOCK = 1 << 15  # added to a discard or a swap that ends with a knock

CLUBS = 0x1111111111111  # shifted left by a suit's number, that suit
NOBODY = -1


class PackedView(NamedTuple):
    """What the player to move may know. Sets of cards are bit masks."""

    phase: int
    hand: int
    face_up: int
    unseen: int  # the cards whose place this player does not know
    must_keep: int  # the card just taken, where it may not be thrown back
    may_knock: bool
    may_swap: bool  # false after a swap of all, where that is a player's last
    last_turn: bool
    players: int  # still in
    movers: int  # the opponents who are not standing
    # Eight sets: what each opponent was seen to pick up. The movers come first, from the left, and then the rest.
    known: tuple[int, ...]
    knocker: int  # an index into `known`, or NOBODY
    swapped_all: int  # a bit for each index into `known` that may swap no more
    turns: int
    rules: PackedRules


def discard(give: int) -> int:
    return DISCARD | give << 3


def swap(give: int, take: int) -> int:
    return SWAP | give << 3 | take << 9


def action_of(move: int) -> int:
    return move & 7


def given(move: int) -> int:
    return move >> 3 & 63


def taken(move: int) -> int:
    return move >> 9 & 63


def knocks(move: int) -> bool:
    return move == KNOCK or move & THEN_KNOCK != 0


def hand_after(view: PackedView, move: int) -> int:
    return exchanged(view.hand, view.face_up, move)


def exchanged(hand: int, widow: int, move: int) -> int:
    """Return the hand that a discard or a swap leaves."""
    if action_of(move) == SWAP_ALL:
        return widow
    return hand ^ 1 << given(move) | (1 << taken(move) if action_of(move) == SWAP else 0)


def turn_allows_knock(rules: PackedRules, turns: int, players: int) -> bool:
    """With `hand_allows_knock`, this is the engine's `knock_refusal` for both the kernel and the bots."""
    return bool(rules.passing != FINAL_PASS and (rules.first_lap_knock != 0 or turns >= players))


def hand_allows_knock(rules: PackedRules, hand: int) -> bool:
    return not rules.knock_minimum or bool(hand_value(rules.scoring, hand) >= rules.knock_minimum)


def widow_actions(rules: PackedRules, last_turn: bool, may_swap: bool, may_knock: bool) -> int:
    """Return a bit for each action that a turn at a widow allows."""
    may_pass = rules.passing != NO_PASSING or last_turn or not (may_swap or may_knock)
    may_swap_all = may_swap and rules.swap_all != NO_SWAP_ALL
    return may_swap << SWAP | may_swap_all << SWAP_ALL | may_pass << PASS | may_knock << KNOCK


def allows(view: PackedView, action: int) -> bool:
    """Return whether this turn at a widow allows an action."""
    return widow_actions(view.rules, view.last_turn, view.may_swap, view.may_knock) >> action & 1 == 1


def stands_after(view: PackedView, move: int) -> bool:
    """Return whether the player has no more turns in this round, after a move that is not the opening."""
    if view.last_turn or knocks(move):
        return True
    return bool(view.rules.passing == FINAL_PASS and (move == PASS or is_last_swap(view.rules, move)))


def is_last_swap(rules: PackedRules, move: int) -> bool:
    return bool(action_of(move) == SWAP_ALL and rules.swap_all == LAST_SWAP_ALL)


def next_may_take(view: PackedView) -> bool:
    """Return whether anyone moves next who may take from the face-up cards."""
    return view.movers > 0 and not view.swapped_all & 1


def may_knock_after(view: PackedView, hand: int) -> bool:
    """Return whether a discard or a swap of this turn may end with a knock, if it leaves `hand`."""
    if not view.rules.knock_after_move or view.last_turn or view.phase == OPENING:
        return False
    return turn_allows_knock(view.rules, view.turns, view.players) and hand_allows_knock(view.rules, hand)


def knocking_from(view: PackedView, move: int, lowest_value: float) -> int:
    """End a discard or a swap with a knock, if the rules allow it and the hand reaches `lowest_value` but not 31."""
    if not view.rules.knock_after_move:
        return move
    hand = hand_after(view, move)
    wanted = lowest_value <= hand_value(view.rules.scoring, hand) < 31
    return move | THEN_KNOCK if wanted and may_knock_after(view, hand) else move


def points(card: int) -> int:
    return 11 if card >= 48 else min((card >> 2) + 2, 10)


def suit_of(card: int) -> int:
    """Return the set of all cards in this card's suit."""
    return CLUBS << (card & 3)


def rank_of(card: int) -> int:
    """Return the set of all cards of this card's rank."""
    return 15 << (card & ~3)


def is_low_widow(cards: int) -> bool:
    """Return whether three cards are a 7, an 8 and a 9."""
    return cards & 15 << 20 != 0 and cards & 15 << 24 != 0 and cards & 15 << 28 != 0


def total(cards: int) -> int:
    """Add up the points of a set of cards, whatever their suits."""
    result = 0
    while cards:
        result += points(lowest(cards))
        cards &= cards - 1
    return result


def nth(cards: int, place: int) -> int:
    """Return the card at an index in a set, counted from the lowest."""
    for _ in range(place):
        cards &= cards - 1
    return lowest(cards)


def counting(hand: int, value: float, best_suit: bool) -> int:
    """Return the cards that count toward a hand's value. With `best_suit`, a single card outranks a pair."""
    top = 1 << highest(hand)
    if not (best_suit and total(top) == value):
        for suit in range(4):
            cards = hand & CLUBS << suit
            if count(cards) > 1 and total(cards) == value:
                return cards
    return top


def rank_digits(cards: int) -> int:
    """Return the ranks, highest first, as the digits of one number."""
    digits = 0
    for _ in range(3):
        digits <<= 4
        if cards:
            digits |= (highest(cards) >> 2) + 1
            cards ^= 1 << highest(cards)
    return digits
