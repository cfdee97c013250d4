"""Writes docs/strategy.md and its plot, from the coach's advice against the expert's net.

Run: python -m benchmarks.strategy
"""

import shlex
import subprocess
import sys
from pathlib import Path
from statistics import fmean

from benchmarks.plotting import DOCS, panels, save
from benchmarks.strategy_counts import GAMES, SIZES, count_all
from thirtyone import Rules
from thirtyone.coach.odds import LAPS, knock_table
from thirtyone.engine.rules import PRESETS

TEMPLATE, FEWEST = Path(__file__).with_name("strategy_template.md"), 30
GAINS = ("nothing", "1 or 2", "3 or 4", "5 or 6", "7 or 8", "9 or more")


def table(*rows):
    head, *rest = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *rest])


def knocks(preset):
    rows = knock_table(Rules.preset(preset), [2, 3, 4, 6]).items()
    shown = [(players, *("-" if value is None else f"{value:g}" for value in values)) for players, values in rows]
    return table(("players", *(f"lap {lap + 1}" for lap in range(LAPS))), *shown)


def blind_up_to(counts):
    """Return the highest value with which the coach mostly takes the widow unseen."""
    return max(value for value in range(31) if counts["blind", value] and fmean(counts["blind", value]) > 0.5)


def with_output(line):
    """Return a line of the template, and after it what it prints if it is a command."""
    if not line.startswith("$ thirtyone "):
        return line
    printed = subprocess.run([sys.executable, "-m", *shlex.split(line[2:])], capture_output=True, check=True, text=True)
    return "\n".join([line, *(each.rstrip() for each in printed.stdout.strip("\n").splitlines())])


def draw_plot(counts):
    figure, axes = panels([preset.capitalize() for preset in GAMES])
    for preset, panel in zip(GAMES, axes, strict=True):
        for players in SIZES:
            seen = {value: counts[preset]["showdown", players, value] for value in range(12, 31)}
            curve = {value: 100 * fmean(paid) for value, paid in seen.items() if len(paid) >= FEWEST}
            panel.plot(list(curve), list(curve.values()), marker=".", label=f"{players} players")
        panel.set(xlabel="value at the showdown", xticks=range(12, 31, 3))
    axes[0].set_ylabel("lost a life, %")
    axes[0].legend()
    save(figure, "showdown.svg")


def write_page(counts):
    shares = {
        preset: {
            " ".join(map(str, key)) if isinstance(key, tuple) else key: f"{fmean(seen):.0%}" for key, seen in found
        }
        for preset, found in ((preset, [each for each in counts[preset].items() if each[1]]) for preset in GAMES)
    }
    page = TEMPLATE.read_text(encoding="utf-8").format(
        games=len(SIZES) * sum(GAMES.values()),
        knocks={preset: knocks(preset) for preset, rules in PRESETS.items() if not rules.pass_is_final},
        blind={preset: blind_up_to(counts[preset]) for preset in ("widow", "schwimmen")},
        takes=table(("it would add", *GAINS), ("taken", *(shares["draw"][f"take {at}"] for at in range(len(GAINS))))),
        **shares,
    )
    (DOCS / "strategy.md").write_text("\n".join(map(with_output, page.split("\n"))), encoding="utf-8")


if __name__ == "__main__":
    counts = {preset: count_all(preset) for preset in GAMES}
    draw_plot(counts)
    write_page(counts)
