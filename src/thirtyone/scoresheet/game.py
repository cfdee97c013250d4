"""One game on a score sheet. Its ledger is computed by replaying its log."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from thirtyone.engine.rules import Rules
from thirtyone.engine.state import Ledger, first_ledger, seats_in_play
from thirtyone.protocol.sheet import Outcome, Seat, Setup
from thirtyone.scoresheet.rounds import apply_outcome, check_playing


class Seating(NamedTuple):
    """A log entry for someone who joins or leaves between two rounds."""

    seat: Seat
    comes: bool
    lives: int | None = None  # a latecomer's; someone who comes back has those that they left with


# A number is a seat to which the keeper handed the deal.
LogEntry = Outcome | Seating | Seat


class SheetGame(Struct, frozen=True):
    setup: Setup
    log: tuple[LogEntry, ...] = ()
    winner: Seat | None = None
    preset: str | None = None  # the one that the rules were chosen from

    @property
    def begun(self) -> bool:
        return any(isinstance(entry, Outcome) for entry in self.log)

    @property
    def departed(self) -> tuple[int, ...]:
        """The seats of those who have left."""
        here = {entry.seat: entry.comes for entry in self.log if isinstance(entry, Seating)}
        return tuple(seat for seat in sorted(here) if not here[seat])

    @property
    def just_left(self) -> int | None:
        """The seat of someone who has left, if nothing has happened since."""
        return next((entry.seat for entry in self.log[-1:] if isinstance(entry, Seating) and not entry.comes), None)


def initial_ledger(game: SheetGame) -> Ledger:
    """Return the ledger before the first round, in which latecomers count as out."""
    ledger = apply_entry(first_ledger(Rules.from_dict(game.setup.rules), game.setup.players), game.setup.dealer)
    for entry in game.log:
        if isinstance(entry, Seating) and entry.lives is not None:
            ledger = apply_entry(ledger, Seating(entry.seat, comes=False))
    return ledger


def apply_entry(ledger: Ledger, entry: LogEntry) -> Ledger:
    if isinstance(entry, Outcome):
        return apply_outcome(ledger, entry)
    if isinstance(entry, Seating):
        return _reseated(ledger, entry)
    check_playing(ledger, entry)
    return ledger._replace(dealer=entry)


def _reseated(ledger: Ledger, entry: Seating) -> Ledger:
    seats = range(len(ledger.players))
    out = tuple(seat for seat in seats if (not entry.comes if seat == entry.seat else seat in ledger.out))
    if len(out) == len(seats):
        return ledger
    playing, left = seats_in_play(len(seats), out)
    lives = [*ledger.lives]
    if entry.lives is not None:
        lives[entry.seat] = entry.lives
    dealer = ledger.dealer if ledger.dealer in playing else left[ledger.dealer]
    return ledger._replace(lives=tuple(lives), out=out, playing=playing, left=left, dealer=dealer)


def _ledgers(game: SheetGame) -> Iterator[Ledger]:
    return accumulate(game.log, apply_entry, initial=initial_ledger(game))


def replay(game: SheetGame) -> Ledger:
    return list(_ledgers(game))[-1]


def places(game: SheetGame) -> tuple[int, ...]:
    """Return each seat's place, from 1: by lives if still in, then by when it went out. Equals share the better one."""
    ledgers = list(_ledgers(game))
    last_in = {seat: step for step, ledger in enumerate(ledgers) for seat in ledger.playing}
    ranks = [(last_in[seat], 0 if seat in ledgers[-1].out else left) for seat, left in enumerate(ledgers[-1].lives)]
    return tuple(1 + sum(other > own for other in ranks) for own in ranks)


def winner_without(ledger: Ledger, seat: int) -> int | None:
    """Return who would win if this seat left now: the only one still in or, past the round limit, in the lead."""
    if ledger.winner is not None or not ledger.results:
        return None
    return _reseated(ledger, Seating(seat, comes=False)).winner
