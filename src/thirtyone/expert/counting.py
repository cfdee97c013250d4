"""Rules out the options that counting alone shows to be wrong, whatever the net makes of them."""

from thirtyone.expert.notes import EXCHANGED, REOPENED, Row, Rows
from thirtyone.expert.options import FACE_UP, HAND, MOVE
from thirtyone.expert.position import PackedPosition
from thirtyone.expert.reading import best_exchange
from thirtyone.policies.packed import (
    CLUBS,
    DRAW,
    OPENING,
    PASS,
    PackedView,
    counting,
    is_low_widow,
    knocks,
    next_may_take,
    rank_digits,
    rank_of,
    stands_after,
)
from thirtyone.policies.packed_rules import FREE_PASSING, HIGH_CARD, NEW_WIDOW, NO_SWAP_ALL, RESHUFFLE, PackedRules
from thirtyone.policies.primitives import count, hand_value, lowest

# This is taken from the rank of an option that is ruled out, and outweighs anything else.
RULED_OUT = 100.0
# After so many swaps in a round that followed everyone else's pass, another must raise the hand.
MAX_REOPENINGS = 4


def ruled_out(position: PackedPosition, options: Rows, size: int) -> int:
    """Return a bit mask of the options that keep less than they could, stall, surely lose, or only swap back."""
    if position.visible.phase == OPENING:
        return 0
    everything, less, wrong = (1 << size) - 1, keeping_less(position, options, size), 0
    for place in range(size):
        less |= stalls(position, options[place]) << place
        wrong |= (loses_for_certain(position, options[place]) or swaps_back(position, options[place])) << place
    return less if less | wrong == everything else less | wrong


def ends_round(position: PackedPosition, move: int) -> bool:
    """Return whether the showdown follows this turn, with no move by anyone else."""
    view, rules = position.visible, position.visible.rules
    if view.movers == 0 or (not rules.widow and rules.empty_stock != RESHUFFLE and position.stock == (move == DRAW)):
        return True
    if view.last_turn or knocks(move) or (view.movers == 1 and stands_after(view, move)):
        return False
    if view.turns + 1 >= rules.lap_limit * view.players:
        return True
    return move == PASS and position.passes + 1 == view.players and passing_ends_round(position)


def passing_ends_round(position: PackedPosition) -> bool:
    """Return whether a lap of passes would bring a showdown, and not a new widow."""
    return bool(position.visible.rules.all_pass != NEW_WIDOW or position.stock < 3)


def keeping_less(position: PackedPosition, options: Rows, size: int) -> int:
    """Return a bit mask of the options that end the round with a hand which another is sure to match or beat."""
    view, surest, drawn, ending = position.visible, -1, -1, 0
    for place in range(size):
        if ends_round(position, options[place][MOVE]):
            ending |= 1 << place
            surest = max(surest, hand_order(view.rules, options[place][HAND]))
            drawn = hand_order(view.rules, best_draw(view)) if options[place][MOVE] == DRAW else drawn
    result = 0
    for place in range(size if count(ending) > 1 else 0):
        order = hand_order(view.rules, options[place][HAND])
        if options[place][MOVE] == DRAW:
            less = drawn <= surest and order < surest
        else:
            # A draw can keep the hand as it is, so it beats whatever gains nothing.
            less = order < surest or (drawn > order and order == hand_order(view.rules, view.hand))
        result |= less << place
    return result & ending


def hand_order(rules: PackedRules, hand: int) -> int:
    """Return a number that is higher for the hand which does better at a showdown."""
    value = hand_value(rules.scoring, hand)
    triplet = value >= 30 and hand & rank_of(lowest(hand)) == hand
    if value >= 31 or not (triplet or rules.ties == HIGH_CARD):
        return int(2 * value) << 12
    return int(2 * value) << 12 | rank_digits(hand if triplet else counting(hand, value, rules.best_suit != 0))


