"""The complete state of a game, including the hidden cards."""

from bisect import bisect
from collections.abc import Sequence
from enum import StrEnum
from numbers import Integral
from typing import NamedTuple

from thirtyone.engine.cards import Card, Cards
from thirtyone.engine.errors import quoted
from thirtyone.engine.events import Event
from thirtyone.engine.history import History
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, check_rules
from thirtyone.engine.settlement import Judgement, RoundResult, Scores, Seats, settle, winner_of
from thirtyone.language import Problem, tr

MAX_NAME = 100


class Phase(StrEnum):
    """The kind of step that comes next. The first three are chance steps."""

    CUT = "cut"
    DEAL = "deal"
    RESHUFFLE = "reshuffle"
    OPENING = "opening"
    TURN = "turn"
    DISCARD = "discard"
    OVER = "over"


# Looking a member up on its enum costs as much as a function call in Python 3.11.
CUT, DEAL, RESHUFFLE, OPENING, TURN, DISCARD, OVER = Phase

# This makes a named tuple from all its fields in half the time of its constructor.
build = tuple.__new__


class Ledger(NamedTuple):
    """The part of the state that changes only between rounds."""

    rules: Rules
    players: tuple[str, ...]
    lives: tuple[int, ...]
    out: Seats
    playing: Seats
    left: Seats  # for each seat, the next one that is still in
    dealer: int
    results: History[RoundResult]
    cutting: Seats = ()  # the seats that still have to cut

    @property
    def winner(self) -> int | None:
        return winner_of(self.rules, self.lives, self.playing, len(self.results))

    def after(self, judgement: Judgement, hands: tuple[Cards, ...], scores: Scores) -> "Ledger":
        """Return the ledger after the losers have paid and the deal has passed on."""
        charges, lives, out, void = settle(self.rules, judgement, self.lives, self.playing, self.out)
        result = RoundResult(*judgement, len(self.results) + 1, self.dealer, hands, scores, charges, lives, out, void)
        playing, left = self.playing, self.left
        if out != self.out:
            playing, left = seats_in_play(len(self.players), out)
        dealer, results = left[self.dealer], self.results.then(result)
        return Ledger(self.rules, self.players, lives, out, playing, left, dealer, results)


def seats_in_play(seats: int, out: Seats) -> tuple[Seats, Seats]:
    """Return the seats that are still in, and for every seat the next of those on its left."""
    playing = tuple([seat for seat in range(seats) if seat not in out])
    return playing, tuple([playing[bisect(playing, seat) % len(playing)] for seat in range(seats)])


class State(NamedTuple):
    ledger: Ledger
    phase: Phase
    events: History[Event]
    hands: tuple[Cards, ...]
    known: tuple[Cards, ...]  # for each seat, the cards that everyone saw go into its hand
    turn: int = 0
    stock: Cards = ()  # top first
    discards: Cards = ()  # top last; with a widow, those set aside
    widow: Cards = ()
    picked: Card | None = None  # drawn or taken in this turn
    knocker: int | None = None
    turns: int = 0
    passes: int = 0
    standing: Seats = ()  # the seats that have no more turns in this round
    last_turns: bool = False  # every seat that is not standing has one turn left
    swapped_all: Seats = ()  # the seats that may swap no more, under `swap_all=last`


def next_to_move(state: State, seat: int) -> int:
    """Return the first seat on the left of `seat` that is not standing. There must be one."""
    left = state.ledger.left
    seat = left[seat]
    while seat in state.standing:
        seat = left[seat]
    return seat


def check_players(count: int) -> None:
    if not isinstance(count, int | Integral) or not MIN_PLAYERS <= count <= MAX_PLAYERS:
        problem = tr("a game takes {fewest} to {most} players, not {given}")
        raise Problem(problem.given(fewest=MIN_PLAYERS, most=MAX_PLAYERS, given=quoted(count)))


def first_ledger(rules: Rules, players: Sequence[str]) -> Ledger:
    """Validate the rules and the names, and return the ledger before the first round."""
    check_rules(rules)
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise Problem(tr("players must be a list of names, not {given}", given=quoted(players)))
    check_players(len(players))
    for name in players:
        if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME:
            raise Problem(
                tr("a player's name is text of 1 to {most} characters, not {given}", most=MAX_NAME, given=quoted(name))
            )
    playing, left = seats_in_play(len(players), ())
    return Ledger(rules, tuple(players), (rules.lives,) * len(players), (), playing, left, 0, History())


def new_game(rules: Rules, players: Sequence[str]) -> State:
    """Return the state before the cut."""
    ledger = first_ledger(rules, players)
    empty = ((),) * len(players)
    return State(ledger._replace(cutting=ledger.playing), CUT, History(), empty, empty)
