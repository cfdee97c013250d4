"""The reasons for which a card player would leave the plain move. Each is something that the plain move lacks."""

from thirtyone.coach import facts
from thirtyone.engine.cards import Cards
from thirtyone.engine.scoring import BLITZ
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, PASS, Action
from thirtyone.engine.view import View
from thirtyone.expert import Opinion
from thirtyone.language import Entry
from thirtyone.policies.packing import opponents
from thirtyone.words import claims
from thirtyone.words.coaching import suit_name

# No more points than this are given up for a mere hope, or to hinder someone who would stay behind anyway.
FEW_POINTS = 3
# A hand or a widow is of no interest below this value.
USEFUL = 17
# Where swapping all three is the last swap, a widow must be worth more than that.
WORTH_STANDING_ON = 24
LOW_CARD, HIGH_CARD = 5, 10
# From this value on, hardly a card would help.
TOP_HAND = 29
# A hand is "probably enough" if it loses the round less often than this.
PROBABLY = 0.4


def gain(view: View, option: Opinion, plain: Opinion) -> Entry | None:
    """Return what `option` gains over `plain`, or None if there is nothing to point to."""
    if view.phase is Phase.OPENING:
        return _opening(view, option)
    if option.move is DRAW:
        return drawing_for_more(view) or _denial(view, option, plain)
    value = facts.value_of(view, option.hand)
    if plain.move is DRAW:
        before = facts.value_of(view, view.hand)
        is_worth_it = value - before >= FEW_POINTS or value > max(before, USEFUL)
        return claims.RAISES.given(value=before, after=value) if is_worth_it else None
    if option.ends_round:
        ends_it = option.move is PASS and not plain.ends_round and option.paying < min(PROBABLY, plain.paying)
        return claims.ENDS_WELL.given(value=value) if ends_it else None
    if plain.ends_round:
        return None if view.last_turns or plain.move is not PASS else _next_swap(view, option, plain, feeds=False)
    hiding = _secrecy if view.widow else _starving
    return _best_reason(view, option, plain) or hiding(view, option, plain)


def purpose(view: View, option: Opinion, other: Opinion) -> Entry | None:
    """Return what an option gains over another that keeps as many points."""
    if option.ends_round or other.ends_round:
        return None
    if not view.widow:
        return _denial(view, option, other)
    return _best_reason(view, option, other) or (None if facts.is_final(view, option) else _pair(view, option, other))


def _best_reason(view: View, option: Opinion, plain: Opinion) -> Entry | None:
    """Hindering comes first only if the other player would clearly get ahead."""
    denial, prospect = _denial(view, option, plain), _prospect(view, option, plain)
    is_urgent = danger(view, plain) >= facts.value_of(view, option.hand) + FEW_POINTS
    return (denial or prospect) if is_urgent else (prospect or denial)


def _opening(view: View, option: Opinion) -> Entry | None:
    highest, value = max(view.hand), facts.value_of(view, view.hand)
    if option.move is PASS and view.rules.three_of_a_kind and _can_make_three(view, view.hand):
        return claims.AIMS_AT_THREE.given(value=value)
    if option.move is PASS:
        return claims.KEEPS_HIDDEN.given(card=highest) if highest.points > HIGH_CARD else None
    return claims.TOO_LOW_TO_BUILD_ON if highest.points < HIGH_CARD - 1 and value <= HIGH_CARD + 2 else None


def drawing_for_more(view: View) -> Entry | None:
    value = facts.with_card(view, view.hand, view.face_up[0])
    count, gained = facts.raising(view, view.hand, value), value - facts.value_of(view, view.hand)
    unseen = len(facts.unseen(view))
    # The more the take would add, the more cards must beat it.
    if not 0 < gained <= count or value >= TOP_HAND:
        return None
    if gained >= FEW_POINTS and count * 12 < unseen * min(gained + 1, 6):
        # The odds alone favour the take, but against one opponent it also shows what to hold back.
        is_secret = len(view.playing) == 2 and not view.last_turns and not view.known[view.seat or 0]
        return claims.SHOWS_THE_SUIT.given(card=view.face_up[0], value=value) if is_secret else None
    return claims.draw_makes_more(count).given(card=view.face_up[0], value=value, unseen=unseen)


def danger(view: View, option: Opinion) -> float:
    """Return the highest value that an option seems to offer an opponent."""
    gift = facts.best_gift(view, option)
    return max(gift.size if gift else 0, facts.widow_left(view, option))


def _denial(view: View, option: Opinion, plain: Opinion) -> Entry | None:
    """Describe a card or a widow that `plain` leaves for an opponent, if `option` leaves clearly less."""
    threat, gift = danger(view, plain), facts.best_gift(view, plain)
    value, most = (facts.value_of(view, each.hand) for each in (option, plain))
    if not _is_worth_hindering(view, value, most, threat, danger(view, option)):
        return None
    if gift and gift.size == threat and gift.card not in option.face_up:
        return _keeping_from(view, gift, option, most)
    tempting = WORTH_STANDING_ON if view.rules.swap_all == "last" else USEFUL
    if facts.widow_left(view, plain) != threat or threat < max(tempting, value - FEW_POINTS):
        return None
    if most > value and most > facts.value_of(view, view.hand):
        return claims.MORE_LEAVES_WIDOW.given(value=most, left=threat) if threat >= most else None
    return claims.DENIES_WIDOW.given(value=value, left=threat)


