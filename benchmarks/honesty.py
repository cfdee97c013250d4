"""The coach's stated chances, against what happens. It draws docs/images/honesty.svg.

Run: python -m benchmarks.honesty [--fit] [--no-search] [--games N] [PRESET ...]

Seat 0 follows the coach, and the risk of each advised move is noted. In every other game it strays: in each
round it may play one other legal move, chosen at random, whose risk is noted. Tables have 2 to 6 players, each
opponent drawn from OPPONENTS; half the tables have opponents all of one kind. A band with fewer than FEWEST notes is
left out. Each gap comes with its 95% interval, which allows for the notes of one game going together.

With --fit it plays other games, and gives the best `RISK` for coach/estimates.py.
"""

import argparse
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean

import numpy as np

from benchmarks.plotting import panels, save
from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots.builtin import table_bot
from thirtyone.coach.estimates import risk_terms
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.rules import PRESETS
from thirtyone.expert import opinions

OPPONENTS = ("expert", "expert", "beginner", "steady", "timing", "greedy:22", "greedy:25", "greedy:28", "greedy:31")
GAMES, FEWEST = 2000, 400
FIRST_SEED, FIRST_SEED_TO_FIT = 2_000_000, 0
ADVISED, OTHER = "round lost, advised move", "round lost, other move"


def played(preset, seed, search):
    """Return a game, and each noted option with its view and whether it was advised."""
    rng = random.Random(f"{preset} {seed}")
    names = rng.choices(OPPONENTS, k=rng.randint(1, 5))
    names = names[:1] * len(names) if rng.random() < 0.5 else names
    game = Game(Rules.preset(preset), NAMES[: len(names) + 1], rng.getrandbits(63))
    bots, noted, strayed = [None, *(table_bot(name, seed, search) for name in names)], [], None
    while game.turn is not None and 0 not in (view := game.view(game.turn)).out:
        number = len(game.results)
        if game.turn:
            game.play(bots[game.turn](view))
            continue
        verdict = Verdict(view)
        option = verdict.advised
        if seed % 2 == 0:
            noted.append((view, option, True))
        elif rng.random() < 0.4 and strayed != number:
            option = verdict.best_for(rng.choice([move for move in view.legal_moves if move != option.move]))
            noted.append((view, option, False))
            strayed = number
        game.play(option.move)
    return game, noted


def notes_of(preset, seed, search, fit):
    """Each note is what was stated, the game, the stated chance, what happened, and the terms that it was made from."""
    game, noted = played(preset, seed, search)
    notes = []
    for view, option, advised in noted:
        terms = None
        if fit and 0 < option.paying < 1:
            same = (each for each in opinions(view, False) if (each.move, each.hand) == (option.move, option.hand))
            terms = risk_terms(view, next(same))
        paid = game.results[len(view.results)].charges[0] > 0
        notes.append((ADVISED if advised else OTHER, seed, option.paying, paid, terms))
    return notes


def bands(notes, name):
    """For each band of ten points: the mean stated chance, how much more came true, and that gap's interval."""
    groups = defaultdict(list)
    for _, game, stated, happened, _ in (note for note in notes if note[0] == name):
        groups[min(9, int(10 * stated))].append((game, stated, happened - stated))
    for group in (group for _, group in sorted(groups.items()) if len(group) >= FEWEST):
        gap, by_game = fmean(each[2] for each in group), defaultdict(float)
        for game, _, error in group:
            by_game[game] += error - gap
        interval = 1.96 * sqrt(sum(each**2 for each in by_game.values())) / len(group)
        yield 100 * fmean(each[1] for each in group), 100 * gap, 100 * interval


def report(notes):
    for name in (ADVISED, OTHER):
        if found := list(bands(notes, name)):
            stated, gap, interval = max(found, key=lambda band: abs(band[1]))
            gaps = " ".join(f"{band[1]:+.1f}" for band in found)
            print(f"  {name:26}widest {gap:+.1f} ± {interval:.1f} at {stated:.0f}; {gaps}", flush=True)


def fitted(notes, *names):
    """Return the weights of the terms under which what happened is likeliest, by Newton's method."""
    rows = [(*terms, happened) for name, _, _, happened, terms in notes if name in names and terms]
    table = np.array(rows, float)
    terms, happened, weights = table[:, :-1], table[:, -1], np.zeros(table.shape[1] - 1)
    for _ in range(20):
        chance = 1 / (1 + np.exp(-terms @ weights))
        weights += np.linalg.solve(terms.T * (chance * (1 - chance)) @ terms, terms.T @ (happened - chance))
    return tuple(weights.round(3).tolist())


def draw(measured):
    figure, axes = panels([preset.capitalize() for preset in measured])
    for notes, panel in zip(measured.values(), axes, strict=True):
        panel.fill_between((0, 100), (-4, 96), (4, 104), color="0.9", label="within 4 points")
        for name in (ADVISED, OTHER):
            if found := list(bands(notes, name)):
                panel.plot([band[0] for band in found], [band[0] + band[1] for band in found], marker=".", label=name)
        panel.set(xlim=(0, 100), ylim=(0, 100), xlabel="stated chance, %")
    axes[0].set_ylabel("came true, %")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, fontsize="small")
    save(figure, "honesty.svg")


def main(presets, games, fit, search):
    first, measured = FIRST_SEED_TO_FIT if fit else FIRST_SEED, {}
    for preset in presets:
        with ProcessPoolExecutor() as pool:
            found = pool.map(
                partial(notes_of, preset, search=search, fit=fit), range(first, first + games), chunksize=25
            )
            measured[preset] = [note for notes in found for note in notes]
        print(preset)
        report(measured[preset])
    print("together")
    report([(name, (preset, game), *rest) for preset in presets for name, game, *rest in measured[preset]])
    for preset in presets if fit else ():
        print(preset, "RISK", fitted(measured[preset], ADVISED, OTHER))
    if not fit and presets == list(PRESETS):
        draw(measured)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--no-search", action="store_true", help="let `expert` play by its net alone, which is faster")
    parser.add_argument("--games", type=int, default=GAMES, help="for each preset")
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    asked = parser.parse_args()
    main(asked.presets, asked.games, asked.fit, not asked.no_search)
