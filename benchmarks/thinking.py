"""How long `expert` takes over a move once warm, through `get_bot`, and how long a review takes, in this process.

With a folder of other nets, as from `python -m thirtyone.lab.training FOLDER 0.125`, it also says how often those
would have played a move that the coach calls a mistake.
"""

import gc
import sys
import time
from pathlib import Path
from statistics import fmean

from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach.advice import advise
from thirtyone.coach.review import reviewing
from thirtyone.engine.rules import PRESETS
from thirtyone.expert import opinions
from thirtyone.expert.net import read_weights


class Collector:
    """The time that Python's garbage collector takes, which grows with all that this process holds."""

    seconds = 0.0

    def __call__(self, phase, _):
        self.seconds += time.perf_counter() * (1 if phase == "stop" else -1)


collector = Collector()
gc.callbacks.append(collector)


def games_of(preset, players, count):
    """Seat 0 is the expert, among steady bots. Gives each game with seat 0's views and the seconds for each,
    with and without the collector's.
    """
    expert, steady = get_bot("expert"), get_bot("steady")
    for seed in range(count):
        game, timed = Game(Rules.preset(preset), [f"Seat {seat}" for seat in range(players)], seed), []
        while game.turn is not None:
            view, collected, start = game.view(game.turn), collector.seconds, time.perf_counter()
            move = (steady if game.turn else expert)(view)
            seconds = time.perf_counter() - start
            timed += [] if game.turn else [(view, seconds, seconds - collector.seconds + collected)]
            game.play(move)
        yield game, timed


def disagreement(preset, folder):
    views = [view for _, timed in games_of(preset, 4, 60) for view, *_ in timed]
    mistakes = [{choice.move for choice in advise(view).choices if not choice.sound} for view in views]
    other = read_weights(folder)
    return fmean(opinions(view, False, other)[0].move in moves for view, moves in zip(views, mistakes, strict=True))


if __name__ == "__main__":
    for preset in PRESETS:
        list(games_of(preset, 2, 1))
        for players in (2, 4, 9):
            played = list(games_of(preset, players, 60 // players + 6))
            times = [1000 * seconds for _, timed in played for _, seconds, _ in timed]
            own = max(1000 * seconds for _, timed in played for *_, seconds in timed)
            start = time.perf_counter()
            for game, _ in played:
                list(reviewing(game.record(), 0))
            review = (time.perf_counter() - start) / len(played)
            print(f"{preset:10}{players} players: {fmean(times):4.1f} ms a move, at worst {max(times):4.1f}", end="")
            print(f" of {len(times)} ({own:.1f} without the collector); a review {review:.2f} s")
    for preset in ("draw", "widow") if sys.argv[1:] else ():
        print(f"{preset}: the other net plays a mistake in {disagreement(preset, Path(sys.argv[1])):.1%} of decisions")
