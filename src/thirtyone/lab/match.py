"""A match, and the tally of its results."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from thirtyone.engine.rules import Rules
from thirtyone.game.shuffle import branch
from thirtyone.lab.entrants import Entrant

CAUSES = ("failed_knocks", "blitzes_suffered", "lowest_hand")


def bot_seed(game_seed: int, rotation: int, seat: int) -> int:
    """Return the seed of a seat's bot. The index is negative, so that it is never that of a round's shuffle."""
    return branch(game_seed, -2 - 9 * rotation - seat)


def seat_names(seated: Iterable[Entrant]) -> list[str]:
    """Name a game's players after their bots. A long name keeps its end, where the file's name is."""
    return [f"{entrant.name[-60:]} #{seat}" for seat, entrant in enumerate(seated)]


class Match(NamedTuple):
    """A number of deals. A deal is one seed's cards, played once with the table in each rotation."""

    rules: Rules
    players: int
    entrants: tuple[Entrant, ...]
    seed: int
    deals: int
    keep_records: bool = False

    @property
    def lineup(self) -> list[int]:
        """The entrant in each place. The last one fills the table."""
        return [min(place, len(self.entrants) - 1) for place in range(self.players)]

    @property
    def in_kernel(self) -> bool:
        return not self.keep_records and all(entrant.builtin for entrant in self.entrants)

    @property
    def uses_net(self) -> bool:
        return any(entrant.builtin and entrant.builtin.uses_net for entrant in self.entrants)

    def game_seed(self, deal: int) -> int:
        return branch(self.seed, deal)

    def seating(self, deal: int, rotation: int) -> list[tuple[int, int]]:
        """Return each seat's entrant and that bot's seed."""
        lineup, seed = self.lineup, self.game_seed(deal)
        return [(lineup[seat - rotation], bot_seed(seed, rotation, seat)) for seat in range(self.players)]


class Tally(NamedTuple):
    """The counts of a match. They are whole numbers, so that the sum is the same however the work was split."""

    deals: int
    decisions: int
    turns: int
    rounds: int
    # Each entrant's row holds its wins, the sum of each deal's wins squared, then rounds lost by each of CAUSES.
    rows: tuple[tuple[int, ...], ...]
    records: tuple[tuple[int, dict[str, Any]], ...] = ()  # each with its game's number

    @classmethod
    def empty(cls, entrants: int) -> "Tally":
        return cls(0, 0, 0, 0, ((0,) * (2 + len(CAUSES)),) * entrants)

    def plus(self, other: "Tally") -> "Tally":
        rows = tuple(tuple(map(sum, zip(a, b, strict=True))) for a, b in zip(self.rows, other.rows, strict=True))
        decisions, turns = self.decisions + other.decisions, self.turns + other.turns
        return Tally(self.deals + other.deals, decisions, turns, self.rounds + other.rounds, rows)
