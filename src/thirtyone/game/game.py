"""`Game`, the mutable interface to the engine."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from operator import index
from random import Random
from typing import Any, SupportsIndex, TypeVar

from thirtyone.engine.chance import apply_chance, cards_to_shuffle
from thirtyone.engine.errors import quote
from thirtyone.engine.history import History
from thirtyone.engine.legality import IllegalMove, Reason
from thirtyone.engine.moves import apply_move
from thirtyone.engine.rules import Rules
from thirtyone.engine.settlement import RoundResult
from thirtyone.engine.state import OVER, Phase, State, new_game
from thirtyone.engine.steps import CHANCES, Chance, Move, Step
from thirtyone.engine.view import View, status, view_of
from thirtyone.game.guessing import Hands, guess_state
from thirtyone.game.record import positions_after, replay, with_message, write_record
from thirtyone.game.shuffle import MASK, seeded_shuffle, system_shuffle
from thirtyone.language import phrase_of

T = TypeVar("T")

_CHANCE_PHASES = frozenset(map(Phase, CHANCES))


class Game:
    """A game of 31, which cuts and deals by itself. `copy.copy(game)` is cheap, and returns an independent game.

    >>> game = Game(Rules(lives=1), ["Ann", "Bo"], seed=7)
    >>> game.play("knock")
    >>> game.turn
    1
    >>> game.play("pass")
    >>> game.players[game.winner]
    'Bo'
    """

    _has_record = True

    def __init__(self, rules: Rules, players: Sequence[str], seed: int | None = None) -> None:
        self._begin(new_game(rules, players), History(), seed)

    @classmethod
    def from_record(cls, record: Mapping[str, Any], seed: int | None = None) -> "Game":
        """Return the game at the end of a record, or raise `BadRecord`. It can be continued.

        >>> game = Game(Rules(), ["Ann", "Bo"])
        >>> Game.from_record(game.record()).view(0) == game.view(0)
        True
        """
        return finish(cls._following(*replay(record), History(), seed))

    @classmethod
    def from_view(cls, view: View, seed: int | None = None, hands: Hands | None = None) -> "Game":
        """Return a game that is consistent with a view, with the hidden cards dealt at random.

        `hands` fixes some of the hidden hands, by seat. One that the view rules out is a `ValueError`.

        >>> view = Game(Rules(), ["Ann", "Bo"]).view(0)
        >>> Game.from_view(view).view(0) == view
        True
        >>> Game.from_view(Game(Rules(), ["Ann", "Bo"], seed=7).view(0), hands={1: "2C 9D QD"}).view(1).hand
        ('2C', '9D', 'QD')
        """
        if not isinstance(view, View):
            raise ValueError(f"from_view takes a View, such as game.view(0), not {quote(view)}")
        game, seed = cls.__new__(cls), read_seed(seed)
        game._has_record = False
        game._begin(guess_state(view, Random(None if seed is None else seed & MASK), hands), History(), seed)
        return game

    @classmethod
    def _following(
        cls, state: State, positions: Iterable[tuple[Step, State]], log: History[Step], seed: int | None
    ) -> Generator[None, None, "Game"]:
        for step, after in positions:
            state, log = after, log.then(step)
            yield
        game = cls.__new__(cls)
        game._begin(state, log, seed)
        return game

    def _begin(self, state: State, log: History[Step], seed: int | None) -> None:
        self._state, self._log, self._seed = state, log, read_seed(seed)
        self._supply_chance()

    def __repr__(self) -> str:
        view = self.view(None)
        return f"<Game with a {self.rules.exchange}, lives {list(view.lives)}, {status(view)}>"

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()

    @property
    def rules(self) -> Rules:
        return self._state.ledger.rules

    @property
    def players(self) -> tuple[str, ...]:
        return self._state.ledger.players

    @property
    def turn(self) -> int | None:
        """The seat to move; None once the game is over."""
        return None if self._state.phase is OVER else self._state.turn

    @property
    def winner(self) -> int | None:
        return self._state.ledger.winner if self._state.phase is OVER else None

    @property
    def results(self) -> Sequence[RoundResult]:
        """The result of each finished round."""
        return self._state.ledger.results

    @property
    def log(self) -> Sequence[Step]:
        """Every step so far. It holds the order of the deck: keep it from the players."""
        return self._log

    def view(self, seat: int | None) -> View:
        """Return what a seat may know. `view(None)` is a watcher's view."""
        if seat is not None and (type(seat) is not int or not 0 <= seat < len(self._state.hands)):
            seat = self._read_seat(seat)
        return view_of(self._state, seat)

    def _read_seat(self, seat: object) -> int:
        """Validate a seat number, which may be a NumPy integer."""
        if isinstance(seat, SupportsIndex):
            with suppress(TypeError):
                if 0 <= index(seat) < len(self.players):
                    return index(seat)
        if isinstance(seat, str) and seat in self.players:
            raise ValueError(f"a seat is a number, not a name: {quote(seat)} has seat {self.players.index(seat)}")
        raise ValueError(f"there is no seat {quote(seat)}: they run from 0 to {len(self.players) - 1}")

    def play(self, move: Move | str) -> None:
        """Make a move for the seat whose turn it is, or raise `IllegalMove`."""
        if not isinstance(move, Move):
            try:
                move = Move(move)
            except ValueError as error:
                raise IllegalMove(Reason.UNREADABLE, phrase_of(error)) from None
        try:
            self._state = state = apply_move(self._state, move)
        except IllegalMove as error:
            raise with_message(error, self._state, move) from None
        self._log = self._log.then(move)
        if state.phase in _CHANCE_PHASES:
            self._supply_chance()

    def record(self) -> dict[str, Any]:
        """Return the whole game as a JSON-compatible dict."""
        if not self._has_record:
            raise ValueError("a game from a view has no record, because nobody knows how its cards were dealt")
        return write_record(self.rules, self.players, self._log)

    def _supply_chance(self) -> None:
        while self._state.phase in _CHANCE_PHASES:
            step = _shuffle(self._state, self._seed)
            self._state = apply_chance(self._state, step)
            self._log = self._log.then(step)