def best_draw(view: PackedView) -> int:
    """Return the best hand that a draw can bring."""
    best, top, cards = view.hand, hand_order(view.rules, view.hand), view.unseen
    while cards:
        card, rest = cards & -cards, view.hand
        cards ^= card
        while rest:
            hand = view.hand ^ (rest & -rest) | card
            rest &= rest - 1
            if int(2 * hand_value(view.rules.scoring, hand)) >= top >> 12 and hand_order(view.rules, hand) > top:
                best, top = hand, hand_order(view.rules, hand)
    return best


def loses_for_certain(position: PackedPosition, option: Row) -> bool:
    """Return whether the option lets the round end with this hand the lowest, as the open cards prove."""
    view, move = position.visible, option[MOVE]
    ends = ends_round(position, move)
    if not (ends or stands_after(view, move) or (move == PASS and passing_ends_round(position))):
        return False
    # After a pass the hand gets another turn if anyone swaps, so only what the others hold now counts.
    gets_a_turn = not ends and stands_after(view, move) and next_may_take(view)
    offered = option[FACE_UP] if gets_a_turn and not (view.rules.low_widow and is_low_widow(option[FACE_UP])) else 0
    if not _all_above(view, hand_value(view.rules.scoring, option[HAND]), offered):
        return False
    return move != DRAW or _all_above(view, hand_value(view.rules.scoring, best_draw(view)), 0)


def _all_above(view: PackedView, value: float, offered: int) -> bool:
    for place in range(view.players - 1):
        if not surely_above(view, view.known[place], value, 0 if place else offered):
            return False
    return value < 31


def surely_above(view: PackedView, known: int, value: float, offered: int) -> bool:
    """Return whether a hand with the `known` cards must beat `value`, as it is or by taking from `offered`."""
    scoring, hidden = view.rules.scoring, 3 - count(known)
    if count(offered) == 3 and view.rules.swap_all != NO_SWAP_ALL and hand_value(scoring, offered) > value:
        return True
    # With two cards hidden little is certain, so only the hand as it stands is judged, and only low cards can matter.
    firsts, offered = (_lowest_of_each_suit(view.unseen), 0) if hidden > 1 else (view.unseen if hidden else 1, offered)
    while firsts:
        first = firsts & -firsts
        firsts ^= first
        seconds = firsts if hidden > 1 else first
        while seconds:
            second = seconds & -seconds
            seconds ^= second
            thirds = seconds if hidden > 2 else first
            while thirds:
                hand = known | first | second | (thirds & -thirds) if hidden else known
                thirds &= thirds - 1
                if max(hand_value(scoring, hand), best_exchange(scoring, hand, offered)) <= value:
                    return False
    return True


def _lowest_of_each_suit(cards: int) -> int:
    """Keep the lowest three cards of each suit."""
    kept = 0
    for suit in range(4):
        rest = cards & CLUBS << suit
        for _ in range(3):
            kept |= rest & -rest
            rest &= rest - 1
    return kept


def stalls(position: PackedPosition, option: Row) -> bool:
    """Return whether the option keeps the round open once too often: everyone else has passed, and it gains nothing."""
    view = position.visible
    if view.rules.passing != FREE_PASSING or position.passes + 1 != view.players or option[HAND] == view.hand:
        return False
    if position.notes[position.seat][REOPENED] < MAX_REOPENINGS or knocks(option[MOVE]):
        return False
    return bool(hand_value(view.rules.scoring, option[HAND]) <= hand_value(view.rules.scoring, view.hand))


def swaps_back(position: PackedPosition, option: Row) -> bool:
    """Return whether the option undoes this player's last swap without raising the hand."""
    view, moved = position.visible, option[HAND] ^ position.visible.hand
    if not moved or moved != position.notes[position.seat][EXCHANGED]:
        return False
    return bool(hand_value(view.rules.scoring, option[HAND]) <= hand_value(view.rules.scoring, view.hand))
