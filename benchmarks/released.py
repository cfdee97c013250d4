"""Per cent of whole games that `expert` wins against the expert of the first release, with 95% intervals.

Run: python -m benchmarks.released [PRESET ...]

That release's own code runs in a second process, with its search, and keeps a copy of each game. Each deal is played
once in every rotation of the seats.
"""

import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.games import NAMES
from harness.servers import source_of
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.lab.report import win_rate

RELEASE, FIRST_SEED, STRETCH = "7cdc5f8", 20261226_000_000, 100
DEALS = {("draw", 2): 1200, ("draw", 4): 1600, ("widow", 2): 1000, ("widow", 4): 800, ("schwimmen", 2): 200}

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


def wins_by_deal(source, preset, players, first):
    command, expert, wins = [sys.executable, "-c", RELEASED_EXPERT], get_bot("expert"), []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, cwd=source, **pipes) as released:
        for seed in range(first, first + STRETCH):
            wins.append(sum(won(released, expert, preset, players, seed, seat) for seat in range(players)))
    return wins


def won(released, expert, preset, players, seed, seat):
    game, start, untold = Game(Rules.preset(preset), NAMES[:players], seed), (preset, NAMES[:players], seed), []
    while game.turn is not None and seat not in (view := game.view(game.turn)).out:
        if game.turn == seat:
            move = expert(view)
        else:
            print(json.dumps([start, untold, view.hand]), file=released.stdin)
            move, start, untold = released.stdout.readline().strip(), None, []
        game.play(move)
        untold.append(move)
    return game.winner == seat


if __name__ == "__main__":
    with TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        source = source_of(RELEASE, Path(folder))
        for (preset, players), deals in DEALS.items():
            if preset in (sys.argv[1:] or [preset]):
                firsts = range(FIRST_SEED, FIRST_SEED + deals, STRETCH)
                wins = [
                    each for some in pool.map(partial(wins_by_deal, source, preset, players), firsts) for each in some
                ]
                rate, low, high = win_rate(sum(wins), sum(each * each for each in wins), deals, players)
                print(
                    f"{preset:10}{players} players {rate:7.1%} ({low:.1%} to {high:.1%}) of {deals * players}",
                    flush=True,
                )
