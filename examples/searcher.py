"""A bot for `widow` that imagines the hidden cards, and plays each move out.

thirtyone arena examples/searcher.py:play greedy --rules widow --games 400
"""

import copy
import random

from thirtyone import Game
from thirtyone.bots import get_bot

WORLDS = 40
greedy = get_bot("greedy")


def play(view):
    """Try each move in the same imagined deals. Those that do worst in the first few are not tried in the rest."""
    totals = dict.fromkeys(view.legal_moves, 0)
    totals[greedy(view)] = 2  # A move has to do clearly better than the obvious one.
    for number in range(WORLDS):
        world = Game.from_view(view, random.getrandbits(32))
        totals = {move: total + gain(world, move) for move, total in totals.items()}
        if number == 5:
            totals = {move: totals[move] for move in sorted(totals, key=totals.get)[-3:]}
    return max(totals, key=totals.get)


def gain(world, move):
    """Play the round out, and return what an average opponent pays in it, less what this seat pays."""
    game, seat, rounds = copy.copy(world), world.turn, len(world.results)
    game.play(move)
    while len(game.results) == rounds:
        game.play(greedy(game.view(game.turn)))
    charges = game.results[rounds].charges
    return (sum(charges) - charges[seat]) / (len(world.view(seat).playing) - 1) - charges[seat]
