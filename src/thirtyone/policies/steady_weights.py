"""The numbers behind `steady`. `benchmarks/tune_steady.py` finds them."""

from typing import NamedTuple


class SteadyWeights(NamedTuple):
    # The weights for a hand's outlook, by how many cards of a suit it holds.
    one_bonus: float
    one_upgrade: float
    two_bonus: float
    two_upgrade: float
    three_upgrade: float
    ace_bonus: float
    pair_bonus: float
    second_suit: float
    # The weights for the gain that a face-up card must bring.
    take_base: float
    take_slope: float
    last_needed: float
    last_gain: float
    blind_swap: float
    shown_cost: float
    # The weights for the cost of a card left to the next player, by how many of its suit they are known to hold.
    gift_any: float
    gift_one: float
    gift_two: float
    gift_floor: float
    gift_blitz: float
    gift_widow: float
    gift_crowd: float
    # The weights for the guess at an opponent's value, by lap and by the cards they are known to hold.
    guess_start: float
    guess_rise: float
    guess_pace: float
    guess_short_deck: float
    guess_one: float
    guess_one_points: float
    guess_two: float
    guess_mixed: float
    guess_three: float
    guess_knocker: float
    crowd: float
    # The weights for the value that is worth a knock.
    knock_base: float
    knock_weakest: float
    knock_lap: float
    knock_gift: float
    knock_gain: float
    knock_cheap: float
    knock_always: float


PILE = SteadyWeights(
    one_bonus=6.09,
    one_upgrade=0.11,
    two_bonus=1.91,
    two_upgrade=0.11,
    three_upgrade=-0.03,
    ace_bonus=0.85,
    pair_bonus=0.8,
    second_suit=0.11,
    take_base=-1.04,
    take_slope=0.28,
    last_needed=0.04,
    last_gain=8.04,
    blind_swap=12.0,
    shown_cost=0.04,
    gift_any=0.16,
    gift_one=0.58,
    gift_two=0.59,
    gift_floor=4.25,
    gift_blitz=6.61,
    gift_widow=0.32,
    gift_crowd=1.02,
    guess_start=14.4,
    guess_rise=12.93,
    guess_pace=4.95,
    guess_short_deck=1.44,
    guess_one=3.31,
    guess_one_points=0.65,
    guess_two=7.53,
    guess_mixed=-0.08,
    guess_three=0.45,
    guess_knocker=24.1,
    crowd=1.2,
    knock_base=29.0,
    knock_weakest=1.02,
    knock_lap=0.34,
    knock_gift=0.02,
    knock_gain=0.19,
    knock_cheap=2.01,
    knock_always=29.0,
)
WIDOW = SteadyWeights(
    one_bonus=-2.62,
    one_upgrade=-0.12,
    two_bonus=0.86,
    two_upgrade=0.01,
    three_upgrade=0.29,
    ace_bonus=0.52,
    pair_bonus=1.81,
    second_suit=0.22,
    take_base=0.14,
    take_slope=0.17,
    last_needed=-0.04,
    last_gain=4.28,
    blind_swap=14.07,
    shown_cost=0.08,
    gift_any=-0.19,
    gift_one=0.73,
    gift_two=0.94,
    gift_floor=2.27,
    gift_blitz=6.54,
    gift_widow=0.42,
    gift_crowd=0.77,
    guess_start=15.83,
    guess_rise=9.94,
    guess_pace=2.87,
    guess_short_deck=4.34,
    guess_one=1.96,
    guess_one_points=0.66,
    guess_two=5.41,
    guess_mixed=-0.13,
    guess_three=0.43,
    guess_knocker=26.64,
    crowd=5.64,
    knock_base=29.59,
    knock_weakest=-0.24,
    knock_lap=0.39,
    knock_gift=1.23,
    knock_gain=0.71,
    knock_cheap=3.99,
    knock_always=30.0,
)
