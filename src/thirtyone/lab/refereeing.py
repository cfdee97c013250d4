"""Plays a stretch of deals between two bots of a tournament, in which a failure loses only its game."""

from collections import Counter
from typing import Any, NamedTuple

from thirtyone.bots.builtin import Bot
from thirtyone.engine.rules import Rules
from thirtyone.game.game import Game
from thirtyone.game.shuffle import branch
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, CannotStart
from thirtyone.lab.failures import play_for
from thirtyone.lab.match import bot_seed, seat_names
from thirtyone.lab.own_process import HostedBot
from thirtyone.lab.programs import ProgramBot

# A bot is retired once it has forfeited MOST_FORFEITS of any FORFEIT_WINDOW games in a row.
MOST_FORFEITS, FORFEIT_WINDOW = 5, 40
# A worker keeps the processes of so many bots, as one that is started again must load again.
MOST_PROCESSES = 12


class Terms(NamedTuple):
    """What is the same for every game of a tournament."""

    rules: Rules
    players: int
    seed: int
    move_time: float
    id: bytes  # tells this run from others with the same workers


class Forfeit(NamedTuple):
    side: int  # of the pair
    game: int  # within the stretch, from 0
    reason: str
    details: str
    record: dict[str, Any]
    for_good: bool  # the bot cannot even start


class Stretch(NamedTuple):
    """What came of some deals. It is short if a bot failed so often that it will be retired."""

    wins: bytes  # for each deal, how many of its two games the first bot won
    forfeits: list[Forfeit]


class _Processes:
    """Holds the processes of the bots that this worker has played lately."""

    def __init__(self) -> None:
        self._run = b""
        self._running: dict[str, HostedBot | ProgramBot] = {}
        self.broken: dict[str, CannotStart] = {}

    def begin(self, terms: Terms) -> None:
        if terms.id != self._run:
            for name in list(self._running):
                self.end(name)
            self._run, self.broken = terms.id, {}

    def bot(self, entrant: Entrant, move_time: float, seed: int) -> Bot:
        if entrant.builtin:
            return entrant.make(seed)
        if entrant.name in self.broken:
            raise self.broken[entrant.name]
        process = self._running.pop(entrant.name, None)
        if process is None or process.has_ended:
            process = ProgramBot(entrant.command, move_time) if entrant.command else HostedBot(entrant, move_time)
        self._running[entrant.name] = process
        if len(self._running) > MOST_PROCESSES:
            self.end(next(iter(self._running)))
        return process.for_seat(seed)

    def end(self, name: str) -> str:
        return self._running.pop(name).end() if name in self._running else ""


_processes = _Processes()


def referee(terms: Terms, pair: tuple[Entrant, Entrant], first: int, count: int) -> Stretch:
    """Play each deal twice. The two bots sit in turns round the table, and change seats for the second game."""
    _processes.begin(terms)
    wins, forfeits = bytearray(count), []
    for number in range(2 * count):
        deal, swapped = divmod(number, 2)
        winner, forfeit = _play(terms, pair, first + deal, swapped)
        wins[deal] += winner == 0
        if forfeit:
            forfeits.append(forfeit._replace(game=number))
            if forfeit.for_good or Counter(each.side for each in forfeits)[forfeit.side] == MOST_FORFEITS:
                return Stretch(bytes(wins[: (number + 1) // 2]), forfeits)
    return Stretch(bytes(wins), forfeits)


def _play(terms: Terms, pair: tuple[Entrant, Entrant], deal: int, swapped: int) -> tuple[int, Forfeit | None]:
    """Play one game, and give the side that won."""
    seed, sides = branch(terms.seed, deal), [(seat + swapped) % 2 for seat in range(terms.players)]
    game = Game(terms.rules, seat_names(pair[side] for side in sides), seed)
    bots: dict[int, Bot] = {}
    while (seat := game.turn) is not None:
        entrant = pair[sides[seat]]
        try:
            if seat not in bots:
                bots[seat] = _processes.bot(entrant, terms.move_time, bot_seed(seed, swapped, seat))
            play_for(game, bots[seat])
        except BotError as error:
            if for_good := isinstance(error, CannotStart):
                _processes.broken[entrant.name] = error
            # A program that has written something wrong may have more lines waiting, so it starts afresh.
            printed = _processes.end(entrant.name) if entrant.command else ""
            return 1 - sides[seat], Forfeit(
                sides[seat], 0, str(error), error.details or printed, game.record(), for_good
            )
    return sides[game.winner or 0], None
