"""What one seat may know. Bots, hints and screens receive nothing else."""

from html import escape
from typing import NamedTuple

from thirtyone.engine.cards import Card, Cards
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.history import History
from thirtyone.engine.legality import legal_moves
from thirtyone.engine.notebook import cards_html, table_html
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import Score, score_hand
from thirtyone.engine.settlement import RoundResult, Seats, winner_of
from thirtyone.engine.state import DISCARD, OPENING, OVER, Phase, State, build
from thirtyone.engine.steps import Move

_PLAYERS_PHASES = frozenset((Phase.OPENING, Phase.TURN, Phase.DISCARD))


class View(NamedTuple):
    """What one seat may know about a game.

    >>> view = Game(Rules(), ["Ann", "Bo"], seed=7).view(0)
    >>> view.hand, view.score.value, view.face_up
    (('2H', '3S', 'KS'), 13, ('AH',))
    >>> view.legal_moves
    ('draw', 'take', 'knock')
    """

    rules: Rules
    players: tuple[str, ...]
    seat: int | None  # None for a watcher
    hand: Cards  # lowest first; four cards before a discard
    picked: Card | None  # the card that this seat has just drawn or taken
    legal_moves: tuple[Move, ...]  # empty unless it is this seat's turn
    phase: Phase
    turn: int | None
    dealer: int
    knocker: int | None
    lives: tuple[int, ...]
    out: Seats
    widow: Cards  # empty while it is face down
    discards: Cards  # top last; with a widow, those set aside
    stock_size: int
    known: tuple[Cards, ...]  # for each seat, the cards that everyone saw go into its hand
    turns: int  # finished in this round
    passes: int  # in a row
    events: History[Event]  # of the whole game
    results: History[RoundResult]
    standing: Seats  # the seats that have no more turns in this round
    last_turns: bool  # every seat that is not standing has one turn left
    swapped_all: Seats  # the seats that may swap no more, under `swap_all=last`

    @property
    def face_up(self) -> Cards:
        """The cards on offer: the widow, or the top of the discard pile."""
        return self.widow if self.rules.exchange == "widow" else self.discards[-1:]

    @property
    def score(self) -> Score | None:
        """The value of this seat's hand; None unless it holds three cards."""
        return score_hand(self.hand, self.rules) if len(self.hand) == 3 else None

    @property
    def playing(self) -> Seats:
        """The seats that are still in."""
        return tuple(seat for seat in range(len(self.players)) if seat not in self.out)

    @property
    def lap(self) -> int:
        """The lap of the round, from 1."""
        return self.turns // (len(self.players) - len(self.out)) + 1

    @property
    def winner(self) -> int | None:
        return winner_of(self.rules, self.lives, self.playing, len(self.results)) if self.phase is OVER else None

    @property
    def round_events(self) -> list[Event]:
        """The events of the current round, starting with its deal."""
        recent = []
        for event in reversed(self.events):
            recent.append(event)
            if event.kind is Happening.DEAL:
                break
        return recent[::-1]

    def __repr__(self) -> str:
        parts = ["of a watcher" if self.seat is None else f"of seat {self.seat}"]
        parts += [
            f"{name} {' '.join(cards)}" for name, cards in (("hand", self.hand), ("face up", self.face_up)) if cards
        ]
        return f"<View {', '.join(parts)}, lives {list(self.lives)}, {status(self)}>"

    def _repr_html_(self) -> str:
        rows = [
            (
                f"{seat}: {escape(name)}",
                _hand_html(self, seat),
                "out" if seat in self.out else f"lives: {self.lives[seat]}",
            )
            for seat, name in enumerate(self.players)
        ]
        if self.phase is not OVER:
            name = "Widow" if self.rules.exchange == "widow" else "Top discard"
            rows.append(
                (name, cards_html(self.face_up, 3 if self.phase is OPENING else 0), f"stock: {self.stock_size}")
            )
        return table_html(status(self).capitalize(), rows)


def view_of(state: State, seat: int | None) -> View:
    """Return a seat's View. Fields are copied one by one, so that anything added to `State` is hidden by default."""
    ledger, phase = state.ledger, state.phase
    turn = state.turn if phase in _PLAYERS_PHASES else None
    to_move = seat == turn and seat is not None
    # The fields are in View's order. Passing them by keyword would slow every move down.
    return build(
        View,
        (
            ledger.rules,
            ledger.players,
            seat,
            () if seat is None else state.hands[seat],
            state.picked if to_move else None,
            legal_moves(state) if to_move else (),
            phase,
            turn,
            ledger.dealer,
            state.knocker,
            ledger.lives,
            ledger.out,
            () if phase is OPENING else state.widow,
            state.discards,
            len(state.stock),
            state.known,
            state.turns,
            state.passes,
            state.events,
            ledger.results,
            state.standing,
            state.last_turns,
            state.swapped_all,
        ),
    )


def status(view: View) -> str:
    """Return the round, the lap and the seat to move, for a `repr`."""
    if view.turn is None:
        return f"won by seat {view.winner}"
    doing = "discard" if view.phase is DISCARD else "open" if view.phase is OPENING else "move"
    knock = "" if view.knocker is None else f", seat {view.knocker} has knocked"
    return f"round {len(view.results) + 1}, lap {view.lap}{knock}, seat {view.turn} to {doing}"


def _hand_html(view: View, seat: int) -> str:
    if view.phase is OVER:
        return cards_html(view.results[-1].hands[seat])
    if seat == view.seat or seat in view.out:
        return cards_html(view.hand if seat == view.seat else ())
    return cards_html(view.known[seat], 3 + (view.phase is DISCARD and seat == view.turn) - len(view.known[seat]))
