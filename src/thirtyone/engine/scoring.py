"""The value of a hand."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from thirtyone.engine.cards import Cards, check_cards, in_order, read_cards
from thirtyone.engine.rules import PRESETS, Rules, check_rules
from thirtyone.language import Problem, tr

BLITZ = 31
THREE_ACES = 32


class Score(NamedTuple):
    """A hand's value, and the cards that count, highest first."""

    value: float
    cards: Cards

    @property
    def three_of_a_kind(self) -> bool:
        """Whether the hand scores as three of one rank."""
        return len(self.cards) == 3 and self.cards[0].rank == self.cards[2].rank


def score(cards: str | Iterable[str], rules: Rules = PRESETS["draw"]) -> Score:
    """Return the value of three cards, and the cards that count. Raise `ValueError` if they are not a hand.

    >>> score("AH 3H KS")
    Score(value=14, cards=('AH', '3H'))
    >>> score(["7h", "7s", "7d"], Rules.preset("schwimmen")).value
    30.5
    """
    check_rules(rules)
    hand = read_cards(cards)
    check_cards(hand, rules.deck)
    if len(hand) < 3:
        raise Problem(tr("too few cards: a hand is three, not {count}", count=len(hand)))
    if len(hand) > 3:
        raise Problem(tr("too many cards: a hand is three, not {count}", count=len(hand)))
    return score_hand(in_order(hand), rules)


def score_hand(hand: Cards, rules: Rules) -> Score:
    """Score three sorted cards, without validating them."""
    return _score(hand, rules.best_suit, rules.three_of_a_kind, rules.three_aces)


@cache
def _score(hand: Cards, best_suit: bool, three_of_a_kind: float, three_aces: bool) -> Score:
    low, middle, high = hand
    if low.rank == high.rank:
        if three_aces and high.rank == 14:
            return Score(THREE_ACES, hand[::-1])
        if three_of_a_kind:
            return Score(three_of_a_kind, hand[::-1])
    if low.suit == middle.suit == high.suit:
        return Score(low.points + middle.points + high.points, hand[::-1])
    for first, second, odd in ((high, middle, low), (high, low, middle), (middle, low, high)):
        if first.suit == second.suit:
            pair = first.points + second.points
            return Score(odd.points, (odd,)) if best_suit and odd.points >= pair else Score(pair, (first, second))
    return Score(high.points, (high,))
