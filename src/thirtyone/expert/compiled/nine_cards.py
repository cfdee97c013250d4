"""Solves a widow duel with all its cards face up, for many guesses at the opponent's hand at once.

A duel uses only nine cards, which are numbered here: the solver's hand, the widow, then the opponent's hand. A layout
is the mover's three and the other player's three. Each table has a row for each, and a lane for each guess.
"""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from thirtyone.expert.compiled.lanes import LANES, dot, if_below, load, plus, spread, store
from thirtyone.expert.counting import hand_order, passing_ends_round
from thirtyone.expert.position import PackedPosition
from thirtyone.kernel.compiling import compiled, inlined
from thirtyone.kernel.layout import Array
from thirtyone.policies.packed import KNOCK, PASS, hand_after, hand_allows_knock, knocks, nth, turn_allows_knock
from thirtyone.policies.primitives import count

PLIES = 11  # after the solver's own move
# The cards are not really face up, so a long plan counts for less, and a swap may slip to the second best.
DISCOUNT, SLIP = 0.97, 0.1
# These are the shares of a showdown that a lead is worth where the solution stops.
LEAD_AT_HORIZON, LEAD_AT_NEW_WIDOW = 0.5, 0.25
ILLEGAL = -9.0  # values are in lives, for the player to move
LOWEST_31 = 2 * 31 << 12  # as a `hand_order`
# These index the stakes: who knocked, and how the solver's hand compares.
SOLVER, OPPONENT, NO_KNOCK = range(3)
LOWER, LEVEL, HIGHER = range(3)

_hands = [sum(1 << card for card in cards) for cards in combinations(range(9), 3)]
_layouts = [(mover, other) for mover in _hands for other in _hands if not mover & other]
_numbers = {layout: number for number, layout in enumerate(_layouts)}
HANDS, LAYOUTS, SWAPS = np.array(_hands), len(_layouts), 10
MOVER, OTHER = (np.array([_hands.index(layout[side]) for layout in _layouts]) for side in (0, 1))
# These give the layout that the next player meets after a pass, and after each of the nine swaps and a swap of all.
PASSED = np.array([_numbers[other, mover] for mover, other in _layouts])
SWAPPED = np.array(
    [
        [_numbers[other, hand] for hand in _hands if not hand & other and count(hand & mover) in (0, 2)]
        for mover, other in _layouts
    ],
)
# This gives the layout in which the opponent is to move with its own three cards, by the set that the solver holds.
FACING = np.array([_numbers.get((0b111_000_000, hand), 0) for hand in range(64)])


class Solver(NamedTuple):
    """The arrays that a solution is written to. Those from `knocks` on have a table for each player as the mover."""

    guesses: Array
    stakes: Array  # what each ending is worth to the solver
    cards: Array
    orders: Array  # of each of HANDS
    may_knock: Array  # likewise
    knocks: Array  # the value of a plain knock
    best_knocks: Array  # the same, or that of a swap and a knock if it is allowed and better
    showdowns: Array
    values: Array
    values_after_pass: Array


def new_solver() -> Solver:
    hands, tables = np.empty((2, len(HANDS), LANES), np.float32), np.empty((5, 2, LAYOUTS, LANES), np.float32)
    return Solver(np.zeros(LANES, np.int64), np.zeros((3, 3)), np.zeros(9, np.int64), *hands, *tables)


@compiled
def solve(solver: Solver, position: PackedPosition) -> None:
    """Solve the round for each of the solver's guesses, at its stakes."""
    view = position.visible
    _order_hands(solver, position)
    for mover in range(2):
        _value_endings(solver, mover, view.rules.knock_after_move != 0)
    turns_left = 2 * view.rules.lap_limit - view.turns - 1
    plies = min(PLIES, turns_left)
    _start(solver, (plies + 1) % 2, 1.0 if plies == turns_left else LEAD_AT_HORIZON)
    for ply in range(plies, 0, -1):
        may_knock = turn_allows_knock(view.rules, view.turns + ply, 2)
        _back_up(solver, ply % 2, may_knock, _all_pass_share(position))


@compiled
def value_of(solver: Solver, position: PackedPosition, move: int) -> float:
    """Return the mean value of one of the solver's moves."""
    view, held = position.visible, 0
    hand = view.hand if move in (PASS, KNOCK) else hand_after(view, move)
    for place in range(3):
        held |= (hand >> nth(view.hand, place) & 1) << place | (hand >> nth(view.face_up, place) & 1) << place + 3
    layout = FACING[held]
    if knocks(move):
        return _mean(solver.knocks[SOLVER], PASSED[layout])
    if move == PASS and position.passes:
        return _mean(solver.showdowns[SOLVER], PASSED[layout]) * _all_pass_share(position)
    return -_mean((solver.values_after_pass if move == PASS else solver.values)[OPPONENT], layout)


