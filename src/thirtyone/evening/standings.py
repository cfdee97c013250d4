"""Ranks an evening's people, shares out the prizes, and says what has to be played next."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from thirtyone.evening.evening import Evening, Sheets, Stage, places_at
from thirtyone.protocol.evening import StageKind

# A table's winner gets this many points, which tables of three, four, five and seven share out in whole numbers.
WIN = 12


class Rank(NamedTuple):
    """People who share a place."""

    place: int
    people: tuple[int, ...]
    decided_by: StageKind = "round"


class Next(NamedTuple):
    kind: StageKind
    groups: list[tuple[int, ...]]  # Each is seated by itself.
    for_a_prize: bool = False


def points_for(places: Sequence[int]) -> list[Fraction]:
    """Return each seat's points: its share of the others whom it beat, with half for a tie."""
    beaten = (sum(other > own for other in places) + Fraction(places.count(own) - 1, 2) for own in places)
    return [WIN * each / (len(places) - 1) for each in beaten]


def points_in(stage: Stage, sheets: Sheets) -> dict[int, Fraction]:
    """Return the points of those whose table has a result."""
    found: dict[int, Fraction] = {}
    for table in stage.tables:
        if places := places_at(table, sheets):
            found.update(zip(table.people, points_for(places), strict=True))
    return found


def totals(evening: Evening, sheets: Sheets) -> dict[int, Fraction]:
    """Return everyone's points from the rounds."""
    rounds = [points_in(stage, sheets) for stage in evening.rounds]
    return {person.id: Fraction(sum(each.get(person.id, 0) for each in rounds)) for person in evening.people}


def ranking(evening: Evening, sheets: Sheets) -> list[Rank]:
    """Rank by points. Then each playoff and the final, in their order, settle what they were played for."""
    total, present = totals(evening, sheets), set(evening.present)
    ranks = _split(total, total.get, "round")
    for stage in evening.stages[len(evening.rounds) :]:
        points = points_in(stage, sheets)
        if stage.kind == "final" and points:
            others = [rank._replace(people=tuple(e for e in rank.people if e not in points)) for rank in ranks]
            ranks = _split(points, points.get, "final") + [rank for rank in others if rank.people]
        elif stage.kind == "playoff":
            for tie in {table.tie for table in stage.tables}:
                own = points_in(Stage("playoff", tuple(each for each in stage.tables if each.tie == tie)), sheets)
                ranks = [part for rank in ranks for part in _played_off(rank, own, present)]
    place, placed = 1, []
    for rank in ranks:
        placed.append(rank._replace(place=place))
        place += len(rank.people)
    return placed


def _played_off(rank: Rank, points: dict[int, Fraction], present: set[int]) -> list[Rank]:
    """After a correction, a playoff counts only for a tie whose people all took part, unless they had left."""
    took_part = [person for person in rank.people if person in points]
    if len(took_part) < 2 or any(person in present and person not in points for person in rank.people):
        return [rank]
    return _split(rank.people, lambda person: points.get(person, -1), "playoff")


def _split(people: Iterable[int], score: Callable[[int], Fraction | int | None], by: StageKind) -> list[Rank]:
    scores = {person: score(person) or 0 for person in people}
    ordered = sorted(scores, key=lambda person: -scores[person])
    return [Rank(0, tuple(group), by) for _, group in groupby(ordered, scores.get)]


def pot(evening: Evening) -> int:
    seated = {person for stage in evening.stages for person in stage.people}
    return evening.plan.fee * len(seated.union(evening.present))


def prize(evening: Evening, rank: Rank) -> int:
    """Return what each of a rank's people wins. They share their places' prizes, and odd cents stay in the pot."""
    return pot(evening) * sum(_shares_of(evening, rank)) // (100 * len(rank.people))


def _shares_of(evening: Evening, rank: Rank) -> list[int]:
    shares = evening.plan.shares
    return [shares[at] if at < len(shares) else 0 for at in range(rank.place - 1, rank.place - 1 + len(rank.people))]


def is_playing(evening: Evening, sheets: Sheets) -> bool:
    return not all(places_at(table, sheets) for stage in evening.stages for table in stage.tables)


def next_stage(evening: Evening, sheets: Sheets) -> Next | None:
    """Return what is to be drawn, or None while a table is playing or when all is settled."""
    plan, present = evening.plan, evening.present
    if is_playing(evening, sheets):
        return None
    if len(evening.rounds) < plan.rounds:
        return Next("round", [tuple(present)])
    ranks = [(rank, tuple(each for each in rank.people if each in present)) for rank in ranking(evening, sheets)]
    if plan.finalists and len(present) > 1 and all(stage.kind != "final" for stage in evening.stages):
        finalists: tuple[int, ...] = ()
        for _, here in ranks:
            if len(finalists) < plan.finalists < len(finalists) + len(here):
                return Next("playoff", [here])
            finalists += here
        return Next("final", [finalists[: plan.finalists]])
    tied = [here for rank, here in ranks if len(here) > 1 and len(set(_shares_of(evening, rank))) > 1]
    return Next("playoff", tied, for_a_prize=True) if tied else None
