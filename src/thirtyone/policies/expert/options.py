"""A player's options, and the inputs that describe the position which each one leaves."""

from thirtyone.policies.expert import inputs as at
from thirtyone.policies.expert.notes import Row, Rows, Setting
from thirtyone.policies.expert.reading import GUESS, HELD, REFUSED, SUIT, TURNED_DOWN, crowd
from thirtyone.policies.packed import (
    CLUBS,
    DISCARDING,
    DRAW,
    KNOCK,
    OPENING,
    PASS,
    SWAP_ALL,
    TAKE,
    PackedView,
    action_of,
    discard,
    points,
    suit_of,
    swap,
    total,
)
from thirtyone.policies.primitives import count, hand_value, highest, lowest

# The columns of an option: its move, and the hand and face-up cards after it. What is face down is an empty set.
MOVE, HAND, FACE_UP = range(3)
DRAWS, LAST_DRAW, EXCHANGES, PASSES, KNOCKS, STANDS, OPENS = range(7)
PATIENCE = 5  # laps


def list_options(view: PackedView, options: Rows) -> int:
    """Gives how many there are. A take is listed once for each card that could then go."""
    hand, face_up, size = view.hand, view.face_up, 0
    if view.phase == OPENING:
        return _add(options, _add(options, 0, PASS, hand, 0), SWAP_ALL, 0, hand)
    rest = hand ^ view.must_keep
    while rest:
        give, widow = lowest(rest), face_up if view.widow else 0
        rest &= rest - 1
        if view.phase == DISCARDING:
            size = _add(options, size, discard(give), hand ^ 1 << give, 1 << give)
        elif not view.widow:
            size = _add(options, size, TAKE, hand ^ 1 << give | face_up, 1 << give)
        while widow:
            both = 1 << give | widow & -widow
            size = _add(options, size, swap(give, lowest(widow)), hand ^ both, face_up ^ both)
            widow &= widow - 1
    if view.phase == DISCARDING:
        return size
    size = _add(options, size, SWAP_ALL, face_up, hand) if view.widow else _add(options, size, DRAW, hand, 0)
    if view.widow or view.knocker >= 0:
        size = _add(options, size, PASS, hand, face_up)
    return _add(options, size, KNOCK, hand, face_up) if view.may_knock else size


def _add(options: Rows, size: int, move: int, hand: int, face_up: int) -> int:
    options[size][MOVE], options[size][HAND], options[size][FACE_UP] = move, hand, face_up
    return size + 1


def urge(view: PackedView, option: Row) -> float:
    """Added to the net's opinion: 31 is always taken."""
    value = hand_value(view.scoring, option[HAND]) if option[HAND] else 0.0
    return value if value >= 31 else impatience(view, option[MOVE])


def impatience(view: PackedView, move: int) -> float:
    """In a long round, ending it looks better each lap, and at last better than anything but 31."""
    late = view.turns // view.players - (PATIENCE if view.widow else 2 * PATIENCE)
    if late <= 0 or view.knocker >= 0 or move not in (PASS, KNOCK):
        return 0.0
    return min(late / 32 + late * late * late / 1024, 8.0)


