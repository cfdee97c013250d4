"""Turns a match's tally into win rates, their intervals and a verdict."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from thirtyone.lab.match import CAUSES, Match, Tally

STRONGER = "{name} is stronger than {rest}."
WEAKER = "{name} is weaker than {rest}."
UNDECIDED = "No clear difference between {name} and {rest}. Four times the games would halve the interval."
# For so few degrees of freedom, the series gives intervals that are too narrow.
_STUDENT = 12.706, 4.303, 3.182, 2.776, 2.571
_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    rate: float
    low: float
    high: float


def report(match: Match, tally: Tally, seconds: float) -> dict[str, Any]:
    """Return a match's report. Rates are per seat, so every bot's par is the same however many seats it fills."""
    bots = []
    for index, (entrant, (wins, squared, *losses)) in enumerate(zip(match.entrants, tally.rows, strict=True)):
        seats = match.lineup.count(index)
        rate, low, high = (each / seats for each in win_rate(wins, squared, tally.deals, match.players))
        bots.append(
            {
                "name": entrant.name,
                "seats": seats,
                "wins": wins,
                "win_rate": rate,
                "interval": [low, high],
                "rounds_lost": dict(zip(CAUSES, losses, strict=True)),
            }
        )
    return {
        "rules": match.rules.to_dict(),
        "players": match.players,
        "seed": match.seed,
        "games": tally.deals * match.players,
        "rounds": tally.rounds,
        "turns": tally.turns,
        "decisions": tally.decisions,
        "seconds": round(seconds, 3),
        "complete": tally.deals == match.deals,
        "par": 1 / match.players,
        "bots": bots,
        "verdict": _verdict(bots, 1 / match.players),
    }


def _verdict(bots: list[dict[str, Any]], par: float) -> str:
    """Judge only the first bot, because a 95% interval holds for one question and not for several."""
    if len(bots) == 1:
        return f"Only {bots[0]['name']} played, so there is nothing to compare."
    name, (low, high) = bots[0]["name"], bots[0]["interval"]
    rest = bots[1]["name"] if len(bots) == 2 else "the rest of the table"
    verdict = STRONGER if low > par else WEAKER if high < par else UNDECIDED
    return verdict.format(name=name, rest=rest)


def win_rate(wins: int, wins_squared: int, deals: int, players: int) -> Estimate:
    """Return the share of games won, with a 95% interval, from the sums of each deal's wins and of their squares.

    The games of one deal share their cards, so together they are one sample. The interval is Wilson's, for as many
    independent games as would give the variance seen between deals.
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


def is_clear_of_zero(gaps: Sequence[int]) -> bool:
    """Return whether the 95% interval of the mean gap between two bots' wins in a deal leaves out zero."""
    deals, total = len(gaps), sum(gaps)
    if deals < 2:
        return False
    variance = (sum(gap * gap for gap in gaps) - total * total / deals + 1) / (deals - 1)
    return abs(total) > _student(deals - 1) * sqrt(variance * deals)


def _student(freedom: int) -> float:
    """Return the 97.5% quantile of Student's t, by its series in the normal quantile."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
