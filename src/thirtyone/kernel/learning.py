"""Training `expert` by TD(λ): play a round, then move each decision's outputs toward what followed it."""

from typing import Any, NamedTuple

import numpy as np

from thirtyone.kernel.compiling import compiled, entry, vectorised
from thirtyone.kernel.deciding import decide
from thirtyone.kernel.layout import Array, PackedGame
from thirtyone.kernel.net import (
    Mind,
    add_inputs,
    layer,
    move_noting,
    pack_setting,
    settle_noting,
    sit_down_noting,
    think,
)
from thirtyone.kernel.play import GOES_ON, deal
from thirtyone.kernel.shuffle import branch, luck
from thirtyone.kernel.view import pack_view
from thirtyone.policies.choose import EXPERT
from thirtyone.policies.expert.equity import EDGE, round_worth, strength
from thirtyone.policies.expert.inputs import EVEN_WORTH, MOST_INPUTS, OUTPUTS, PAYING, WORTH
from thirtyone.policies.expert.notes import COLUMNS, LIVES
from thirtyone.policies.expert.options import MOVE
from thirtyone.policies.packed import PackedView

LAMBDA = 0.6
# In a thousand decisions: any option at all, so that the odds of bad moves are learned too; one near the best.
WILD, CURIOUS = 40, 200
DOUBT = 0.15
DENSE_RATE = 0.25
LONGEST_TRAIL = 256
MOST_ROUNDS = 60


class Trail(NamedTuple):
    """The learners' decisions in this round."""

    seats: Array
    sizes: Array
    inputs: Array
    strayed: Array  # from the best option
    best: Array  # that option's outputs
    targets: Array  # for each seat
    before: Array  # the notes at the deal
    blank: Array  # notes for a forgetful learner
    errors: Array
    narrow_errors: Array
    wide_errors: Array


def new_trail(mind: Mind) -> Trail:
    whole, real = np.int64, mind.first.dtype
    return Trail(
        np.zeros(LONGEST_TRAIL, whole),
        np.zeros(LONGEST_TRAIL, whole),
        np.zeros((LONGEST_TRAIL, 2 * MOST_INPUTS), whole),
        np.zeros(LONGEST_TRAIL, np.bool_),
        np.zeros((LONGEST_TRAIL, OUTPUTS), real),
        np.zeros((9, OUTPUTS), real),
        np.zeros(9, whole),
        np.zeros((9, COLUMNS), whole),
        np.zeros(OUTPUTS, real),
        np.zeros_like(mind.narrow),
        np.zeros_like(mind.wide),
    )


@entry
def practise(games: Array, forgetful: Array, seed: Any, mind: Mind, trail: Trail, rate: float) -> int:
    """Play each game once, its seats set beforehand. Gives the number of decisions learned from."""
    learned = 0
    for index in range(len(games)):
        game, own_seed = games[index], branch(seed, index)
        sit_down_noting(game, own_seed)
        for seat in range(game.rules.seats):
            game.bot_seed[seat], game.decided[seat] = branch(own_seed, -2 - seat), 0
        while game.players > 1 and game.playing & game.learners and game.rounds < MOST_ROUNDS:
            ending, steps = deal(game), 0
            while ending == GOES_ON:
                if game.policy[game.turn] == EXPERT:
                    steps = min(steps + 1, LONGEST_TRAIL)
                    move = _explore(game, mind, trail, steps - 1, forgetful[index])
                else:
                    move = decide(game)
                ending = move_noting(game, move)
            for seat in range(game.rules.seats):
                trail.before[seat] = game.notes[seat, LIVES]
            settle_noting(game, ending)
            _learn_round(game, mind, trail, steps, rate)
            learned += steps
    return learned


