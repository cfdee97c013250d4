"""Selection of the alternative moves that a hint compares with the advised one."""

from thirtyone.coach import facts
from thirtyone.coach.verdict import Verdict, ahead
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, PASS
from thirtyone.expert import Opinion

MOST_RIVALS = 3
# A knock is mentioned if it loses the round at most this much more often than the advised move.
TEMPTING = 0.1
# A move that loses the round this much less often than the advised one is always mentioned.
MUCH_SAFER = 0.05
# The same holds for a move that breaks the hand up, at this gap.
FAR_SAFER = 0.08
# With this value in hand, a player wonders why a small gain is worth more than a knock.
KNOCKING_VALUE, SMALL_GAIN = 25, 2


def obvious_others(verdict: Verdict) -> list[Opinion]:
    """Return the few alternatives that a player would ask about, the most obvious first."""
    view, advised = verdict.view, verdict.advised
    options = [verdict.best_for(move) for move in view.legal_moves]
    options = [each for each in options if each != advised and not each.ruled_out]
    if view.phase is Phase.OPENING:
        return options
    found = [verdict.plain] if verdict.plain != advised else []
    if advised.knocks:
        return found or [_playing_on(verdict)]
    found += _giving_the_lowest(verdict, options) if view.widow else []
    found = found or sorted((each for each in options if _is_alternative(verdict, each)), key=verdict.plainness)[-1:]
    found += _safer(verdict, options, is_first=not found)
    if view.widow:
        if advised.move is not PASS and (_gain(verdict) <= 0 or not found) and not advised.ends_round:
            found.insert(0, verdict.best_for(PASS))
        found += _blocking(verdict, options)
        found += [] if verdict.plain in found else _spoiling_the_widow(verdict, options)
    if not any(each.knocks for each in found):
        found += _knocking(verdict, options, is_first=not found)
    return list(dict.fromkeys(found))[:MOST_RIVALS]


def _gain(verdict: Verdict) -> float:
    """Return the points that the advised move gains, or 0 in a game without a widow."""
    view = verdict.view
    return facts.value_of(view, verdict.advised.hand) - facts.value_of(view, view.hand) if view.widow else 0


def _safer(verdict: Verdict, options: list[Opinion], is_first: bool) -> list[Opinion]:
    """Return the safest move other than a knock, if it is clearly safer than the advised one."""
    advised = verdict.advised
    natural = [each for each in options if not each.knocks and not _breaks_up_the_hand(verdict, each)]
    safest = min(natural, key=lambda each: each.paying, default=advised)
    clearly_safer = ahead(advised.paying, safest.paying) and (is_first or advised.paying - safest.paying >= MUCH_SAFER)
    return [safest] if clearly_safer else []


def _blocking(verdict: Verdict, options: list[Opinion]) -> list[Opinion]:
    """If the advised move leaves a card that lets an opponent catch up, return the best move that takes it."""
    points, gift = verdict.points(verdict.advised), facts.sure_gift(verdict.view, verdict.advised.face_up)
    if not gift or gift.size < points:
        return []
    blocks = [each for each in options if gift.card in each.hand]
    return sorted(blocks, key=lambda each: (verdict.points(each) < points, -each.worth))[:1]


def _knocking(verdict: Verdict, options: list[Opinion], is_first: bool) -> list[Opinion]:
    """Return the safest knock, if it is safer than the advised move or would tempt a player."""
    view, advised = verdict.view, verdict.advised
    knock = min((each for each in options if each.knocks), key=lambda each: each.paying, default=None)
    if knock is None:
        return []
    nearly_as_safe = is_first and knock.hand == advised.hand and knock.paying < min(advised.paying + TEMPTING, 0.5)
    gains_little = 0 < _gain(verdict) <= SMALL_GAIN or advised.move is PASS
    high_enough = gains_little and facts.value_of(view, view.hand) >= KNOCKING_VALUE
    return [knock] if nearly_as_safe or high_enough or ahead(advised.paying, knock.paying) else []


def _playing_on(verdict: Verdict) -> Opinion:
    """Return the best move that does not knock."""
    options = [each for each in verdict.options if not each.knocks]
    whole = [each for each in options if verdict.points(each) >= verdict.points(verdict.advised) - SMALL_GAIN]
    return verdict.choose(whole or options)


def _giving_the_lowest(verdict: Verdict, options: list[Opinion]) -> list[Opinion]:
    """If the advised move forgoes several points, return the swap that gains them for the lowest card."""
    most = verdict.points(verdict.plain)
    if verdict.points(verdict.advised) >= most - SMALL_GAIN:
        return []
    swaps = [each for each in options if each.move.give and not each.knocks and verdict.points(each) == most]
    return sorted(swaps, key=lambda each: (each.move.give.rank if each.move.give else 0, -each.worth))[:1]


def _breaks_up_the_hand(verdict: Verdict, other: Opinion) -> bool:
    gives_up = verdict.points(other) < verdict.points(verdict.advised) - SMALL_GAIN
    return gives_up and verdict.advised.paying - other.paying < FAR_SAFER


def _spoiling_the_widow(verdict: Verdict, options: list[Opinion]) -> list[Opinion]:
    """If the advised move leaves a widow worth more than the hand, return the best move that does not."""
    view, advised = verdict.view, verdict.advised
    if advised.ends_round or not advised.face_up or facts.value_of(view, advised.face_up) <= verdict.points(advised):
        return []
    spoiling = [each for each in options if facts.value_of(view, each.face_up or each.hand) < verdict.points(each)]
    return [verdict.choose(spoiling)] if spoiling else []


def _is_alternative(verdict: Verdict, other: Opinion) -> bool:
    """Return whether `other` is a natural alternative when the advised move is already the most obvious."""
    view, advised = verdict.view, verdict.advised
    if view.phase is not Phase.TURN or other.knocks or (advised.ends_round and advised.move is not DRAW):
        return False
    if other.move is DRAW:
        return True
    gains = facts.value_of(view, other.hand) > facts.value_of(view, view.hand)
    if not view.widow:
        return gains and advised.move is DRAW
    return (other.move is PASS or (gains and other.move.take != advised.move.take)) and verdict.beats(advised, other)