def describe_option(view: PackedView, setting: Setting, reading: Rows, option: Row, on: Row) -> int:
    """Fill in `on` with the inputs that the option switches on. Gives how many they are."""
    action, hand, face_up, players = action_of(option[MOVE]), option[HAND], option[FACE_UP], view.players
    exact = hand_value(view.scoring, hand) if hand else 0.0
    value = int(exact + 0.5)
    index = 33 if exact == 30.5 else value
    if view.phase == OPENING:
        kind = OPENS
    elif action == DRAW:
        kind = DRAWS if view.knocker < 0 else LAST_DRAW
    else:
        kind = STANDS if view.knocker >= 0 else KNOCKS if action == KNOCK else PASSES if action == PASS else EXCHANGES
    to_go = players - setting.passes - 1 if kind == PASSES else players
    all_passed = to_go == 0 and not (setting.new_widow and setting.stock >= 3)
    final = kind in (STANDS, KNOCKS) or all_passed
    movers = 0 if all_passed else players - 1 if view.knocker < 0 else view.knocker
    on[0] = at.VALUE_BY_KIND + kind * at.VALUES + index
    on[1] = at.VALUE_BY_LAP + (final * 7 + min(view.turns // players, 6)) * at.VALUES + index
    on[2] = at.VALUE_BY_CROWD + (final * 5 + crowd(players)) * at.VALUES + index
    _hand_inputs(view, hand, kind, final, on)
    on[7] = at.SHOWN + count(hand & (setting.shown | ~view.hand)) * 7 + kind
    whole = int(hand_value(view.scoring, face_up) + 0.5) if view.widow and face_up else 0
    left = count(face_up & _best_suit(face_up)) * at.VALUES + (whole if view.widow else total(face_up))
    on[8] = at.LEFT + (left if movers else 0)
    gain = _best_exchange(view.scoring, hand, face_up) - value if hand and not final else 0
    on[9] = at.LEFT_FOR_ME + (players > 2) * 13 + max(0, min(gain, 12))
    on[10] = at.PASSES_TO_GO + (min(to_go, 3) if kind == PASSES else 3) * 5 + crowd(players)
    weakest, beaten, size = 99, 0, at.OPTION_INPUTS
    for place in range(players - 1):
        read, slot, moves = reading[place], min(place, at.SLOTS - 1), place < movers
        guess, held = read[GUESS], read[HELD]
        reaches = moves and (view.widow or place == 0)
        offer, after = _offer(view, view.known[place], read, face_up) if reaches else (13, guess)
        after = max(after, whole) if reaches else after
        on[size] = at.GAP_NOW + ((slot * 2 + moves) * 3 + max(0, held - 1)) * at.GAPS + _gap(value - guess)
        on[size + 1] = at.GAP_AFTER + (slot * 2 + final) * at.GAPS + _gap(value - after)
        on[size + 2] = at.OFFER + (slot * 4 + held) * 14 + offer
        on[size + 3] = at.WHOLE_OFFER + slot * 17 + (max(0, min(whole - guess + 6, 15)) if reaches else 16)
        size += at.OPTION_OPPONENT_INPUTS
        weakest, beaten = min(weakest, after), beaten + (held == 3 and after < value)
    ending = 0 if not final else 1 if movers else 2
    on[11] = at.LEAD + (ending * 3 + min(crowd(players), 2)) * at.GAPS + _gap(value - weakest)
    on[12] = at.SURELY_AHEAD + ending * 3 + min(beaten, 2)
    return size


def _gap(difference: int) -> int:
    return max(0, min(difference + 12, at.GAPS - 1))


def _best_suit(cards: int) -> int:
    """The suit of most of these cards, or of the highest."""
    for suit in range(4):
        if count(cards & CLUBS << suit) > 1:
            return CLUBS << suit
    return suit_of(highest(cards)) if cards else 0


def _hand_inputs(view: PackedView, hand: int, kind: int, final: bool, on: Row) -> None:
    suit = _best_suit(hand)
    main, odd = hand & suit, hand & ~suit
    size, worth = max(1, count(main)), total(main)
    weakest = points(lowest(main)) if main else 0
    middle = lowest(hand & (hand - 1)) >> 2 if hand else 0
    pair = view.triplets and hand != 0 and middle in (lowest(hand) >> 2, highest(hand) >> 2)
    gains, blitzes, outs = 0, 0, 0 if final else view.unseen & suit
    while outs:
        gain = points(lowest(outs)) - (weakest if size == 3 else 0)
        outs &= outs - 1
        gains, blitzes = gains + max(0, gain), blitzes + (worth + gain == 31)
    on[3] = at.SHAPE + ((size - 1) * 12 + weakest) * 2 + (main >> 48 != 0)
    on[4] = at.ODD_CARD + ((size - 1) * 12 + (points(highest(odd)) if odd else 0)) * 2 + pair
    prospects = gains * (20 if size == 3 else 7) // max(1, count(view.unseen))
    on[5] = at.PROSPECTS + (final * 3 + size - 1) * 16 + min(prospects, 15)
    on[6] = at.BLITZ_OUTS + min(blitzes, 4) * 7 + kind


def _best_exchange(scoring: int, hand: int, face_up: int) -> int:
    """The most that a hand can be worth after taking one of the face-up cards, or none."""
    best = hand_value(scoring, hand)
    while face_up:
        card, rest = face_up & -face_up, hand
        face_up ^= card
        while rest:
            best = max(best, hand_value(scoring, hand ^ (rest & -rest) | card))
            rest &= rest - 1
    return int(best)


def _offer(view: PackedView, known: int, read: Row, face_up: int) -> tuple[int, int]:
    """How good the face-up cards look for an opponent, 12 being a sure 31, and a guess at their value afterwards."""
    guess, held = read[GUESS], read[HELD]
    if held == 3:
        after = _best_exchange(view.scoring, known, face_up)
        return (12 if after >= 31 else min(after - guess, 11)), after
    best, cards = 0, face_up & read[SUIT] if held else face_up
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        turned_down = read[TURNED_DOWN] & suit_of(card)
        if not turned_down or points(card) > points(highest(turned_down)):
            best = points(card)
    worth = total(known & read[SUIT])
    if held == 2:
        return (12 if worth + best == 31 else best), max(guess, worth + best)
    return best, min(30, guess + (best - read[REFUSED]) // (2 if held else 4) if best else guess)
