"""Trains the expert's nets in generations. Each generation leaves a rival for the later ones.

A generation's random numbers depend only on its number, so a training that is stopped and resumed gives the same nets.
"""

import random
import shutil
import sys
import time
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import numpy as np

from thirtyone.engine.rules import Rules
from thirtyone.expert.compiled.learning import new_learner, train_on
from thirtyone.expert.compiled.net import pad_to_lanes
from thirtyone.expert.inputs import FINGERPRINT, INPUTS, OUTPUTS
from thirtyone.expert.net import Net, Weights, save_net
from thirtyone.expert.practice_tables import RIVAL, practice_tables, table_against
from thirtyone.kernel.layout import Array
from thirtyone.policies.choose import EXTERNAL

WIDE, NARROW = 128, 32
DECISIONS = {"pile": 240_000_000, "widow": 140_000_000}
# A widow net that meets only itself falls for bluffs: a strong hand that swaps idly until the net knocks. So each of
# its rivals is first tuned against the generation that it copies, for this share of a generation's decisions.
TUNING = {"pile": 0.0, "widow": 0.14}
DUELS = {"pile": Rules.preset("draw"), "widow": Rules.preset("widow")}
GENERATIONS = 30
FIRST_RATE, FIRST_TUNING_RATE, LAST_RATE = 0.003, 0.002, 0.00004
# A net that is already trained starts lower, or it would forget more than a short run teaches it.
FIRST_FURTHER_RATE = 0.0007
TABLES, BATCH = 40_000, 400
# In this share of games the learner has not watched the play, so that it can judge a position that is typed in.
FORGETFUL = 0.07
SEED = 31


class Stopped(Exception):
    """The training was asked to stop."""


def untrained(rng: np.random.Generator) -> Net:
    shapes = (INPUTS + 1, WIDE, 0.02), (WIDE + 1, NARROW, 0.15), (NARROW + 1, OUTPUTS, 0.2)
    return Net(*(rng.normal(0, spread, (rows, columns)).astype(np.float32) for rows, columns, spread in shapes))


def rate_at(progress: float, first: float) -> float:
    return float(LAST_RATE + (first - LAST_RATE) * (1 - progress) ** 1.5)


def best_response(net: Net, rules: Rules, decisions: int, seed: int) -> Net:
    """Tune a copy of a net against the net itself, one against one."""
    rng, frozen, learner, done = np.random.default_rng(seed), pad_to_lanes(net), new_learner(pad_to_lanes(net)), 0
    tables, forgetful = np.repeat(table_against(rules, [(RIVAL, EXTERNAL, 0)]), BATCH), np.zeros(BATCH, bool)
    while done < decisions:
        batch_seed, rate = np.uint64(rng.integers(2**63)), rate_at(done / decisions, FIRST_TUNING_RATE)
        done += train_on(tables, forgetful, batch_seed, learner, frozen, rate)
    return learner.net


def next_generation(
    last: Net, rivals: Sequence[Net], tables: Array, decisions: int, first_rate: float, stop: Event
) -> Net:
    """Train a copy of the last generation's net. There is one rival for each generation so far."""
    number = len(rivals) - 1
    rng, net = np.random.default_rng((SEED, number)), pad_to_lanes(last)
    learner, done = new_learner(net), 0
    while done < decisions:
        if stop.is_set():
            raise Stopped
        # The later rivals are the stronger, so they are met more often.
        rival = rivals[max(rng.integers(len(rivals), size=2))]
        start, seed = rng.integers(len(tables) - BATCH), np.uint64(rng.integers(2**63))
        rate = rate_at((number + done / decisions) / GENERATIONS, first_rate)
        done += train_on(tables[start : start + BATCH], rng.random(BATCH) < FORGETFUL, seed, learner, rival, rate)
    return net


def train(exchange: str, decisions: int, folder: Path, stop: Event, earlier: Weights | None = None) -> None:
    """Train one net into `folder`, from nothing or from `earlier`. An unfinished run of the same kind is resumed."""
    origin = zlib.crc32(earlier.only(exchange).files[exchange]) if earlier else 0
    began, progress = time.monotonic(), folder / "unfinished" / f"{exchange}-{decisions}-{FINGERPRINT}-{origin}"
    progress.mkdir(parents=True, exist_ok=True)
    tables = practice_tables(random.Random(SEED), exchange, TABLES)
    blank, each = pad_to_lanes(untrained(np.random.default_rng(SEED))), decisions // GENERATIONS
    net = pad_to_lanes(Net(*(layer.astype(np.float32) for layer in earlier.net(exchange)))) if earlier else blank
    rivals = [net]
    for number in range(1, GENERATIONS + 1):
        file = progress / f"{number}.npz"
        if not file.exists():
            net = next_generation(net, rivals, tables, each, FIRST_FURTHER_RATE if earlier else FIRST_RATE, stop)
            rival = best_response(net, DUELS[exchange], int(TUNING[exchange] * each), number)
            # It is renamed when whole, so that a stop in mid-write leaves no half of a generation.
            np.savez(progress / "next.npz", *net, *rival)
            (progress / "next.npz").replace(file)
            print(f"{exchange}: {number} of {GENERATIONS} after {time.monotonic() - began:.0f} s", file=sys.stderr)
        with np.load(file) as stored:
            layers = list(stored.values())
        net = pad_to_lanes(Net(*layers[:3]))
        rivals.append(pad_to_lanes(Net(*layers[3:])))
    save_net(folder / f"{exchange}.npz", for_play(net, None if earlier else blank))


def for_play(net: Net, blank: Net | None) -> Net:
    """Drop what only training needs. An input that never came on still has the random weights of `blank`."""
    unused = (net.first == (blank.first if blank else 0)).all(axis=1, keepdims=True)
    unused[-1] = False
    return Net(np.where(unused, 0, net.first), net.second, net.third[:, :OUTPUTS])


def train_all(folder: Path, share: float = 1.0, earlier: Weights | None = None) -> None:
    """Train both nets, one on each of two cores, for `share` of the full length."""
    stop = Event()
    with ThreadPoolExecutor(len(DECISIONS)) as pool:
        jobs = [
            pool.submit(train, name, int(count * share), folder, stop, earlier) for name, count in DECISIONS.items()
        ]
        try:
            for job in jobs:
                job.result()
        finally:
            stop.set()
    shutil.rmtree(folder / "unfinished")