@compiled
def _blank_view(game: PackedGame, trail: Trail) -> PackedView:
    """The view of someone who has not watched the play, with notes to match in `trail.blank`."""
    for seat in range(game.rules.seats):
        for column in range(COLUMNS):
            trail.blank[seat, column] = game.notes[seat, column] if column == LIVES else 0
    v, deck = pack_view(game), (1 << 52) - (1 << game.rules.lowest_card)
    nothing = (0, 0, 0, 0, 0, 0, 0, 0)
    return PackedView(
        v.phase, v.hand, v.face_up, deck ^ v.hand ^ v.face_up, v.must_keep, v.may_knock, v.players, nothing,
        v.knocker, v.turns, v.scoring, v.widow, v.short_deck, v.knock_penalty, v.triplets,
    )  # fmt: skip


@compiled
def _explore(game: PackedGame, mind: Mind, trail: Trail, step: int, forgetful: bool) -> int:
    seat = game.turn
    if forgetful:
        best, size = think(mind, _blank_view(game, trail), pack_setting(game, True), trail.blank)
    else:
        best, size = think(mind, pack_view(game), pack_setting(game, False), game.notes)
    game.decided[seat] += 1
    dice = branch(game.bot_seed[seat], game.decided[seat])
    chosen, roll = best, luck(dice, 0) % 1000
    if roll < WILD:
        chosen = luck(dice, 1) % size
    elif roll < WILD + CURIOUS:
        top = -1e9
        for option in range(size):
            worth = mind.outputs[option, WORTH] + DOUBT * luck(dice, 2 + option) / 2**31
            if worth > top:
                chosen, top = option, worth
    shared, own = mind.sizes[0], mind.sizes[1]
    trail.seats[step], trail.sizes[step], trail.strayed[step] = seat, shared + own, chosen != best
    for at in range(shared):
        trail.inputs[step, at] = mind.table_inputs[at]
    for at in range(own):
        trail.inputs[step, shared + at] = mind.option_inputs[chosen, at]
    for output in range(OUTPUTS):
        trail.best[step, output] = _as_target(output, mind.outputs[best, output])
    return int(mind.options[chosen, MOVE])


@compiled
def _as_target(output: int, level: float) -> float:
    return float(1 / (1 + np.exp(-level)) if output == PAYING else level)


@compiled
def _round_worth(game: PackedGame, before: Array, seat: int, edge: float) -> float:
    others, others_after = 0.0, 0.0
    for other in range(game.rules.seats):
        if other != seat:
            others += strength(before[other])
            others_after += strength(game.notes[other, LIVES])
    return round_worth(before[seat], others, game.notes[seat, LIVES], others_after, edge)


@compiled
def _learn_round(game: PackedGame, mind: Mind, trail: Trail, steps: int, rate: float) -> None:
    for seat in range(game.rules.seats):
        if game.learners >> seat & 1 and trail.before[seat]:
            trail.targets[seat, WORTH] = _round_worth(game, trail.before, seat, EDGE)
            trail.targets[seat, EVEN_WORTH] = _round_worth(game, trail.before, seat, 1.0)
            trail.targets[seat, PAYING] = game.charges[seat] > 0
    for step in range(steps - 1, -1, -1):
        target = trail.targets[trail.seats[step]]
        _descend(mind, trail, trail.inputs[step], trail.sizes[step], target, rate)
        # What came of a stray move says nothing of the decisions before it.
        carried = 0.0 if trail.strayed[step] else LAMBDA
        for output in range(OUTPUTS):
            target[output] = carried * target[output] + (1 - carried) * trail.best[step, output]


@vectorised
def _descend(mind: Mind, trail: Trail, on: Array, size: int, target: Array, rate: float) -> None:
    first, outputs = mind.first, mind.outputs[0]
    add_inputs(first, first[len(first) - 1], on, size, mind.wide)
    layer(mind.second, mind.wide, mind.narrow)
    layer(mind.third, mind.narrow, outputs)
    for output in range(OUTPUTS):
        weight = 0.3 if output == EVEN_WORTH else 1.0
        trail.errors[output] = rate * weight * (target[output] - _as_target(output, outputs[output]))
    _back(mind.third, mind.narrow, trail.errors, trail.narrow_errors)
    _back(mind.second, mind.wide, trail.narrow_errors, trail.wide_errors)
    errors = trail.wide_errors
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
