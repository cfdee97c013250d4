"""Chooses a move in a widow duel: it reads the opponent's hand, solves the round for its guesses, and mixes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from thirtyone.expert.compiled.lanes import LANES
from thirtyone.expert.compiled.memory import full_lives
from thirtyone.expert.compiled.nine_cards import NO_KNOCK, Solver, new_solver, solve, value_of
from thirtyone.expert.compiled.tells import TellBuffers, new_tell_buffers, read_hand
from thirtyone.expert.equity import chance, one_life, worth_of
from thirtyone.expert.inputs import MAX_OPTIONS
from thirtyone.expert.net import Net
from thirtyone.expert.notes import LIVES, ROUNDS
from thirtyone.expert.options import impatience
from thirtyone.expert.position import PackedPosition
from thirtyone.kernel.compiling import compiled
from thirtyone.kernel.layout import BY_KNOCK, Array, PackedGame
from thirtyone.kernel.settlement import seat_players, settle
from thirtyone.kernel.shuffle import random_int
from thirtyone.policies.packed import NOBODY, PASS, PackedView, hand_after, knocks
from thirtyone.policies.packed_rules import FREE_PASSING, FREE_SWAP_ALL
from thirtyone.policies.primitives import count

# These figures come from a regression of how rounds ended on the solver's values and the net's.
TRUST = (0.92, 0.92, 0.82, 0.5)  # the solver's share in a move's score, by how many of their cards are hidden
# The solver plays face up, so it is told what each card is worth that stays hidden, beyond the usual number.
SECRET, USUAL_SECRETS = 0.1, 1.3
MIXING = 0.03  # a move that is less than this many lives behind the best is sometimes played, to be harder to read
# These hands, worth 9, 15 and 21, stand for any that are lower than the second, level with it and higher.
SAMPLE_HANDS = (0x111, 0x111 << 8, 0x111 << 16)


class DuelBuffers(NamedTuple):
    solver: Solver
    tells: TellBuffers
    solved: Array  # each option's value
    lives: Array


def new_duel_buffers(nets: Sequence[Net]) -> DuelBuffers:
    return DuelBuffers(new_solver(), new_tell_buffers(nets), np.zeros(MAX_OPTIONS), np.zeros(2, np.int64))


@compiled
def can_be_solved(view: PackedView) -> bool:
    usual_moves = view.rules.passing == FREE_PASSING and view.rules.swap_all == FREE_SWAP_ALL
    return bool(view.players == 2 and usual_moves and not view.last_turn)


@compiled
def duel_move(
    duel: DuelBuffers, world: PackedGame, net: Net, position: PackedPosition, moves: Array, ranks: Array, seed: Any
) -> int:
    """Return the index of the move to make. `world` is a game with these rules, which is written over."""
    size, hidden = read_hand(duel.tells, net, position, seed), 3 - count(position.visible.known[0])
    _set_stakes(duel, world, position)
    batches = 2 if hidden > 1 else 1
    for option in range(len(moves)):
        duel.solved[option] = _beyond_the_solver(position, moves[option])
    for batch in range(batches):
        offset = (batch + random_int(seed, -1) / 2**31) / batches
        _draw_guesses(duel.tells.hands[:size], duel.tells.weights[:size], offset, duel.solver.guesses)
        solve(duel.solver, position)
        for option in range(len(moves)):
            duel.solved[option] += value_of(duel.solver, position, moves[option]) / batches
    best, top = 0, -1e9
    for option in range(len(moves)):
        score = TRUST[hidden] * duel.solved[option] + (1 - TRUST[hidden]) * ranks[option]
        score += MIXING * random_int(seed, -2 - moves[option]) / 2**31
        if score > top:
            best, top = option, score
    return best


@compiled
def _beyond_the_solver(position: PackedPosition, move: int) -> float:
    """Return what a move is worth for reasons that the solver cannot see."""
    view = position.visible
    if knocks(move) or (move == PASS and position.passes):
        return impatience(view, move)
    kept = view.hand if move == PASS else view.hand & hand_after(view, move)
    return impatience(view, move) + SECRET * (count(kept & ~position.shown) - USUAL_SECRETS)


@compiled
def _draw_guesses(hands: Array, weights: Array, offset: float, guesses: Array) -> None:
    """Draw hands by weight at even steps, so that few are enough. The first step is `offset` of a whole one."""
    total = 0.0
    for weight in weights:
        total += weight
    at, passed = 0, weights[0]
    for guess in range(LANES):
        while at < len(hands) - 1 and passed < (guess + offset) * total / LANES:
            at += 1
            passed += weights[at]
        guesses[guess] = hands[at]


@compiled
def _set_stakes(duel: DuelBuffers, world: PackedGame, position: PackedPosition) -> None:
    """Settle a round in each way that it can end, to see what that is worth."""
    own, lives, world.seats = position.notes[position.seat], duel.lives, 2
    lives[0], lives[1] = before = own[LIVES], position.notes[position.opponents[0], LIVES]
    now, unit = chance(lives, 0), one_life(lives, 0)
    for knocker in range(3):
        for outcome in range(3):
            seat_players(world, 0b11)
            world.knocker, world.rounds, world.dealer = NOBODY if knocker == NO_KNOCK else knocker, own[ROUNDS], 0
            world.hands[0], world.hands[1] = SAMPLE_HANDS[outcome], SAMPLE_HANDS[1]
            world.lives[0], world.lives[1] = before[0] - world.rules.on_the_bus, before[1] - world.rules.on_the_bus
            settle(world, BY_KNOCK)
            lives[0], lives[1] = full_lives(world, 0), full_lives(world, 1)
            duel.solver.stakes[knocker, outcome] = worth_of(chance(lives, 0) - now, unit)
