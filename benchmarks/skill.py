"""Measure whether five games tell `beginner` from `steady`: python -m benchmarks.skill"""

import sys
from concurrent.futures import ProcessPoolExecutor

from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach.skill import judging
from thirtyone.game.game import finish
from thirtyone.players.progress import ENOUGH_GAMES, Costs

TRIALS = 60
TABLES = [("draw", 2), ("draw", 4), ("widow", 2), ("widow", 4)]
LEVELS = "beginner", "steady"


def skill_in(preset, players, level, seed):
    """Play one game against steady bots, and judge the first seat."""
    game = Game(Rules.preset(preset), [f"P{seat}" for seat in range(players)], seed)
    bots = [get_bot("steady" if seat else level, 31 * seed + seat + 1) for seat in range(players)]
    while game.turn is not None:
        game.play(bots[game.turn](game.view(game.turn)))
    return finish(judging(game.record(), 0, [True] * len(game.log)))[0]


def trial(task):
    preset, players, level, number = task
    return [skill_in(preset, players, level, ENOUGH_GAMES * number + game) for game in range(ENOUGH_GAMES)]


def main(trials=TRIALS):
    print("| table | player | given away per decision | told apart |")
    print("|---|---|---|---|")
    with ProcessPoolExecutor(2) as pool:
        for preset, players in TABLES:
            for level in LEVELS:
                runs = list(pool.map(trial, [(preset, players, level, number) for number in range(trials)]))
                right = sum((Costs.of(run).nearest_level == "beginner") == (level == "beginner") for run in runs)
                games = [game for run in runs for game in run]
                row = f"{preset}, {players}", level, f"{Costs.of(games).own:.2%}", f"{right / trials:.0%}"
                print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
