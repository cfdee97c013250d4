"""Offers one compiled entry point through which the tests step a kernel game and look inside it."""

from thirtyone.kernel.compiling import entry_point
from thirtyone.kernel.layout import OVER
from thirtyone.kernel.play import play, start
from thirtyone.kernel.view import decide, pack_view

START = -1


@entry_point
def advance(games, move, seed, bots, choices):
    """Start from `seed` or play `move`. Give the mover's view, and write each bot's choice if seeded with `seed`."""
    game = games[0]
    if move == START:
        start(game, seed)
    else:
        play(game, move)
    seat = game.turn
    for index in range(len(bots) if game.phase != OVER else 0):
        game.policy[seat], game.knock_at[seat] = bots[index, 0], bots[index, 1]
        game.bot_seed[seat], game.decided[seat] = seed, 0
        choices[index] = decide(game)
    return pack_view(game)
