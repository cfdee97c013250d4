"""Turns a tournament's games into a ranking and a cross table."""

from itertools import pairwise
from operator import sub
from typing import Any

from thirtyone.lab.report import is_clear_of_zero, win_rate
from thirtyone.lab.tournament import Tournament
from thirtyone.words.spreadsheets import as_csv, as_text


def ranking(tournament: Tournament, seconds: float) -> dict[str, Any]:
    """Return a tournament's report. Retired bots' games are left out, so that the rest have met the same field."""
    settings, names = tournament.settings, [entrant.name for entrant in tournament.entrants]
    field = [bot for bot in range(len(names)) if bot not in tournament.retired]
    deals = min((len(tournament.wins[pair]) for pair in tournament.pairs), default=0)
    won = {}
    for one, other in tournament.pairs:
        won[one, other] = list(tournament.wins[one, other])
        won[other, one] = [2 - wins for wins in won[one, other]]
    # All the games of one deal share their cards, so together they are one sample.
    totals = {
        bot: [sum(wins) for wins in zip(*(won[bot, other][:deals] for other in field if other != bot), strict=True)]
        for bot in field
    }
    field.sort(key=lambda bot: -sum(totals[bot]))
    clear = {bot: is_clear_of_zero(list(map(sub, totals[bot], totals[below]))) for bot, below in pairwise(field)}
    bots = []
    for bot in [*field, *tournament.retired]:
        wins, each_deal = totals.get(bot, []), 2 * (len(field) - 1)
        estimate = win_rate(sum(wins), sum(each * each for each in wins), deals, each_deal) if wins else None
        met = {other: won[bot, other] for other in field if won.get((bot, other))}
        bots.append(
            {
                "name": names[bot],
                "rank": 1 + sum(sum(totals[other]) > sum(wins) for other in field) if wins else None,
                "games": each_deal * len(wins),
                "wins": sum(wins),
                "win_rate": estimate and estimate.rate,
                "interval": estimate and [estimate.low, estimate.high],
                "clear_of_next": clear.get(bot),
                "against": {names[other]: sum(each) / (2 * len(each)) for other, each in met.items()},
                "forfeits": len(tournament.forfeited[bot]),
                "retired": tournament.retired.get(bot),
            }
        )
    return {
        "rules": settings.rules.to_dict(),
        "players": settings.players,
        "seed": settings.seed,
        "move_time": settings.limits.move_time,
        "memory": settings.limits.megabytes,
        "games": tournament.games,
        "seconds": round(seconds, 3),
        "complete": tournament.games == tournament.games_due,
        "bots": bots,
    }


def ranking_csv(report: dict[str, Any]) -> bytes:
    """Write a line for each bot, with the cross table at its end."""
    names = [bot["name"] for bot in report["bots"] if not bot["retired"]]
    titles = "rank", "name", "games", "wins", "win_rate", "low", "high", "clear_of_next", "forfeits", "retired"
    rows = [[*titles, *(as_text(f"against {name}") for name in names)]]
    for bot in report["bots"]:
        low, high = bot["interval"] or (None, None)
        cells = bot | {"low": low, "high": high}
        rows.append([*(_cell(cells[title]) for title in titles), *(_cell(bot["against"].get(name)) for name in names)])
    return as_csv(rows)


def _cell(value: Any) -> Any:
    return round(value, 4) if isinstance(value, float) else as_text(value) if isinstance(value, str) else value
