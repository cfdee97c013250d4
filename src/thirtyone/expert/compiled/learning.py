"""Trains a net by TD(λ): it plays a round, then moves each decision's outputs toward what followed it.

The seats in a game's `learners` play by that net, and any other seat without a policy by a rival net that stays as it
is. Only seat 0 explores, so that the others are true opponents.
"""

from typing import Any, NamedTuple

import numpy as np

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.expert.compiled.lanes import LANES, dot, load, plus, positives, store
from thirtyone.expert.compiled.memory import (
    Memory,
    move_with_memory,
    new_memory,
    position_with,
    set_up_with_memory,
    settle_with_memory,
)
from thirtyone.expert.compiled.net import NetBuffers, add_inputs, layer, new_net_buffers, rank_options
from thirtyone.expert.equity import chance, one_life, worth_of
from thirtyone.expert.inputs import MAX_INPUTS, OUTPUTS, OWN_31, PAYING, THEIR_31, THEIR_PAYING, WORTH
from thirtyone.expert.net import Net
from thirtyone.expert.notes import LIVES
from thirtyone.expert.options import move_to_play
from thirtyone.expert.position import PackedPosition
from thirtyone.kernel.compiling import compiled, entry_point, inlined
from thirtyone.kernel.layout import BY_BLITZ, BY_THREE_ACES, Array, PackedGame
from thirtyone.kernel.play import NOT_ENDED, deal
from thirtyone.kernel.shuffle import branch, random_int
from thirtyone.kernel.view import decide, pack_view
from thirtyone.policies.choose import EXTERNAL
from thirtyone.policies.packed import PackedView
from thirtyone.policies.primitives import hand_value, lowest

LAMBDA = 0.6
# These are counts in a thousand decisions. A random move teaches the odds of bad moves; a noisy one is near the best.
RANDOM_MOVES, NOISY_MOVES = 40, 200
NOISE = 0.15
BEST, NOISY, RANDOM = range(3)
DENSE_RATE = 0.25
# The worth chooses the moves, so an error in it weighs more than one in the odds.
ERROR_WEIGHTS = (1.0, 0.7, 0.5, 0.3, 0.3)
MAX_DECISIONS = 256
MAX_ROUNDS = 60


class NetLearner(NamedTuple):
    """A net in training, with the decisions that it has made in this round and the arrays that it works in."""

    net: Net
    buffers: NetBuffers
    memory: Memory
    blank_memory: Memory  # for a game in which the learner has not watched the play
    seats: Array
    sizes: Array
    inputs: Array
    how: Array  # BEST, NOISY or RANDOM, for each decision
    best: Array  # the best option's outputs
    targets: Array  # for each seat
    before: Array  # each seat's lives at the deal
    after: Array
    errors: Array
    narrow_errors: Array
    wide_errors: Array


def new_learner(net: Net) -> NetLearner:
    """Return a learner that updates `net` in place. The net comes from `pad_to_lanes`."""
    whole, real, buffers = np.int64, net.first.dtype, new_net_buffers([net])
    return NetLearner(
        net=net,
        buffers=buffers,
        memory=new_memory(),
        blank_memory=new_memory(),
        seats=np.zeros(MAX_DECISIONS, whole),
        sizes=np.zeros(MAX_DECISIONS, whole),
        inputs=np.zeros((MAX_DECISIONS, 2 * MAX_INPUTS), whole),
        how=np.zeros(MAX_DECISIONS, whole),
        best=np.zeros((MAX_DECISIONS, OUTPUTS), real),
        targets=np.zeros((MAX_PLAYERS, OUTPUTS), real),
        before=np.zeros(MAX_PLAYERS, whole),
        after=np.zeros(MAX_PLAYERS, whole),
        errors=np.zeros(LANES, real),
        narrow_errors=np.zeros_like(buffers.narrow),
        wide_errors=np.zeros_like(buffers.wide),
    )


