"""A match's result, as figures and as a verdict."""

from typing import Any

from thirtyone.lab.match import CAUSES, Match, Tally
from thirtyone.lab.statistics import win_rate


def report(match: Match, tally: Tally, seconds: float) -> dict[str, Any]:
    """Rates are for one seat, so every bot's par is the same however many seats it fills."""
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
        "decisions": tally.decisions,
        "seconds": round(seconds, 3),
        "complete": tally.deals == match.deals,
        "par": 1 / match.players,
        "bots": bots,
        "verdict": _verdict(bots, 1 / match.players),
    }


def _verdict(bots: list[dict[str, Any]], par: float) -> str:
    """About the first bot only: one question, so that its 95% means 95%."""
    if len(bots) == 1:
        return f"Only {bots[0]['name']} played, so there is nothing to compare."
    name, (low, high) = bots[0]["name"], bots[0]["interval"]
    rest = bots[1]["name"] if len(bots) == 2 else "the rest of the table"
    if low > par:
        return f"{name} is stronger than {rest}."
    if high < par:
        return f"{name} is weaker than {rest}."
    return f"No clear difference between {name} and {rest}. Four times the games would halve the interval."
