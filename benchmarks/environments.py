"""The environments beside Pgx and PettingZoo, in steps a second on one core. Needs Linux.

Ours play `draw` with four players. The peers play `leduc_holdem`, which is another game. All take random legal actions,
give an observation and a mask at each step, and start finished games again. Choosing the actions is not timed.
"""

# ruff: noqa: E402
import os
import random
import time
from statistics import median

# Before NumPy and JAX size their thread pools.
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])

import jax
import numpy as np
import pgx
from pettingzoo.classic import leduc_holdem_v4
from pgx.experimental import auto_reset

from thirtyone.env import BatchEnv, env

RUNS, SECONDS, SIZE = 5, 0.5, 1024
rng = np.random.default_rng(1)


def random_actions(masks):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)


# Each contender yields, step after step, how many games moved and the seconds it took.


def our_batch():
    batch = BatchEnv("draw", 4, SIZE)
    step = batch.reset(seed=1)
    while True:
        actions = random_actions(step.masks)
        start = time.perf_counter()
        step = batch.step(actions)
        yield SIZE, time.perf_counter() - start


def pgx_batch():
    game = pgx.make("leduc_holdem")
    step, key = jax.jit(jax.vmap(auto_reset(game.step, game.init))), jax.random.PRNGKey(1)
    keys = jax.random.split(key, SIZE)
    state = jax.jit(jax.vmap(game.init))(keys)
    while True:
        actions = jax.device_put(random_actions(np.asarray(state.legal_action_mask)).astype(np.int32))
        keys = jax.block_until_ready(jax.random.split(keys[0], SIZE))
        start = time.perf_counter()
        state = jax.block_until_ready(step(state, actions, keys))
        yield SIZE, time.perf_counter() - start


def cycle(table):
    """Resets and the steps of finished agents take time, but do not count."""
    choose = random.Random(1).choice
    table.reset(seed=1)
    while True:
        start = time.perf_counter()
        if not table.agents:
            table.reset()
        seen, _, terminated, truncated, _ = table.last()
        seconds = time.perf_counter() - start
        action = None if terminated or truncated else choose(seen["action_mask"].nonzero()[0].tolist())
        start = time.perf_counter()
        table.step(action)
        yield action is not None, seconds + time.perf_counter() - start


def rate(contender):
    steps = seconds = 0
    while seconds < SECONDS:
        moved, taken = next(contender)
        steps, seconds = steps + moved, seconds + taken
    return steps / seconds


def row(work, contenders, target):
    for contender in contenders:
        next(contender), next(contender)  # compiles
    ours, theirs = map(median, zip(*([*map(rate, contenders)] for _ in range(RUNS)), strict=True))
    print(f"{work:36}{ours:12,.0f}{theirs:12,.0f}{ours / theirs:8.1f}x{target:7}x")


if __name__ == "__main__":
    print(f"{f'Steps a second, median of {RUNS}':36}{'ours':>12}{'peer':>12}{'ratio':>9}{'target':>8}")
    row(f"batch of {SIZE}, against Pgx", (our_batch(), pgx_batch()), 2)
    row("one game, against PettingZoo", (cycle(env("draw", 4)), cycle(leduc_holdem_v4.env())), 5)
