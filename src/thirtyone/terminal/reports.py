"""Printing the report of a match or a tournament."""

from itertools import groupby, pairwise
from pathlib import PurePath
from typing import Any

from rich.text import Text

from thirtyone.engine.rules import Rules
from thirtyone.terminal.board import show_columns
from thirtyone.terminal.screen import Screen
from thirtyone.words.rulebook import title

FEW_PAIRS = 4
MAX_COLUMNS, MAX_NAME_WIDTH = 9, 22

Bots = list[dict[str, Any]]


def short_names(names: list[str]) -> dict[str, str]:
    """Shorten each name to as little of its path as tells it from the others."""
    paths = [(name,) if name.startswith("expert:") else PurePath(name.removesuffix(":play")).parts for name in names]
    kept = [_unique_end(path, paths) or name for name, path in zip(names, paths, strict=True)]
    cut = [name if len(name) <= MAX_NAME_WIDTH else f"{name[:9]}...{name[12 - MAX_NAME_WIDTH :]}" for name in kept]
    return {name: each if cut.count(each) == 1 else whole for name, each, whole in zip(names, cut, kept, strict=True)}


def _unique_end(path: tuple[str, ...], paths: list[tuple[str, ...]]) -> str | None:
    for length in range(1, len(path) + 1):
        if sum(other[-length:] == path[-length:] for other in paths) == 1:
            return str(PurePath(*path[-length:]))
    return None


def _show_heading(screen: Screen, report: dict[str, Any]) -> None:
    screen.heading(title(Rules.from_dict(report["rules"])), f"{report['players']} players", f"seed {report['seed']}")


def _win_rate(screen: Screen, name: str, bot: dict[str, Any]) -> list[Text]:
    low, high = bot["interval"]
    interval = f"{100 * low:.1f} to {100 * high:.1f}"
    return [screen.text(name, "bold"), screen.text(f"{bot['win_rate']:.1%}", "bold"), screen.text(interval)]


def show_report(screen: Screen, report: dict[str, Any]) -> None:
    _show_heading(screen, report)
    titles = "bot", "wins", "95% interval", "losses: own knock", "blitz", "lowest"
    rows = [[screen.text(cell, "dim") for cell in titles]]
    short = short_names(list({bot["name"] for bot in report["bots"]}))
    for bot in report["bots"]:
        name = bot["name"] if len(bot["name"]) <= MAX_NAME_WIDTH else short[bot["name"]]
        seats, lost = f" x{bot['seats']}" if bot["seats"] > 1 else "", bot["rounds_lost"].values()
        shares = [screen.text(f"{count / max(1, sum(lost)):.0%}") for count in lost]
        rows.append(_win_rate(screen, name + seats, bot) + shares)
    show_columns(screen, rows)
    screen.say()
    screen.say(report["verdict"], "bold")
    rounds = report["rounds"]
    screen.say(f"A round lasts {report['turns'] / rounds:.1f} turns, and a game {rounds / report['games']:.1f} rounds.")
    played = f"{report['games']:,} games and {report['decisions']:,} decisions in {report['seconds']:.1f} s"
    screen.say(f"{'' if report['complete'] else 'Stopped early. '}Par is {report['par']:.1%}. {played}.", "dim")


def show_ranking(screen: Screen, report: dict[str, Any]) -> None:
    _show_heading(screen, report)
    names = short_names([bot["name"] for bot in report["bots"]])
    field = [bot | {"short": names[bot["name"]]} for bot in report["bots"] if not bot["retired"]]
    if len(field) < 2:
        screen.say("Too few bots are left to rank.", "bold")
    elif field[0]["rank"]:
        _show_places(screen, field)
    else:
        screen.say("There is no ranking, because some bots have not met yet.", "bold")
    for bot in report["bots"]:
        if bot["retired"]:
            screen.say(f"{names[bot['name']]} is retired, and its games do not count. It {bot['retired']}.")
    if report["games"]:
        _show_cross_table(screen, field)
    screen.say()
    if report["forfeits_folder"]:
        screen.say_whole(f"Each forfeit's game and cause are in {report['forfeits_folder']}", indent=2)
    played = f"{report['games']:,} games in {report['seconds']:.1f} s."
    screen.say(played if report["complete"] else f"Stopped early, after {played}", "dim")


def _show_places(screen: Screen, field: Bots) -> None:
    rows = [[screen.text(cell, "dim") for cell in ("#", "bot", "wins", "95% interval", "forfeits")]]
    for bot in field:
        rank, forfeits = screen.text(str(bot["rank"])), screen.text(str(bot["forfeits"]))
        rows.append([rank, *_win_rate(screen, bot["short"], bot), forfeits])
    show_columns(screen, rows)
    screen.say()
    pairs = [(f"{bot['short']} and {below['short']}", bot["clear_of_next"]) for bot, below in pairwise(field)]
    close, apart = [pair for pair, clear in pairs if not clear], [pair for pair, clear in pairs if clear]
    if not close:
        screen.say("Each bot is clearly stronger than the next.", "bold")
        return
    if len(close) <= max(FEW_PAIRS, len(apart)):
        screen.say(f"Not yet told apart: {'; '.join(close)}.", "bold")
    elif apart:
        screen.say(f"The only neighbours that are told apart: {'; '.join(apart)}.", "bold")
    else:
        screen.say("No two neighbours are told apart.", "bold")
    screen.say("Four times the --games would halve the intervals.")


def _show_cross_table(screen: Screen, field: Bots) -> None:
    screen.say()
    screen.say("Per cent of games that each row won against each column:")
    for _, some in groupby(enumerate(field), lambda each: each[0] // MAX_COLUMNS):
        columns = list(some)
        rows = [[screen.text(cell, "dim") for cell in ("", "", *(f"{at + 1:>3}" for at, _ in columns))]]
        for place, bot in enumerate(field, 1):
            shares = [bot["against"].get(other["name"]) for _, other in columns]
            cells = str(place), bot["short"], *("  -" if share is None else f"{100 * share:3.0f}" for share in shares)
            rows.append(list(map(screen.text, cells)))
        screen.say()
        show_columns(screen, rows)
