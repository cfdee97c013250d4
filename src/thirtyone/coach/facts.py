"""Exact facts that follow from a View: which cards would improve a hand, and what the opponents can hold."""

from itertools import combinations
from typing import NamedTuple

from thirtyone.engine.cards import DECKS, Card, Cards, in_order
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.view import View
from thirtyone.policies.packing import opponents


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
    """Return the cards that may be in the stock or hidden in a hand, highest first."""
    seen = {*view.hand, *view.widow, *view.discards, *(card for known in view.known for card in known)}
    return [card for card in reversed(DECKS[view.rules.deck]) if card not in seen]


def with_card(view: View, hand: Cards, card: Card) -> float:
    """Return the value of the best three cards among `hand` and `card`."""
    return max(value_of(view, kept) for kept in combinations((*hand, card), 3))


def draws(view: View, hand: Cards) -> dict[Card, float]:
    """Map each unseen card to the value that the hand could reach with it."""
    return {card: with_card(view, hand, card) for card in unseen(view)}


def raising(view: View, hand: Cards, above: float) -> list[Card]:
    """Return the unseen cards that would make the hand worth more than `above`."""
    return [card for card, value in draws(view, hand).items() if value > above]


def making(view: View, hand: Cards, value: float) -> list[Card]:
    """Return the unseen cards that would make the hand worth exactly `value`."""
    return [card for card, made in draws(view, hand).items() if made == value]


def still_to_move(view: View) -> list[int]:
    """Return the seats that get a turn after this one, if the round goes on."""
    seats = opponents(view)
    return seats if view.knocker is None else seats[: seats.index(view.knocker)]


def value_range(view: View, seat: int) -> tuple[float, float] | None:
    """Return the lowest and highest possible value of a seat's hand, or None if under two of its cards are known."""
    known = view.known[seat]
    if len(known) < 2:
        return None
    # A 31 would have ended the round.
    values = [value for hand in _possible_hands(view, known) if (value := value_of(view, hand)) < BLITZ]
    return (min(values), max(values)) if values else None


def _possible_hands(view: View, known: Cards) -> list[Cards]:
    return [known] if len(known) == 3 else [(*known, card) for card in unseen(view)]


def is_safe(view: View, hand: Cards, ends_round: bool) -> bool:
    """Return whether a final hand cannot pay: another is surely lower, and nobody can still charge everyone."""
    moving = [] if ends_round else still_to_move(view)
    held = [card for seat in opponents(view) if seat not in moving for card in view.known[seat]] + list(hand)
    aces_are_out = not view.rules.three_aces or sum(card.points == 11 for card in held) > 1
    if moving and not (view.rules.blitz_charges == "lowest" and aces_are_out):
        return False
    value = value_of(view, hand)
    return any(
        (known := value_range(view, seat)) and known[1] < value for seat in opponents(view) if seat not in moving
    )


def reach(view: View, seat: int, widow: Cards) -> float | None:
    """Return the highest value that a seat could reach with one turn at `widow`, or None if too little is known."""
    known = view.known[seat]
    if len(known) < 2 or not widow:
        return None
    return max(
        value_of(view, widow), *(with_card(view, hand, card) for hand in _possible_hands(view, known) for card in widow)
    )


def is_out_of_reach(view: View, hand: Cards, widow: Cards) -> bool:
    """Return whether there is one opponent, who stays below `hand` whatever they take from `widow`."""
    first, *rest = opponents(view)
    most = None if rest else reach(view, first, widow)
    return most is not None and most < value_of(view, hand)


def best_gift(view: View, face_up: Cards) -> Gift | None:
    """Return the face-up card that would most help an opponent who could take it, if any."""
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
    """Like `best_gift`, but only among cards for which the opponent's resulting value is known."""
    gifts = [gift for card in face_up if (gift := best_gift(view, (card,))) and gift.value]
    return max(gifts, key=lambda gift: gift.size, default=None)


def only_in(cards: Cards, others: Cards) -> Cards:
    return tuple(card for card in cards if card not in others)


def brings_new_widow(view: View) -> bool:
    """Return whether a pass now would complete a lap of passes, which replaces the widow or ends the round."""
    return bool(view.widow) and view.knocker is None and view.passes + 1 == len(view.playing)


def completing(view: View, hand: Cards) -> list[Card]:
    """Return the unseen cards that would make three of a kind."""
    return [card for card in unseen(view) if sum(each.rank == card.rank for each in hand) == 2]
