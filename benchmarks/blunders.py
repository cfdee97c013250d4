"""Counts the moves of `expert` that a beginner can see are wrong. Run: python -m benchmarks.blunders

It plays against itself and against simple bots, at tables of two to five.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

from harness.blunders import BLUNDERS, is_last_move
from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.engine.rules import PRESETS

GAMES, OPPONENTS = 96, ("expert", "steady", "greedy")


def count(preset, seed):
    names, found = ["expert", *[OPPONENTS[seed % 3]] * (1 + seed % 4)], Counter()
    game, bots = Game(Rules.preset(preset), NAMES[: len(names)], seed), [get_bot(name, seed) for name in names]
    while game.turn is not None:
        move = bots[game.turn](view := game.view(game.turn))
        if names[game.turn] == "expert":
            found.update({"decisions": 1, "last moves": is_last_move(view)})
            found.update({blunder.__name__: int(blunder(view, move)) for blunder in BLUNDERS})
        game.play(move)
    return found


if __name__ == "__main__":
    for preset in PRESETS:
        total = Counter()
        with ProcessPoolExecutor() as pool:
            for found in pool.map(count, repeat(preset), range(GAMES), chunksize=10):
                total.update(found)
        print(preset, dict(total), flush=True)
