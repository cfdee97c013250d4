"""Explanations of the advised move."""

from thirtyone.coach import facts
from thirtyone.coach.comparison import HIGH_CARD, USEFUL_CARD, comparison
from thirtyone.coach.rivals import KNOCKING_VALUE, obvious_others
from thirtyone.coach.verdict import GOOD_WIDOW, HOPELESS, Verdict, ahead
from thirtyone.engine.cards import Cards
from thirtyone.engine.scoring import BLITZ, THREE_ACES
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, PASS, TAKE
from thirtyone.engine.view import View
from thirtyone.expert import Opinion
from thirtyone.language import AllOf, OneOf, Phrase, Spaced, Spelled
from thirtyone.policies.packing import opponents
from thirtyone.words import claims
from thirtyone.words.coaching import percent
from thirtyone.words.phrases import lives

# A 31 that is less likely than this is not called the aim.
WORTH_AIMING_AT = 0.05
# A reason describes the known cards of at most this many opponents.
MOST_NAMED = 2
# A cause is called the main one if it has this share of the risk.
MOSTLY = 0.6
# Where the round is lost less often than this, the cards that a move gives away are not mentioned.
SLIGHT_RISK = 0.1


def reasons(verdict: Verdict, apart_from: Opinion | None = None) -> list[Phrase]:
    """Return a paragraph on the advised move, and one on each obvious alternative other than `apart_from`."""
    view, advised = verdict.view, verdict.advised
    if verdict.makes_31(advised):
        return [_winning(view, facts.value_of(view, advised.hand))]
    rivals = [each for each in obvious_others(verdict) if each != apart_from]
    lines = [*_outcome(verdict), *_plan(verdict), *_leaving(verdict), *_known_hands(verdict)]
    if 0 < advised.paying < 1:
        lines.append(_risk(view, advised))
        if advised.knocks and verdict.knock_costs_double:
            lines.append(claims.KNOCK_PENALTY.given(lives=lives(view.rules, view.rules.knock_penalty)))
    return [Spaced(lines), *(Spaced(comparison(verdict, rival)) for rival in rivals)]


def _risk(view: View, advised: Opinion) -> Phrase:
    """State the chance of losing the round, with its main cause if the hand is high."""
    mostly_31 = view.rules.blitz_charges == "all" and advised.their_31 > MOSTLY * advised.paying
    is_high = advised.hand and facts.value_of(view, advised.hand) >= KNOCKING_VALUE
    sentence = claims.RISK_MOSTLY_FROM_31 if mostly_31 and is_high and ahead(advised.paying, 0) else claims.RISK
    return sentence.given(chance=percent(advised.paying))


def _winning(view: View, value: float) -> Phrase:
    if len(others := opponents(view)) == 1:
        return (claims.ACES_BEAT_ONE if value == THREE_ACES else claims.BLITZ_BEATS_ONE).given(
            name=view.players[others[0]]
        )
    if value == THREE_ACES:
        return claims.ACES_BEAT_ALL
    if view.rules.blitz_charges == "all":
        return claims.BLITZ_BEATS_ALL
    return claims.BLITZ_BEATS_LOWEST


def _outcome(verdict: Verdict) -> list[Phrase]:
    view, advised = verdict.view, verdict.advised
    if view.phase is Phase.DISCARD:
        kept = facts.value_of(view, advised.hand)
        if kept < max(facts.value_of(view, each.hand) for each in verdict.options):
            return [claims.KEEPS.given(value=kept)]
        return [claims.KEEPS_THE_MOST.given(value=kept)]
    value = facts.value_of(view, view.hand)
    if view.phase is Phase.OPENING:
        return _opening(verdict)
    if advised.move is KNOCK:
        return []
    if advised.move in (DRAW, PASS):
        if max(facts.value_of(view, each.hand) for each in verdict.options) > value:
            return [claims.WORTH.given(value=value)]
        if view.widow:
            return [claims.WIDOW_ADDS_NOTHING.given(value=value)]
        return [claims.DISCARD_ADDS_NOTHING.given(card=view.face_up[0], value=value)]
    after = facts.value_of(view, advised.hand)
    if after > value:
        return [claims.RAISES.given(value=value, after=after)]
    if after < value:
        return [claims.LOWERS.given(value=value, after=after)]
    return [claims.KEEPS_THE_VALUE.given(value=value)]


