"""The engine's seeded shuffle, done lazily: one card at a time, as cards are needed."""

from typing import Any

import numpy as np

from thirtyone.game.shuffle import GOLDEN, MIX_1, MIX_2
from thirtyone.kernel.compiling import inlined
from thirtyone.kernel.layout import PackedGame

_GOLDEN, _MIX_1, _MIX_2 = np.uint64(GOLDEN), np.uint64(MIX_1), np.uint64(MIX_2)


@inlined
def branch(seed: Any, index: int) -> Any:
    """Return output number `index` of SplitMix64 from `seed`, as an unsigned number."""
    number = np.uint64(seed) + np.uint64(index + 1) * _GOLDEN
    number = (number ^ (number >> np.uint64(30))) * _MIX_1
    number = (number ^ (number >> np.uint64(27))) * _MIX_2
    return number ^ (number >> np.uint64(31))


@inlined
def random_int(seed: Any, index: int) -> Any:
    """Return a random number below 2**31."""
    return np.int64(branch(seed, index) >> np.uint64(33))


@inlined
def begin_shuffle(game: PackedGame, size: int, round_number: int, occasion: int) -> None:
    game.shuffle = branch(branch(game.seed, round_number), occasion)
    game.top, game.size = 0, size


@inlined
def shuffle_deck(game: PackedGame, round_number: int, occasion: int) -> None:
    first = game.rules.lowest_card
    for place in range(56):
        game.cards[place] = first + place
    begin_shuffle(game, 52 - first, round_number, occasion)


@inlined
def next_card(game: PackedGame) -> Any:
    top = np.uint64(game.top)
    draw = branch(game.shuffle, game.top) >> np.uint64(32)
    other = top + (draw * np.uint64(game.size - game.top) >> np.uint64(32))
    card = game.cards[other]
    game.cards[other] = game.cards[top]
    game.top += 1
    return np.int64(card)
