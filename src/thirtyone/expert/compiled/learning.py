"""Trains a net by TD(λ): it plays a round, then moves each decision's outputs toward what followed it."""

from typing import Any, NamedTuple

import numpy as np

from thirtyone.expert.compiled.memory import (
    Memory,
    full_lives,
    move_noting,
    new_memory,
    position_of,
    position_with,
    settle_noting,
    sit_down_noting,
)
from thirtyone.expert.compiled.net import NetBuffers, add_inputs, layer, new_net_buffers, rank_options
from thirtyone.expert.equity import EDGE, round_worth, strength
from thirtyone.expert.inputs import EVEN_WORTH, MOST_INPUTS, OUTPUTS, PAYING, WORTH
from thirtyone.expert.net import Net
from thirtyone.expert.notes import LIVES
from thirtyone.expert.options import MOVE
from thirtyone.expert.position import Position
from thirtyone.kernel.compiling import compiled, entry, vectorised
from thirtyone.kernel.layout import Array, PackedGame
from thirtyone.kernel.play import GOES_ON, deal
from thirtyone.kernel.shuffle import branch, luck
from thirtyone.kernel.view import decide, pack_view
from thirtyone.policies.choose import EXTERNAL
from thirtyone.policies.packed import PackedView

LAMBDA = 0.6
# These are counts in a thousand decisions. A random move teaches the odds of bad moves; a noisy one is near the best.
RANDOM_MOVES, NOISY_MOVES = 40, 200
NOISE = 0.15
DENSE_RATE = 0.25
MOST_DECISIONS = 256
MOST_ROUNDS = 60


class Learner(NamedTuple):
    """A net in training, with the decisions that it has made in this round and the arrays that it works in."""

    net: Net
    buffers: NetBuffers
    memory: Memory
    blank_memory: Memory  # for a game in which the learner has not watched the play
    seats: Array
    sizes: Array
    inputs: Array
    strayed: Array  # whether each decision strayed from the best option
    best: Array  # the best option's outputs
    targets: Array  # for each seat
    before: Array  # each seat's lives at the deal
    errors: Array
    narrow_errors: Array
    wide_errors: Array


def new_learner(net: Net) -> Learner:
    whole, real, buffers = np.int64, net.first.dtype, new_net_buffers([net])
    return Learner(
        net=net,
        buffers=buffers,
        memory=new_memory(),
        blank_memory=new_memory(),
        seats=np.zeros(MOST_DECISIONS, whole),
        sizes=np.zeros(MOST_DECISIONS, whole),
        inputs=np.zeros((MOST_DECISIONS, 2 * MOST_INPUTS), whole),
        strayed=np.zeros(MOST_DECISIONS, np.bool_),
        best=np.zeros((MOST_DECISIONS, OUTPUTS), real),
        targets=np.zeros((9, OUTPUTS), real),
        before=np.zeros(9, whole),
        errors=np.zeros(OUTPUTS, real),
        narrow_errors=np.zeros_like(buffers.narrow),
        wide_errors=np.zeros_like(buffers.wide),
    )


@entry
def practise(games: Array, forgetful: Array, seed: Any, learner: Learner, rate: float) -> int:
    """Play each game once, its seats set beforehand, and give the number of decisions learned from."""
    learned = 0
    for index in range(len(games)):
        game, own_seed = games[index], branch(seed, index)
        sit_down_noting(game, learner.memory, own_seed)
        for seat in range(game.seats):
            game.bot_seed[seat], game.decided[seat] = branch(own_seed, -2 - seat), 0
        while game.players > 1 and game.playing & game.learners and game.rounds < MOST_ROUNDS:
            ending, steps = deal(game), 0
            while ending == GOES_ON:
                if game.policy[game.turn] == EXTERNAL:
                    steps = min(steps + 1, MOST_DECISIONS)
                    move = _explore(game, learner, steps - 1, forgetful[index])
                else:
                    move = decide(game)
                ending = move_noting(game, learner.memory, move)
            for seat in range(game.seats):
                learner.before[seat] = learner.memory.notes[seat, LIVES]
            settle_noting(game, learner.memory, ending)
            _learn_round(game, learner, steps, rate)
            learned += steps
    return learned


@compiled
def _forgetful_position(game: PackedGame, learner: Learner) -> Position:
    """Give the position of someone who has not watched the play, as when one is typed in."""
    for seat in range(game.seats):
        learner.blank_memory.notes[seat, LIVES] = learner.memory.notes[seat, LIVES]
    view, deck = pack_view(game), (1 << 52) - (1 << game.rules.lowest_card)
    blank = PackedView(
        phase=view.phase,
        hand=view.hand,
        face_up=view.face_up,
        unseen=deck ^ view.hand ^ view.face_up,
        must_keep=view.must_keep,
        may_knock=view.may_knock,
        players=view.players,
        known=(0, 0, 0, 0, 0, 0, 0, 0),
        knocker=view.knocker,
        turns=view.turns,
        rules=view.rules,
    )
    return position_with(game, learner.blank_memory, blank, True)


