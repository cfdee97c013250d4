"""A round robin of bots, in which those that keep failing are retired."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from itertools import combinations

from thirtyone.lab.entrants import Entrant
from thirtyone.lab.refereeing import FORFEIT_WINDOW, MAX_FORFEITS, ChunkResult, Forfeit, TournamentSettings, referee
from thirtyone.lab.running import MAX_PROCESSES
from thirtyone.lab.workers import in_processes

Pair = tuple[int, int]


class Tournament:
    def __init__(self, settings: TournamentSettings, entrants: Sequence[Entrant], deals: int) -> None:
        names = [entrant.name for entrant in entrants]
        if len(names) < 2:
            raise ValueError("a tournament needs at least two bots: add one to measure against, such as steady")
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"{twice} is entered twice")
        self.settings, self.entrants, self.deals = settings, entrants, deals
        self.wins = {pair: bytearray() for pair in combinations(range(len(names)), 2)}
        self.retired: dict[int, str] = {}  # with the last reason
        # For each bot, this holds the numbers of the games that it forfeited, counted among its own games.
        self.forfeited: list[list[int]] = [[] for _ in names]
        self._played = [0] * len(names)

    @property
    def pairs(self) -> list[Pair]:
        """The pairs in which both bots are still in."""
        return [pair for pair in self.wins if self._is_active(pair)]

    @property
    def games(self) -> int:
        return 2 * sum(len(self.wins[pair]) for pair in self.pairs)

    @property
    def games_due(self) -> int:
        return 2 * self.deals * len(self.pairs)

    def play(self, workers: int, scheduler: str | None) -> Generator[list[tuple[int, Forfeit]], None, None]:
        """Yield after each chunk, with its forfeits and whose they are.

        Chunks are counted in a fixed order, so the result is the same with any number of workers.
        """
        with in_processes(workers, scheduler) as (submit, width):
            waiting: deque[tuple[Pair, Future[ChunkResult]]] = deque()
            for pair, deals in self._chunks():
                if self._is_active(pair):
                    entrants = self.entrants[pair[0]], self.entrants[pair[1]]
                    waiting.append((pair, submit(referee, self.settings, entrants, deals)))
                if len(waiting) >= 3 * width:
                    yield self._count(*waiting.popleft())
            while waiting:
                yield self._count(*waiting.popleft())

    def _chunks(self) -> Iterator[tuple[Pair, range]]:
        """Yield the pairs in passes, with few deals at first, so that stopping early still gives a ranking."""
        # Two blocks of bots finish their games with each other before others are loaded in their place.
        block = MAX_PROCESSES // 2
        pairs, first = sorted(self.wins, key=lambda pair: (pair[0] // block, pair[1] // block)), 0
        while first < self.deals:
            count = min(first + 1, FORFEIT_WINDOW // 2, self.deals - first)
            yield from ((pair, range(first, first + count)) for pair in pairs)
            first += count

    def _is_active(self, pair: Pair) -> bool:
        return not self.retired.keys() & pair

    def _count(self, pair: Pair, future: Future[ChunkResult]) -> list[tuple[int, Forfeit]]:
        if not self._is_active(pair):
            return []
        chunk = future.result()
        self.wins[pair] += chunk.wins
        for forfeit in chunk.forfeits:
            bot = pair[forfeit.side]
            games = self.forfeited[bot]
            games.append(self._played[bot] + forfeit.game)
            if forfeit.fatal or (len(games) >= MAX_FORFEITS and games[-1] - games[-MAX_FORFEITS] < FORFEIT_WINDOW):
                self.retired[bot] = forfeit.reason
        for bot in pair:
            self._played[bot] += 2 * len(chunk.wins)
        return [(pair[forfeit.side], forfeit) for forfeit in chunk.forfeits]
