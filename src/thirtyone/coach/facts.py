"""Exact facts that follow from a View: which cards would improve a hand, and what the opponents can hold."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from thirtyone.engine.cards import DECKS, Card, Cards, in_order
from thirtyone.engine.events import Happening
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.steps import PASS, Action
from thirtyone.engine.view import View
from thirtyone.expert import Opinion
from thirtyone.policies.packing import opponents

HIDDEN_PARTNER = 6


class Gift(NamedTuple):
    """A face-up card that fits what an opponent has picked up."""

    seat: int
    card: Card
    value: float  # the least that they would have with it
    sure: bool  # all three cards of that hand are known

    @property
    def size(self) -> float:
        """What it probably makes. Whoever picks a card up usually holds another of its suit."""
        return self.value if self.sure else self.value + HIDDEN_PARTNER


def value_of(view: View, hand: Cards) -> float:
    return score_hand(in_order(hand), view.rules).value


def has_pair(view: View, hand: Cards) -> bool:
    """Return whether a hand is one card from a three of a kind that would count."""
    return bool(view.rules.three_of_a_kind) and len({card.rank for card in hand}) == 2


def unseen(view: View) -> list[Card]:
    """Return the cards that may be in the stock or hidden in a hand, highest first."""
    seen = {*view.hand, *view.widow, *view.discards, *(card for known in view.known for card in known)}
    return [card for card in reversed(DECKS[view.rules.deck]) if card not in seen]


def with_card(view: View, hand: Cards, card: Card) -> float:
    """Return the value of the best three cards among `hand` and `card`."""
    return max(score_hand(kept, view.rules).value for kept in combinations(in_order((*hand, card)), 3))


def draws(view: View, hand: Cards) -> list[float]:
    """Return the value that the hand could reach with each unseen card."""
    return [with_card(view, hand, card) for card in unseen(view)]


def average_draw(view: View, hand: Cards) -> float:
    return fmean(draws(view, hand))


def held(view: View, seat: int) -> float:
    """Return the value of a seat's known cards alone."""
    known = view.known[seat]
    if len(known) == 3:
        return value_of(view, known)
    return max((sum(each.points for each in known if each.suit == card.suit) for card in known), default=0)


def raising(view: View, hand: Cards, above: float) -> int:
    """Count the unseen cards that would make the hand worth more than `above`."""
    return sum(value > above for value in draws(view, hand))


def dealt_shares(rules: Rules, value: float) -> tuple[float, float]:
    """Return the shares of all possible hands that are worth less than `value`, and more."""
    counts = _dealt(rules)
    less, more = (sum(count for worth, count in counts.items() if side * worth > side * value) for side in (-1, 1))
    return less / counts.total(), more / counts.total()


@lru_cache(maxsize=64)
def _dealt(rules: Rules) -> Counter[float]:
    return Counter(score_hand(hand, rules).value for hand in combinations(DECKS[rules.deck], 3))


def earlier_hands(view: View) -> list[Cards]:
    """Return the hands that this seat has swapped away in this round, the latest first."""
    hands = [view.hand]
    for event in reversed(view.round_events):
        if event.seat == view.seat and event.kind in (Happening.SWAP, Happening.SWAP_ALL):
            hands.append(in_order((*only_in(hands[-1], event.taken), *event.laid)))
    return hands[1:]


def stops(view: View, option: Opinion) -> bool:
    """Return whether an option gives up the turns that the player could still have: a knock, or a final pass."""
    if not view.rules.pass_is_final or view.last_turns or not view.widow:
        return option.knocks
    return option.move is PASS or (option.move.action is Action.SWAP_ALL and view.rules.swap_all == "last")


def is_final(view: View, option: Opinion) -> bool:
    """Return whether the hand gets no further turn after an option."""
    return view.last_turns or option.ends_round or stops(view, option)


def brings_new_widow(view: View, option: Opinion) -> bool:
    all_pass = bool(view.widow) and option.move is PASS and view.passes + 1 == len(view.playing)
    return all_pass and not is_final(view, option)


def movers(view: View, option: Opinion) -> list[int]:
    """Return the seats that may still change their hands after an option, in the order of their turns."""
    done = (*view.standing, *view.swapped_all)
    return [] if option.ends_round else [seat for seat in opponents(view) if seat not in done]


def reach(view: View, option: Opinion, seat: int) -> float | None:
    """Return the most that a seat can show against a final hand, or None if that cannot be told."""
    known, moving = view.known[seat], movers(view, option)
    # Only a next player who has just one turn is sure to choose from this widow.
    has_one_turn = view.last_turns or option.knocks or len(view.standing) + 2 == len(view.playing)
    if len(known) < 2 or (
        seat in moving and not (view.widow and option.face_up and seat == moving[0] and has_one_turn)
    ):
        return None
    hands = [known] if len(known) == 3 else [(*known, card) for card in unseen(view)]
    # A hidden 31 would have been shown.
    hands = [hand for hand in hands if hand is known or value_of(view, hand) < BLITZ]
    if seat not in moving:
        return max(value_of(view, hand) for hand in hands)
    return max(widow_left(view, option), *(with_card(view, hand, card) for hand in hands for card in option.face_up))


def widow_left(view: View, option: Opinion) -> float:
    """Return what an opponent would get by taking the whole widow after an option, or 0 if nobody can."""
    may_take = view.widow and option.face_up and view.rules.swap_all != "never" and movers(view, option)
    return value_of(view, option.face_up) if may_take else 0


def best_gift(view: View, option: Opinion) -> Gift | None:
    """Return the card that an option leaves face up which would most help an opponent who could take it."""
    seats = movers(view, option)[: None if view.widow else 1]
    # Whoever has just passed did not want the cards that lay there.
    passed = [] if view.rules.pass_is_final else opponents(view)[::-1][: view.passes]
    offers = [(seat, card) for seat in seats for card in option.face_up if seat not in passed or card in view.hand]
    # Nor does anyone want back what they have just laid down.
    laid = {event.seat: event.laid for event in view.round_events if event.laid and view.widow}
    gifts = [gift for seat, card in offers if card not in laid.get(seat, ()) and (gift := _gift(view, seat, card))]
    return max(gifts, key=lambda gift: gift.size, default=None)


def _gift(view: View, seat: int, card: Card) -> Gift | None:
    known = view.known[seat]
    if len(known) == 3:
        value = with_card(view, known, card)
        return Gift(seat, card, value, True) if value > value_of(view, known) else None
    if len(known) == 2 and len((score := score_hand(in_order((*known, card)), view.rules)).cards) == 3:
        return Gift(seat, card, score.value, True)
    if not any(each.suit == card.suit for each in known):
        return None
    # Of two suits, the one that was picked up last is the one being collected.
    latest = next(each for event in reversed(view.events) for each in event.taken if each in known)
    return Gift(seat, card, latest.points + card.points, False) if latest.suit == card.suit else None


def only_in(cards: Cards, others: Cards) -> Cards:
    return tuple(card for card in cards if card not in others)
