"""Shuffles, from the operating system's randomness or from a seed. The kernel reproduces the seeded ones."""

import os
from functools import cache
from struct import Struct

from thirtyone.engine.cards import Cards

GOLDEN = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB
MASK = 2**64 - 1


def _mix(number: int, mask: int) -> int:
    """Apply SplitMix64's output function to each 64-bit lane that `mask` marks."""
    number = ((number ^ (number >> 30)) & mask) * MIX_1 & mask
    number = ((number ^ (number >> 27)) & mask) * MIX_2 & mask
    return (number ^ (number >> 31)) & mask


def branch(seed: int, index: int) -> int:
    """Return output number `index`, from 0, of the SplitMix64 generator that starts at `seed`."""
    return _mix((seed + (index + 1) * GOLDEN) & MASK, MASK)


@cache
def _lanes(count: int) -> tuple[int, int, int, Struct]:
    ones = sum(1 << 128 * lane for lane in range(count))
    steps = sum(((lane + 1) * GOLDEN & MASK) << 128 * lane for lane in range(count))
    return ones, steps, ones * MASK, Struct("<" + "4xI8x" * count)


def _high_halves(seed: int, count: int) -> tuple[int, ...]:
    """Return `branch(seed, i) >> 32` for each i below `count`, computed together in one big integer for speed."""
    ones, steps, mask, layout = _lanes(count)
    return layout.unpack(_mix((seed * ones + steps) & mask, mask).to_bytes(layout.size, "little"))


def seeded_shuffle(cards: Cards, count: int, seed: int, round_number: int, occasion: int) -> Cards:
    """Return the top `count` cards of a Fisher-Yates shuffle that works from the top down, so it can stop early.

    The cut is round 0, and its occasion is how many cards were cut before. A round's deal is its
    occasion 0, and a reshuffle's occasion is the number of turns played in the round.
    """
    deck, size = [*cards], len(cards)
    for top, draw in enumerate(_high_halves(branch(branch(seed, round_number), occasion), count)):
        other = top + (draw * (size - top) >> 32)
        deck[top], deck[other] = deck[other], deck[top]
    return tuple(deck[:count])


def system_shuffle(cards: Cards, count: int) -> Cards:
    """Return the top `count` cards after sorting them by random 64-bit keys from the operating system."""
    keys = memoryview(os.urandom(8 * len(cards))).cast("Q").tolist()
    order = sorted(range(len(cards)), key=keys.__getitem__)
    return tuple([cards[place] for place in order[:count]])
