"""Holds the policies that play by chance. `luck` is a fresh random number below 2**31."""

from thirtyone.policies.greedy import best_swap, greedy, value_with_top
from thirtyone.policies.packed import (
    DISCARDING,
    DRAW,
    KNOCK,
    OPENING,
    PASS,
    SWAP_ALL,
    TAKE,
    PackedView,
    discard,
    nth,
    swap,
)
from thirtyone.policies.primitives import count, hand_value


def random(view: PackedView, luck: int) -> int:
    """Make any legal move, each as likely."""
    if view.phase == DISCARDING:
        cards = view.hand ^ view.must_keep
        return discard(nth(cards, luck % count(cards)))
    if view.phase == OPENING:
        return SWAP_ALL if luck % 2 else PASS
    if view.rules.widow:
        pick = luck % (12 if view.may_knock else 11)
        if pick < 9:
            return swap(nth(view.hand, pick // 3), nth(view.face_up, pick % 3))
        return (SWAP_ALL, PASS, KNOCK)[pick - 9]
    pick = luck % (3 if view.may_knock or view.knocker >= 0 else 2)
    return (DRAW, TAKE, KNOCK if view.may_knock else PASS)[pick]


def beginner(view: PackedView, luck: int) -> int:
    """Play for the value in hand and watch nobody, knock at a random value, and overlook some modest gains."""
    margin, careless = luck % 9, luck // 9 % 4 == 0
    if view.phase == DISCARDING:
        return greedy(view, 31)
    value = hand_value(view.rules.scoring, view.hand)
    if view.phase == OPENING:
        return SWAP_ALL if value <= 10 + margin else PASS
    offered = (
        best_swap(view.rules.scoring, view.hand, view.face_up, value)[1] if view.rules.widow else value_with_top(view)
    )
    if offered >= 31:
        return greedy(view, 33)
    if careless and offered < value + 6 and view.knocker < 0 and value < 27:
        return PASS if view.rules.widow else DRAW
    return greedy(view, 21 + margin)
