"""Explanations of how another move compares with the advised one."""

from thirtyone.coach import facts
from thirtyone.coach.rivals import SMALL_GAIN
from thirtyone.coach.verdict import GOOD_WIDOW, Verdict, ahead
from thirtyone.engine.scoring import BLITZ
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, PASS, TAKE, Action
from thirtyone.engine.view import View
from thirtyone.expert import Opinion
from thirtyone.language import AllOf, Phrase
from thirtyone.policies.packing import opponents
from thirtyone.words import claims
from thirtyone.words.coaching import percent
from thirtyone.words.phrases import lives

# A hand is strong if a knock on it fails at most this often.
STRONG = 0.2
# A card that counts this much is a help to almost anyone.
HIGH_CARD = 10
# A lower card than this seldom helps even the player who collects its suit.
USEFUL_CARD = 5
# A move gets a warning if it makes an opponent's 31 this much likelier.
ALARMING = 0.04


def comparison(verdict: Verdict, other: Opinion) -> list[Phrase]:
    """Return sentences on what `other` would do, and why it is worse than the advised move or about as good."""
    view, advised = verdict.view, verdict.advised
    lines = _outcome(view, advised, other)
    if not verdict.beats(advised, other):
        return [*lines, _about_as_good(verdict, other)]
    if verdict.makes_31(advised):
        return [*lines, claims.MISSES_THE_WIN]
    if other.lost and not advised.lost:
        return [*lines, claims.WOULD_BE_LOWEST]
    if (
        other.face_up
        and other.move is not KNOCK
        and view.phase is not Phase.OPENING
        and verdict.points(other) >= verdict.points(advised)
    ):
        lines += _drawback(view, advised, other)
    if other.move is KNOCK and advised.move is PASS and not advised.ends_round and other.paying > advised.paying:
        lines.append(claims.PASS_CAN_ANSWER)
    # A knock leaves the top discard where it is, and any other move covers or takes it.
    if other.move is KNOCK and not view.widow and _their_31(advised, other):
        lines += _helping(view, advised, other)
    return lines + _chances(verdict, other)


def _about_as_good(verdict: Verdict, other: Opinion) -> Phrase:
    """Explain why two options are about as good, even if their displayed risks differ."""
    advised = verdict.advised
    safer, riskier = sorted((advised, other), key=lambda each: each.paying)
    if not ahead(riskier.paying, safer.paying):
        return claims.ABOUT_AS_GOOD
    if verdict.hurts_more(riskier, safer) and riskier is other:
        sentence = claims.CLOSE_AS_OTHERS_PAY_MORE
    elif verdict.hurts_more(riskier, safer):
        sentence = claims.CLOSE_AS_OTHERS_PAY_LESS
    elif safer is other and verdict.points(other) < verdict.points(advised) - SMALL_GAIN:
        sentence = claims.CLOSE_BUT_COSTS_POINTS
    elif verdict.risks_double(safer, riskier):
        sentence = claims.CLOSE_AS_KNOCK_COSTS_DOUBLE
    elif safer is advised:
        sentence = claims.CLOSE_BUT_RISKIER
    else:
        sentence = claims.CLOSE_AND_UNSURE
    return sentence.given(chance=percent(other.paying))


def _outcome(view: View, advised: Opinion, other: Opinion) -> list[Phrase]:
    if view.phase is Phase.OPENING:
        if other.move is PASS:
            return [claims.IF_KEEP]
        return [claims.IF_SWAP_BLIND]
    value = facts.value_of(view, other.hand)
    if other.move is DRAW:
        return [_drawing(view, advised)]
    same_exchange = advised.move is not KNOCK and other.hand == advised.hand
    if same_exchange and advised.knocks and not (other.knocks or other.ends_round):
        return [claims.IF_NO_KNOCK]
    repeats = other.move is KNOCK or (other.knocks and other.hand == advised.hand)
    lines = [] if repeats else [_keeping(view, other, value)]
    if not other.knocks:
        return lines
    if advised.own_31 < 1 and ahead(advised.own_31, 0) and facts.making(view, advised.hand, BLITZ):
        return [*lines, claims.IF_KNOCK_WITHOUT_31.given(value=value)]
    return [*lines, claims.IF_KNOCK.given(value=value)]


def _drawing(view: View, advised: Opinion) -> Phrase:
    value = facts.value_of(view, advised.hand)
    count, unseen = len(facts.raising(view, view.hand, value)), len(facts.unseen(view))
    if not count:
        return claims.DRAW_CANNOT_BEAT.given(value=value)
    return claims.draws_that_beat(count).given(value=value, unseen=unseen)


def _keeping(view: View, other: Opinion, value: float) -> Phrase:
    move = other.move
    if move is TAKE:
        return claims.IF_TAKE.given(taken=view.face_up[0], given=other.face_up[0], value=value)
    if move.action is Action.SWAP:
        return claims.IF_SWAP.given(given=move.give, taken=move.take, value=value)
    if move.action is Action.DISCARD:
        return claims.IF_DISCARD.given(given=move.give, value=value)
    if move is PASS and other.ends_round and view.knocker is None:
        return claims.IF_PASS_TO_END.given(value=value)
    if move is PASS and facts.brings_new_widow(view):
        return claims.IF_PASS_FOR_NEW_WIDOW.given(value=value)
    if move is PASS:
        return claims.IF_PASS.given(value=value)
    return claims.IF_SWAP_ALL.given(value=value)