def _is_worth_hindering(view: View, value: float, most: float, threat: float, left: float) -> bool:
    """Return whether to settle for `value` instead of `most`, so that an opponent gets `left` instead of `threat`."""
    if threat < left + (1 if left < value <= threat or threat >= BLITZ else FEW_POINTS):
        return False
    if most - value > FEW_POINTS and threat < BLITZ and (threat <= most or left > value + FEW_POINTS):
        return False
    if len(view.hand) == 4 or value >= facts.value_of(view, view.hand):
        return True
    # It is no use to hinder one hand by sinking below every other.
    return threat >= most and any(facts.held(view, seat) < value for seat in opponents(view))


def _keeping_from(view: View, gift: facts.Gift, option: Opinion, most: float) -> Entry | None:
    value, name = facts.value_of(view, option.hand), view.players[gift.seat]
    gained = value - facts.value_of(view, view.hand) if view.widow else 1
    if gift.sure:
        helps = gained >= 0 or value > facts.held(view, gift.seat) or gift.value >= BLITZ
        return claims.DENIES_VALUE.given(card=gift.card, name=name, value=gift.value) if helps else None
    # On a mere suspicion, a player gives up little, and makes a swap for nothing else only to take a high card.
    lowest = HIGH_CARD - 1 if gained <= 0 and option.move is not PASS else LOW_CARD
    if most - value > (FEW_POINTS if len(view.playing) == 2 else 1) or gift.card.points < lowest:
        return None
    if view.widow and gained > 0 and most == value:
        return claims.RAISES_AND_DENIES.given(value=value, card=gift.card, name=name)
    claim = claims.DENIES_AT_A_COST.given(most=most) if most > value and gift.card in view.hand else claims.DENIES_SUIT
    return claim.given(card=gift.card, name=name, suit=suit_name(gift.card))


def _starving(view: View, option: Opinion, plain: Opinion) -> Entry | None:
    """One against one, every discard goes to the only rival, so a low card of one's own suit may go for a high one."""
    if len(view.playing) > 2 or not (option.face_up and plain.face_up) or facts.is_final(view, option):
        return None
    (laid,), (card,), value = option.face_up, plain.face_up, facts.value_of(view, option.hand)
    most = facts.value_of(view, plain.hand)
    is_cheap = most - value <= LOW_CARD and danger(view, option) <= danger(view, plain)
    is_high = card.points >= max(HIGH_CARD - 1, laid.points + FEW_POINTS)
    if not (is_cheap and is_high and most > value) or value <= max(option.hand).points:
        return None
    return claims.DENIES_HIGH_CARD.given(card=card, name=view.players[opponents(view)[0]], most=most)


def _secrecy(view: View, option: Opinion, plain: Opinion) -> Entry | None:
    """After a swap of all three, the others know the whole hand and can play against it."""
    if plain.move.action is not Action.SWAP_ALL or option.move.action is not Action.SWAP or view.last_turns:
        return None
    value, hidden = (
        facts.value_of(view, option.hand),
        facts.only_in(option.hand, view.known[view.seat or 0] + view.widow),
    )
    is_close = max(USEFUL, facts.value_of(view, view.hand)) < value >= facts.value_of(view, plain.hand) - FEW_POINTS
    return claims.STAYS_HIDDEN.given(value=value) if hidden and is_close else None


def _prospect(view: View, option: Opinion, plain: Opinion) -> Entry | None:
    """Describe how `option` leaves a hand that can grow more. Only a plan for 30 or more may help an opponent."""
    if facts.is_final(view, option):
        return None
    feeds = danger(view, option) > max(USEFUL, danger(view, plain))
    if (plan := _next_swap(view, option, plain, feeds)) or feeds:
        return plan
    value, most = (facts.value_of(view, each.hand) for each in (option, plain))
    if most - value > FEW_POINTS or (view.widow and value < min(most, facts.value_of(view, view.hand))):
        return None
    if pair := _pair(view, option, plain):
        return pair
    if not (kept := facts.only_in(option.hand, plain.hand)):
        return None
    # On average the next card must bring more, and clearly more if points are given up for it.
    card, growth = max(kept), facts.average_draw(view, option.hand) - facts.average_draw(view, plain.hand)
    better = growth > (0 if value >= most else 0.3)
    is_higher = card.points >= max(HIGH_CARD - 1, max(facts.only_in(plain.hand, option.hand)).points + 2)
    return claims.BUILDS_ON.given(card=card, value=value) if better and is_higher else None


def _pair(view: View, option: Opinion, plain: Opinion) -> Entry | None:
    is_new = view.rules.three_of_a_kind and _can_make_three(view, option.hand) and not _can_make_three(view, plain.hand)
    return claims.AIMS_AT_THREE.given(value=facts.value_of(view, option.hand)) if is_new else None


def _can_make_three(view: View, hand: Cards) -> bool:
    return any(card.rank == hand[1].rank in (hand[0].rank, hand[2].rank) for card in facts.unseen(view))


def _next_swap(view: View, option: Opinion, plain: Opinion, feeds: bool) -> Entry | None:
    """Name a card that stays in the widow, and would then make more than `plain` makes now or next turn."""
    cards = [card for card in option.face_up if card in view.widow]
    if not (cards and plain.face_up):
        return None
    value, card = max((facts.with_card(view, option.hand, card), card) for card in cards)
    most = facts.value_of(view, plain.hand)
    later = max(most, *(facts.with_card(view, plain.hand, each) for each in plain.face_up))
    is_cheap = not feeds and value - later >= (most - facts.value_of(view, option.hand)) / 2
    is_worth_it = value - later >= 2 and (is_cheap or value >= BLITZ - 1)
    return claims.PLANS.given(card=card, value=value) if is_worth_it else None
