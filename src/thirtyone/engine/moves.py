"""Applying a player's move to a state.

This is the hot path. It avoids `_replace` and attribute lookups on enums, which would dominate its running time.
"""

from thirtyone.engine.cards import Card, Cards, in_order
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.legality import IllegalMove, refusal
from thirtyone.engine.round_end import after_turn, begin_turns
from thirtyone.engine.state import DISCARD, OPENING, TURN, State, build
from thirtyone.engine.steps import DRAW, KNOCK, PASS, TAKE, Move

_DREW, _TOOK, _DISCARDED, _SWAPPED = Happening.DRAW, Happening.TAKE, Happening.DISCARD, Happening.SWAP
_PASSED, _KNOCKED = Happening.PASS, Happening.KNOCK
# Calling this directly takes fields by name without the dictionary that `State(...)` would build for them.
_new_state = State.__new__


def apply_move(state: State, move: Move) -> State:
    """Return the state after a move, or raise `IllegalMove`."""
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
    seat, stock, discards, known = state.turn, state.stock, state.discards, state.known
    if from_pile:
        card, discards = discards[-1], discards[:-1]
        event = build(Event, (_TOOK, seat, (), (card,)))
        known = _with(known, seat, in_order((*known[seat], card)))
    else:
        card, stock = stock[0], stock[1:]
        event = build(Event, (_DREW, seat, (), ()))
    return _new_state(
        State,
        ledger=state.ledger,
        phase=DISCARD,
        events=state.events.then(event),
        hands=_with(state.hands, seat, in_order((*state.hands[seat], card))),
        known=known,
        turn=seat,
        stock=stock,
        discards=discards,
        widow=(),
        picked=card,
        knocker=state.knocker,
        turns=state.turns,
        passes=0,
        standing=state.standing,
        last_turns=state.last_turns,
        swapped_all=state.swapped_all,
    )


def _finish_turn(state: State, move: Move) -> State:
    seat, hands, known = state.turn, state.hands, state.known
    discards, widow, knocker, swapped_all = state.discards, state.widow, state.knocker, state.swapped_all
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
        event = build(Event, (_KNOCKED, seat, (), ()))
    else:
        event = Event(Happening.SWAP_ALL, seat, hand, widow)
        hand, widow = in_order(widow), hand
        hands, known = _with(hands, seat, hand), _with(known, seat, hand)
        if state.ledger.rules.swap_all == "last":
            swapped_all = tuple(sorted((*swapped_all, seat)))
    events = state.events.then(event)
    if move.knocks:
        knocker = seat
        if move is not KNOCK:
            events = events.then(Event(_KNOCKED, seat))
    after = _new_state(
        State,
        ledger=state.ledger,
        phase=TURN,
        events=events,
        hands=hands,
        known=known,
        turn=state.ledger.left[seat],
        stock=state.stock,
        discards=discards,
        widow=widow,
        picked=None,
        knocker=knocker,
        turns=state.turns + 1,
        passes=state.passes + 1 if move is PASS else 0,
        standing=state.standing,
        last_turns=state.last_turns,
        swapped_all=swapped_all,
    )
    return after_turn(after, seat)


def _open(state: State, swap: bool) -> State:
    seat, hands, widow = state.turn, state.hands, state.widow
    if swap:
        hands, widow = _with(hands, seat, in_order(widow)), hands[seat]
    events = state.events.then(Event(Happening.SWAP_BLIND if swap else Happening.KEEP, seat, widow))
    state = state._replace(phase=TURN, events=events, hands=hands, turn=state.ledger.left[seat], widow=widow)
    return begin_turns(state)