@entry_point
def train_on(games: Array, forgetful: Array, seed: Any, learner: NetLearner, rival: Net, rate: float) -> int:
    """Play each game once, its seats set beforehand, and return the number of decisions learned from."""
    learned = 0
    for index in range(len(games)):
        game, own_seed = games[index], branch(seed, index)
        set_up_with_memory(game, learner.memory, own_seed)
        for seat in range(game.seats):
            game.bot_seed[seat], game.decided[seat] = branch(own_seed, -2 - seat), 0
        while game.players > 1 and game.playing & game.learners and game.rounds < MAX_ROUNDS:
            ending, steps = _play_round(game, learner, rival, forgetful[index])
            _settle_targets(game, learner, ending)
            _learn_round(learner, steps, rate)
            learned += steps
    return learned


@compiled
def _play_round(game: PackedGame, learner: NetLearner, rival: Net, forgetful: bool) -> tuple[int, int]:
    """Return how the round ended, and how many decisions were kept to learn from."""
    ending, steps = deal(game), 0
    while ending == NOT_ENDED:
        if game.policy[game.turn] == EXTERNAL:
            learning = game.learners >> game.turn & 1
            position = _position(game, learner, forgetful and game.turn == 0)
            chosen, size = rank_options(learner.net if learning else rival, learner.buffers, position)
            if learning:
                steps = min(steps + 1, MAX_DECISIONS)
                chosen = _explore(game, learner, steps - 1, chosen, size)
            move = move_to_play(learner.buffers.options[chosen])
        else:
            move = decide(game)
        ending = move_with_memory(game, learner.memory, move)
    return ending, steps


@inlined
def _position(game: PackedGame, learner: NetLearner, forgetful: bool) -> PackedPosition:
    """Return the position. With `forgetful` it has no notes on earlier play, like one that is typed in."""
    view = pack_view(game)
    if not forgetful:
        return position_with(game, learner.memory, view, False)
    for seat in range(game.seats):
        learner.blank_memory.notes[seat, LIVES] = learner.memory.notes[seat, LIVES]
    deck = (1 << 52) - (1 << game.rules.lowest_card)
    blank = PackedView(
        phase=view.phase,
        hand=view.hand,
        face_up=view.face_up,
        unseen=deck ^ view.hand ^ view.face_up,
        must_keep=view.must_keep,
        may_knock=view.may_knock,
        may_swap=view.may_swap,
        last_turn=view.last_turn,
        players=view.players,
        movers=view.movers,
        known=(0, 0, 0, 0, 0, 0, 0, 0),
        knocker=view.knocker,
        swapped_all=view.swapped_all,
        turns=view.turns,
        rules=view.rules,
    )
    return position_with(game, learner.blank_memory, blank, True)


@compiled
def _explore(game: PackedGame, learner: NetLearner, step: int, best: int, size: int) -> int:
    """Choose one of the ranked options, sometimes not the best, and store the decision to learn from."""
    seat, buffers = game.turn, learner.buffers
    game.decided[seat] += 1
    seed = branch(game.bot_seed[seat], game.decided[seat])
    chosen, roll = best, random_int(seed, 0) % 1000 if seat == 0 else 1000
    if roll < RANDOM_MOVES:
        chosen = random_int(seed, 1) % size
    elif roll < RANDOM_MOVES + NOISY_MOVES:
        top = -1e9
        for option in range(size):
            rank = buffers.ranks[option] + NOISE * random_int(seed, 2 + option) / 2**31
            if rank > top:
                chosen, top = option, rank
    shared, own = buffers.sizes[0], buffers.sizes[1]
    learner.seats[step], learner.sizes[step] = seat, shared + own
    learner.how[step] = BEST if chosen == best else RANDOM if roll < RANDOM_MOVES else NOISY
    for at in range(shared):
        learner.inputs[step, at] = buffers.table_inputs[at]
    for at in range(own):
        learner.inputs[step, shared + at] = buffers.option_inputs[chosen, at]
    for output in range(OUTPUTS):
        learner.best[step, output] = _as_target(output, buffers.outputs[best, output])
    return chosen