@compiled
def _explore(game: PackedGame, learner: Learner, step: int, forgetful: bool) -> int:
    """Choose a move, now and then not the best, and keep what is needed to learn from it."""
    seat, buffers = game.turn, learner.buffers
    if forgetful:
        best, size = rank_options(learner.net, buffers, _forgetful_position(game, learner))
    else:
        best, size = rank_options(learner.net, buffers, position_of(game, learner.memory))
    game.decided[seat] += 1
    seed = branch(game.bot_seed[seat], game.decided[seat])
    chosen, roll = best, luck(seed, 0) % 1000
    if roll < RANDOM_MOVES:
        chosen = luck(seed, 1) % size
    elif roll < RANDOM_MOVES + NOISY_MOVES:
        top = -1e9
        for option in range(size):
            worth = buffers.outputs[option, WORTH] + NOISE * luck(seed, 2 + option) / 2**31
            if worth > top:
                chosen, top = option, worth
    shared, own = buffers.sizes[0], buffers.sizes[1]
    learner.seats[step], learner.sizes[step], learner.strayed[step] = seat, shared + own, chosen != best
    for at in range(shared):
        learner.inputs[step, at] = buffers.table_inputs[at]
    for at in range(own):
        learner.inputs[step, shared + at] = buffers.option_inputs[chosen, at]
    for output in range(OUTPUTS):
        learner.best[step, output] = _as_target(output, buffers.outputs[best, output])
    return int(buffers.options[chosen, MOVE])


@compiled
def _as_target(output: int, level: float) -> float:
    return float(1 / (1 + np.exp(-level)) if output == PAYING else level)


@compiled
def _round_worth(game: PackedGame, before: Array, seat: int, edge: float) -> float:
    others, others_after = 0.0, 0.0
    for other in range(game.seats):
        if other != seat:
            others += strength(before[other])
            others_after += strength(full_lives(game, other))
    return round_worth(before[seat], others, full_lives(game, seat), others_after, edge)


@compiled
def _learn_round(game: PackedGame, learner: Learner, steps: int, rate: float) -> None:
    for seat in range(game.seats):
        if game.learners >> seat & 1 and learner.before[seat]:
            learner.targets[seat, WORTH] = _round_worth(game, learner.before, seat, EDGE)
            learner.targets[seat, EVEN_WORTH] = _round_worth(game, learner.before, seat, 1.0)
            learner.targets[seat, PAYING] = game.charges[seat] > 0
    for step in range(steps - 1, -1, -1):
        target = learner.targets[learner.seats[step]]
        _descend(learner, learner.inputs[step], learner.sizes[step], target, rate)
        # What came of a stray move says nothing of the decisions before it.
        carried = 0.0 if learner.strayed[step] else LAMBDA
        for output in range(OUTPUTS):
            target[output] = carried * target[output] + (1 - carried) * learner.best[step, output]


@vectorised
def _descend(learner: Learner, on: Array, size: int, target: Array, rate: float) -> None:
    """Take one step of gradient descent toward `target`."""
    net, buffers = learner.net, learner.buffers
    first, outputs = net.first, buffers.outputs[0]
    add_inputs(first, first[len(first) - 1], on, size, buffers.wide)
    layer(net.second, buffers.wide, buffers.narrow)
    layer(net.third, buffers.narrow, outputs)
    for output in range(OUTPUTS):
        weight = 0.3 if output == EVEN_WORTH else 1.0
        learner.errors[output] = rate * weight * (target[output] - _as_target(output, outputs[output]))
    _back(net.third, buffers.narrow, learner.errors, learner.narrow_errors)
    _back(net.second, buffers.wide, learner.narrow_errors, learner.wide_errors)
    errors = learner.wide_errors
    for at in range(size):
        row = first[on[at]]
        for unit in range(len(errors)):
            row[unit] += errors[unit]


@vectorised
def _back(weights: Array, below: Array, errors: Array, errors_below: Array) -> None:
    """Pass a layer's errors down, and correct its weights."""
    pace = np.float32(DENSE_RATE)
    for source in range(len(below)):
        level, error = below[source] * pace, np.float32(0)
        if level > 0:
            row = weights[source]
            for unit in range(len(errors)):
                error += row[unit] * errors[unit]
                row[unit] += level * errors[unit]
        errors_below[source] = error
    biases = weights[len(below)]
    for unit in range(len(errors)):
        biases[unit] += pace * errors[unit]
