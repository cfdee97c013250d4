"""Compiles the expert's search ahead of its first use. Importing this loads neither NumPy nor Numba."""

import gc

from thirtyone.engine.rules import Rules
from thirtyone.expert import opinions
from thirtyone.game.game import Game


def precompile() -> None:
    """Compile the search in this process, or load it from the cache, and return when it is ready."""
    game = Game(Rules.preset("widow", opening="none"), ["Ann", "Bo"], seed=1)
    opinions(game.view(game.turn), search=True)
    # A full collection of what Numba leaves behind would hold a later move up for 150 ms.
    gc.collect()
    gc.freeze()
