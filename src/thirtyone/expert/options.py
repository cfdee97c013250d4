"""Lists a player's options, and computes the bonuses that are added to the net's value of them."""

from thirtyone.expert.notes import Row, Rows
from thirtyone.policies.packed import (
    DISCARDING,
    DRAW,
    KNOCK,
    OPENING,
    PASS,
    SWAP_ALL,
    TAKE,
    THEN_KNOCK,
    TURN,
    PackedView,
    allows,
    discard,
    may_knock_after,
    stands_after,
    swap,
)
from thirtyone.policies.primitives import hand_value, lowest

# An option holds its move, and the hand and face-up cards after it. What is face down is an empty set.
MOVE, HAND, FACE_UP = range(3)
PATIENCE = 5  # laps
# One against one at a widow, a larger bonus would let the opponent stall and wait for a knock on a losing hand.
MAX_HASTE, MAX_HASTE_IN_A_DUEL = 8.0, 0.12
# Where the outcome is all but settled the net's values are level, and this makes the higher hand the choice.
POINT_BONUS = 0.001


def list_options(view: PackedView, options: Rows) -> int:
    """Fill in `options` and return how many there are. A take is listed once for each way in which it could end."""
    size = _list_single(view, options)
    for place in range(size if view.rules.knock_after_move and view.phase != OPENING else 0):
        move, hand = options[place][MOVE], options[place][HAND]
        value = hand_value(view.rules.scoring, hand)
        # A knock adds nothing to 31.
        if move not in (DRAW, PASS, KNOCK) and value < 31 and may_knock_after(view, hand):
            size = _add(options, size, move | THEN_KNOCK, hand, options[place][FACE_UP])
    return size


def _list_single(view: PackedView, options: Rows) -> int:
    hand, face_up, size = view.hand, view.face_up, 0
    if view.phase == OPENING:
        return _add(options, _add(options, 0, PASS, hand, 0), SWAP_ALL, 0, hand)
    rest = hand ^ view.must_keep if view.may_swap else 0
    while rest:
        give, widow = lowest(rest), face_up if view.rules.widow else 0
        rest &= rest - 1
        if view.phase == DISCARDING:
            size = _add(options, size, discard(give), hand ^ 1 << give, 1 << give)
        elif not view.rules.widow:
            size = _add(options, size, TAKE, hand ^ 1 << give | face_up, 1 << give)
        while widow:
            both = 1 << give | widow & -widow
            size = _add(options, size, swap(give, lowest(widow)), hand ^ both, face_up ^ both)
            widow &= widow - 1
    if view.phase == DISCARDING:
        return size
    if not view.rules.widow:
        size = _add(options, size, DRAW, hand, 0)
    elif allows(view, SWAP_ALL):
        size = _add(options, size, SWAP_ALL, face_up, hand)
    if allows(view, PASS) if view.rules.widow else view.last_turn:
        size = _add(options, size, PASS, hand, face_up)
    return _add(options, size, KNOCK, hand, face_up) if view.may_knock else size


def move_to_play(option: Row) -> int:
    """Return an option's first move. The knock that goes with a take comes only with its discard."""
    return TAKE if option[MOVE] == TAKE | THEN_KNOCK else int(option[MOVE])


def _add(options: Rows, size: int, move: int, hand: int, face_up: int) -> int:
    options[size][MOVE], options[size][HAND], options[size][FACE_UP] = move, hand, face_up
    return size + 1


def bonus(view: PackedView, option: Row) -> float:
    """Return what is added to the net's value of an option, so that 31 is always taken and long rounds end."""
    value = hand_value(view.rules.scoring, option[HAND]) if option[HAND] else 0.0
    held = hand_value(view.rules.scoring, view.hand) if view.phase == TURN else value if view.phase == OPENING else 0.0
    return value if value >= 31 else impatience(view, option[MOVE]) + POINT_BONUS * (value - held)


def impatience(view: PackedView, move: int) -> float:
    """Return a bonus for ending a long round. It grows each lap until, except in a duel, only 31 outweighs it."""
    late = view.turns // view.players - (PATIENCE if view.rules.widow else 2 * PATIENCE)
    if late <= 0 or view.last_turn or not (move == PASS or stands_after(view, move)):
        return 0.0
    most = MAX_HASTE_IN_A_DUEL if view.rules.widow and view.players == 2 else MAX_HASTE
    # A pass ends the round only if the others pass too, which someone who is behind will not do.
    return min(late / 32 + late * late * late / 1024, most) / (1 if stands_after(view, move) else 2)
