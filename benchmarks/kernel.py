"""The kernel and the arena beside OpenSpiel's C++ loop, and the arena's peak memory. Needs Linux.

Ours is `greedy` against itself in `draw` with four players. The peer is `evaluate_bots` with uniform random bots on
`crazy_eights`, which is another game. Contenders take turns, so that a busy spell on the machine hits them alike.
"""

import json
import os
import subprocess
import sys
import time
from statistics import median

CORES = sorted(os.sched_getaffinity(0))
RUNS = 3


def peer():
    """Decisions a second. The deal and the draws are chance, and not counted."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seconds = decisions = 0
    for seed in range(4000):
        start = time.perf_counter()
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - start
        decisions += sum(step.player >= 0 for step in state.full_history())
    return decisions / seconds


def kernel():
    from thirtyone import Rules
    from thirtyone.lab.entrants import read_entrant
    from thirtyone.lab.match import Match
    from thirtyone.lab.playing import in_kernel

    match = Match(Rules(), 4, (read_entrant("greedy"),), 1, 50_000)
    in_kernel(match, 0, 1)
    start = time.perf_counter()
    return in_kernel(match, 0, match.deals).decisions / (time.perf_counter() - start)


def arena(games, cores):
    """Decisions a second from the start of the process to its end, and its peak memory in MB."""
    line = f"arena greedy --players 4 --seed 1 --json --games {games} --workers {cores}"
    command = [sys.executable, "-m", "thirtyone", *line.split()]
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores])
    ) as process:
        decisions = json.load(process.stdout)["decisions"]
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return decisions / (time.perf_counter() - start), peak / 1024


def row(work, ours, theirs, target):
    print(f"{work:42}{ours / 1e6:8.1f}M{theirs / 1e6:8.2f}M{ours / theirs:8.2f}x{target:7}x")


if __name__ == "__main__":
    os.sched_setaffinity(0, CORES[:1])
    arena(4, 1)  # compiles, if that is still to do
    # First, while this process is small: a child's peak is never below its parent's size.
    small, large = (arena(games, 2)[1] for games in (100_000, 3_000_000))
    runs = [(peer(), kernel(), arena(10**6, 1)[0], arena(10**6, 2)[0]) for _ in range(RUNS)]
    theirs, bare, one, two = map(median, zip(*runs, strict=True))
    print(f"{f'Decisions a second, median of {RUNS}':42}{'ours':>9}{'peer':>9}{'ratio':>9}{'target':>8}")
    row("kernel, one core", bare, theirs, 20)
    row("arena, a million games, one core", one, theirs, 10)
    row(f"the same on {len(CORES[:2])} cores, against one", two, one, 1.8)
    print(f"Peak memory: {small:.0f} MB for 100 thousand games, {large:.0f} MB for 3 million")
