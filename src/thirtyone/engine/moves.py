"""What a player's move does.

This is the hot path. It unpacks and builds whole tuples, as `_replace` and the named
constructors would cost more than the rest of a move.
"""

from thirtyone.engine.cards import Card, Cards, in_order
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.legality import IllegalMove, refusal
from thirtyone.engine.round_end import after_turn, end_on_high_hand
from thirtyone.engine.state import DISCARD, OPENING, TURN, State, build
from thirtyone.engine.steps import DRAW, KNOCK, PASS, TAKE, Move

_DREW, _TOOK, _DISCARDED, _SWAPPED = Happening.DRAW, Happening.TAKE, Happening.DISCARD, Happening.SWAP
_PASSED, _KNOCKED = Happening.PASS, Happening.KNOCK


def apply_move(state: State, move: Move) -> State:
    """The state after a move; what happened is at the end of its `events`."""
    if reason := refusal(state, move):
        raise IllegalMove(reason)
    if move is DRAW or move is TAKE:
        return _pick_up(state, move is TAKE)
    if state.phase is OPENING:
        return _open(state, move is not PASS)
    return _finish_turn(state, move)


def _with(hands: tuple[Cards, ...], seat: int, hand: Cards) -> tuple[Cards, ...]:
    changed = [*hands]
    changed[seat] = hand
    return tuple(changed)


def _without(cards: Cards, lost: Card) -> Cards:
    rest = [*cards]
    rest.remove(lost)
    return tuple(rest)


def _pick_up(state: State, from_pile: bool) -> State:
    standing, _, events, hands, known, seat, stock, discards, _, _, knocker, turns, _ = state
    if from_pile:
        card, discards = discards[-1], discards[:-1]
        events = events.then(build(Event, (_TOOK, seat, (), (card,))))
        known = _with(known, seat, in_order((*known[seat], card)))
    else:
        card, stock = stock[0], stock[1:]
        events = events.then(build(Event, (_DREW, seat, (), ())))
    hands = _with(hands, seat, in_order((*hands[seat], card)))
    return build(State, (standing, DISCARD, events, hands, known, seat, stock, discards, (), card, knocker, turns, 0))


def _finish_turn(state: State, move: Move) -> State:
    standing, _, events, hands, known, seat, stock, discards, widow, _, knocker, turns, passes = state
    hand, give, take = hands[seat], move.give, move.take
    if give is not None:
        hand, seen = _without(hand, give), known[seat]
        if give in seen:
            seen = _without(seen, give)
        if take is None:
            event, discards = build(Event, (_DISCARDED, seat, (give,), ())), (*discards, give)
        else:
            event = build(Event, (_SWAPPED, seat, (give,), (take,)))
            hand, seen = in_order((*hand, take)), in_order((*seen, take))
            widow = tuple([give if card is take else card for card in widow])
        hands = _with(hands, seat, hand)
        if seen is not known[seat]:
            known = _with(known, seat, seen)
    elif move is PASS:
        event = build(Event, (_PASSED, seat, (), ()))
    elif move is KNOCK:
        event, knocker = build(Event, (_KNOCKED, seat, (), ())), seat
    else:
        event = Event(Happening.SWAP_ALL, seat, hand, widow)
        hand, widow = in_order(widow), hand
        hands, known = _with(hands, seat, hand), _with(known, seat, hand)
    events, turn, turns = events.then(event), standing.left[seat], turns + 1
    passes = passes + 1 if move is PASS else 0
    state = build(
        State,
        (standing, TURN, events, hands, known, turn, stock, discards, widow, None, knocker, turns, passes),
    )
    return after_turn(state, hand)


def _open(state: State, swap: bool) -> State:
    standing, _, events, hands, known, seat, stock, _, widow, _, _, _, _ = state
    if swap:
        hands, widow = _with(hands, seat, in_order(widow)), hands[seat]
    events = events.then(Event(Happening.SWAP_BLIND if swap else Happening.KEEP, seat, widow))
    state = State(standing, TURN, events, hands, known, standing.left[seat], stock, (), widow)
    return end_on_high_hand(state) if swap else state
