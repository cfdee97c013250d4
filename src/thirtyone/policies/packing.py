"""Converts between the engine's View and moves and their packed forms. This is never compiled."""

from collections.abc import Iterable

from thirtyone.engine import steps
from thirtyone.engine.cards import CARDS, DECKS, Card
from thirtyone.engine.state import Phase
from thirtyone.engine.view import View
from thirtyone.policies import packed
from thirtyone.policies.packed import PackedView
from thirtyone.policies.packed_rules import pack_rules

PHASES = {Phase.OPENING: packed.OPENING, Phase.TURN: packed.TURN, Phase.DISCARD: packed.DISCARDING}
_ACTIONS = tuple(steps.Action)  # in the order of the packed actions


def card_set(cards: Iterable[Card]) -> int:
    result = 0
    for card in cards:
        result |= 1 << card.number
    return result


DECK_SETS = {size: card_set(cards) for size, cards in DECKS.items()}


def opponents(view: View) -> list[int]:
    """List the other seats that are still in, from this seat's left, and with those that are standing last."""
    seat, size = view.seat or 0, len(view.players)
    others = [other % size for other in range(seat + 1, seat + size) if other % size not in view.out]
    return sorted(others, key=view.standing.__contains__) if view.standing else others


def must_keep(view: View) -> int:
    """Return the set of the card that has just been taken, if it may not be thrown back."""
    if view.rules.throw_back or view.picked is None:
        return 0
    return 1 << view.picked.number if view.picked in view.known[view.seat or 0] else 0


def pack_view(view: View) -> PackedView:
    if not view.legal_moves:
        raise ValueError("this view has no move to make: it is not this seat's turn")
    rules, others = view.rules, opponents(view)
    known = [card_set(view.known[other]) for other in others]
    hand = card_set(view.hand)
    return PackedView(
        phase=PHASES[view.phase],
        hand=hand,
        face_up=card_set(view.face_up),
        unseen=DECK_SETS[rules.deck] ^ hand ^ sum(known) ^ card_set(view.discards + view.widow),
        must_keep=must_keep(view),
        may_knock=steps.KNOCK in view.legal_moves,
        may_swap=view.seat not in view.swapped_all,
        last_turn=view.last_turns,
        players=len(others) + 1,
        movers=len(others) - len(view.standing),
        known=(*known, *[0] * (8 - len(known))),
        knocker=packed.NOBODY if view.knocker is None else others.index(view.knocker),
        swapped_all=sum(1 << others.index(seat) for seat in view.swapped_all if seat != view.seat),
        turns=view.turns,
        rules=pack_rules(rules),
    )


def unpack_move(move: int) -> steps.Move:
    if move & packed.THEN_KNOCK:
        return steps.with_knock(unpack_move(move ^ packed.THEN_KNOCK))
    action = packed.action_of(move)
    if action == packed.SWAP:
        return steps.move_of(_ACTIONS[action], CARDS[packed.given(move)], CARDS[packed.taken(move)])
    if action == packed.DISCARD:
        return steps.move_of(_ACTIONS[action], CARDS[packed.given(move)])
    return steps.move_of(_ACTIONS[action])


def pack_move(move: steps.Move) -> int:
    if move.knocks and move is not steps.KNOCK:
        return pack_move(steps.without_knock(move)) | packed.THEN_KNOCK
    if move.give is None:
        return _ACTIONS.index(move.action)
    return packed.swap(move.give.number, move.take.number) if move.take else packed.discard(move.give.number)
