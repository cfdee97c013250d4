"""Trains the expert's nets from nothing, at tables of random rules and opponents."""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from thirtyone.engine.options import Value
from thirtyone.engine.rules import OPTIONS, Rules
from thirtyone.expert.compiled.learning import new_learner, practise
from thirtyone.expert.inputs import INPUTS, OUTPUTS
from thirtyone.expert.net import Net, save_net
from thirtyone.kernel.layout import Array, new_games
from thirtyone.policies.choose import BEGINNER, EXTERNAL, GREEDY, STEADY

WIDE, NARROW = 128, 32
DECISIONS = {"pile": 160_000_000, "widow": 60_000_000}
FIRST_RATE, LAST_RATE = 0.004, 0.00005
TABLES, BATCH = 40_000, 4_000

PLAYERS = {2: 36, 3: 12, 4: 30, 5: 7, 6: 6, 7: 3, 8: 2, 9: 4}
# `timing` is left out, so that it stays a fair test.
OPPONENTS = {
    **{(GREEDY, knock_at): 2.0 for knock_at in range(18, 31)},
    (GREEDY, 25): 34.0,
    (GREEDY, 31): 12.0,
    (STEADY, 0): 17.0,
    (BEGINNER, 0): 5.0,
    (EXTERNAL, 0): 8.0,
}


def random_rules(rng: random.Random, exchange: str) -> Rules:
    """Choose rules that are mostly a preset, and otherwise one with a few options changed, or many."""
    rules = Rules.preset("draw" if exchange == "pile" else "widow" if rng.random() < 0.8 else "schwimmen")
    changes: dict[str, Value] = {}
    for name in rng.sample(sorted(set(OPTIONS) - {"exchange"}), rng.choices((0, 3, 12), (72, 14, 14))[0]):
        values = OPTIONS[name].values
        usual = {"lives": range(1, 7), "lap_limit": (1, 2, 3, 4, 6, 30, 30, 30)}.get(name)
        changes[name] = rng.choice(list(usual or ((True, False) if isinstance(values, type) else values)))
    return rules.replace(**changes)


def practice_tables(rng: random.Random, exchange: str) -> Array:
    """Make the tables to train at. The learner has seat 0, and most tables have opponents all of one kind."""
    tables = []
    for players in rng.choices(list(PLAYERS), list(PLAYERS.values()), k=TABLES):
        opponents = rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=players - 1)
        seats = [(EXTERNAL, 0), *(opponents if rng.random() < 0.4 else opponents[:1] * (players - 1))]
        table = new_games(random_rules(rng, exchange), players)
        table["policy"][0, :players], table["knock_at"][0, :players] = zip(*seats, strict=True)
        table["learners"] = sum(1 << seat for seat, (policy, _) in enumerate(seats) if policy == EXTERNAL)
        tables.append(table)
    return np.frombuffer(bytearray(b"".join(table.tobytes() for table in tables)), tables[0].dtype)


def untrained(rng: np.random.Generator) -> Net:
    shapes = (INPUTS + 1, WIDE, 0.04), (WIDE + 1, NARROW, 0.15), (NARROW + 1, OUTPUTS, 0.2)
    first, second, third = (
        rng.normal(0, spread, (rows, columns)).astype(np.float32) for rows, columns, spread in shapes
    )
    return Net(first, second, third)


def train(exchange: str, decisions: int, folder: Path) -> None:
    rng, began = np.random.default_rng(31), time.monotonic()
    tables, net = practice_tables(random.Random(31), exchange), untrained(rng)
    learner, done, reported = new_learner(net), 0, 0
    while done < decisions:
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - done / decisions) ** 1.5
        start = rng.integers(TABLES - BATCH)
        forgetful = rng.random(BATCH) < 0.07
        done += practise(tables[start : start + BATCH], forgetful, np.uint64(rng.integers(2**63)), learner, rate)
        if done * 20 // decisions > reported:
            reported = done * 20 // decisions
            print(f"{exchange}: {done / decisions:.0%} after {time.monotonic() - began:.0f} s", file=sys.stderr)
    save_net(folder / f"{exchange}.npz", net)


def train_all(folder: Path, share: float = 1.0) -> None:
    """Train both nets, one on each of two cores, for `share` of the full length."""
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(DECISIONS)) as pool:
        jobs = [pool.submit(train, exchange, int(count * share), folder) for exchange, count in DECISIONS.items()]
        for job in jobs:
            job.result()
