"""The sentences about a tournament evening."""

from collections.abc import Sequence
from fractions import Fraction

from thirtyone.language import AllOf, Phrase, Spaced, tr, trc
from thirtyone.language.phrases import DECIMAL


def stage_title(kind: str, number: int, rounds: int) -> Phrase:
    if kind == "round":
        # Translators: In each round of a tournament, every table plays a whole game.
        return trc("tournament", "Round {number} of {rounds}", number=number, rounds=rounds)
    return trc("tournament", "Final") if kind == "final" else trc("tournament", "Playoff")


def scoring_rule(tables: Sequence[Sequence[Fraction]]) -> Phrase:
    """Explain the points, given those of each place for each size of table."""
    sizes = [
        tr("At a table of {size}, the places get {points}.", size=len(points), points=AllOf(map(_number, points)))
        for points in tables
    ]
    return Spaced([*sizes, tr("Every size of table has the same average, and a shared place shares its points.")])


def _number(points: Fraction) -> Phrase | str:
    whole, tenths = divmod(round(10 * points), 10)
    return DECIMAL.given(whole=whole, fraction=tenths) if tenths else str(whole)


def tie_text(groups: Sequence[Sequence[str]], for_a_prize: bool) -> Phrase:
    if not for_a_prize:
        return tr("{names} are tied for a seat in the final.", names=AllOf(groups[0]))
    ties = [tr("{names} are tied for a prize.", names=AllOf(names)) for names in groups]
    return Spaced([*ties, tr("They can play it off, or share as shown.")])
