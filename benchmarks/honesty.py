"""The coach's stated chances, against what happens. It draws docs/images/honesty.svg.

Run: python -m benchmarks.honesty [--fit] [PRESET ...]

Seat 0 follows the coach, and the chances of each advised move are noted. In a third of the rounds it instead plays one
other legal move, chosen at random, whose chance is noted. Tables have 2 to 6 players, each opponent drawn from
OPPONENTS; half the tables have opponents all of one kind. Every seat's graph is then noted. A band with fewer than
FEWEST notes is left out.

With --fit it plays other games, and gives the value for `SKILL` in coach/graph.py that suits them best.
"""

import argparse
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from statistics import fmean

import numpy as np

from benchmarks.plotting import panels, save
from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach import graph
from thirtyone.coach.account import judging_game
from thirtyone.coach.reasons import WORTH_AIMING_AT
from thirtyone.coach.verdict import Verdict
from thirtyone.game.game import finish

OPPONENTS = ("expert", "expert", "beginner", "steady", "timing", "greedy:22", "greedy:25", "greedy:28", "greedy:31")
GAMES, FEWEST = {"draw": 2400, "widow": 1600, "schwimmen": 800}, 400
FIRST_SEED, FIRST_SEED_TO_FIT = 1_000_000, 0
DRAWN = ("round lost, advised move", "round lost, other move", "graph")


def played(preset, seed):
    """Return a game, its opponents' kind, and each noted option with its round and whether it was advised."""
    rng = random.Random(f"{preset} {seed}")
    names = rng.choices(OPPONENTS, k=rng.randint(1, 5))
    names = names[:1] * len(names) if rng.random() < 0.5 else names
    game = Game(Rules.preset(preset), NAMES[: len(names) + 1], rng.getrandbits(63))
    bots, noted, testing = (
        [None, *(get_bot(name, seed) for name in names)],
        [],
        defaultdict(lambda: rng.random() < 1 / 3),
    )
    while game.turn is not None:
        view, number = game.view(game.turn), len(game.results)
        if game.turn:
            game.play(bots[game.turn](view))
            continue
        verdict = Verdict(view)
        option = verdict.advised
        if not testing[number]:
            noted.append((number, option, True))
        elif rng.random() < 0.4 and not (noted and noted[-1][0] == number):
            option = verdict.best_for(rng.choice([move for move in view.legal_moves if move != option.move]))
            noted.append((number, option, False))
        game.play(option.move)
    return game, names[0] if len(set(names)) == 1 else "mixed", noted


def notes_of(preset, seed):
    """Each note is what was stated, the opponents' kind, the stated chance, and what happened."""
    game, kind, noted = played(preset, seed)
    notes, (_, accounts) = [], finish(judging_game(game.record()))
    for number, option, advised in noted:
        result = game.results[number]
        notes.append((DRAWN[not advised], kind, option.paying, result.charges[0] > 0))
        others = [charge > 0 for charge, hand in zip(result.charges[1:], result.hands[1:], strict=True) if hand]
        if len(others) > 1:
            notes.append(("each other pays", kind, option.their_paying, fmean(others)))
        notes.append(("another makes 31", kind, option.their_31, any(result.holders)))
        if WORTH_AIMING_AT <= option.own_31 < 1:
            notes.append(("31 comes off", kind, option.own_31, 0 in result.holders))
    waste, edges = [account.waste for account in accounts], []
    for seat, account in enumerate(accounts):
        for moment in account.estimates[:-1]:
            stated, won = graph.point(moment, seat, waste, game.rules.exchange).chance, game.winner == seat
            notes += [(name, kind, stated, won) for name in ("graph", "graph of seat 0")[: 1 if seat else 2]]
            edges += [(moment.among_equals, graph.edge(moment, seat, waste), won)] if moment.round else []
    return notes, edges


def bands(notes):
    """For each band of ten points: the mean stated chance, the share that came true, and the number of notes."""
    groups = defaultdict(list)
    for *_, stated, happened in notes:
        groups[min(9, int(10 * stated))].append((stated, happened))
    full = [group for _, group in sorted(groups.items()) if len(group) >= FEWEST]
    return [(*(100 * fmean(column) for column in zip(*group, strict=True)), len(group)) for group in full]


def report(title, notes):
    if found := bands(notes):
        stated, happened, count = max(found, key=lambda band: abs(band[0] - band[1]))
        print(f"  {title:36}{len(notes):7} notes; worst band {stated:.1f} for {happened:.1f} ({count});", end="")
        print("", *(f"{b - a:+.1f}" for a, b, _ in found), flush=True)


def best_skill(edges):
    """Return the factor under which what happened is likeliest."""
    even, edge, won = np.array(edges).T
    even = even.clip(1 - graph.SUREST, graph.SUREST)

    def surprise(skill):
        return np.logaddexp(0, (1 - 2 * won) * (np.log(even / (1 - even)) + skill * edge)).mean()

    return min(np.arange(0, 6, 0.05), key=surprise)


def measure(preset, first):
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(notes_of, repeat(preset), range(first, first + GAMES[preset]), chunksize=25))
    return ([each for game in part for each in game] for part in zip(*found, strict=True))


def draw(panel, notes):
    panel.fill_between((0, 100), (-4, 96), (4, 104), color="0.9", label="within 4 points")
    for name in DRAWN:
        if found := bands(note for note in notes if note[0] == name):
            stated, happened, _ = zip(*found, strict=True)
            panel.plot(stated, happened, marker=".", label=name)
    panel.set(xlim=(0, 100), ylim=(0, 100), xlabel="stated chance, %")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("presets", nargs="*", default=list(GAMES))
    asked = parser.parse_args()
    figure, axes = panels([preset.capitalize() for preset in GAMES])
    for preset, panel in zip(asked.presets, axes, strict=False):
        notes, edges = measure(preset, FIRST_SEED_TO_FIT if asked.fit else FIRST_SEED)
        print(preset, *([f"SKILL {best_skill(edges):.2f}"] if asked.fit else []))
        for name in dict.fromkeys(note[0] for note in notes):
            report(name, [note for note in notes if note[0] == name])
        for name, kind in ((name, kind) for name in DRAWN[::2] for kind in dict.fromkeys(OPPONENTS)):
            report(f"{name}, {kind}", [note for note in notes if note[:2] == (name, kind)])
        draw(panel, notes)
    if not asked.fit and asked.presets == list(GAMES):
        axes[0].set_ylabel("came true, %")
        axes[0].legend(fontsize="small")
        save(figure, "honesty.svg")
