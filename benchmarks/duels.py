"""Per cent of whole two-player games that one bot wins against another, on paired deals, with 95% intervals.

Run: python -m benchmarks.duels [NAME ...], where each NAME is in MATCHES. To decide whether a new net should replace
the shipped one, put it in `expert/weights` and run them all.

The released expert is that release's own code, with its search, in a second process.
"""

import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reader import Reader, check_fast_chances
from harness.games import NAMES
from harness.servers import source_of
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.lab.report import win_rate

RELEASE, FIRST_SEED = "c258fcb", 20261231_000_000
# Each match has a preset, the bot whose wins are counted, its opponent, and the number of deals.
MATCHES = {
    "control": ("widow", "reader of the released net", "released", 400),
    "old-reader": ("widow", "expert", "reader of the released net", 400),
    "new-reader": ("widow", "expert", "reader", 200),
    "widow": ("widow", "expert", "released", 400),
    "schwimmen": ("schwimmen", "expert", "released", 400),
    "draw": ("draw", "expert", "released", 1000),
}

# It reads the moves made since its last answer, and answers with the released expert's.
RELEASED_EXPERT = """
import json, sys
from thirtyone import Game, Rules
from thirtyone.bots import get_bot

expert = get_bot("expert")
for line in sys.stdin:
    start, moves, hand = json.loads(line)
    if start:
        game = Game(Rules.preset(start[0]), *start[1:])
    for move in moves:
        game.play(move)
    view = game.view(game.turn)
    assert list(view.hand) == hand
    print(expert(view), flush=True)
"""


@cache
def released_process(source):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    return subprocess.Popen([sys.executable, "-c", RELEASED_EXPERT], cwd=source, **pipes)


class Released:
    """Asks the released expert, which keeps a copy of the game."""

    def __init__(self, source, preset, seed):
        self._process, self._start, self._untold = released_process(source), (preset, NAMES[:2], seed), []

    def watch(self, view, move):
        self._untold.append(move)

    def __call__(self, view):
        print(json.dumps([self._start, self._untold, view.hand]), file=self._process.stdin)
        self._start, self._untold = None, []
        return self._process.stdout.readline().strip()


def player(name, source, preset, seed):
    if name == "released":
        return Released(source, preset, seed)
    if name.startswith("reader"):
        return Reader(None if name == "reader" else source / "thirtyone" / "expert" / "weights", seed)
    return get_bot(name, ~seed)


def wins(source, preset, names, seed):
    """Play one deal from both seats, and return how many of the two games the first bot won."""
    won = 0
    for seat in range(2):
        game = Game(Rules.preset(preset), NAMES[:2], seed)
        bots = [player(name, source, preset, seed) for name in (names[seat], names[1 - seat])]
        while game.turn is not None:
            move = bots[game.turn](game.view(game.turn))
            for watcher, bot in enumerate(bots):
                if hasattr(bot, "watch"):
                    bot.watch(game.view(watcher), move)
            game.play(move)
        won += game.winner == seat
    return won


if __name__ == "__main__":
    check_fast_chances()
    with TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        source = source_of(RELEASE, Path(folder))
        for preset, *names, deals in map(MATCHES.get, sys.argv[1:] or MATCHES):
            seeds = range(FIRST_SEED, FIRST_SEED + deals)
            won = list(pool.map(partial(wins, source, preset, names), seeds, chunksize=5))
            rate, low, high = win_rate(sum(won), sum(each * each for each in won), deals, 2)
            print(
                f"{preset}: {' against '.join(names)}: {rate:.1%} ({low:.1%} to {high:.1%}) of {2 * deals}", flush=True
            )
