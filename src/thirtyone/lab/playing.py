"""Plays a stretch of a match's deals, in the kernel or through the engine. This is what a worker runs."""

import sys
import threading
from contextlib import redirect_stdout

from thirtyone.engine.settlement import RoundResult
from thirtyone.game.game import Game
from thirtyone.game.shuffle import MASK
from thirtyone.lab.errors import BotError
from thirtyone.lab.failures import load, play_for, seed_libraries
from thirtyone.lab.match import CAUSES, Match, Tally, seat_names
from thirtyone.lab.python_files import is_loaded
from thirtyone.lab.watchdog import Watchdog

# Bots share the `random` module, which is seeded for each game, so a worker's threads take turns.
_one_at_a_time = threading.Lock()


def play_stretch(match: Match, first: int, count: int) -> Tally:
    if match.in_kernel:
        return in_kernel(match, first, count)
    # What a bot prints must not get into the report.
    with _one_at_a_time, redirect_stdout(sys.stderr), Watchdog().watching() as watchdog:
        return through_engine(match, first, count, watchdog)


def in_kernel(match: Match, first: int, count: int) -> Tally:
    import numpy as np

    from thirtyone.kernel.layout import new_games
    from thirtyone.kernel.match import LOSSES, THIS_DEAL, play_deals

    bots = [entrant.builtin for entrant in match.entrants if entrant.builtin]
    lineup = np.array([(bots[entrant].policy, bots[entrant].knock_at, entrant) for entrant in match.lineup], np.int64)
    rows = np.zeros((len(bots), LOSSES + len(CAUSES)), np.int64)
    games, seed = new_games(match.rules, match.players), np.uint64(match.seed & MASK)
    if match.has_expert:
        from thirtyone.expert.compiled.match import new_experts, play_deals_with_experts, search_for
        from thirtyone.expert.net import net_for

        nets = [net_for(match.rules.exchange, match.entrants[entrant].weights) for entrant in match.lineup]
        experts, search = new_experts(nets), search_for(match.rules)
        decisions, rounds = play_deals_with_experts(games, lineup, seed, first, count, rows, experts, search)
    else:
        decisions, rounds = play_deals(games, lineup, seed, first, count, rows)
    return Tally(count, decisions, rounds, tuple(map(tuple, np.delete(rows, THIS_DEAL, axis=1).tolist())))


def through_engine(match: Match, first: int, count: int, watchdog: Watchdog | None = None) -> Tally:
    for entrant in match.entrants:
        # What a file draws as it is loaded must not depend on which game a worker plays first.
        if entrant.path and not is_loaded(entrant.path, entrant.source):
            seed_libraries(0)
            load(entrant, 0)
    rows = [list(row) for row in Tally.empty(len(match.entrants)).rows]
    decisions, rounds, records = 0, 0, []
    for deal in range(first, first + count):
        winners = []
        for rotation in range(match.players):
            game, moves = play_game(match, deal, rotation, watchdog or Watchdog())
            entrants = [entrant for entrant, _ in match.seating(deal, rotation)]
            decisions, rounds = decisions + moves, rounds + len(game.results)
            winners.append(entrants[game.winner or 0])
            for result in game.results:
                for seat, charge in enumerate(result.charges):
                    rows[entrants[seat]][2 + CAUSES.index(_cause_of_loss(result, seat))] += charge > 0
            if match.keep_records:
                records.append((deal * match.players + rotation + 1, game.record()))
        for number, row in enumerate(rows):
            row[0] += winners.count(number)
            row[1] += winners.count(number) ** 2
    return Tally(count, decisions, rounds, tuple(map(tuple, rows)), tuple(records))


def _cause_of_loss(result: RoundResult, seat: int) -> str:
    if result.holders:
        return "blitzes_suffered"
    return "failed_knocks" if seat == result.knocker else "lowest_hand"


def play_game(match: Match, deal: int, rotation: int, watchdog: Watchdog) -> tuple[Game, int]:
    """Play one game, and give it with the number of decisions that it took."""
    seating = match.seating(deal, rotation)
    entrants = [match.entrants[entrant] for entrant, _ in seating]
    game = Game(match.rules, seat_names(entrants), match.game_seed(deal))
    # One seed serves all the bots, as they share the libraries' generators.
    seed_libraries(seating[0][1])
    bots = [load(entrant, seed) for entrant, (_, seed) in zip(entrants, seating, strict=True)]
    moves, number = 0, deal * match.players + rotation + 1
    while (seat := game.turn) is not None:
        watchdog.deciding = entrants[seat], number, moves
        try:
            play_for(game, bots[seat])
        except BotError as error:
            raise error.of(entrants[seat].name, f" in game {number}", game.record()) from None
        moves += 1
    return game, moves
