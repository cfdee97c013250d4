"""The numbers behind `steady`. `benchmarks/tune_steady.py` finds them."""

from typing import NamedTuple


class Weights(NamedTuple):
    # A hand's outlook, by how many cards of a suit it holds.
    one_bonus: float
    one_upgrade: float
    two_bonus: float
    two_upgrade: float
    three_upgrade: float
    ace_bonus: float
    pair_bonus: float
    second_suit: float
    # The gain that a face-up card must bring.
    take_base: float
    take_slope: float
    last_needed: float
    last_gain: float
    blind_swap: float
    shown_cost: float
    # The cost of a card left to the next player, by how many of its suit they are known to hold.
    gift_any: float
    gift_one: float
    gift_two: float
    gift_floor: float
    gift_blitz: float
    gift_widow: float
    gift_crowd: float
    # The guess at an opponent's value, by lap and by the cards they are known to hold.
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
    # The value worth a knock.
    knock_base: float
    knock_weakest: float
    knock_lap: float
    knock_gift: float
    knock_gain: float
    knock_cheap: float
    knock_always: float


# fmt: off
PILE = Weights(
    6.09, 0.11, 1.91, 0.11, -0.03, 0.85, 0.8, 0.11, -1.04, 0.28, 0.04, 8.04, 12.0, 0.04, 0.16, 0.58, 0.59,
    4.25, 6.61, 0.32, 1.02, 14.4, 12.93, 4.95, 1.44, 3.31, 0.65, 7.53, -0.08, 0.45, 24.1, 1.2, 29.0, 1.02,
    0.34, 0.02, 0.19, 2.01, 29.0,
)
WIDOW = Weights(
    -2.62, -0.12, 0.86, 0.01, 0.29, 0.52, 1.81, 0.22, 0.14, 0.17, -0.04, 4.28, 14.07, 0.08, -0.19, 0.73, 0.94,
    2.27, 6.54, 0.42, 0.77, 15.83, 9.94, 2.87, 4.34, 1.96, 0.66, 5.41, -0.13, 0.43, 26.64, 5.64, 29.59, -0.24,
    0.39, 1.23, 0.71, 3.99, 30.0,
)
# fmt: on
