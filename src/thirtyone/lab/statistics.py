"""Win rates and their intervals. The games of one deal share their cards, so together they are one sample."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    rate: float
    low: float
    high: float


def win_rate(wins: int, wins_squared: int, deals: int, players: int) -> Estimate:
    """The share of games won, with a 95% interval, from the sums of each deal's wins and of their squares.

    It is Wilson's interval for as many independent games as would give the variance seen between deals.
    """
    rate = wins / (deals * players)
    if deals < 2:
        return Estimate(rate, 0.0, 1.0)
    # One more deal, a win away from the mean, keeps a short match that saw no variance from claiming there is none.
    variance = (wins_squared - wins * wins / deals + 1) / deals / players**2
    games = deals * (rate * (1 - rate) / variance if 0 < rate < 1 else 1)
    square = _student(deals - 1) ** 2 / games
    middle = (rate + square / 2) / (1 + square)
    half = sqrt(square * rate * (1 - rate) + square**2 / 4) / (1 + square)
    return Estimate(rate, max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half)))


def _student(freedom: int) -> float:
    """Student's t at 97.5%, by its series in the normal quantile."""
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
