"""Plays every bot against every other, and retires those that keep failing."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from itertools import combinations

from thirtyone.lab.entrants import Entrant
from thirtyone.lab.refereeing import FORFEIT_WINDOW, MOST_FORFEITS, Forfeit, Stretch, Terms, referee
from thirtyone.lab.workers import in_processes

Pair = tuple[int, int]


class Tournament:
    """Holds what has been played so far. Every pair meets on the same deals."""

    def __init__(self, terms: Terms, entrants: Sequence[Entrant], deals: int) -> None:
        names = [entrant.name for entrant in entrants]
        if len(names) < 2:
            raise ValueError("a tournament needs at least two bots: add one to measure against, such as steady")
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"{twice} is entered twice")
        self.terms, self.entrants, self.deals = terms, entrants, deals
        self.wins = {pair: bytearray() for pair in combinations(range(len(names)), 2)}
        self.retired: dict[int, str] = {}  # with the last reason
        # For each bot, this holds the numbers of the games that it forfeited, counted among its own games.
        self.forfeited: list[list[int]] = [[] for _ in names]
        self._played = [0] * len(names)

    @property
    def pairs(self) -> list[Pair]:
        """The pairs in which both bots are still in."""
        return [pair for pair in self.wins if self._is_on(pair)]

    @property
    def games(self) -> int:
        return 2 * sum(len(self.wins[pair]) for pair in self.pairs)

    @property
    def games_due(self) -> int:
        return 2 * self.deals * len(self.pairs)

    def play(self, workers: int, scheduler: str | None) -> Generator[list[tuple[int, Forfeit]], None, None]:
        """Yield after each stretch, with its forfeits and whose they are.

        Stretches are counted in a fixed order, so the result is the same with any number of workers.
        """
        with in_processes(workers, scheduler) as (submit, width):
            waiting: deque[tuple[Pair, Future[Stretch]]] = deque()
            for pair, first, count in self._stretches():
                if self._is_on(pair):
                    entrants = self.entrants[pair[0]], self.entrants[pair[1]]
                    waiting.append((pair, submit(referee, self.terms, entrants, first, count)))
                if len(waiting) >= 3 * width:
                    yield self._count(*waiting.popleft())
            while waiting:
                yield self._count(*waiting.popleft())

    def _stretches(self) -> Iterator[tuple[Pair, int, int]]:
        """Go round all the pairs again and again, briefly at first, so that stopping early still gives a ranking."""
        first = 0
        while first < self.deals:
            count = min(first + 1, FORFEIT_WINDOW // 2, self.deals - first)
            yield from ((pair, first, count) for pair in self.pairs)
            first += count

    def _is_on(self, pair: Pair) -> bool:
        return not self.retired.keys() & pair

    def _count(self, pair: Pair, coming: Future[Stretch]) -> list[tuple[int, Forfeit]]:
        if not self._is_on(pair):
            return []
        stretch = coming.result()
        self.wins[pair] += stretch.wins
        for forfeit in stretch.forfeits:
            bot = pair[forfeit.side]
            games = self.forfeited[bot]
            games.append(self._played[bot] + forfeit.game)
            if forfeit.for_good or (len(games) >= MOST_FORFEITS and games[-1] - games[-MOST_FORFEITS] < FORFEIT_WINDOW):
                self.retired[bot] = forfeit.reason
        for bot in pair:
            self._played[bot] += 2 * len(stretch.wins)
        return [(pair[forfeit.side], forfeit) for forfeit in stretch.forfeits]