def _opening(verdict: Verdict) -> list[Phrase]:
    """Compare the hand with an unseen widow. If that favours the other choice, add why the advice differs."""
    view, advised = verdict.view, verdict.advised
    value, beaten = facts.value_of(view, view.hand), verdict.beaten_blind
    lines: list[Phrase] = [claims.AGAINST_UNSEEN_WIDOW.given(value=value, chance=percent(beaten))]
    most = max(facts.draws(view, view.hand).values())
    if advised.move is PASS and beaten > 0.5:
        lines.append(claims.ONE_CARD_WOULD_DO.given(value=most))
    elif advised.move is not PASS and beaten < 0.5 and most < 30:
        lines.append(claims.NO_CARD_WOULD_DO)
    return lines


def _plan(verdict: Verdict) -> list[Phrase]:
    view, advised = verdict.view, verdict.advised
    if view.phase is Phase.OPENING:
        return []
    if advised.knocks:
        return [_knocking(view, facts.value_of(view, advised.hand))]
    if advised.move is DRAW:
        return _aim(view, advised) or [_prospects(view, advised.hand)]
    if advised.ends_round:
        if advised.move is PASS and view.knocker is None:
            return [claims.PASS_ENDS_ROUND]
        return [claims.LAST_MOVE]
    if view.knocker is not None:
        return [claims.NO_FURTHER_TURN.given(name=view.players[view.knocker])]
    if not view.widow:
        return _aim(view, advised) or ([] if advised.move is TAKE else [_prospects(view, advised.hand)])
    if advised.move is PASS and facts.brings_new_widow(view):
        return [claims.PASS_BRINGS_NEW_WIDOW, *_aim(view, advised)]
    if advised.move is PASS:
        return [claims.PASS_LAYS_NOTHING, *_aim(view, advised)]
    lines = [*(_next_swap(view, advised) or _aim(view, advised)), *_pairing(view, advised)]
    if verdict.best_for(PASS).ends_round and verdict.points(advised) <= facts.value_of(view, view.hand):
        lines.insert(0, _stalling(verdict))
    laid = facts.only_in(view.hand, advised.hand)
    if len(laid) == 1 and verdict.points(advised) < facts.value_of(view, view.hand) and laid[0] in advised.face_up:
        lines.append(claims.CAN_BE_TAKEN_BACK.given(card=laid[0]))
    return lines


def _stalling(verdict: Verdict) -> Phrase:
    if verdict.advised.paying >= HOPELESS:
        return claims.STALLS_HOPELESSLY
    if verdict.best_for(PASS).paying > 0.5:
        return claims.STALLS_A_LOSS
    return claims.STALLS_FOR_A_CARD


def _pairing(view: View, advised: Opinion) -> list[Phrase]:
    cards = facts.completing(view, advised.hand)
    # Three aces are named as the aim, unless there is a 31 to aim at.
    if not (cards and view.rules.three_of_a_kind) or (
        cards[0].points == 11 and not facts.making(view, advised.hand, BLITZ)
    ):
        return []
    return [claims.CARDS_FOR_TRIPLET.given(cards=OneOf(cards), value=facts.with_card(view, advised.hand, cards[0]))]


def _blocking(view: View, advised: Opinion) -> list[Phrase]:
    """Mention a card that the move denies an opponent, unless they just passed on it or are left one as good."""
    blocked = facts.best_gift(view, facts.only_in(view.widow, advised.face_up))
    if not blocked or blocked.seat in opponents(view)[::-1][: view.passes]:
        return []
    if any(card.suit == blocked.card.suit and card.points >= blocked.card.points - 1 for card in advised.face_up):
        return []
    if not blocked.value and facts.value_of(view, advised.hand) > facts.value_of(view, view.hand):
        return []
    return [claims.BLOCKS.given(card=blocked.card, name=view.players[blocked.seat], cards=AllOf(blocked.known))]


def _leaving(verdict: Verdict) -> list[Phrase]:
    """Describe what the move denies the opponents, and warn of what it leaves them."""
    view, advised = verdict.view, verdict.advised
    if not (advised.face_up and facts.still_to_move(view)) or advised.ends_round:
        return []
    if not view.widow:
        return _helpful_discard(view, advised, USEFUL_CARD)
    lines = _blocking(view, advised)
    value, left = facts.value_of(view, advised.hand), facts.value_of(view, advised.face_up)
    gift, first = facts.sure_gift(view, advised.face_up), facts.still_to_move(view)[0]
    if gift and gift.size >= value and gift.size > left:
        sentence = claims.RISKS_A_WINNING_GIFT if gift.size >= BLITZ else claims.RISKS_A_GIFT
        lines.append(sentence.given(card=gift.card, name=view.players[gift.seat], value=gift.size))
    elif price := _helpful_discard(view, advised, HIGH_CARD):
        lines += price
    elif (most := facts.reach(view, first, advised.face_up)) and most < value:
        lines.append(claims.OPPONENT_AT_MOST.given(name=view.players[first], value=most))
    if left == BLITZ and view.rules.blitz_charges == "lowest":
        lines.append(claims.LEAVES_31.given(name=view.players[first]))
    elif left >= max(value, GOOD_WIDOW):
        lines.append(claims.RISKS_THE_WIDOW.given(value=left))
    elif left >= GOOD_WIDOW and advised != verdict.plain and verdict.points(verdict.plain) == value:
        lines.append(claims.WIDOW_IS_LOWER.given(value=left))
    return lines