@inlined
def _as_target(output: int, level: float) -> float:
    return float(level if output == WORTH else 1 / (1 + np.exp(-level)))


@compiled
def _settle_targets(game: PackedGame, learner: NetLearner, ending: int) -> None:
    """Settle the round, and set each learner's targets to how it ended."""
    before, after, players = learner.before[: game.seats], learner.after[: game.seats], game.players
    for seat in range(game.seats):
        before[seat] = learner.memory.notes[seat, LIVES]
    settle_with_memory(game, learner.memory, ending)
    paid = 0
    for seat in range(game.seats):
        after[seat], paid = learner.memory.notes[seat, LIVES], paid + (game.charges[seat] > 0)
    for seat in range(game.seats):
        if game.learners >> seat & 1 and before[seat]:
            target, pays = learner.targets[seat], game.charges[seat] > 0
            holds_31 = hand_value(game.rules.scoring, game.hands[seat]) >= 31
            target[WORTH] = worth_of(chance(after, seat) - chance(before, seat), one_life(before, seat))
            target[PAYING], target[THEIR_PAYING] = pays, (paid - pays) / (players - 1)
            target[OWN_31], target[THEIR_31] = holds_31, ending in (BY_BLITZ, BY_THREE_ACES) and not holds_31


@compiled
def _learn_round(learner: NetLearner, steps: int, rate: float) -> None:
    spoiled = 0  # the seats whose targets follow from another's random move
    for step in range(steps - 1, -1, -1):
        seat = learner.seats[step]
        target, usable = learner.targets[seat], not spoiled >> seat & 1
        if usable:
            _gradient_step(learner, learner.inputs[step], learner.sizes[step], target, rate)
        # What came of a stray move says nothing of the decisions before it.
        carried = LAMBDA if usable and learner.how[step] == BEST else 0.0
        for output in range(OUTPUTS):
            target[output] = carried * target[output] + (1 - carried) * learner.best[step, output]
        spoiled = (-1 if learner.how[step] == RANDOM else spoiled) & ~(1 << seat)


@compiled
def _gradient_step(learner: NetLearner, on: Array, size: int, target: Array, rate: float) -> None:
    net, buffers = learner.net, learner.buffers
    first, outputs, width = net.first, buffers.outputs[0], net.first.shape[1]
    add_inputs(first, first[len(first) - 1], on, size, buffers.wide)
    layer(net.second, buffers.wide, buffers.narrow)
    layer(net.third, buffers.narrow, outputs)
    for output in range(OUTPUTS):
        learner.errors[output] = rate * ERROR_WEIGHTS[output] * (target[output] - _as_target(output, outputs[output]))
    _backpropagate(net.third, buffers.narrow, learner.errors, learner.narrow_errors)
    _backpropagate(net.second, buffers.wide, learner.narrow_errors, learner.wide_errors)
    for column in range(0, width, LANES):
        errors = load(learner.wide_errors, column)
        for at in range(size):
            place = on[at] * width + column
            store(first, place, plus(load(first, place), 1, errors))


@inlined
def _backpropagate(weights: Array, below: Array, errors: Array, errors_below: Array) -> None:
    height, width = weights.shape
    for source in range(height - 1):
        errors_below[source] = 0
    for column in range(0, width, LANES):
        wrong = load(errors, column)
        for start in range(0, height - 1, LANES):
            active = positives(load(below, start))
            while active:
                source = start + lowest(active)
                active &= active - 1
                row = load(weights, source * width + column)
                errors_below[source] += dot(row, wrong)
                store(weights, source * width + column, plus(row, DENSE_RATE * below[source], wrong))
        biases = (height - 1) * width + column
        store(weights, biases, plus(load(weights, biases), DENSE_RATE, wrong))
