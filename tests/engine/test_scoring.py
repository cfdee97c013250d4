from functools import cache
from itertools import combinations, permutations, product

import pytest

from harness.games import values_of
from harness.referee import count
from thirtyone import Rules, score
from thirtyone.engine.cards import CARDS
from thirtyone.engine.rules import OPTIONS
from thirtyone.engine.scoring import score_hand

HANDS = list(combinations(CARDS, 3))
SCORING = ("best_suit", "three_of_a_kind", "three_aces")
SETTINGS = list(product(*(values_of(OPTIONS[name]) for name in SCORING)))


@cache
def counts_by_suit(best_suit):
    """The count of each hand that is not of one rank, on which the other options have no bearing."""
    rules = Rules(best_suit=best_suit)
    return {hand: count(hand, rules) for hand in HANDS if len({card[0] for card in hand}) > 1}


@pytest.mark.parametrize("values", SETTINGS, ids=str)
def test_every_hand_agrees_with_an_independent_count(values):
    rules = Rules(**dict(zip(SCORING, values, strict=True)))
    assert len(HANDS) == 22_100
    counted = counts_by_suit(rules.best_suit)
    for hand in HANDS:
        value, cards = score_hand(hand, rules)
        assert (value, [card.rank - 2 for card in cards]) == (counted.get(hand) or count(hand, rules)), hand
        assert set(cards) <= set(hand)


@pytest.mark.parametrize(
    ("hand", "preset", "value", "counted"),
    [
        ("AH 3H KS", "draw", 14, "AH 3H"),
        ("AH 3H KS", "widow", 14, "AH 3H"),
        ("2H 3H KS", "draw", 10, "KS"),
        ("2H 3H KS", "widow", 5, "3H 2H"),
        ("6H 4H KS", "draw", 10, "KS"),
        ("TC JD QS", "draw", 10, "QS"),
        ("KC QD JS", "schwimmen", 10, "KC"),
        ("AS KS TS", "draw", 31, "AS KS TS"),
        ("7C 7D 7S", "schwimmen", 30.5, "7S 7D 7C"),
        ("AC AD AS", "schwimmen", 32, "AS AD AC"),
        ("AC AD AS", "draw", 11, "AS"),
    ],
)
def test_examples_in_any_order(hand, preset, value, counted):
    for cards in permutations(hand.split()):
        assert score(cards, Rules.preset(preset)) == (value, tuple(counted.split()))


@pytest.mark.parametrize(
    ("hand", "preset", "message"),
    [
        ("AH KH", "draw", "2"),
        ("", "draw", "0"),
        ("AH KH QH JH", "draw", "4"),
        ("AH KH ah", "draw", "A♥"),
        ("AH KH 6H", "schwimmen", "32.*6♥"),
    ],
)
def test_what_is_no_hand_is_refused(hand, preset, message):
    with pytest.raises(ValueError, match=message):
        score(hand, Rules.preset(preset))
