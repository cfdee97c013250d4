"""The coach's stated chance of losing a life, against what happens. It draws docs/images/honesty.svg.

Seat 0 follows the coach, but once a round, at a random decision, its chance is noted for either the advised move or
another legal one, which it then plays. Tables have 2 to 6 players, each opponent drawn from OPPONENTS; half the
tables have opponents all of one kind. A tenth with fewer than 200 notes is left out.
"""

import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from statistics import fmean

from plotting import panels, save

from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach.advice import advise
from thirtyone.expert import opinions

OPPONENTS = ("beginner", "steady", "timing", "greedy:22", "greedy:25", "greedy:28", "greedy:31")
GAMES, FEWEST = {"draw": 10_000, "widow": 4000}, 200
FIRST_SEED = 7000  # the widow's odds were corrected on those below


def notes_of(preset, seed):
    """Each is the opponents' kind, whether the move was advised, the stated chance, and whether the seat paid."""
    rng = random.Random(f"{preset} {seed}")
    names = rng.choices(OPPONENTS, k=rng.randint(1, 5))
    names = names[:1] * len(names) if rng.random() < 0.5 else names
    game = Game(Rules.preset(preset), [f"Seat {seat}" for seat in range(len(names) + 1)], rng.getrandbits(63))
    bots, noted = [get_bot(name, seed) for name in ("expert", *names)], {}
    while game.turn is not None and 0 not in (view := game.view(game.turn)).out:
        if game.turn == 0 and len(game.results) not in noted and rng.random() < 0.4:
            best, *others = advise(view, opinions(view)).choices
            choice = rng.choice(others) if rng.random() < 0.5 else best
            noted[len(game.results)] = choice is best, choice.paying
            game.play(choice.move)
        else:
            game.play(bots[game.turn](view))
    kind = names[0] if len(set(names)) == 1 else "mixed"
    return [(kind, *note, game.results[number].charges[0] > 0) for number, note in noted.items()]


def tenths(notes):
    """For each tenth: the mean stated chance, the share that paid, and the number of notes."""
    groups = defaultdict(list)
    for *_, stated, paid in notes:
        groups[min(9, int(10 * stated))].append((stated, paid))
    full = [group for _, group in sorted(groups.items()) if len(group) >= FEWEST]
    return [(*(100 * fmean(column) for column in zip(*group, strict=True)), len(group)) for group in full]


def report(title, notes):
    stated, paid, count = max(tenths(notes), key=lambda tenth: abs(tenth[0] - tenth[1]))
    overall = 100 * fmean(note[2] - note[3] for note in notes)
    print(f"  {title:12}{len(notes):6} notes, stated {overall:+5.1f} overall;", end="")
    print(f" worst tenth {stated:.1f} for {paid:.1f} ({count})")


if __name__ == "__main__":
    figure, axes = panels([preset.capitalize() for preset in GAMES])
    for preset, panel in zip(GAMES, axes, strict=True):
        seeds = range(FIRST_SEED, FIRST_SEED + GAMES[preset])
        with ProcessPoolExecutor() as pool:
            notes = [note for some in pool.map(notes_of, repeat(preset), seeds, chunksize=50) for note in some]
        print(preset)
        panel.fill_between((0, 100), (-4, 96), (4, 104), color="0.9", label="within 4 points")
        for advised, title in ((True, "advised"), (False, "other")):
            chosen = [note for note in notes if note[1] == advised]
            report(title, chosen)
            stated, paid, _ = zip(*tenths(chosen), strict=True)
            print("   ", *(f"{b - a:+.1f}" for a, b in zip(stated, paid, strict=True)))
            panel.plot(stated, paid, marker="o", label=f"{title} moves")
        for kind in OPPONENTS:
            report(kind, [note for note in notes if note[0] == kind])
        panel.set(xlim=(0, 100), ylim=(0, 100), xlabel="stated chance of losing a life, %")
    axes[0].set_ylabel("lost a life, %")
    axes[0].legend()
    save(figure, "honesty.svg")
