"""The moves of the bots that need no net."""

from thirtyone.kernel.compiling import compiled, inlined
from thirtyone.kernel.layout import PackedGame
from thirtyone.kernel.shuffle import luck
from thirtyone.kernel.view import pack_view
from thirtyone.policies.choose import GREEDY, choose
from thirtyone.policies.greedy import greedy


@inlined
def decide(game: PackedGame) -> int:
    """The move of the bot whose turn it is."""
    seat = game.turn
    if game.policy[seat] == GREEDY:
        return greedy(pack_view(game), game.knock_at[seat])
    return _decide_slowly(game, seat)


@compiled
def _decide_slowly(game: PackedGame, seat: int) -> int:
    game.decided[seat] += 1
    return choose(game.policy[seat], 0, pack_view(game), luck(game.bot_seed[seat], game.decided[seat] - 1))
