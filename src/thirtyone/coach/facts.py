"""Counts what a View proves about a hand: the cards that would raise it, and what the others hold or could reach."""

from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from thirtyone.engine.cards import DECKS, Card, Cards, in_order
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.view import View


class Gift(NamedTuple):
    """A face-up card that fits the suit, or the pair, that an opponent has picked up."""

    seat: int
    card: Card
    known: Cards  # the cards that it fits, highest first
    value: float | None  # what the card is sure to make for them; None if too little is known

    @property
    def size(self) -> float:
        return self.value or self.card.points + self.known[0].points


def value_of(view: View, hand: Cards) -> float:
    return score_hand(in_order(hand), view.rules).value


def unseen(view: View) -> list[Card]:
    """List the cards that may be in the stock or hidden in a hand, highest first."""
    seen = {*view.hand, *view.widow, *view.discards, *(card for known in view.known for card in known)}
    return [card for card in reversed(DECKS[view.rules.deck]) if card not in seen]


def with_card(view: View, hand: Cards, card: Card) -> float:
    """Give the most that a hand is worth when it is offered one more card."""
    return max(value_of(view, kept) for kept in combinations((*hand, card), 3))


def draws(view: View, hand: Cards) -> dict[Card, float]:
    """Give what each unseen card would make of a hand."""
    return {card: with_card(view, hand, card) for card in unseen(view)}


def raising(view: View, hand: Cards, above: float) -> list[Card]:
    """List the unseen cards that would make a hand worth more than `above`."""
    return [card for card, value in draws(view, hand).items() if value > above]


def making(view: View, hand: Cards, value: float) -> list[Card]:
    """List the unseen cards that would make a hand worth exactly `value`."""
    return [card for card, made in draws(view, hand).items() if made == value]


def average_draw(view: View) -> float:
    return fmean(draws(view, view.hand).values())


def better_blind(view: View) -> float:
    """Give the share of all face-down widows that are worth more than the hand."""
    value = value_of(view, view.hand)
    return fmean(score_hand(widow, view.rules).value > value for widow in combinations(unseen(view)[::-1], 3))


def others(view: View) -> list[int]:
    """List the other seats that are in, in the order in which they move."""
    playing = view.playing
    at = playing.index(view.seat or 0)
    return [*playing[at + 1 :], *playing[:at]]


def still_to_move(view: View) -> list[int]:
    """List the seats that get a turn after this one, if the round goes on."""
    seats = others(view)
    return seats if view.knocker is None else seats[: seats.index(view.knocker)]


def value_range(view: View, seat: int) -> tuple[float, float] | None:
    """Give the least and the most that a seat's hand is worth, if two or three of its cards are known."""
    known = view.known[seat]
    if len(known) < 2:
        return None
    hands = [known] if len(known) == 3 else [(*known, card) for card in unseen(view)]
    # A 31 would have ended the round.
    values = [value for hand in hands if (value := value_of(view, hand)) < BLITZ]
    return (min(values), max(values)) if values else None


def is_safe(view: View, hand: Cards, ends_round: bool) -> bool:
    """Say whether a finished hand is sure to be lower, and nobody can still make a hand that charges everyone."""
    moving = [] if ends_round else still_to_move(view)
    held = [card for seat in others(view) if seat not in moving for card in view.known[seat]] + list(hand)
    aces_are_out = not view.rules.three_aces or sum(card.points == 11 for card in held) > 1
    if moving and not (view.rules.blitz_charges == "lowest" and aces_are_out):
        return False
    value = value_of(view, hand)
    return any((known := value_range(view, seat)) and known[1] < value for seat in others(view) if seat not in moving)


def reach(view: View, seat: int, widow: Cards) -> float | None:
    """Give the most that a seat can make of its hand with one turn at a widow, if enough of the hand is known."""
    known = view.known[seat]
    if len(known) < 2 or not widow:
        return None
    hands = [known] if len(known) == 3 else [(*known, card) for card in unseen(view)]
    return max(value_of(view, widow), *(with_card(view, hand, card) for hand in hands for card in widow))


def is_out_of_reach(view: View, hand: Cards, widow: Cards) -> bool:
    """Say whether the only opponent stays below a hand, whatever they take from the widow."""
    first, *rest = others(view)
    most = None if rest else reach(view, first, widow)
    return most is not None and most < value_of(view, hand)


def best_gift(view: View, face_up: Cards) -> Gift | None:
    """Find the face-up card that does most for someone who could take it."""
    seats = still_to_move(view)[: None if view.widow else 1]
    gifts = [gift for seat in seats for card in face_up if (gift := _gift(view, seat, card))]
    return max(gifts, key=lambda gift: gift.size, default=None)


def _gift(view: View, seat: int, card: Card) -> Gift | None:
    known = view.known[seat]
    suited = tuple(each for each in reversed(known) if each.suit == card.suit)
    paired = tuple(each for each in reversed(known) if each.rank == card.rank)
    if len(paired) == 2 and (value := value_of(view, (*paired, card))) >= 30:
        return Gift(seat, card, paired, value)
    if not suited:
        return None
    if len(known) == 3:
        value = with_card(view, known, card)
        return Gift(seat, card, suited, value) if value > value_of(view, known) else None
    return Gift(seat, card, suited, value_of(view, (*suited, card)) if len(suited) == 2 else None)


def sure_gift(view: View, face_up: Cards) -> Gift | None:
    """Find the face-up card that is sure to do most for someone, of whose hand enough is known."""
    gifts = [gift for card in face_up if (gift := best_gift(view, (card,))) and gift.value]
    return max(gifts, key=lambda gift: gift.size, default=None)


def only_in(cards: Cards, others: Cards) -> Cards:
    return tuple(card for card in cards if card not in others)


def brings_new_widow(view: View) -> bool:
    """Say whether a pass would be the last of a lap of passes. That replaces the widow, unless it ends the round."""
    return bool(view.widow) and view.knocker is None and view.passes + 1 == len(view.playing)


def completing(view: View, hand: Cards) -> list[Card]:
    """List the unseen cards that would make three of a kind."""
    return [card for card in unseen(view) if sum(each.rank == card.rank for each in hand) == 2]
