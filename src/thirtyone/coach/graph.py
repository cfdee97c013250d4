"""A review's graph: the chance of winning over a game, adjusted for how well each seat played."""

import random
from functools import lru_cache
from math import exp, log, sqrt
from typing import NamedTuple

from thirtyone.coach.verdict import Verdict
from thirtyone.engine.view import View
from thirtyone.expert.equity import chance
from thirtyone.expert.position import full_lives
from thirtyone.protocol.coach import Point

# The weights of `terms` in the log odds of winning. `benchmarks/honesty.py --fit` fits them anew.
WEIGHTS = {"pile": (1.0, 0.47, 0.55), "widow": (1.02, 0.61, 0.81)}
# A few wild rounds say little more than one does, so waste levels off, and is at half its most at this many lives.
HALF_WASTE = 0.3
# With a widow, a search can find a move that is better than the net thinks, so this much of each loss is not counted.
BENEFIT_OF_DOUBT = {"pile": 0.0, "widow": 0.1}
# The highest chance that is shown before a game is over.
SUREST = 0.99
PLAYOUTS = 1000


class Estimate(NamedTuple):
    """The chance of winning at one point of a game, assuming equally strong players."""

    round: int
    lives: list[int]
    among_equals: float  # 0 or 1 only once the seat has lost or won
    settled: bool


def at_decision(verdict: Verdict) -> Estimate:
    view = verdict.view
    among_equals = _by_lives(view, view.seat or 0) + verdict.stake * verdict.advised.worth
    return Estimate(len(view.results) + 1, full_lives(view), _clamp(among_equals), False)


def between_rounds(view: View, seat: int) -> Estimate:
    is_decided = view.winner is not None or seat in view.out
    among_equals = float(view.winner == seat) if is_decided else _clamp(_by_lives(view, seat))
    return Estimate(len(view.results), full_lives(view), among_equals, True)


def _by_lives(view: View, seat: int) -> float:
    lives, limit = full_lives(view), view.rules.round_limit
    return _with_limit(tuple(lives), max(1, limit - len(view.results)))[seat] if limit else chance(lives, seat)


@lru_cache(maxsize=64)
def _with_limit(lives: tuple[int, ...], rounds: int) -> list[float]:
    """Return each seat's chance if the most lives win after so many rounds, each of which costs anyone a life."""
    rng, wins = random.Random(31), [0] * len(lives)
    for _ in range(PLAYOUTS):
        left, played = {seat: count for seat, count in enumerate(lives) if count}, 0
        while len(left) > 1 and (played < rounds or [*left.values()].count(max(left.values())) > 1):
            loser, played = rng.choice([*left]), played + 1
            left[loser] -= 1
            if not left[loser]:
                del left[loser]
        wins[max(left, key=left.__getitem__)] += 1
    return [count / PLAYOUTS for count in wins]


def terms(estimate: Estimate, seat: int, waste: list[float]) -> tuple[float, ...]:
    """Return the log odds among equals, the opponents' `waste` and the seat's own, scaled by the lives in play."""
    others = [(lives, each) for at, (lives, each) in enumerate(zip(estimate.lives, waste, strict=True)) if at != seat]
    total, even = sum(lives for lives, _ in others), estimate.among_equals
    theirs, scale = sum(lives * each for lives, each in others) / total, sqrt(total + estimate.lives[seat])
    gained, lost = (scale * each / (each + HALF_WASTE) for each in (theirs, waste[seat]))
    return log(even / (1 - even)), gained, -lost


def point(estimate: Estimate, seat: int, waste: list[float], exchange: str) -> Point:
    """Return the graph's point for an estimate. `waste` holds each seat's `Account.waste`.

    The first point is the even start, from which luck is counted.
    """
    if estimate.among_equals in (0, 1):
        return Point(estimate.round, estimate.among_equals, True)
    if not estimate.round:
        return Point(0, round(1 / len(waste), 4), True)
    log_odds = sum(weight * term for weight, term in zip(WEIGHTS[exchange], terms(estimate, seat, waste), strict=True))
    return Point(estimate.round, round(_clamp(1 / (1 + exp(-log_odds))), 4), estimate.settled)


def _clamp(share: float) -> float:
    return min(SUREST, max(1 - SUREST, share))
