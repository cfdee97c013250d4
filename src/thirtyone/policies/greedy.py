"""The bot `greedy` makes its hand worth the most right now, and knocks at a fixed value."""

from thirtyone.policies.packed import (
    DISCARDING,
    DRAW,
    KNOCK,
    OPENING,
    PASS,
    SWAP_ALL,
    TAKE,
    PackedView,
    allows,
    discard,
    knocking_from,
    stands_after,
    swap,
)
from thirtyone.policies.primitives import hand_value, highest, lowest

BLIND_SWAP_AT = 13


def greedy(view: PackedView, knock_at: int) -> int:
    if view.phase == DISCARDING:
        return knocking_from(view, discard(best_discard(view.rules.scoring, view.hand, view.must_keep)[0]), knock_at)
    value = hand_value(view.rules.scoring, view.hand)
    if view.phase == OPENING:
        return SWAP_ALL if value <= BLIND_SWAP_AT else PASS
    good_enough = view.may_knock and value >= knock_at
    # Where a move may end with a knock, the hand can be raised first.
    if good_enough and not view.rules.knock_after_move:
        return KNOCK
    if view.rules.widow:
        move = best_allowed_swap(view, value)[0]
        if move == PASS:
            move = KNOCK if good_enough else hold(view, value >= knock_at)
        return move if move in (PASS, KNOCK) else knocking_from(view, move, knock_at)
    return TAKE if value_with_top(view) > value else DRAW


def hold(view: PackedView, content: bool) -> int:
    """Return the move of a player at a widow who has nothing to gain. Only one who is `content` will stand."""
    if allows(view, PASS) and (content or view.last_turn or not stands_after(view, PASS)):
        return PASS
    return best_allowed_swap(view, -1.0)[0] if view.may_swap else KNOCK


def best_allowed_swap(view: PackedView, value: float) -> tuple[int, float]:
    if not view.may_swap:
        return PASS, value
    return best_swap(view.rules.scoring, view.hand, view.face_up, value, allows(view, SWAP_ALL))


def best_discard(scoring: int, cards: int, must_keep: int) -> tuple[int, float]:
    """Of four cards, return the lowest whose loss leaves the best hand, and that hand's value."""
    choice, best, rest = 0, -1.0, cards
    for _ in range(4):
        card = lowest(rest)
        rest &= rest - 1
        value = hand_value(scoring, cards ^ 1 << card)
        if value > best and not must_keep >> card & 1:
            choice, best = card, value
    return choice, best


def value_with_top(view: PackedView) -> float:
    """Return the value of the best hand that keeps the top of the discard pile."""
    best, rest = 0.0, view.hand
    for _ in range(3):
        best = max(best, hand_value(view.rules.scoring, view.hand ^ (rest & -rest) | view.face_up))
        rest &= rest - 1
    return best


def best_swap(scoring: int, hand: int, widow: int, value: float, may_swap_all: bool = True) -> tuple[int, float]:
    """Return the swap that raises `value` most, or a pass, and the value it leaves.

    Between equals it gives the lowest card, takes the highest, and swaps one card rather than all.
    """
    choice, best, gives = PASS, value, hand
    while gives:
        give, takes = lowest(gives), widow
        gives &= gives - 1
        while takes:
            take = highest(takes)
            takes ^= 1 << take
            after = hand_value(scoring, hand ^ 1 << give | 1 << take)
            if after > best:
                choice, best = swap(give, take), after
    whole = hand_value(scoring, widow)
    return (SWAP_ALL, whole) if whole > best and may_swap_all else (choice, best)
