"""Shows a match's progress and its report in the terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from thirtyone.engine.rules import Rules
from thirtyone.terminal.board import show_columns
from thirtyone.terminal.screen import Screen
from thirtyone.words.rulebook import title


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int, int], None]]:
    """Give a function to call with how many are done, of how many. The bar is on standard error, if on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def show_report(screen: Screen, report: dict[str, Any]) -> None:
    screen.heading(title(Rules.from_dict(report["rules"])), f"{report['players']} players", f"seed {report['seed']}")
    titles = "bot", "wins", "95% interval", "losses: own knock", "blitz", "lowest"
    rows = [[screen.text(cell, "dim") for cell in titles]]
    for bot in report["bots"]:
        (low, high), lost = bot["interval"], bot["rounds_lost"].values()
        name = bot["name"] if len(bot["name"]) <= 22 else PurePath(bot["name"]).name
        name = name if len(name) <= 22 else "..." + name[-19:]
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
    played = f"{report['games']:,} games and {report['decisions']:,} decisions in {report['seconds']:.1f} s"
    screen.say(f"{'' if report['complete'] else 'Stopped early. '}Par is {report['par']:.1%}. {played}.", "dim")
