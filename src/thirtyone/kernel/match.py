"""Plays built-in bots against each other without leaving compiled code."""

from typing import Any

from thirtyone.kernel.compiling import compiled, entry_point
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.kernel.play import play, start
from thirtyone.kernel.shuffle import branch
from thirtyone.kernel.view import decide
from thirtyone.policies.packed import TURN
from thirtyone.policies.primitives import lowest

# These are the columns of a line-up, which has a row for each place at the table.
POLICY, KNOCK_AT, ENTRANT = range(3)
# These are the columns of the tally, which has a row for each entrant. Three causes of loss follow LOSSES.
WINS, WINS_SQUARED, THIS_DEAL, LOSSES = range(4)

Counts = tuple[int, int, int]


@compiled
def seat_bots(game: PackedGame, lineup: Array, seed: Any, rotation: int) -> None:
    """Seat and seed the bots in the same way as `lab.match.Match.seating`."""
    seats = game.seats
    for place in range(seats):
        seat = (place + rotation) % seats
        game.policy[seat], game.knock_at[seat] = lineup[place, POLICY], lineup[place, KNOCK_AT]
        game.bot_seed[seat], game.decided[seat] = branch(seed, -2 - 9 * rotation - seat), 0


@entry_point
def play_deals(games: Array, lineup: Array, match_seed: Any, first: int, count: int, tally: Array) -> Counts:
    """Play each deal from every seat, add to `tally`, and return the numbers of decisions, turns and rounds."""
    game, decisions, turns, rounds = games[0], 0, 0, 0
    for number in range(first, first + count):
        seed = branch(match_seed, number)
        for rotation in range(game.seats):
            seat_bots(game, lineup, seed, rotation)
            start(game, seed)
            while game.phase != OVER:
                turns += game.phase == TURN
                play(game, decide(game))
                decisions += 1
            rounds += game.rounds
            count_game(game, lineup, rotation, tally)
        count_deal(tally)
    return decisions, turns, rounds


@compiled
def count_game(game: PackedGame, lineup: Array, rotation: int, tally: Array) -> None:
    seats = game.seats
    for place in range(seats):
        seat, entrant = (place + rotation) % seats, lineup[place, ENTRANT]
        tally[entrant, THIS_DEAL] += seat == lowest(game.playing)
        for cause in range(3):
            tally[entrant, LOSSES + cause] += game.losses[seat, cause]


@compiled
def count_deal(tally: Array) -> None:
    """Add the wins of one deal's games as one sample, because those games share their cards."""
    for entrant in range(len(tally)):
        tally[entrant, WINS] += tally[entrant, THIS_DEAL]
        tally[entrant, WINS_SQUARED] += tally[entrant, THIS_DEAL] ** 2
        tally[entrant, THIS_DEAL] = 0
