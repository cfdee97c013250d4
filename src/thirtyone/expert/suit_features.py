"""Chooses the net's inputs that say where the cards of each suit are, and what a few more swaps would bring."""

from thirtyone.expert import inputs
from thirtyone.expert.notes import Row, Rows
from thirtyone.expert.options import FACE_UP, HAND
from thirtyone.expert.position import PackedPosition
from thirtyone.expert.reading import GUESS, HELD, SUIT, TURNED_DOWN, best_exchange, gap, main_suit
from thirtyone.policies.greedy import best_swap
from thirtyone.policies.packed import (
    CLUBS,
    PASS,
    SWAP_ALL,
    PackedView,
    given,
    is_low_widow,
    points,
    suit_of,
    taken,
    total,
)
from thirtyone.policies.primitives import count, hand_value, highest

ACES, TENS = 15 << 48, 0xFFFF << 32  # the tens are all the cards that count ten
HIGH = ACES | TENS


def describe_their_suit(view: PackedView, slot: int, known: int, read: Row) -> tuple[int, int]:
    """Return the inputs for the high cards that an opponent turned down, and for those left in their suit."""
    refused, suit, at = 0, read[SUIT], slot * 4 + read[HELD]
    for number in range(4):
        refused += read[TURNED_DOWN] & HIGH & CLUBS << number != 0
    ace = 1 if known & suit & ACES else 2 if view.unseen & suit & ACES else 0
    return (
        inputs.THEIR_HIGH_REFUSALS + (at * 5 + refused) * 2 + (read[TURNED_DOWN] & ACES != 0),
        inputs.THEIR_OUTS + (at * 3 + ace) * 5 + count(view.unseen & suit & TENS),
    )


def describe_suits(
    position: PackedPosition, reading: Rows, option: Row, final: bool, open_: bool, on: Row, size: int
) -> int:
    """Append an option's inputs to the `size` that are in `on`. `open_` is true if anyone moves after it."""
    view, hand, face_up = position.visible, option[HAND], option[FACE_UP] if open_ else 0
    suit, following = main_suit(hand), reading[0]
    held, odd, shown = max(1, count(hand & suit)) - 1, hand & ~suit, hand & (position.shown | ~view.hand)
    ace = 1 if hand & suit & ACES else 2 if view.unseen & suit & ACES else 3 if face_up & suit & ACES else 0
    on[size] = (
        inputs.OWN_OUTS + ((held * 4 + ace) * 5 + count(view.unseen & suit & TENS)) * 4 + count(hand & suit & TENS)
    )
    seen = count(shown & suit) * 11 + total(shown & suit) // 3
    on[size + 1] = inputs.OWN_SHOWN + (seen * 2 + (shown & odd != 0)) * 2 + final
    interests = _interest(reading[view.players - 2], suit) * 4 + _interest(following, suit)
    on[size + 2] = inputs.NEIGHBOURS + (interests * 3 + held) * 2 + final
    on[size + 3] = (
        inputs.BLOCKING + (_grade(hand & following[SUIT]) * 4 + following[HELD]) * 2 + (following[SUIT] == suit)
    )
    other = suit_of(highest(odd)) if odd else 0
    on[size + 4] = (
        inputs.SPARE_CARD + (_grade(odd) * 6 + count(view.unseen & other & HIGH)) * 4 + _interest(following, other)
    )
    if not view.rules.widow:
        return _describe_discard(view, following, suit, face_up, on, size + 5)
    size = _describe_widow(view.known[0], hand, face_up, on, size + 5)
    return _look_ahead(position, following, hand, face_up, final, on, size)


