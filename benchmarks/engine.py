"""Decisions a second through `Game` on one core, with a View built for each.

The moves are those of `greedy` against itself, found beforehand, so that only the engine is timed:
making the game, shuffling, dealing, viewing, playing and settling.
"""

import platform
import time

from thirtyone import Game, Move, Rules
from thirtyone.bots import get_bot

NAMES = ["Ann", "Bo", "Cy", "Di"]


def moves_of(rules, seed, bot):
    game = Game(rules, NAMES, seed)
    while game.winner is None:
        game.play(bot(game.view(game.turn)))
    return [step for step in game.log if isinstance(step, Move)]


def rate(rules, games):
    start = time.perf_counter()
    for seed, moves in enumerate(games):
        game = Game(rules, NAMES, seed)
        for move in moves:
            game.view(game.turn)
            game.play(move)
    return sum(map(len, games)) / (time.perf_counter() - start)


def guesses(rules, players):
    """Games a second from `Game.from_view`, over the views of whole games."""
    views, bot = [], get_bot("steady", 1)
    for seed in range(5):
        game = Game(rules, [f"P{seat}" for seat in range(players)], seed)
        while game.winner is None:
            views.append(game.view(game.turn))
            game.play(bot(views[-1]))
    start = time.perf_counter()
    for seed, view in enumerate(views):
        Game.from_view(view, seed)
    return len(views) / (time.perf_counter() - start)


def late_against_early():
    """Microseconds a move in the first and the last tenth of one round of 8,000 decisions."""
    game, times = Game(Rules.preset("draw", lap_limit=1000), NAMES, seed=1), []
    while not game.results:
        start = time.perf_counter()
        view = game.view(game.turn)
        game.play(view.legal_moves[view.hand.index(view.picked) if view.picked else 0])
        times.append(time.perf_counter() - start)
    tenth = len(times) // 10
    return [sorted(part)[tenth // 2] * 1e6 for part in (times[:tenth], times[-tenth:])]


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, four players, the median of five runs")
    for preset in ("draw", "widow", "schwimmen"):
        rules = Rules.preset(preset)
        games = [moves_of(rules, seed, get_bot("greedy")) for seed in range(300)]
        print(f"{preset:10} {sorted(rate(rules, games) for _ in range(5))[2]:9,.0f} decisions a second")
        print(f"{'':10} from_view: {guesses(rules, 2):,.0f} a second with two, {guesses(rules, 9):,.0f} with nine")
    print("A move early and late in a long round: {:.1f} and {:.1f} microseconds".format(*late_against_early()))
