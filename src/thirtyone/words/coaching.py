"""Gives the coach's sentences. Each states only what the View shows, or what the odds beside it say."""

from thirtyone.engine.cards import DECKS, Card, Cards, in_order
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import KNOCK, PASS, Action, Move
from thirtyone.engine.view import View
from thirtyone.language import AllOf, Percent, Phrase, Spaced, Spelled, tr, trc, trn
from thirtyone.words.phrases import lives

_LABELS = {
    Action.DRAW: trc("a move", "Draw from the stock"),
    Action.SWAP_ALL: trc("a move", "Swap all three"),
    Action.PASS: trc("a move", "Pass"),
    Action.KNOCK: trc("a move", "Knock"),
}


def percent(chance: float) -> Phrase:
    return tr("under 1%") if chance < 0.005 else tr("over 99%") if chance > 0.995 else Percent(chance)


def label(move: Move, view: View, discard: Card | None = None) -> Phrase:
    """Give a move as a player would say it."""
    if view.phase is Phase.OPENING:
        return trc("a move", "Keep your hand") if move is PASS else trc("a move", "Take the widow unseen")
    if move.action is Action.TAKE and discard:
        return trc("a move", "Take the {taken} and discard the {given}", taken=view.face_up[0], given=discard)
    if move.action is Action.TAKE:
        return trc("a move", "Take the {taken}", taken=view.face_up[0])
    if move.take:
        return trc("a move", "Swap the {given} for the {taken}", given=move.give, taken=move.take)
    return trc("a move", "Discard the {given}", given=move.give) if move.give else _LABELS[move.action]


def unseen(view: View) -> list[Card]:
    seen = {*view.hand, *view.widow, *view.discards, *(card for known in view.known for card in known)}
    return [card for card in DECKS[view.rules.deck] if card not in seen]


def _value(view: View, hand: Cards) -> float:
    return score_hand(in_order(hand), view.rules).value


def _with_card(view: View, card: Card) -> float:
    return max(_value(view, (*view.hand[:at], *view.hand[at + 1 :], card)) for at in range(3))


def reason(view: View, move: Move, hand: Cards, face_up: Cards) -> list[Phrase]:
    """Say why `move`, which leaves `hand` and `face_up`, makes sense."""
    if hand and _value(view, hand) >= BLITZ:
        return [tr("That makes {value}, which ends the round with you safe.", value=_value(view, hand))]
    if view.phase is Phase.DISCARD:
        return [_discarding(view, hand), *_watching(view)]
    value = _value(view, view.hand)
    if view.phase is Phase.OPENING and move is PASS:
        return [tr("Your hand is worth {value}, enough to build on.", value=value)]
    if view.phase is Phase.OPENING:
        return [tr("Your hand is worth {value}, little to lose on three unseen cards.", value=value)]
    if move is KNOCK:
        first = _knocking(view, value)
    elif move.action is Action.DRAW:
        first = _drawing(view, value)
    elif move is PASS:
        first = _passing(view, value)
    else:
        first = _exchanging(view, value, hand, face_up)
    return [first, *_watching(view)]


def _knocking(view: View, value: float) -> Phrase:
    if len(view.playing) == 2:
        sentence = tr("You have {value} on lap {lap}, and a knock leaves your opponent only one more turn.")
    else:
        sentence = tr("You have {value} on lap {lap}, and a knock leaves each of the others only one more turn.")
    return sentence.given(value=value, lap=view.lap)


def _discarding(view: View, hand: Cards) -> Phrase:
    if more := _greedier(view, view.hand, hand):
        return Spaced([tr("That keeps {value}.", value=_value(view, hand)), *more])
    return tr("That keeps {value}, the most that these cards can make.", value=_value(view, hand))


def _greedier(view: View, cards: Cards, hand: Cards) -> list[Phrase]:
    """Say what it would take to keep more of the four `cards` than `hand` does, if that can be done."""
    free = view.hand if len(view.hand) == 3 else [move.give for move in view.legal_moves if move.give]
    most, given = max((_value(view, tuple(other for other in cards if other != card)), card) for card in free)
    if most <= _value(view, hand):
        return []
    return [tr("You could have {value}, but only by leaving the {card} to the next player.", value=most, card=given)]