def _grade(cards: int) -> int:
    """Classify the highest of these cards: none, up to 5, 6 or 7, 8 or 9, 10, or an ace."""
    if not cards:
        return 0
    worth = points(highest(cards))
    return 5 if worth == 11 else max(1, worth // 2 - 1)


def _interest(read: Row, suit: int) -> int:
    """Classify an opponent's interest in a suit: unknown, refused a low card or a high one, or collecting."""
    if suit and read[SUIT] == suit:
        return 3
    return 2 if read[TURNED_DOWN] & suit & HIGH else 1 if read[TURNED_DOWN] & suit else 0


def _describe_discard(view: PackedView, following: Row, own_suit: int, card: int, on: Row, size: int) -> int:
    suit = suit_of(highest(card)) if card else 0
    refused = following[TURNED_DOWN] & suit
    if suit and following[SUIT] == suit:
        wanted = 2 + following[HELD]
    else:
        wanted = 0 if not refused else 2 if points(highest(refused)) >= points(highest(card)) else 1
    lap = min(view.turns // view.players, 3)
    on[size] = inputs.DISCARD_WANTED + ((_grade(card) * 6 + wanted) * 2 + (following[HELD] > 0)) * 4 + lap
    left = _grade(card) * 6 + count(view.unseen & suit & HIGH)
    on[size + 1] = inputs.DISCARD_SUIT + (left * 2 + (suit == own_suit)) * 3 + min(count(refused), 2)
    return size + 2


def _describe_widow(known: int, hand: int, widow: int, on: Row, size: int) -> int:
    """Describe each suit by how it is shared between this hand, the widow and the next player."""
    for number in range(4):
        suit = CLUBS << number
        own, table, theirs = hand & suit, widow & suit, known & suit
        ace = 1 if own & ACES else 2 if table & ACES else 3 if theirs & ACES else 0
        on[size] = inputs.SUIT_COUNTS + ((count(own) * 4 + count(table)) * 4 + count(theirs)) * 4 + ace
        offered = total(table) // 2 * 11
        on[size + 1] = inputs.SUIT_FOR_ME + offered + (total(own) + 1) // 3
        on[size + 2] = inputs.SUIT_FOR_NEXT + offered + (total(theirs) + 1) // 3
        size += 3
    return size


def _look_ahead(
    position: PackedPosition, following: Row, hand: int, widow: int, final: bool, on: Row, size: int
) -> int:
    view = position.visible
    scoring, known, mine = view.rules.scoring, view.known[0], hand if hand else view.hand
    value = int(hand_value(scoring, mine))
    best = second = forced = 0
    cards = widow if hand and not final else 0
    while cards:
        card, after, rest = cards & -cards, 0, hand
        cards ^= card
        while rest:
            after = max(after, int(hand_value(scoring, hand ^ (rest & -rest) | card)))
            rest &= rest - 1
        best, second, forced = max(best, after - value), max(second, min(best, after - value)), max(forced, after)
    replaced = view.rules.low_widow != 0 and position.stock >= 3 and is_low_widow(widow)
    on[size] = inputs.THREATS + min(best, 8) * 9 + min(second, 8)
    on[size + 1] = inputs.FORCED_SWAP + max(0, min(value - forced, 12)) * 2 + replaced
    reach = value if final else max(value, _reach(hand | widow))
    on[size + 2] = inputs.REACH + reach
    on[size + 3] = inputs.REACH_GAP + gap(reach - max(following[GUESS], _reach(known | widow)))
    lead, later = _replies(scoring, known, following, mine, widow if hand and not final else 0)
    on[size + 4] = inputs.AFTER_REPLY + (count(known) == 3) * inputs.GAPS + lead
    on[size + 5] = inputs.AFTER_SECOND_REPLY + later
    return size + 6


def _reach(cards: int) -> int:
    """Return the most that three of these cards make in one suit."""
    best = 0
    for number in range(4):
        suited = cards & CLUBS << number
        while count(suited) > 3:
            suited &= suited - 1
        best = max(best, total(suited))
    return best


def _replies(scoring: int, known: int, following: Row, hand: int, widow: int) -> tuple[int, int]:
    """Return the gap to the next player after they and this hand each make the best swap, and after their second."""
    if not widow:
        return 0, inputs.GAPS
    if count(known) < 3:
        wanted = widow & following[SUIT]
        card = 1 << highest(wanted) if wanted else 0
        theirs = max(following[GUESS], total(known & following[SUIT] | card))
        return gap(best_exchange(scoring, hand, widow ^ card) - theirs), inputs.GAPS
    known, widow = _after_best_swap(scoring, known, widow)
    hand, widow = _after_best_swap(scoring, hand, widow)
    value, theirs = int(hand_value(scoring, hand)), hand_value(scoring, known)
    return gap(value - int(theirs)), gap(value - int(best_swap(scoring, known, widow, theirs)[1]))


def _after_best_swap(scoring: int, hand: int, widow: int) -> tuple[int, int]:
    move = best_swap(scoring, hand, widow, hand_value(scoring, hand))[0]
    moved = 0 if move == PASS else hand | widow if move == SWAP_ALL else 1 << given(move) | 1 << taken(move)
    return hand ^ moved, widow ^ moved
