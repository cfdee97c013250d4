"""Plays a chunk of deals between two bots of a tournament, in which a failure loses only its game."""

from typing import Any, NamedTuple

from thirtyone.bots.builtin import Bot
from thirtyone.engine.rules import Rules
from thirtyone.game.game import Game
from thirtyone.game.shuffle import branch
from thirtyone.lab.bot_process import BotLimits
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, CannotStart
from thirtyone.lab.failures import play_for
from thirtyone.lab.match import bot_seed, seat_names
from thirtyone.lab.running import RunningBots

# A bot is retired once it has forfeited MAX_FORFEITS of any FORFEIT_WINDOW games in a row.
MAX_FORFEITS, FORFEIT_WINDOW = 5, 40

_worker_bots = RunningBots()


class TournamentSettings(NamedTuple):
    rules: Rules
    players: int
    seed: int
    limits: BotLimits


class Forfeit(NamedTuple):
    side: int  # of the pair
    game: int  # within the chunk, from 0
    reason: str
    details: str
    record: dict[str, Any]
    fatal: bool  # the bot cannot even start


class ChunkResult(NamedTuple):
    """The outcome of some deals. It is cut short if a bot failed so often that it will be retired."""

    wins: bytes  # for each deal, how many of its two games the first bot won
    forfeits: list[Forfeit]


def referee(
    settings: TournamentSettings, pair: tuple[Entrant, Entrant], deals: range, running: RunningBots = _worker_bots
) -> ChunkResult:
    """Play each deal twice. The two bots have alternate seats, and swap them for the second game."""
    wins, forfeits = bytearray(len(deals)), []
    for number in range(2 * len(deals)):
        deal, swapped = divmod(number, 2)
        winner, forfeit = _play(settings, pair, deals[deal], swapped, running)
        wins[deal] += winner == 0
        if forfeit:
            forfeits.append(forfeit._replace(game=number))
            if forfeit.fatal or sum(each.side == forfeit.side for each in forfeits) == MAX_FORFEITS:
                return ChunkResult(bytes(wins[: (number + 1) // 2]), forfeits)
    return ChunkResult(bytes(wins), forfeits)


def _play(
    settings: TournamentSettings, pair: tuple[Entrant, Entrant], deal: int, swapped: int, running: RunningBots
) -> tuple[int, Forfeit | None]:
    """Play one game, and return the side that won with any forfeit."""
    seed, sides = branch(settings.seed, deal), [(seat + swapped) % 2 for seat in range(settings.players)]
    game = Game(settings.rules, seat_names(pair[side] for side in sides), seed)
    bots: dict[int, Bot] = {}
    while (seat := game.turn) is not None:
        side = sides[seat]
        try:
            if seat not in bots:
                bots[seat] = running.bot(pair[side], bot_seed(seed, swapped, seat), settings.limits)
            play_for(game, bots[seat])
        except BotError as error:
            details, fatal = running.recover(pair[side], error), isinstance(error, CannotStart)
            return 1 - side, Forfeit(side, 0, str(error), details, game.record(), fatal)
    return sides[game.winner or 0], None
