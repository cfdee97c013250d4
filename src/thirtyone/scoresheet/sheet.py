"""A score sheet: a season of games, of which only the last can change."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from thirtyone.engine.rules import MIN_PLAYERS, Rules
from thirtyone.engine.state import Ledger
from thirtyone.language import tr
from thirtyone.protocol.identity import new_id
from thirtyone.protocol.sheet import Outcome, Setup
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.game import LogEntry, SheetGame, apply_entry, initial_ledger, replay
from thirtyone.scoresheet.rounds import apply_outcome
from thirtyone.scoresheet.seating import distinct_names
from thirtyone.words.refusals import NOTHING_IN_SEASON
from thirtyone.words.rulebook import preset_among

MAX_ROUNDS = 200  # nine players with 20 lives and the bus need 188
MAX_GAMES = 100  # in a season


def _new_game(setup: Setup, stored: Container[str] = ()) -> SheetGame:
    names, rules = distinct_names(setup.players, stored), Rules.from_dict(setup.rules).to_dict()
    return SheetGame(Setup(names, rules, setup.dealer), preset=preset_among(setup.rules))


class Sheet(NamedTuple):
    id: str
    board: str  # the id in the link that can only read
    keepers: tuple[int, ...]  # the players who can change it, the earliest first
    games: tuple[SheetGame, ...]  # of this season
    ledger: Ledger  # of the last game
    position: int = 0  # how many changes there have been
    receipts: tuple[str, ...] = ()  # the ids of the latest of them
    season: int = 1
    earlier: int = 0  # how many games the earlier seasons had
    evening: str | None = None  # the tournament that it belongs to
    table: int | None = None  # its table's number there

    @classmethod
    def new(cls, setup: Setup) -> "Sheet":
        game = _new_game(setup)
        return cls(new_id(), new_id(), (), (game,), replay(game))

    @property
    def rematch(self) -> Setup:
        """The last game's setup, without those who left it, and with its winner or else its next dealer to deal."""
        game, names = self.games[-1], self.ledger.players
        staying = tuple(name for seat, name in enumerate(names) if seat not in game.departed)
        players = staying if len(staying) >= MIN_PLAYERS else names
        dealer = self.ledger.dealer if game.winner is None else game.winner
        return replace(game.setup, players=players, dealer=players.index(names[dealer]))

    def without_keeper(self, player: int) -> "Sheet":
        return self._replace(keepers=tuple(each for each in self.keepers if each != player))

    def with_names(self, names: tuple[str, ...]) -> "Sheet":
        """Rename the last game's seats. With another number of them, it begins again."""
        game = self.games[-1]
        if names == game.setup.players:
            return self
        log = game.log if len(names) == len(game.setup.players) else ()
        return self.with_last_game(replace(game, setup=replace(game.setup, players=names), log=log))

    def enter(self, outcome: Outcome) -> "Sheet":
        if len(self.ledger.results) >= MAX_ROUNDS:
            raise Refused("limit", tr("A game can have at most {number} rounds: start a new game", number=MAX_ROUNDS))
        return self._with_log((*self.games[-1].log, outcome), apply_outcome(self.ledger, outcome))

    def hand_deal_to(self, seat: int) -> "Sheet":
        log = self.games[-1].log
        kept = log[:-1] if log and isinstance(log[-1], int) else log
        return self._with_log((*kept, seat), apply_entry(self.ledger, seat))

    def undo(self, number: int) -> tuple["Sheet", list[int]]:
        """Return the sheet without round `number`, and the numbers of the later rounds that were dropped with it.

        A later round stays only if it charges exactly as it did. Someone who is back in would otherwise pay for a
        31 in a round that they sat out.
        """
        if not 1 <= number <= len(self.ledger.results):
            raise Refused("illegal", tr("This game has no round {number}", number=number))
        game, results = self.games[-1], iter(self.ledger.results)
        ledger, dropped = initial_ledger(game), []
        log: list[LogEntry] = []
        for entry in game.log:
            was = next(results) if isinstance(entry, Outcome) else None
            if was and was.number == number:
                continue
            try:
                later = apply_entry(ledger, entry)
            except Refused:
                later = None
            if later and (was is None or later.results[-1].charges == was.charges):
                if isinstance(entry, int) and log and isinstance(log[-1], int):
                    log.pop()
                ledger = later
                log.append(entry)
            elif was:
                dropped.append(was.number)
        return self._with_log(log, ledger), dropped

    def start(self, setup: Setup) -> "Sheet":
        """Start a game. It replaces a last game that has no rounds. An unfinished game counts for nobody."""
        kept = self.games if self.games[-1].begun else self.games[:-1]
        if len(kept) >= MAX_GAMES:
            raise Refused("limit", tr("A season can have at most {number} games: start a new one", number=MAX_GAMES))
        return self.with_games((*kept, _new_game(setup, self.ledger.players)))

    def next_season(self) -> "Sheet":
        """Start a season with the game in play, or with a rematch if that game is over."""
        if all(game.winner is None for game in self.games):
            raise Refused("illegal", NOTHING_IN_SEASON)
        last, over = self.games[-1], self.ledger.winner is not None
        first = SheetGame(self.rematch, preset=last.preset) if over else last
        earlier = self.earlier + len(self.games) - (not over)
        return self._replace(season=self.season + 1, earlier=earlier).with_games((first,))

    def go_back(self) -> "Sheet":
        """Undo a rematch, so that the rounds of the game before it can be undone too."""
        if len(self.games) == 1:
            raise Refused("illegal", tr("This is the first game"))
        if self.games[-1].begun:
            raise Refused("in_play", tr("Undo this game's rounds first"))
        return self.with_games(self.games[:-1])

    def tally(self) -> list[tuple[str, int]]:
        """Return the season's wins by name: the current players in seat order, then winners who have left."""
        winners = [game.setup.players[game.winner] for game in self.games if game.winner is not None]
        wins = Counter(name.casefold() for name in winners)
        names: dict[str, str] = {}
        for name in (*self.ledger.players, *winners):
            names.setdefault(name.casefold(), name)
        return [(name, wins[key]) for key, name in names.items()]

    def with_last_game(self, game: SheetGame) -> "Sheet":
        return self.with_games((*self.games[:-1], replace(game, winner=replay(game).winner)))

    def _with_log(self, log: Sequence[LogEntry], ledger: Ledger) -> "Sheet":
        game = replace(self.games[-1], log=tuple(log), winner=ledger.winner)
        return self._replace(games=(*self.games[:-1], game), ledger=ledger)

    def with_games(self, games: tuple[SheetGame, ...]) -> "Sheet":
        return self._replace(games=games, ledger=replay(games[-1]))
