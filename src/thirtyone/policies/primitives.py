"""The few operations on card sets that the kernel replaces with machine instructions and tables.

A card set is a bit mask in which bit `card.number` stands for a card.
"""

from functools import cache
from itertools import product

from thirtyone.engine.cards import CARDS
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import score_hand

# These are all the ways to value a hand, as (best_suit, three_of_a_kind, three_aces). A `scoring` is an index here.
SCORINGS = tuple(product((False, True), (0, 30, 30.5), (False, True)))


def scoring_of(rules: Rules) -> int:
    return SCORINGS.index((rules.best_suit, rules.three_of_a_kind, rules.three_aces))


@cache
def rules_for(scoring: int) -> Rules:
    best_suit, three_of_a_kind, three_aces = SCORINGS[scoring]
    return Rules(best_suit=best_suit, three_of_a_kind=three_of_a_kind, three_aces=three_aces)


def lowest(cards: int) -> int:
    """Return the number of the lowest card in a set that is not empty."""
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    """Return the number of the highest card in a set that is not empty."""
    return cards.bit_length() - 1


def count(cards: int) -> int:
    return cards.bit_count()


def hand_value(scoring: int, hand: int) -> float:
    """Return the value of a set of three cards."""
    cards = CARDS[lowest(hand)], CARDS[lowest(hand & (hand - 1))], CARDS[highest(hand)]
    return score_hand(cards, rules_for(scoring)).value
