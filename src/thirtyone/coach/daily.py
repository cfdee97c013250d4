"""The positions of the daily puzzle, which `tools/daily_puzzles.py` has found ahead."""

from datetime import date
from functools import cache
from pathlib import Path

from thirtyone.engine.rules import PRESETS
from thirtyone.engine.view import View
from thirtyone.game.game import Game

FOLDER = Path(__file__).with_name("daily_positions")
# These names need no translation.
NAMES = "Bo", "Cy", "Di", "Ed"


@cache
def positions(preset: str) -> list[str]:
    """Return a preset's positions, each as the seed of a game and its moves so far: "7,draw,discard 4S"."""
    return (FOLDER / f"{preset}.txt").read_text(encoding="ascii").splitlines()


def new_game(preset: str, seed: int) -> Game:
    return Game(PRESETS[preset], NAMES[: 2 + seed % 3], seed)


def view_at(preset: str, position: str) -> View:
    """Return the View of the player to move. Neither a bot nor the coach is asked, so it does not change with them."""
    seed, *moves = position.split(",")
    game = new_game(preset, int(seed))
    for move in moves:
        game.play(move)
    return game.view(game.turn)


def daily_view(preset: str, day: date) -> View:
    """Return a day's position. After the last one, they begin again."""
    all_days = positions(preset)
    return view_at(preset, all_days[(day - date(1970, 1, 1)).days % len(all_days)])
