"""Seats a round so that people meet again, and sit at a short table again, as seldom as possible."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from random import Random

Tables = list[tuple[int, ...]]

# One more turn at a short table than someone else has had weighs as much as this many repeated meetings.
SHORT_TABLE = 10
# The search ends after it has weighed this many exchanges, which takes about a tenth of a second.
EFFORT = 60_000


def table_sizes(people: int, size: int) -> list[int]:
    """Return the fewest tables that hold everyone, as even as they can be, and the larger ones first."""
    count = -(-people // size)
    return [people // count + (table < people % count) for table in range(count)]


def draw_tables(people: Sequence[int], size: int, earlier: Sequence[Tables], rng: Random) -> Tables:
    """Improve a random seating by exchanges, until nobody has cause to complain or the effort is spent."""
    search = _Search(rng.sample(people, len(people)), table_sizes(len(people), size), earlier)
    best, lowest, cost = dict(search.table_of), 0, 0
    for _ in range(EFFORT // len(people)):
        unhappy = [person for person in people if search.is_unhappy(person)]
        if not unhappy or len(search.sizes) == 1:
            break
        one = rng.choice(unhappy)
        # The noise breaks ties, and now and then takes a worse seating to get out of a dead end.
        other = min(
            (each for each in people if search.table_of[each] != search.table_of[one]),
            key=lambda each: search.change(one, each) + 2.5 * rng.random(),
        )
        cost += search.change(one, other)
        search.exchange(one, other)
        if cost < lowest:
            best, lowest = dict(search.table_of), cost
    return [tuple(person for person in best if best[person] == table) for table in range(len(search.sizes))]


class _Search:
    def __init__(self, people: list[int], sizes: list[int], earlier: Sequence[Tables]) -> None:
        self.sizes = sizes
        self.table_of = dict(zip(people, (at for at, size in enumerate(sizes) for _ in range(size)), strict=True))
        self.met: dict[int, Counter[int]] = {person: Counter() for person in people}
        shorts: Counter[int] = Counter()
        for tables in earlier:
            shorts.update(person for table in tables if len(table) < max(map(len, tables)) for person in table)
            for one, other in (pair for table in tables for pair in permutations(table, 2)):
                if one in self.met and other in self.met:
                    self.met[one][other] += 1
        seats = sum(size for size in sizes if size < sizes[0])
        # Ideally, nobody at a short table has been at one more often than this.
        fair = sorted(shorts[person] for person in people)[max(seats - 1, 0)]
        self.owed = {person: shorts[person] - fair for person in people}
        # By person and table, how often they have met those who sit there.
        self.known = {person: [0] * len(sizes) for person in people}
        for person, table in self.table_of.items():
            self._count(person, table, 1)

    def _count(self, person: int, table: int, sign: int) -> None:
        for other, times in self.met[person].items():
            self.known[other][table] += sign * times

    def _cost(self, person: int, table: int) -> int:
        is_short = self.sizes[table] < self.sizes[0]
        return self.known[person][table] + SHORT_TABLE * max(0, self.owed[person] * (1 if is_short else -1))

    def is_unhappy(self, person: int) -> bool:
        return self._cost(person, self.table_of[person]) > 0

    def change(self, one: int, other: int) -> int:
        here, there = self.table_of[one], self.table_of[other]
        after = self._cost(one, there) + self._cost(other, here) - 2 * self.met[one].get(other, 0)
        return after - self._cost(one, here) - self._cost(other, there)

    def exchange(self, one: int, other: int) -> None:
        for person, table in (one, self.table_of[other]), (other, self.table_of[one]):
            self._count(person, self.table_of[person], -1)
            self._count(person, table, 1)
            self.table_of[person] = table
