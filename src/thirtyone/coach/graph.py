"""A review's graph: the chance of winning over a game, adjusted for how well each seat played."""

from math import exp, log, sqrt
from typing import NamedTuple

from thirtyone.coach.verdict import Verdict
from thirtyone.expert.equity import chance
from thirtyone.expert.position import full_lives
from thirtyone.protocol.coach import Point

# The log odds per unit of `edge`. `benchmarks/honesty.py --fit` finds it.
SKILL = {"pile": 0.8, "widow": 0.8}
# With a widow, a search can find a move that is better than the net thinks, so this much of each loss is not counted.
BENEFIT_OF_DOUBT = {"pile": 0.0, "widow": 0.1}
# With a pile, a 31 overturns a long lead more often than single lost lives would, so its log odds count for less.
LEAD = {"pile": 0.95, "widow": 1.0}
# The highest chance that is shown before a game is over.
SUREST = 0.99


class Estimate(NamedTuple):
    """The chance of winning at one point of a game, assuming equally strong players."""

    round: int
    lives: list[int]
    among_equals: float
    settled: bool


def at_decision(verdict: Verdict) -> Estimate:
    view = verdict.view
    lives = full_lives(view)
    among_equals = chance(lives, view.seat or 0) + verdict.stake * verdict.advised.worth
    return Estimate(len(view.results) + 1, lives, among_equals, False)


def edge(estimate: Estimate, seat: int, waste: list[float]) -> float:
    """Return a seat's advantage in `waste` over the remaining opponents, scaled by the lives still in play."""
    others = [(lives, each) for at, (lives, each) in enumerate(zip(estimate.lives, waste, strict=True)) if at != seat]
    total = sum(lives for lives, _ in others)
    return (sum(lives * each for lives, each in others) / total - waste[seat]) * sqrt(total + estimate.lives[seat])


def point(estimate: Estimate, seat: int, waste: list[float], exchange: str) -> Point:
    """Return the graph's point for an estimate. `waste` holds each seat's `Account.waste`.

    The first point is the even start, from which luck is counted.
    """
    if estimate.settled and estimate.lives[seat] in (0, sum(estimate.lives)):
        return Point(estimate.round, float(estimate.lives[seat] > 0), True)
    if not estimate.round:
        return Point(0, round(1 / len(waste), 4), True)
    even = _clamp(estimate.among_equals)
    log_odds = LEAD[exchange] * log(even / (1 - even)) + SKILL[exchange] * edge(estimate, seat, waste)
    return Point(estimate.round, round(_clamp(1 / (1 + exp(-log_odds))), 4), estimate.settled)


def _clamp(share: float) -> float:
    return min(SUREST, max(1 - SUREST, share))