def read_seed(seed: SupportsIndex | None) -> int | None:
    """Validate a seed, which may be a NumPy integer."""
    try:
        return None if seed is None else index(seed)
    except TypeError:
        raise ValueError(f"a seed is a whole number, not {quote(seed)}") from None


def replaying(record: Mapping[str, Any], seed: int | None = None) -> Generator[None, None, Game]:
    """Like `Game.from_record`, but yield after each step so that the caller can interleave other work."""
    return (yield from Game._following(*replay(record), History(), seed))


def with_steps(game: Game, steps: Iterable[str]) -> Game:
    """Return a copy of a game with more steps validated and applied, including chance steps."""
    return finish(Game._following(game._state, positions_after(game._state, steps), game._log, game._seed))


def steps_since(game: Game, position: int) -> list[Step]:
    """Return the log from `position` on, in time proportional to the number of steps returned."""
    return game._log.since(position)


def finish(work: Generator[Any, None, T]) -> T:
    """Run a generator to completion, and return its return value."""
    try:
        while True:
            next(work)
    except StopIteration as finished:
        result: T = finished.value
        return result


def _shuffle(state: State, seed: int | None) -> Chance:
    cards, cutting = cards_to_shuffle(state), len(state.ledger.cutting)
    count = cutting or len(cards)
    if seed is None:
        cards = system_shuffle(cards, count)
    elif cutting:
        cards = seeded_shuffle(cards, count, seed, 0, len(state.events))
    else:
        cards = seeded_shuffle(cards, count, seed, len(state.ledger.results) + 1, state.turns)
    return Chance(str(state.phase), cards)
