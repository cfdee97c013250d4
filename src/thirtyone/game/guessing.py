"""Sampling a complete state from a View, by dealing the hidden cards at random.

Every deal that the rules allow is equally likely, however badly it implies that someone has played.
"""

from collections.abc import Iterable, Mapping
from itertools import permutations
from random import Random
from typing import NamedTuple

from thirtyone.engine.cards import DECKS, Card, Cards, check_cards, in_order, read_cards
from thirtyone.engine.errors import quote
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import DISCARD, OPENING, OVER, Ledger, State, seats_in_play
from thirtyone.engine.view import View

# The least likely hand that a real game can call for comes about once in 20,000 tries.
MOST_TRIES = 1_000_000
NO_FIT = "no deal of the unseen cards fits this view"

Hands = Mapping[int, str | Iterable[str]]

_SHOWN_EXCHANGES = (Happening.SWAP, Happening.TAKE, Happening.DISCARD)
_HIDDEN_EXCHANGES = (Happening.DRAW, Happening.SWAP_ALL, Happening.SWAP_BLIND)


class Gap(NamedTuple):
    """The constraints on the hidden cards of one hand."""

    seat: int
    # For each card, how many reshuffles came before it left the stock. A card that has just been drawn is last.
    shuffles: list[int]
    # Each set of open cards that has made a hand with the hidden ones. None of those hands was a 31.
    beside: set[Cards]
    least: float  # the minimum value, if this seat has knocked


def guess_state(view: View, rng: Random, fixed: Hands | None = None) -> State:
    playing, left = seats_in_play(len(view.players), view.out)
    ledger = Ledger(view.rules, view.players, view.lives, view.out, playing, left, view.dealer, view.results)
    hidden = {} if fixed is None else _read_fixed(view, fixed)
    if view.phase is OVER or view.turn is None:
        return State(ledger, OVER, view.events, view.known, view.known)
    events = view.round_events
    shuffle_of, held = _follow_reshuffles(view, events)
    gaps = [_gap(view, events, seat, held[seat]) for seat in playing if seat != view.seat]
    seen = set(view.hand).union(view.widow, view.discards, *view.known)
    pools: list[list[Card]] = [[] for _ in range(1 + max(shuffle_of.values(), default=0))]
    for card in DECKS[view.rules.deck]:
        if card not in seen:
            pools[shuffle_of.get(card, 0)].append(card)
    face_down = 3 if view.phase is OPENING else 0
    if sum(map(len, pools)) != sum(len(gap.shuffles) for gap in gaps) + face_down + view.stock_size:
        raise ValueError(NO_FIT)
    for gap in gaps:
        if gap.seat in hidden:
            hidden[gap.seat] = _take_fixed(view, gap, hidden[gap.seat], pools)
    dealt, rest = _deal(view, [gap for gap in gaps if gap.seat not in hidden], pools, rng)
    hidden |= dealt
    hands = [
        view.hand if seat == view.seat else in_order((*known, *hidden.get(seat, ())))
        for seat, known in enumerate(view.known)
    ]
    picked = view.picked
    if view.phase is DISCARD and view.turn != view.seat:
        picked = events[-1].taken[0] if events[-1].taken else hidden[view.turn][-1]
    return State(
        ledger=ledger,
        phase=view.phase,
        events=view.events,
        hands=tuple(hands),
        known=view.known,
        turn=view.turn,
        stock=tuple(rest[face_down:]),
        discards=view.discards,
        widow=view.widow or tuple(rest[:face_down]),
        picked=picked,
        knocker=view.knocker,
        turns=view.turns,
        passes=view.passes,
        standing=view.standing,
        last_turns=view.last_turns,
        swapped_all=view.swapped_all,
    )


def _read_fixed(view: View, fixed: Hands) -> dict[int, Cards]:
    """Validate the hands that a caller has fixed, and return the hidden cards of each."""
    if not isinstance(fixed, Mapping):
        raise ValueError(f"hands is a dict from seats to cards, such as {{1: 'AH 3H KS'}}, not {quote(fixed)}")
    hidden = {}
    for seat, cards in fixed.items():
        if view.turn is None or seat == view.seat or seat not in view.playing:
            raise ValueError(f"seat {quote(seat)} has no hand that is hidden from this view")
        hand, size = read_cards(cards), 3 + (view.phase is DISCARD and seat == view.turn)
        check_cards(hand, view.rules.deck)
        if len(hand) != size:
            raise ValueError(f"seat {seat} holds {size} cards, not {len(hand)}")
        if missing := [card for card in view.known[seat] if card not in hand]:
            raise ValueError(f"seat {seat} is known to hold {' '.join(missing)}")
        hidden[seat] = tuple([card for card in hand if card not in view.known[seat]])
    return hidden