def _drawing(view: View, value: float) -> Phrase:
    top, hidden = view.face_up[0], unseen(view)
    better, offered = sum(_with_card(view, card) > value for card in hidden), _with_card(view, top)
    if offered > value:
        take = tr("The {card} would lift your {value} to {after}.", card=top, value=value, after=offered)
    else:
        take = tr("The {card} adds nothing to your {value}.", card=top, value=value)
    if better:
        draw = trn(
            "Of the {unseen} cards that you have not seen, {count} would raise it, "
            "and a draw shows the others nothing.",
            "Of the {unseen} cards that you have not seen, {count} would raise it, "
            "and a draw shows the others nothing.",
            better,
        )
    else:
        draw = tr(
            "Of the {unseen} cards that you have not seen, none would raise it, and a draw shows the others nothing."
        )
    return Spaced([take, draw.given(unseen=len(hidden))])


def _passing(view: View, value: float) -> Phrase:
    offered = max(_with_card(view, card) for card in view.face_up)
    if view.widow:
        offered = max(offered, _value(view, view.widow))
    if offered <= value:
        return tr("Nothing on the table raises your {value}.", value=value)
    sentence = tr("You could reach {after}, but passing keeps your {value} and leaves the others no new card.")
    return sentence.given(after=offered, value=value)


def _exchanging(view: View, value: float, hand: Cards, face_up: Cards) -> Phrase:
    after = _value(view, hand)
    lines = [_change(value, after)]
    suit = max((sum(card.suit == other.suit for other in hand) for card in hand), default=0)
    if view.widow and (view.knocker is None or after <= value):
        before, left = _value(view, view.widow), _value(view, face_up)
        if left < before:
            lines.append(tr("It leaves a widow worth {left} instead of {before}.", left=left, before=before))
        else:
            lines.append(tr("It leaves a widow worth {left}.", left=left))
    elif suit > 1:
        # Translators: {number} is two or three, in words.
        lines.append(tr("You then have {number} cards of one suit.", number=Spelled(suit)))
    return Spaced(lines if view.widow else lines + _greedier(view, view.hand + view.face_up, hand))


def _change(value: float, after: float) -> Phrase:
    if after > value:
        return tr("That raises your hand from {value} to {after}.", value=value, after=after)
    if after < value:
        return tr("That lowers your hand from {value} to {after}.", value=value, after=after)
    return tr("That keeps your {value}.", value=value)


def _watching(view: View) -> list[Phrase]:
    """Say what is certain about the opponent of whom most is known."""
    seats = [seat for seat in view.playing if seat != view.seat and view.known[seat]]
    if not seats:
        return []
    seat = min(seats, key=lambda each: (-len(view.known[each]), _least(view, view.known[each])))
    known = view.known[seat]
    sentence = (
        tr("{name} took the {cards} and still holds it."),
        tr("{name} took the {cards}, so has at least {value}."),
        tr("{name} took the {cards}, so has exactly {value}."),
    )[len(known) - 1]
    return [sentence.given(name=view.players[seat], cards=AllOf(reversed(known)), value=_least(view, known))]


def _least(view: View, known: Cards) -> float:
    if len(known) == 2:
        return min(_value(view, (*known, card)) for card in unseen(view))
    return _value(view, known) if len(known) == 3 else 0


def compared(view: View, advises_knock: bool, paying: float, best_paying: float) -> Phrase:
    """Set the odds of the advised move beside those of playing on, or else of a knock."""
    if advises_knock:
        # Translators: {advised} and {other} are chances, such as 12% or "under 1%".
        odds = tr("You lose {lives} this round {advised} of the time, against {other} if you play on.")
    else:
        odds = tr("You lose {lives} this round {advised} of the time, against {other} if you knock.")
    odds = odds.given(lives=lives(view.rules, 1), advised=percent(best_paying), other=percent(paying))
    if round(100 * best_paying) <= round(100 * paying):
        return odds
    return Spaced([odds, tr("Even so, this move does more for winning the game.")])
