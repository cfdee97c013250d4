"""How long `widow` duels last against someone who passes unless a swap gains.

Run: python -m benchmarks.stalling [BOT ...]
"""

import sys
from collections import Counter

from harness.blunders import value_after
from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots import get_bot

GAMES, FIRST_SEED, LONG = 300, 20261231_000_000, 8


def measure(name):
    laps, counts = {}, Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + GAMES):
        # No hand is worth 32 here, so this opponent never knocks.
        game, bots = Game(Rules.preset("widow"), NAMES[:2], seed), (get_bot(name, seed), get_bot("greedy:32"))
        while game.turn is not None:
            view = game.view(game.turn)
            move, laps[seed, len(view.results)] = bots[game.turn](view), view.lap
            if game.turn == 0 and view.phase == "turn":
                gainless = move.action.startswith("swap") and value_after(view, move) <= view.score.value
                counts.update(moves=1, stalls=gainless and view.passes == 1)
            game.play(move)
        counts.update(rounds=len(game.results), limit=sum(result.ending == "lap_limit" for result in game.results))
    long, rounds = sum(lap > LONG for lap in laps.values()), counts["rounds"]
    print(f"{name}: of {rounds} rounds, {long / rounds:.1%} pass {LONG} laps and {counts['limit']} reach the lap limit")
    print(
        f"{name}: {counts['stalls'] / counts['moves']:.1%} of its moves gain nothing where a pass would end the round"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("expert", "expert-net"):
        measure(name)
