"""Built-in bots against each other, as fast as it goes."""

from typing import Any

from thirtyone.kernel.compiling import compiled, entry, inlined
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.kernel.net import Mind, expert, move_noting, next_round_noting, sit_down_noting
from thirtyone.kernel.play import deal, play, start
from thirtyone.kernel.shuffle import branch, luck
from thirtyone.kernel.view import pack_view
from thirtyone.policies.choose import EXPERT, GREEDY, choose
from thirtyone.policies.greedy import greedy
from thirtyone.policies.primitives import lowest

# The columns of a line-up, which has a row for each place at the table.
POLICY, KNOCK_AT, ENTRANT = range(3)
# The columns of the tally, which has a row for each entrant. Three causes of loss follow LOSSES.
WINS, WINS_SQUARED, THIS_DEAL, LOSSES = range(4)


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


@compiled
def seat_bots(game: PackedGame, lineup: Array, seed: Any, rotation: int) -> None:
    """As `lab.match.Match.seating` does."""
    seats = game.rules.seats
    for place in range(seats):
        seat = (place + rotation) % seats
        game.policy[seat], game.knock_at[seat] = lineup[place, POLICY], lineup[place, KNOCK_AT]
        game.bot_seed[seat], game.decided[seat] = branch(seed, -2 - 9 * rotation - seat), 0


@entry
def play_deals(
    games: Array, lineup: Array, match_seed: Any, first: int, count: int, tally: Array, mind: Mind | None = None
) -> tuple[int, int]:
    """Play each deal from every seat, and add to `tally`. Gives the number of decisions and of rounds.

    Without a `mind` there is no expert, and none of its code is compiled.
    """
    game, decisions, rounds = games[0], 0, 0
    seats = game.rules.seats
    for number in range(first, first + count):
        seed = branch(match_seed, number)
        for rotation in range(seats):
            seat_bots(game, lineup, seed, rotation)
            if mind is None:
                start(game, seed)
                while game.phase != OVER:
                    play(game, decide(game))
                    decisions += 1
            else:
                decisions += _play_with_experts(game, seed, mind)
            rounds += game.rounds
            _count_game(game, lineup, rotation, tally)
        for entrant in range(len(tally)):
            tally[entrant, WINS] += tally[entrant, THIS_DEAL]
            tally[entrant, WINS_SQUARED] += tally[entrant, THIS_DEAL] ** 2
            tally[entrant, THIS_DEAL] = 0
    return decisions, rounds


@compiled
def _play_with_experts(game: PackedGame, seed: Any, mind: Mind) -> int:
    sit_down_noting(game, seed)
    next_round_noting(game, deal(game))
    decisions = 0
    while game.phase != OVER:
        move = expert(mind, game) if game.policy[game.turn] == EXPERT else decide(game)
        next_round_noting(game, move_noting(game, move))
        decisions += 1
    return decisions


@compiled
def _count_game(game: PackedGame, lineup: Array, rotation: int, tally: Array) -> None:
    seats = game.rules.seats
    for place in range(seats):
        seat, entrant = (place + rotation) % seats, lineup[place, ENTRANT]
        tally[entrant, THIS_DEAL] += seat == lowest(game.playing)
        for cause in range(3):
            tally[entrant, LOSSES + cause] += game.losses[seat, cause]