@inlined
def _all_pass_share(position: PackedPosition) -> float:
    return 1.0 if passing_ends_round(position) else LEAD_AT_NEW_WIDOW


@inlined
def _row(table: Array, number: int) -> Any:
    return load(table, number * LANES)


@inlined
def _mean(table: Array, layout: int) -> float:
    return float(dot(_row(table, layout), spread(1 / LANES)))


@inlined
def _times(factor: float, lanes: Any) -> Any:
    return plus(spread(0), factor, lanes)


@inlined
def _higher(lanes: Any, other: Any) -> Any:
    return if_below(other, lanes, lanes, other)


@inlined
def _lower(lanes: Any, other: Any) -> Any:
    return if_below(lanes, other, lanes, other)


@inlined
def _outcome(own: Any, other: Any, stakes: Array, mover: int) -> Any:
    """Return what the mover gains when hands of these orders are compared."""
    sign = 1 - 2 * mover
    lose, tie, win = spread(stakes[LEVEL - sign]), spread(stakes[LEVEL]), spread(stakes[LEVEL + sign])
    return _times(sign, if_below(own, other, lose, if_below(other, own, win, tie)))


@compiled
def _order_hands(solver: Solver, position: PackedPosition) -> None:
    view, cards = position.visible, solver.cards
    for guess in range(LANES):
        for place in range(9):
            cards[place] = 1 << nth((view.hand, view.face_up, solver.guesses[guess])[place // 3], place % 3)
        for number, places in enumerate(HANDS):
            hand = cards[nth(places, 0)] | cards[nth(places, 1)] | cards[nth(places, 2)]
            solver.orders[number, guess] = hand_order(view.rules, hand)
            solver.may_knock[number, guess] = hand_allows_knock(view.rules, hand)


@compiled
def _value_endings(solver: Solver, mover: int, knock_after_move: bool) -> None:
    """Value a knock and a showdown in each layout."""
    orders, plain, best, showdowns = (
        solver.orders,
        solver.knocks[mover],
        solver.best_knocks[mover],
        solver.showdowns[mover],
    )
    usual, knocking = solver.stakes[NO_KNOCK], solver.stakes[mover]
    for layout in range(LAYOUTS):
        own, reply = _row(orders, MOVER[layout]), _row(orders, OTHER[layout])
        store(showdowns, layout * LANES, _outcome(own, reply, usual, mover))
        for swap in range(SWAPS):
            reply = _higher(reply, _row(orders, OTHER[SWAPPED[PASSED[layout], swap]]))
        value = if_below(
            reply, spread(LOWEST_31), _outcome(own, reply, knocking, mover), _outcome(own, reply, usual, mover)
        )
        store(plain, layout * LANES, if_below(_row(solver.may_knock, MOVER[layout]), spread(1), spread(ILLEGAL), value))
    for layout in range(LAYOUTS):
        value = _row(plain, layout)
        for swap in range(SWAPS if knock_after_move else 0):
            value = _higher(value, _row(plain, PASSED[SWAPPED[layout, swap]]))
        store(best, layout * LANES, value)


@compiled
def _start(solver: Solver, mover: int, share: float) -> None:
    values, values_after_pass, showdowns = (
        solver.values[mover],
        solver.values_after_pass[mover],
        solver.showdowns[mover],
    )
    for layout in range(LAYOUTS):
        showdown = _row(showdowns, layout)
        value = if_below(_row(solver.orders, OTHER[layout]), spread(LOWEST_31), _times(share, showdown), showdown)
        store(values, layout * LANES, value)
        store(values_after_pass, layout * LANES, value)


@compiled
def _back_up(solver: Solver, mover: int, may_knock: bool, all_pass_share: float) -> None:
    """Work out the mover's values from those of the other player, one turn later."""
    values, values_after_pass = solver.values[mover], solver.values_after_pass[mover]
    later, later_after_pass = solver.values[1 - mover], solver.values_after_pass[1 - mover]
    knocking, showdowns = solver.best_knocks[mover], solver.showdowns[mover]
    for layout in range(LAYOUTS):
        least = second = spread(-ILLEGAL)
        for swap in range(SWAPS):
            row = _row(later, SWAPPED[layout, swap])
            least, second = _lower(least, row), _lower(second, _higher(least, row))
        best, showdown = plus(_times(-DISCOUNT * (1 - SLIP), least), -DISCOUNT * SLIP, second), _row(showdowns, layout)
        if may_knock:
            best = _higher(best, _row(knocking, layout))
        value = _higher(best, _times(-DISCOUNT, _row(later_after_pass, PASSED[layout])))
        store(values, layout * LANES, if_below(_row(solver.orders, OTHER[layout]), spread(LOWEST_31), value, showdown))
        store(values_after_pass, layout * LANES, _higher(best, _times(all_pass_share, showdown)))
