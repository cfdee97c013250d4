"""Per cent of whole games that one bot wins against copies of another, seats rotated, with 95% intervals.

The seed was never used in training or tuning. Name parts to run only those: steady, targets, presets, house.
"""

import json
import random
import subprocess
import sys

from thirtyone.engine.rules import OPTIONS, PRESETS

SEED = 20261225
# The search makes a game with a widow far slower.
GAMES, WIDOW_GAMES = 10_000, 3000

STEADY = [("draw", 2, "greedy"), ("widow", 2, "greedy")]
TARGETS = [
    ("draw", 2, "greedy:25"),
    ("draw", 4, "greedy:25"),
    ("draw", 2, "timing"),
    ("widow", 2, "greedy:25"),
    ("widow", 4, "greedy:25"),
    ("widow", 2, "greedy:31"),
    ("scat", 2, "steady"),
    ("eenendertigen", 2, "steady"),
    *((preset, 2, f"greedy:{knock_at}") for preset in ("draw", "widow") for knock_at in (20, 28)),
]


def measure(bot, preset, players, opponent, games, changes=(), seed=SEED):
    line = f"arena {bot} {opponent} --rules {preset} --players {players} --games {games} --seed {seed} --json"
    command = [sys.executable, "-m", "thirtyone", *line.split(), *(f"--set={change}" for change in changes)]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    rate, (low, high) = report["bots"][0]["win_rate"], report["bots"][0]["interval"]
    print(
        f"{bot:7}{preset:10}{players} {opponent:10}{rate:7.1%} ({low:.1%} to {high:.1%}) of {report['games']}", end=""
    )
    print("", *changes, flush=True)
    return low > 1 / players


def house_rules(rng):
    """Each option is drawn evenly, but for lives and laps, which are kept to what people play."""
    usual = {"lives": (1, 2, 3, 4), "lap_limit": (2, 4, 30, 30), "knock_minimum": (0, 0, 17, 21, 25)}
    usual["round_limit"] = (0, 0, 3, 6)
    for name, option in OPTIONS.items():
        values = usual.get(name) or ((True, False) if option.values is bool else option.values)
        yield f"{name}={str(rng.choice(list(values))).lower()}"


if __name__ == "__main__":
    parts = sys.argv[1:] or ("steady", "targets", "presets", "house")
    for row in STEADY if "steady" in parts else ():
        measure("steady", *row, 20 * GAMES)
    for row in TARGETS if "targets" in parts else ():
        measure("expert", *row, GAMES if PRESETS[row[0]].exchange == "pile" else WIDOW_GAMES)
    for preset in PRESETS if "presets" in parts else ():
        for players in (2, 4, 9):
            games = GAMES if PRESETS[preset].exchange == "pile" else 1200 // players + 100
            measure("expert", preset, players, "steady", games)
    if "house" in parts:
        rng, samples = random.Random(SEED), []
        for sample in range(16):
            changes = list(house_rules(rng))
            games = 4000 if "exchange=pile" in changes else 400
            samples.append(measure("expert", "draw", rng.randint(2, 6), "steady", games, changes, SEED + sample))
        print(f"Clear of par under {sum(samples)} of {len(samples)} random sets of house rules")