def _drawback(view: View, advised: Opinion, other: Opinion) -> list[Phrase]:
    """Return the first concrete objection to an option that keeps at least as many points as the advised one."""
    if other.ends_round:
        return []
    causes = (_helping, _losing_the_aim, _leaving_a_high_card, _hindering)
    if advised.move is DRAW and not facts.best_gift(view, other.face_up):
        causes = (_hindering, _helping, _losing_the_aim, _leaving_a_high_card)
    return next((lines for cause in causes if (lines := cause(view, advised, other))), [])


def _helping(view: View, advised: Opinion, other: Opinion) -> list[Phrase]:
    """Describe a useful card or widow that `other` leaves for the opponents and the advised move does not."""
    extra, own_extra = facts.only_in(other.face_up, advised.face_up), facts.only_in(advised.face_up, other.face_up)
    gift, own_gift = facts.best_gift(view, extra), facts.best_gift(view, own_extra)
    if gift and gift.size > (own_gift.size if own_gift else 0) and (gift.value or gift.card.points >= USEFUL_CARD):
        return [_giving(view, gift), *(_their_31(advised, other) if gift.card.points >= HIGH_CARD else [])]
    if view.widow and advised.face_up and other.face_up:
        left, own = (facts.value_of(view, each.face_up) for each in (other, advised))
        if left >= max(GOOD_WIDOW, facts.value_of(view, other.hand) - SMALL_GAIN) and left > own:
            return [claims.LEAVES_BETTER_WIDOW.given(value=left, advised=own)]
    return []


def _leaving_a_high_card(view: View, advised: Opinion, other: Opinion) -> list[Phrase]:
    extra, own_extra = facts.only_in(other.face_up, advised.face_up), facts.only_in(advised.face_up, other.face_up)
    if not (extra and own_extra) or max(extra).points < max(HIGH_CARD, max(own_extra).points + 1):
        return []
    highest, name = max(extra), view.players[opponents(view)[0]]
    if view.widow and len(view.playing) > 2:
        return [claims.HIGH_CARD_IN_WIDOW.given(card=highest)]
    return [claims.HIGH_CARD_FOR_OPPONENT.given(card=highest, name=name)]


def _losing_the_aim(view: View, advised: Opinion, other: Opinion) -> list[Phrase]:
    if view.knocker is not None or other.knocks or advised.knocks or advised.move is DRAW:
        return []
    aims, own_aims = (facts.making(view, each.hand, BLITZ) for each in (other, advised))
    if own_aims and not aims and ahead(advised.own_31, other.own_31):
        return [claims.LOSES_THE_31]
    if view.rules.three_of_a_kind and facts.completing(view, advised.hand) and not facts.completing(view, other.hand):
        return [claims.LOSES_THE_TRIPLET]
    return []


def _hindering(view: View, advised: Opinion, other: Opinion) -> list[Phrase]:
    """Describe how `other` leaves fewer cards that would improve the hand."""
    if view.knocker is not None or other.knocks or advised.knocks:
        return []
    if advised.move is DRAW:
        return _draw_given_up(view, facts.value_of(view, other.hand))
    value = facts.value_of(view, other.hand)
    count, own = (len(facts.raising(view, each.hand, value)) for each in (other, advised))
    if own > count:
        return [claims.FEWER_CARDS_RAISE.given(value=value, count=count, advised=own)]
    return []


def _draw_given_up(view: View, value: float) -> list[Phrase]:
    if not (count := len(facts.raising(view, view.hand, value))):
        return []
    return [claims.gives_up_the_draw(count).given(value=value)]


def _their_31(advised: Opinion, other: Opinion) -> list[Phrase]:
    if other.their_31 < advised.their_31 + ALARMING:
        return []
    return [claims.HELPS_THEIR_31.given(chance=percent(other.their_31), advised=percent(advised.their_31))]


def _giving(view: View, gift: facts.Gift) -> Phrase:
    if gift.size >= BLITZ:
        sentence = claims.LEAVES_A_WINNING_GIFT
    elif gift.value:
        sentence = claims.LEAVES_A_GIFT
    else:
        sentence = claims.LEAVES_THEIR_SUIT
    return sentence.given(card=gift.card, name=view.players[gift.seat], cards=AllOf(gift.known), value=gift.value or 0)


def _chances(verdict: Verdict, other: Opinion) -> list[Phrase]:
    view, advised = verdict.view, verdict.advised
    own = {"chance": percent(other.paying), "advised": percent(advised.paying)}
    theirs = {"their_chance": percent(other.their_paying), "their_advised": percent(advised.their_paying)}
    # A knock that is far safer, and still not advised, is rejected because the opponents would pay less often.
    lets_off = verdict.hurts_more(advised, other) and advised.paying > 2 * other.paying
    if verdict.risks_double(other, advised) and not lets_off:
        penalty = lives(view.rules, view.rules.knock_penalty)
        return [claims.KNOCK_MAY_COST_DOUBLE.given(lives=penalty, **own), *_reason_to_wait(view, advised, other)]
    if ahead(other.paying, advised.paying):
        return [claims.RISKIER.given(**own)]
    if not verdict.hurts_more(advised, other):
        return [claims.ONLY_WORSE]
    if ahead(advised.paying, other.paying):
        return [claims.SAFER_BUT_LETS_OFF.given(**own, **theirs)]
    return [claims.LETS_OFF.given(**theirs)]


def _reason_to_wait(view: View, advised: Opinion, knock: Opinion) -> list[Phrase]:
    """Explain why a strong hand should wait, although a knock would seldom fail."""
    if knock.paying > STRONG or advised.ends_round or all(view.lives[seat] < 2 for seat in opponents(view)):
        return []
    return [claims.MAY_CATCH_A_KNOCK]
