"""The policies that play by chance. `rand` is a fresh random number below 2**31."""

from thirtyone.policies.greedy import best_allowed_swap, greedy, hold, value_with_top
from thirtyone.policies.packed import (
    DISCARD,
    DISCARDING,
    DRAW,
    KNOCK,
    OPENING,
    PASS,
    SWAP,
    SWAP_ALL,
    TAKE,
    THEN_KNOCK,
    PackedView,
    action_of,
    discard,
    hand_after,
    may_knock_after,
    nth,
    swap,
    widow_actions,
)
from thirtyone.policies.primitives import count, hand_value


def random(view: PackedView, rand: int) -> int:
    size, closing = count_single_moves(view), 0
    for place in range(size if view.rules.knock_after_move and view.phase != OPENING else 0):
        move = single_move(view, place)
        if action_of(move) in (DISCARD, SWAP, SWAP_ALL):
            closing |= may_knock_after(view, hand_after(view, move)) << place
    pick = rand % (size + count(closing))
    return single_move(view, pick) if pick < size else single_move(view, nth(closing, pick - size)) | THEN_KNOCK


def count_single_moves(view: PackedView) -> int:
    """Count the legal moves, apart from those that end with a knock."""
    if view.phase == DISCARDING:
        return count(view.hand ^ view.must_keep)
    if view.phase == OPENING:
        return 2
    if view.rules.widow:
        return 9 * view.may_swap + count(_cardless_actions(view))
    return 3 if view.may_knock or view.last_turn else 2


def single_move(view: PackedView, place: int) -> int:
    if view.phase == DISCARDING:
        return discard(nth(view.hand ^ view.must_keep, place))
    if view.phase == OPENING:
        return SWAP_ALL if place else PASS
    if not view.rules.widow:
        return (DRAW, TAKE, KNOCK if view.may_knock else PASS)[place]
    if place < 9 * view.may_swap:
        return swap(nth(view.hand, place // 3), nth(view.face_up, place % 3))
    return nth(_cardless_actions(view), place - 9 * view.may_swap)


def _cardless_actions(view: PackedView) -> int:
    return widow_actions(view.rules, view.last_turn, view.may_swap, view.may_knock) & ~(1 << SWAP)


def beginner(view: PackedView, rand: int) -> int:
    """Play for the value in hand and watch nobody, knock at a random value, and overlook some modest gains."""
    margin, careless = rand % 9, rand // 9 % 4 == 0
    if view.phase == DISCARDING:
        return greedy(view, 21 + margin)
    value = hand_value(view.rules.scoring, view.hand)
    if view.phase == OPENING:
        return SWAP_ALL if value <= 10 + margin else PASS
    offered = best_allowed_swap(view, value)[1] if view.rules.widow else value_with_top(view)
    if offered >= 31:
        return greedy(view, 33)
    if careless and offered < value + 6 and not view.last_turn and value < 27:
        return hold(view, value >= 21 + margin) if view.rules.widow else DRAW
    return greedy(view, 21 + margin)
