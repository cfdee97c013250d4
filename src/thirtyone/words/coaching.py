"""Words the coach's advice. Each sentence states only what the View shows, or what the odds beside it say."""

from thirtyone.engine.cards import DECKS, Card, Cards, in_order
from thirtyone.engine.errors import listing
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import KNOCK, PASS, Action, Move
from thirtyone.engine.view import View
from thirtyone.words.phrases import faces, life_word, number, points


def percent(chance: float) -> str:
    return "under 1%" if chance < 0.005 else "over 99%" if chance > 0.995 else f"{chance:.0%}"


def label(move: Move, view: View, discard: Card | None = None) -> str:
    """Name a move as a player would say it."""
    if view.phase is Phase.OPENING:
        return "Keep your hand" if move is PASS else "Take the widow unseen"
    if move.action is Action.TAKE:
        return f"Take the {faces(view.face_up)}" + (f" and discard the {discard.face}" if discard else "")
    if move.give:
        return f"Swap the {move.give.face} for the {move.take.face}" if move.take else f"Discard the {move.give.face}"
    return {Action.DRAW: "Draw from the stock", Action.SWAP_ALL: "Swap all three"}.get(move.action, move.capitalize())


def unseen(view: View) -> list[Card]:
    seen = {*view.hand, *view.widow, *view.discards, *(card for known in view.known for card in known)}
    return [card for card in DECKS[view.rules.deck] if card not in seen]


def _value(view: View, hand: Cards) -> float:
    return score_hand(in_order(hand), view.rules).value


def _with_card(view: View, card: Card) -> float:
    return max(_value(view, (*view.hand[:at], *view.hand[at + 1 :], card)) for at in range(3))


def reason(view: View, move: Move, hand: Cards, face_up: Cards) -> list[str]:
    """Say why `move`, which leaves `hand` and `face_up`, makes sense."""
    if hand and _value(view, hand) >= BLITZ:
        return [f"That makes {points(_value(view, hand))}, which ends the round with you safe."]
    if view.phase is Phase.DISCARD:
        return [_discarding(view, hand), *_watching(view)]
    value = _value(view, view.hand)
    if view.phase is Phase.OPENING:
        verdict = "enough to build on" if move is PASS else "little to lose on three unseen cards"
        return [f"Your hand is worth {points(value)}, {verdict}."]
    if move is KNOCK:
        others = "your opponent" if len(view.playing) == 2 else "each of the others"
        first = f"You have {points(value)} on lap {view.lap}, and a knock leaves {others} only one more turn."
    elif move.action is Action.DRAW:
        first = _drawing(view, value)
    elif move is PASS:
        first = _passing(view, value)
    else:
        first = _exchanging(view, value, hand, face_up)
    return [first, *_watching(view)]


def _discarding(view: View, hand: Cards) -> str:
    kept = _value(view, hand)
    more = _greedier(view, view.hand, hand)
    return f"That keeps {points(kept)}" + (f".{more}" if more else ", the most that these cards can make.")


def _greedier(view: View, cards: Cards, hand: Cards) -> str:
    """Say what it would take to keep more of the four `cards` than `hand` does, if that can be done."""
    free = view.hand if len(view.hand) == 3 else [move.give for move in view.legal_moves if move.give]
    most, given = max((_value(view, tuple(other for other in cards if other != card)), card) for card in free)
    if most <= _value(view, hand):
        return ""
    return f" You could have {points(most)}, but only by leaving the {given.face} to the next player."


def _drawing(view: View, value: float) -> str:
    top, hidden = view.face_up[0], unseen(view)
    better = sum(_with_card(view, card) > value for card in hidden)
    offered = _with_card(view, top)
    helps = (
        f"would lift your {points(value)} to {points(offered)}"
        if offered > value
        else f"adds nothing to your {points(value)}"
    )
    draw = f"Of the {len(hidden)} cards that you have not seen, {better or 'none'} would raise it"
    return f"The {top.face} {helps}. {draw}, and a draw shows the others nothing."


def _passing(view: View, value: float) -> str:
    offered = max(_with_card(view, card) for card in view.face_up)
    if view.widow:
        offered = max(offered, _value(view, view.widow))
    if offered <= value:
        return f"Nothing on the table raises your {points(value)}."
    return (
        f"You could reach {points(offered)}, but passing keeps your {points(value)} and leaves the others no new card."
    )


def _exchanging(view: View, value: float, hand: Cards, face_up: Cards) -> str:
    after = _value(view, hand)
    if after == value:
        change = f"That keeps your {points(value)}"
    else:
        change = f"That {'raises' if after > value else 'lowers'} your hand from {points(value)} to {points(after)}"
    if view.widow and (view.knocker is None or after <= value):
        before, left = _value(view, view.widow), _value(view, face_up)
        instead = f" instead of {points(before)}" if left < before else ""
        return f"{change}, and leaves a widow worth {points(left)}{instead}."
    suit = max((sum(card.suit == other.suit for other in hand) for card in hand), default=0)
    change += f", with {number(suit)} cards of one suit." if suit > 1 else "."
    return change if view.widow else change + _greedier(view, view.hand + view.face_up, hand)


def _watching(view: View) -> list[str]:
    """Say what is certain about the opponent of whom most is known."""
    seats = [seat for seat in view.playing if seat != view.seat and view.known[seat]]
    if not seats:
        return []
    seat = min(seats, key=lambda each: (-len(view.known[each]), _least(view, view.known[each])))
    known, name = view.known[seat], view.players[seat]
    took = listing((f"the {card.face}" for card in reversed(known)), "and")
    if len(known) == 1:
        return [f"{name} took {took} and still holds it."]
    return [f"{name} took {took}, so has {'exactly' if len(known) == 3 else 'at least'} {points(_least(view, known))}."]


def _least(view: View, known: Cards) -> float:
    if len(known) == 2:
        return min(_value(view, (*known, card)) for card in unseen(view))
    return _value(view, known) if len(known) == 3 else 0


def compared(view: View, other: str, paying: float, best_paying: float) -> str:
    """Set the odds of the advised move beside those of another."""
    life = life_word(view.rules, 1)
    odds = f"You lose a {life} this round {percent(best_paying)} of the time, against {percent(paying)} if you {other}"
    return (
        f"{odds}."
        if round(100 * best_paying) <= round(100 * paying)
        else f"{odds}, but it does more for winning the game."
    )
