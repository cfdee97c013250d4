"""Plays a chunk of a match's deals, in the kernel or through the engine. This is what a worker runs."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from thirtyone.bots.builtin import Bot
from thirtyone.engine.settlement import RoundResult
from thirtyone.engine.state import Phase
from thirtyone.game.game import Game
from thirtyone.game.shuffle import MASK
from thirtyone.lab.entrants import Entrant, PythonFile
from thirtyone.lab.errors import BotError
from thirtyone.lab.failures import play_for
from thirtyone.lab.match import CAUSES, Match, Tally, seat_names
from thirtyone.lab.python_files import PythonBot
from thirtyone.lab.running import load, load_errors
from thirtyone.lab.watchdog import Watchdog

MakeBot = Callable[[Entrant, int], Bot]

_watchdog = Watchdog()


def in_worker(match: Match, first: int, count: int) -> Tally:
    """Play through the engine, in a process that serves this match alone.

    If only one of the bots is a user's, this process can be that bot's own, which is about three times as fast.
    """
    users_bots = {entrant for entrant in match.entrants if not entrant.builtin}
    try:
        return through_engine(match, first, count, _load_here if len(users_bots) == 1 else load)
    finally:
        _watchdog.disarm()


def _load_here(entrant: Entrant, seed: int) -> Bot:
    if not entrant.file:
        return load(entrant, seed)
    with load_errors(entrant):
        return partial(_watchdog.ask, _python_bot(entrant.file).for_seat(seed))


@cache
def _python_bot(file: PythonFile) -> PythonBot:
    return PythonBot(file, _watchdog.on_loading)


def in_kernel(match: Match, first: int, count: int) -> Tally:
    import numpy as np

    from thirtyone.kernel.layout import new_games
    from thirtyone.kernel.match import LOSSES, THIS_DEAL, play_deals

    bots = [entrant.builtin for entrant in match.entrants if entrant.builtin]
    lineup = np.array([(bots[entrant].policy, bots[entrant].knock_at, entrant) for entrant in match.lineup], np.int64)
    rows = np.zeros((len(bots), LOSSES + len(CAUSES)), np.int64)
    games, seed = new_games(match.rules, match.players), np.uint64(match.seed & MASK)
    if match.uses_net:
        from thirtyone.expert.compiled.match import new_experts, play_deals_with_experts, search_for
        from thirtyone.expert.net import net_for

        nets = [net_for(match.rules.exchange, bots[entrant].weights) for entrant in match.lineup]
        experts = new_experts(nets, sum(bots[entrant].searches << place for place, entrant in enumerate(match.lineup)))
        search = search_for(match.rules, experts.nets)
        counts = play_deals_with_experts(games, lineup, seed, first, count, rows, experts, search)
    else:
        counts = play_deals(games, lineup, seed, first, count, rows)
    return Tally(count, *counts, tuple(map(tuple, np.delete(rows, THIS_DEAL, axis=1).tolist())))


def through_engine(match: Match, first: int, count: int, make_bot: MakeBot = load) -> Tally:
    rows = [list(row) for row in Tally.empty(len(match.entrants)).rows]
    rounds, records = 0, []
    phases: Counter[Phase] = Counter()
    for deal in range(first, first + count):
        winners = []
        for rotation in range(match.players):
            game = _play_game(match, deal, rotation, make_bot, phases)
            entrants = [entrant for entrant, _ in match.seating(deal, rotation)]
            rounds += len(game.results)
            winners.append(entrants[game.winner or 0])
            for result in game.results:
                for seat, charge in enumerate(result.charges):
                    rows[entrants[seat]][2 + CAUSES.index(_cause_of_loss(result, seat))] += charge > 0
            if match.keep_records:
                records.append((deal * match.players + rotation + 1, game.record()))
        for number, row in enumerate(rows):
            row[0] += winners.count(number)
            row[1] += winners.count(number) ** 2
    return Tally(count, phases.total(), phases[Phase.TURN], rounds, tuple(map(tuple, rows)), tuple(records))


def _cause_of_loss(result: RoundResult, seat: int) -> str:
    if result.holders:
        return "blitzes_suffered"
    return "failed_knocks" if seat == result.knocker else "lowest_hand"


def _play_game(match: Match, deal: int, rotation: int, make_bot: MakeBot, phases: Counter[Phase]) -> Game:
    """Play one game, and count its decisions in `phases`."""
    seating = match.seating(deal, rotation)
    entrants = [match.entrants[entrant] for entrant, _ in seating]
    game = Game(match.rules, seat_names(entrants), match.game_seed(deal))
    bots = [make_bot(entrant, seed) for entrant, (_, seed) in zip(entrants, seating, strict=True)]
    number = deal * match.players + rotation + 1
    while (seat := game.turn) is not None:
        try:
            phases[play_for(game, bots[seat]).phase] += 1
        except BotError as error:
            raise error.of(entrants[seat].name, f" in game {number}", game.record()) from None
    return game
