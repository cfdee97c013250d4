"""Shows a match's report in the terminal."""

from typing import Any

from thirtyone.engine.rules import Rules
from thirtyone.terminal.board import show_columns
from thirtyone.terminal.screen import Screen
from thirtyone.terminal.tournament import MAX_NAME_WIDTH, short_names
from thirtyone.words.rulebook import title


def show_report(screen: Screen, report: dict[str, Any]) -> None:
    screen.heading(title(Rules.from_dict(report["rules"])), f"{report['players']} players", f"seed {report['seed']}")
    titles = "bot", "wins", "95% interval", "losses: own knock", "blitz", "lowest"
    rows = [[screen.text(cell, "dim") for cell in titles]]
    short = short_names(list({bot["name"] for bot in report["bots"]}))
    for bot in report["bots"]:
        (low, high), lost = bot["interval"], bot["rounds_lost"].values()
        name = bot["name"] if len(bot["name"]) <= MAX_NAME_WIDTH else short[bot["name"]]
        cells = [
            name + (f" x{bot['seats']}" if bot["seats"] > 1 else ""),
            f"{bot['win_rate']:.1%}",
            f"{100 * low:.1f} to {100 * high:.1f}",
            *(f"{count / max(1, sum(lost)):.0%}" for count in lost),
        ]
        rows.append([screen.text(cell, "bold" if at < 2 else "") for at, cell in enumerate(cells)])
    show_columns(screen, rows)
    screen.say()
    screen.say(report["verdict"], "bold")
    rounds = report["rounds"]
    screen.say(f"A round lasts {report['turns'] / rounds:.1f} turns, and a game {rounds / report['games']:.1f} rounds.")
    played = f"{report['games']:,} games and {report['decisions']:,} decisions in {report['seconds']:.1f} s"
    screen.say(f"{'' if report['complete'] else 'Stopped early. '}Par is {report['par']:.1%}. {played}.", "dim")