def _take_fixed(view: View, gap: Gap, cards: Cards, pools: list[list[Card]]) -> Cards:
    """Remove a fixed hand's hidden cards from the pools, and return them in an order that fits its gap."""
    for card in cards:
        if not any(card in pool for pool in pools):
            raise ValueError(f"seat {gap.seat} cannot hold {card}, which is somewhere else")
    for order in permutations(cards):
        if all(card in pools[at] for card, at in zip(order, gap.shuffles, strict=True)) and _fits(view, gap, order):
            for card, at in zip(order, gap.shuffles, strict=True):
                pools[at].remove(card)
            return order
    raise ValueError(f"seat {gap.seat} cannot hold {' '.join(cards)}, after what has happened in this round")


def _follow_reshuffles(view: View, events: list[Event]) -> tuple[dict[Card, int], list[list[int]]]:
    """Return the number of the last reshuffle that included each card, and the same for each seat's hidden cards.

    A reshuffled stock consists of cards that everyone has seen, so a card drawn from it must be one of those.
    """
    if not any(event.kind is Happening.RESHUFFLE for event in events):
        picking = view.turn if view.phase is DISCARD else None
        return {}, [[0] * (3 + (seat == picking) - len(known)) for seat, known in enumerate(view.known)]
    shuffle_of: dict[Card, int] = {}
    held, taken, pile, shuffles = [[0, 0, 0] for _ in view.players], set(), [*events[0].laid], 0
    for event in events:
        if event.kind is Happening.RESHUFFLE:
            shuffles += 1
            shuffle_of |= dict.fromkeys(pile[:-1], shuffles)
            del pile[:-1]
        elif event.kind is Happening.DRAW:
            held[event.seat or 0].append(shuffles)
        elif event.kind is Happening.SHOW:
            held[event.seat or 0].clear()
        elif event.kind is Happening.TAKE:
            taken.add(pile.pop())
        elif event.kind is Happening.DISCARD:
            pile.append(card := event.laid[0])
            if card in taken:
                taken.remove(card)
            else:
                held[event.seat or 0].remove(shuffle_of.get(card, 0))
    return shuffle_of, held


def _gap(view: View, events: list[Event], seat: int, shuffles: list[int]) -> Gap:
    """Collect a hand's constraints by undoing its public moves, back to when its hidden cards last changed."""
    moves = [event for event in events if event.seat == seat]
    has_drawn = bool(moves) and moves[-1].kind is Happening.DRAW
    shown = set(view.known[seat])
    beside = {tuple(shown)}
    for event in reversed(moves[:-1] if has_drawn else moves):
        if event.kind in _HIDDEN_EXCHANGES:
            break
        if event.kind in _SHOWN_EXCHANGES:
            shown = shown.difference(event.taken).union(event.laid)
            beside.add(tuple(shown))
    # A hand that is all known needs no check, and may be a 31 that has been shown.
    size = 3 - len(shuffles) + has_drawn if shuffles else -1
    least = view.rules.knock_minimum if seat == view.knocker else 0
    return Gap(seat, shuffles, {cards for cards in beside if len(cards) == size}, least)


def _deal(view: View, gaps: list[Gap], pools: list[list[Card]], rng: Random) -> tuple[dict[int, Cards], list[Card]]:
    """Return each seat's hidden cards, and the remaining cards shuffled.

    This is rejection sampling. A hand that does not fit restarts the whole deal, because redealing only that hand would
    bias the result. The knocker's hand is the hardest to fit, so it is dealt first.
    """
    gaps = sorted(gaps, key=lambda gap: -gap.least)
    for _ in range(MOST_TRIES):
        rests, hidden = [pool[:] for pool in pools], {}
        for gap in gaps:
            cards = hidden[gap.seat] = tuple([rests[at].pop(rng.randrange(len(rests[at]))) for at in gap.shuffles])
            if not _fits(view, gap, cards):
                break
        else:
            rng.shuffle(rests[-1])
            return hidden, rests[-1]
    raise ValueError(NO_FIT)


def _fits(view: View, gap: Gap, cards: Cards) -> bool:
    if gap.least and score_hand(in_order((*view.known[gap.seat], *cards)), view.rules).value < gap.least:
        return False
    return all(score_hand(in_order((*shown, *cards)[:3]), view.rules).value < BLITZ for shown in gap.beside)
