"""Turns lives into the chance of winning among equals. Lives here count the bus as one, and are 0 once a player is out.

Among equals each life lost is as likely to be anyone's. That is the same as each player losing lives at random
moments, at one rate, so the winner is whoever's last life goes latest. The sum below runs over those moments.
"""

from math import exp, factorial

from thirtyone.expert.notes import Row

MOMENTS, MAX_LIVES = 32, 21
# Moments are evenly spaced in the square root of time, in which a short life and a long one are about as uncertain.
_STEP = 0.25
_TIMES = [(_STEP * (moment + 1)) ** 2 for moment in range(MOMENTS)]


def _lost_exactly(lives: int, time: float) -> float:
    return exp(-time) * time**lives / factorial(lives)


# For each number of lives and each moment: the chance of going out just then, and that of being out by then.
GOING_OUT = [
    [2 * _STEP * time**0.5 * _lost_exactly(lives - 1, time) if lives else 0.0 for time in _TIMES]
    for lives in range(MAX_LIVES + 1)
]
OUT_BY = [
    [max(0.0, 1 - sum(_lost_exactly(lost, time) for lost in range(lives))) for time in _TIMES]
    for lives in range(MAX_LIVES + 1)
]


def going_out(lives: int, moment: int) -> float:
    return GOING_OUT[lives][moment]


def out_by(lives: int, moment: int) -> float:
    return OUT_BY[lives][moment]


def chance_with(own: int, lives: Row, seat: int) -> float:
    """Return a seat's chance of winning if it had `own` lives, and the other seats those in `lives`."""
    rivals = 0
    for other in range(len(lives)):
        rivals += other != seat and lives[other] > 0
    if not own or not rivals:
        return 1.0 if own else 0.0
    result = 0.0
    for moment in range(MOMENTS):
        outlasts = going_out(own, moment)
        for other in range(len(lives)):
            outlasts *= out_by(lives[other], moment) if other != seat else 1.0
        result += outlasts
    return result


def chance(lives: Row, seat: int) -> float:
    return chance_with(lives[seat], lives, seat)


def one_life(lives: Row, seat: int) -> float:
    """Return how much of the chance of winning goes with one life, which is the unit of the net's worth."""
    return max(1e-9, chance(lives, seat) - chance_with(lives[seat] - 1, lives, seat))


def worth_of(change: float, unit: float) -> float:
    """Return a change in the chance of winning in units of one life, up to three."""
    return max(-3.0, min(change / unit, 3.0))
