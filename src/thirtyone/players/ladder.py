"""The ladder: tables against the characters, from an easy one to a duel with the expert."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from thirtyone.engine.rules import Rules
from thirtyone.language import Phrase, tr
from thirtyone.players.deeds import Deeds
from thirtyone.words.rulebook import nearest_preset


class Goal(NamedTuple):
    text: Phrase
    is_met: Callable[[Deeds], bool]


class Rung(NamedTuple):
    name: Phrase
    opponents: tuple[str, ...]  # the characters' ids
    goal: Goal  # for the second star; it asks for no knock, which one preset lacks


def _show(value: int) -> Goal:
    return Goal(tr("End a round with {value} or more", value=value), lambda deeds: deeds.highest >= value)


def _lead(rounds: int) -> Goal:
    return Goal(tr("Have the best hand in {count} rounds", count=rounds), lambda deeds: deeds.best_hands >= rounds)


def _stay_safe(rounds: int) -> Goal:
    return Goal(tr("Stay safe for {count} rounds in a row", count=rounds), lambda deeds: deeds.safe_run >= rounds)


_BLITZ = Goal(tr("Make 31"), lambda deeds: deeds.blitzes > 0)
_ESCAPE = Goal(tr("Be safe by a point or less"), lambda deeds: deeds.escapes > 0)
_COMEBACK = Goal(tr("Win the game when one more loss would put you out"), lambda deeds: deeds.last_life)

# Stored games name their rung by these keys.
LADDER = {
    "kitchen": Rung(tr("The kitchen table"), ("pip",), _show(25)),
    "garden": Rung(tr("The garden"), ("pip", "bruno"), _lead(3)),
    "train": Rung(tr("The night train"), ("greta",), _stay_safe(3)),
    "cafe": Rung(tr("The corner café"), ("pip", "bruno", "greta"), _ESCAPE),
    "library": Rung(tr("The library"), ("otto",), _show(30)),
    "ferry": Rung(tr("The ferry"), ("bruno", "greta", "otto", "ines"), _BLITZ),
    "pub": Rung(tr("The pub"), ("nora",), _COMEBACK),
    "hall": Rung(tr("The village hall"), ("otto", "ines", "nora", "felix"), _stay_safe(7)),
    "club": Rung(tr("The card club"), ("nora", "felix", "vera"), _lead(5)),
    "final": Rung(tr("The last duel"), ("vera",), _BLITZ),
}


def rung_of(rules: Rules, opponents: Sequence[str | None]) -> str | None:
    """Return the rung whose opponents these are, unless house rules are on. A person among them is None."""
    if nearest_preset(rules)[1]:
        return None
    return next((key for key, rung in LADDER.items() if sorted(rung.opponents) == sorted(map(str, opponents))), None)


def stars(rung: Rung, deeds: Deeds, won: bool, hinted: bool) -> dict[Phrase, bool]:
    """Return the goal of each star at a rung, and whether one game met it."""
    return {
        tr("Win the game"): won,
        rung.goal.text: rung.goal.is_met(deeds),
        tr("Win without hints, losing one round at most"): won and not hinted and deeds.rounds_lost <= 1,
    }
