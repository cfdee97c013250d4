"""What lies behind a hint's sentence: the other moves that a player would ask about, and how each compares."""

from thirtyone.coach import facts
from thirtyone.coach.gains import USEFUL, danger
from thirtyone.coach.verdict import GLARING, LOW_HAND, Verdict, ahead
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, PASS, TAKE
from thirtyone.expert import Opinion
from thirtyone.language import AllOf, Phrase
from thirtyone.words import claims
from thirtyone.words.coaching import percent
from thirtyone.words.phrases import lives

MOST_RIVALS = 3


def rivals(verdict: Verdict) -> list[Opinion]:
    """Return the few alternatives that a player would ask about. The safest is among them if it is much safer."""
    view, advised = verdict.view, verdict.advised
    options = [each for each in map(verdict.best_for, view.legal_moves) if each.move is not advised.move]
    safest = min(options, key=lambda each: each.paying, default=advised)
    found = [verdict.pick.plain, safest if ahead(advised.paying, safest.paying, GLARING) else None, verdict.plain]
    finalists = [each.option for each in (verdict.going, verdict.stopping) if each]
    found += [each for each in finalists if not each.knocks or verdict.points(each) >= LOW_HAND]
    found += [each for each in options if each.move in (DRAW, PASS)]
    found += [each for each in options if each.move is TAKE and verdict.points(each) > verdict.points(advised)]
    asked = [each for each in dict.fromkeys(found) if each and each != advised]
    return asked[:MOST_RIVALS] or sorted(options, key=lambda each: -each.worth)[:1]


def comparison(verdict: Verdict, other: Opinion) -> list[Phrase]:
    """Return sentences on what `other` would do, and why it is worse than the advised move or as good."""
    chances = {"chance": percent(other.paying), "advised": percent(verdict.advised.paying)}
    same = other.paying == verdict.advised.paying
    risk = claims.SAME_RISK if same else claims.OTHER_RISK.given(**chances)
    return [*_outcome(verdict, other), risk, *_weighing(verdict, other)]


def _outcome(verdict: Verdict, other: Opinion) -> list[Phrase]:
    view, value = verdict.view, verdict.points(verdict.advised)
    if view.phase is Phase.OPENING:
        return []
    if other.move is DRAW:
        count, unseen = facts.raising(view, view.hand, value), len(facts.unseen(view))
        return [claims.IF_DRAW.given(count=count, unseen=unseen, value=value)]
    lines: list[Phrase] = [claims.IF_PLAYED.given(value=verdict.points(other))]
    threat, gift = danger(view, other), facts.best_gift(view, other)
    if threat <= danger(view, verdict.advised):
        return lines
    if gift and gift.size == threat:
        known = AllOf(view.known[gift.seat][::-1])
        return [*lines, claims.LEAVES_CARD.given(card=gift.card, name=view.players[gift.seat], cards=known)]
    return [*lines, claims.LEAVES_WIDOW.given(value=threat)] if threat >= USEFUL else lines


def _weighing(verdict: Verdict, other: Opinion) -> list[Phrase]:
    """Say why a move that is no riskier is still not the advised one."""
    view, advised = verdict.view, verdict.advised
    is_sound, is_safer = not verdict.beats(advised, other), ahead(advised.paying, other.paying, GLARING)
    if is_sound and not is_safer:
        return [] if ahead(other.paying, advised.paying, GLARING) else [claims.EITHER_IS_FINE]
    if ahead(other.paying, advised.paying):
        return []
    if verdict.risks_double(other, advised):
        return [claims.COSTS_DOUBLE.given(lives=lives(view.rules, view.rules.knock_penalty))]
    if verdict.lets_off(other, advised):
        return [claims.LETS_OFF]
    if not is_safer:
        return []
    if advised.move is PASS and advised.ends_round and verdict.points(other) <= verdict.points(advised):
        return [claims.ONLY_STALLS]
    return [claims.NO_SIMPLE_REASON]
