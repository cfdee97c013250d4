"""What one seat did in a finished game, as the counts from which feats and the ladder's stars are worked out."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ
from thirtyone.engine.settlement import RoundResult
from thirtyone.words.moments import NARROW, margin_of


class Deeds(Struct, frozen=True, omit_defaults=True):
    """It is stored, so fields may only be added. A game whose record is lost has the defaults."""

    rounds: int = 0  # those that the seat played
    rounds_lost: int = 0
    safe_run: int = 0  # the most rounds in a row without paying
    best_hands: int = 0  # rounds in which the seat had the highest hand alone
    highest: float = 0
    blitzes: int = 0
    escapes: int = 0  # rounds in which it was safe by a point or less
    boldest_knock: float | None = None  # the lowest value on which it knocked and did not pay
    last_life: bool = False  # it ended one loss from going out, after starting with more
    rung: str | None = None  # the ladder's table at which the game was played


def deeds_of(rules: Rules, results: Sequence[RoundResult], seat: int, rung: str | None = None) -> Deeds:
    played = [(each, score.value) for each in results if (score := each.scores[seat]) and not each.void]
    paid = [each.charges[seat] > 0 for each, _ in played]
    safe = [(each, value) for each, value in played if not each.charges[seat]]
    lives = results[-1].lives[seat]
    return Deeds(
        rounds=len(played),
        rounds_lost=sum(paid),
        safe_run=max((len([*run]) for pays, run in groupby(paid) if not pays), default=0),
        best_hands=sum(sum(score.value >= value for score in each.scores if score) == 1 for each, value in played),
        highest=max((value for _, value in played), default=0),
        blitzes=sum(value == BLITZ for _, value in played),
        escapes=sum(bool(each.lowest) and 0 <= margin_of(each, seat, rules) <= NARROW for each, _ in safe),
        boldest_knock=min((value for each, value in safe if each.knocker == seat), default=None),
        last_life=seat not in results[-1].out and lives + rules.on_the_bus == 1 and lives < rules.lives,
        rung=rung,
    )