def _helpful_discard(view: View, advised: Opinion, least_points: int) -> list[Phrase]:
    """Warn when a card laid down from the hand helps an opponent who collects its suit."""
    laid = facts.best_gift(view, tuple(card for card in advised.face_up if card in view.hand))
    if not laid or laid.card.points < least_points or advised.paying < SLIGHT_RISK:
        return []
    return [claims.PRICE_IS_A_GIFT.given(card=laid.card, name=view.players[laid.seat], cards=AllOf(laid.known))]


def _knocking(view: View, value: float) -> Phrase:
    first, *rest = opponents(view)
    if rest:
        return claims.KNOCK_AGAINST_SEVERAL.given(value=value)
    return claims.KNOCK_AGAINST_ONE.given(value=value, name=view.players[first])


def _prospects(view: View, hand: Cards) -> Phrase:
    count, unseen = len(facts.raising(view, hand, facts.value_of(view, hand))), len(facts.unseen(view))
    if not count:
        return claims.NO_CARD_RAISES
    return claims.cards_that_raise(count).given(unseen=unseen)


def _aim(view: View, advised: Opinion) -> list[Phrase]:
    """Name the cards that would make 31 or three aces, and the chance of getting one."""
    for_31, for_aces = (facts.making(view, advised.hand, value) for value in (BLITZ, THREE_ACES))
    if not (for_31 or for_aces) or advised.own_31 < WORTH_AIMING_AT:
        return []
    if for_31:
        aim = claims.aim_is_31(len(for_31)).given(count=Spelled(len(for_31)), cards=AllOf(for_31))
    else:
        aim = claims.AIM_IS_ACES.given(cards=OneOf(for_aces))
    # On a last draw the chance is that of one card, which a player can count.
    last_draw = advised.ends_round or view.knocker is not None
    chance = percent(len(for_31 or for_aces) / len(facts.unseen(view)) if last_draw else advised.own_31)
    first, *rest = opponents(view)
    if not rest:
        outcome = claims.AIM_BEATS_ONE
    elif not for_31 or view.rules.blitz_charges == "all":
        outcome = claims.AIM_BEATS_ALL
    else:
        outcome = claims.AIM_ENDS_ROUND
    return [aim, outcome.given(chance=chance, name=view.players[first])]


def _next_swap(view: View, advised: Opinion) -> list[Phrase]:
    """Name a card left in the widow that would improve the hand next turn."""
    if not advised.face_up:
        return []
    value, card = max((facts.with_card(view, advised.hand, card), card) for card in advised.face_up)
    if value <= max(facts.value_of(view, hand) for hand in (view.hand, advised.hand)):
        return []
    return [claims.NEXT_SWAP.given(card=card, value=value)]


def _known_hands(verdict: Verdict) -> list[Phrase]:
    """Describe what the opponents' known cards prove, when a showdown is near."""
    view, advised = verdict.view, verdict.advised
    if advised.paying == 1:
        return [claims.WILL_BE_LOWEST]
    near = advised.knocks or advised.move is PASS or view.knocker is not None
    near |= any(len(view.known[seat]) == 3 for seat in opponents(view))
    near |= any(each.ends_round for each in verdict.options) or (bool(view.widow) and len(view.playing) == 2)
    if view.phase is Phase.OPENING or not near:
        return []
    value = facts.value_of(view, advised.hand)
    known = {seat: found for seat in opponents(view) if (found := facts.value_range(view, seat))}
    # One hand that is sure to be lower is all that matters. Otherwise those that are sure to be as high do.
    lower = sorted((seat for seat in known if known[seat][1] < value), key=lambda seat: known[seat][1])
    seats = lower[:1] or [seat for seat in known if known[seat][0] >= value][:MOST_NAMED]
    lines = [_holding(view, seat, *known[seat]) for seat in seats]
    return lines + ([claims.SAFE] if lower and advised.paying == 0 else [])


def _holding(view: View, seat: int, least: float, most: float) -> Phrase:
    line = claims.HOLDS_EXACTLY if len(view.known[seat]) == 3 else claims.HOLDS_BETWEEN
    return line.given(name=view.players[seat], cards=AllOf(view.known[seat][::-1]), least=least, most=most)
