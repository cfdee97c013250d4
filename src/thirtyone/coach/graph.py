"""A review's graph: the chance of winning over a game, if all played equally well.

Real players differ, so it shows the ups and downs of a game, and no screen gives it as a percentage.
"""

import random
from functools import lru_cache

from thirtyone.coach.verdict import Verdict
from thirtyone.engine.view import View
from thirtyone.expert.equity import chance
from thirtyone.expert.position import full_lives
from thirtyone.protocol.coach import Point

# The highest chance before a game is over.
SUREST = 0.99
PLAYOUTS = 1000


def at_decision(verdict: Verdict) -> Point:
    view = verdict.view
    estimate = _by_lives(view, view.seat or 0) + verdict.stake * verdict.advised.worth
    return Point(len(view.results) + 1, _clamp(estimate), False)


def between_rounds(view: View, seat: int) -> Point:
    if view.winner is not None or seat in view.out:
        return Point(len(view.results), float(view.winner == seat), True)
    return Point(len(view.results), _clamp(_by_lives(view, seat) if view.results else 1 / len(view.players)), True)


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


def _clamp(share: float) -> float:
    return round(min(SUREST, max(1 - SUREST, share)), 4)
