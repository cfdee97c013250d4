"""Holds a score sheet as an immutable value. The standing is never stored: it is the log of rounds, replayed."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from thirtyone.engine.rules import Rules
from thirtyone.engine.state import Standing, first_standing
from thirtyone.language import tr
from thirtyone.protocol.identity import clean_name, new_id
from thirtyone.protocol.sheet import Outcome, Seat, Setup
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.rounds import after, need_playing
from thirtyone.words.refusals import NOTHING_IN_SEASON

MAX_ROUNDS = 200  # nine players with 20 lives and the bus need 188
MAX_GAMES = 100  # in a season
RECEIPTS = 32


class SheetGame(Struct, frozen=True):
    """One game on a sheet. A number in its log is a seat to which the keeper handed the deal."""

    setup: Setup
    log: tuple[Outcome | Seat, ...] = ()
    winner: Seat | None = None

    @property
    def begun(self) -> bool:
        return any(isinstance(entry, Outcome) for entry in self.log)


def _then(standing: Standing, entry: Outcome | int) -> Standing:
    if isinstance(entry, Outcome):
        return after(standing, entry)
    need_playing(standing, entry)
    return standing._replace(dealer=entry)


def replay(game: SheetGame) -> Standing:
    standing = _then(first_standing(Rules.from_dict(game.setup.rules), game.setup.players), game.setup.dealer)
    for entry in game.log:
        standing = _then(standing, entry)
    return standing


def _new_game(setup: Setup) -> SheetGame:
    names: dict[str, str] = {}
    for name in map(clean_name, setup.players):
        if name.casefold() in names:
            raise Refused("name", tr("Two players are called {name}: add a letter to tell them apart", name=name))
        names[name.casefold()] = name
    return SheetGame(Setup(tuple(names.values()), Rules.from_dict(setup.rules).to_dict(), setup.dealer))


class Sheet(NamedTuple):
    id: str
    board: str  # the id in the link that can only read
    secret: str  # the keeper's, hashed
    games: tuple[SheetGame, ...]  # of this season
    standing: Standing  # of the last game
    position: int = 0  # how many changes there have been
    receipts: tuple[str, ...] = ()  # the ids of the latest of them
    season: int = 1
    earlier: int = 0  # how many games the earlier seasons had

    @classmethod
    def new(cls, secret: str, setup: Setup) -> "Sheet":
        game = _new_game(setup)
        return cls(new_id(), new_id(), secret, (game,), replay(game))

    def has_made(self, position: int, change_id: str) -> bool:
        ago = self.position - position
        return 0 < ago <= len(self.receipts) and self.receipts[-ago] == change_id

    def with_receipt(self, change_id: str) -> "Sheet":
        return self._replace(position=self.position + 1, receipts=(*self.receipts, change_id)[-RECEIPTS:])

    def enter(self, outcome: Outcome) -> "Sheet":
        if len(self.standing.results) >= MAX_ROUNDS:
            raise Refused("limit", tr("A game can have at most {number} rounds: start a new game", number=MAX_ROUNDS))
        return self._with_log((*self.games[-1].log, outcome), after(self.standing, outcome))

    def hand_deal_to(self, seat: int) -> "Sheet":
        log = self.games[-1].log
        kept = log[:-1] if log and isinstance(log[-1], int) else log
        return self._with_log((*kept, seat), _then(self.standing, seat))

    def undo(self, number: int) -> tuple["Sheet", list[int]]:
        """Give the sheet without a round, and the later rounds that had to go with it.

        A later round stays only if it charges exactly as it did. Someone who is back in would otherwise pay for a
        31 in a round that they sat out.
        """
        if not 1 <= number <= len(self.standing.results):
            raise Refused("illegal", tr("This game has no round {number}", number=number))
        game, results = self.games[-1], iter(self.standing.results)
        standing, dropped = replay(SheetGame(game.setup)), []
        log: list[Outcome | int] = []
        for entry in game.log:
            was = next(results) if isinstance(entry, Outcome) else None
            if was and was.number == number:
                continue
            try:
                then = _then(standing, entry)
            except Refused:
                then = None
            if then and (was is None or then.results[-1].charges == was.charges):
                if was is None and log and isinstance(log[-1], int):
                    log.pop()
                standing = then
                log.append(entry)
            elif was:
                dropped.append(was.number)
        return self._with_log(log, standing), dropped

    def start(self, setup: Setup) -> "Sheet":
        """Begin a game. It replaces one that has no rounds; one left unfinished counts for nobody."""
        kept = self.games if self.games[-1].begun else self.games[:-1]
        if len(kept) >= MAX_GAMES:
            raise Refused("limit", tr("A season can have at most {number} games: start a new one", number=MAX_GAMES))
        return self._with_games((*kept, _new_game(setup)))

    def next_season(self) -> "Sheet":
        """Start the standings afresh, with the game in play or else a rematch."""
        if all(game.winner is None for game in self.games):
            raise Refused("illegal", NOTHING_IN_SEASON)
        last, over = self.games[-1], self.standing.winner is not None
        first = SheetGame(replace(last.setup, dealer=self.standing.dealer)) if over else last
        earlier = self.earlier + len(self.games) - (not over)
        return self._replace(season=self.season + 1, earlier=earlier)._with_games((first,))

    def go_back(self) -> "Sheet":
        """Take back a rematch, so that the rounds before it can be undone too."""
        if len(self.games) == 1:
            raise Refused("illegal", tr("This is the first game"))
        if self.games[-1].begun:
            raise Refused("in_play", tr("Undo this game's rounds first"))
        return self._with_games(self.games[:-1])

    def tally(self) -> list[tuple[str, int]]:
        """Count the season's wins by name: this game's players in their seats, then winners who have stopped."""
        winners = [game.setup.players[game.winner] for game in self.games if game.winner is not None]
        wins = Counter(name.casefold() for name in winners)
        names: dict[str, str] = {}
        for name in (*self.standing.players, *winners):
            names.setdefault(name.casefold(), name)
        return [(name, wins[key]) for key, name in names.items()]

    def _with_log(self, log: Sequence[Outcome | int], standing: Standing) -> "Sheet":
        game = replace(self.games[-1], log=tuple(log), winner=standing.winner)
        return self._replace(games=(*self.games[:-1], game), standing=standing)

    def _with_games(self, games: tuple[SheetGame, ...]) -> "Sheet":
        return self._replace(games=games, standing=replay(games[-1]))
