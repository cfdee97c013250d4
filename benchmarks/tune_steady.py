"""Tune the weights of `steady` by an evolution strategy, and print them for `policies/steady_weights.py`.

Usage: python benchmarks/tune_steady.py pile|widow [GENERATIONS]

It starts from the present weights. `timing` is left out, so that it stays a fair test.
"""

import sys

import numba
import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple

from thirtyone import Rules
from thirtyone.kernel.layout import OVER, new_games
from thirtyone.kernel.play import play, start
from thirtyone.kernel.view import pack_view
from thirtyone.policies.greedy import greedy
from thirtyone.policies.steady import steady, steady_with
from thirtyone.policies.steady_weights import PILE, WIDOW, SteadyWeights

SIZE = len(SteadyWeights._fields)
ITSELF = 0
HELD = ("knock_base", "knock_always")
# Rules, players, the opponents' knock value, and games for each candidate.
TABLES = {
    "pile": [
        (Rules.preset("draw"), 2, 25, 2400),
        (Rules.preset("draw"), 2, 22, 200),
        (Rules.preset("draw"), 2, 29, 300),
        (Rules.preset("draw"), 2, ITSELF, 300),
        (Rules.preset("draw"), 4, 25, 400),
        (Rules.preset("draw"), 7, 24, 100),
        (Rules.preset("draw", deck=32, knock_penalty=1, three_of_a_kind=30), 3, 27, 300),
    ],
    "widow": [
        (Rules.preset("widow"), 2, 25, 2000),
        (Rules.preset("widow"), 2, 31, 300),
        (Rules.preset("widow"), 2, ITSELF, 200),
        (Rules.preset("widow"), 4, 25, 300),
        (Rules.preset("widow"), 7, 27, 60),
        (Rules.preset("schwimmen"), 2, 27, 300),
        (Rules.preset("schwimmen"), 4, 27, 200),
    ],
}


@numba.njit
def wins(games, numbers, knock_at, first_seed, count):
    game, weights, won = games[0], SteadyWeights(*to_fixed_tuple(numbers, SIZE)), 0
    for seed in range(first_seed, first_seed + count):
        start(game, seed)
        while game.phase != OVER and game.playing & 1:
            if game.turn == 0:
                play(game, steady_with(pack_view(game), weights))
            else:
                view = pack_view(game)
                play(game, steady(view) if knock_at == ITSELF else greedy(view, knock_at))
        won += game.playing & 1
    return won


def tune(exchange, generations, pairs=24):
    present = PILE if exchange == "pile" else WIDOW
    mean = np.array(present)
    scale = np.clip(np.abs(mean) * 0.35, 0.05, 1.0)
    # A guess divides by these, and a cost must not turn into a gain.
    floor = np.array([0.05 if name in ("guess_pace", "gift_crowd") else -np.inf for name in SteadyWeights._fields])
    # Against `greedy`, sitting on 30 and waiting for its failed knock wins more, but makes long, dull rounds.
    ceiling = np.array([getattr(present, name) if name in HELD else np.inf for name in SteadyWeights._fields])
    tables = [(new_games(rules, players), *rest) for rules, players, *rest in TABLES[exchange]]
    rng = np.random.default_rng(31)

    def fitness(numbers, seed):
        numbers = np.clip(numbers, floor, ceiling)
        return sum(wins(games, numbers, knock_at, seed, count) for games, knock_at, count in tables)

    for generation in range(generations):
        noise = rng.standard_normal((pairs, SIZE))
        seeds = rng.integers(1 << 40, 1 << 60, pairs)
        gains = np.array(
            [fitness(mean + n * scale, s) - fitness(mean - n * scale, s) for n, s in zip(noise, seeds, strict=True)]
        )
        rate = 1.6 * (1.05 - generation / generations)
        mean = np.clip(mean + rate * scale * (gains / gains.std() @ noise) / pairs, floor, ceiling)
        if generation % 10 == 0:
            print(generation, wins(tables[0][0], mean, 25, 1 << 39, 50_000) / 500, file=sys.stderr)
    return mean


if __name__ == "__main__":
    tuned = tune(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 80)
    print(f"{sys.argv[1].upper()} = SteadyWeights(")
    for name, weight in zip(SteadyWeights._fields, tuned, strict=True):
        print(f"    {name}={round(float(weight), 2)},")
    print(")")
