"""`expert` in compiled code: its notes, its net, and its choice."""

from typing import NamedTuple

import numpy as np

from thirtyone.kernel.compiling import compiled, inlined, vectorised
from thirtyone.kernel.layout import Array, PackedGame
from thirtyone.kernel.play import make_move, sit_down
from thirtyone.kernel.settlement import settle
from thirtyone.kernel.view import opponents
from thirtyone.policies.expert.inputs import MOST_INPUTS, MOST_OPTIONS, OUTPUTS, WORTH
from thirtyone.policies.expert.notes import COLUMNS, LIVES, Setting, forget_round, note_move, note_showdown
from thirtyone.policies.expert.options import describe_option, list_options, urge
from thirtyone.policies.expert.reading import READING_COLUMNS, read_table
from thirtyone.policies.packed import OPENING, PackedView
from thirtyone.policies.primitives import hand_value


class Mind(NamedTuple):
    """A net's layers, each with its biases as a last row, and room to think in."""

    first: Array
    second: Array
    third: Array
    reading: Array
    options: Array
    table_inputs: Array
    option_inputs: Array
    sizes: Array  # how many of the table's inputs are on, and of each option's
    shared: Array
    wide: Array
    narrow: Array
    outputs: Array
    ranks: Array  # what each option is worth, with the urges


def new_mind(first: Array, second: Array, third: Array) -> Mind:
    whole, real = np.int64, first.dtype
    return Mind(
        first,
        second,
        third,
        np.zeros((8, READING_COLUMNS), whole),
        np.zeros((MOST_OPTIONS, 3), whole),
        np.zeros(MOST_INPUTS, whole),
        np.zeros((MOST_OPTIONS, MOST_INPUTS), whole),
        np.zeros(2, whole),
        np.zeros(first.shape[1], real),
        np.zeros(first.shape[1], real),
        np.zeros(second.shape[1], real),
        np.zeros((MOST_OPTIONS, OUTPUTS), real),
        np.zeros(MOST_OPTIONS),
    )


@vectorised
def add_inputs(first: Array, start: Array, on: Array, size: int, out: Array) -> None:
    """`out` is `start` plus the rows of `first` that are on."""
    for unit in range(len(out)):
        out[unit] = start[unit]
    # Four rows to a pass, to save loading and storing the sum.
    for at in range(0, size - 3, 4):
        a, b, c, d = first[on[at]], first[on[at + 1]], first[on[at + 2]], first[on[at + 3]]
        for unit in range(len(out)):
            out[unit] += a[unit] + b[unit] + c[unit] + d[unit]
    for at in range(size & ~3, size):
        row = first[on[at]]
        for unit in range(len(out)):
            out[unit] += row[unit]


@vectorised
def layer(weights: Array, below: Array, out: Array) -> None:
    """Rectify `below`, and multiply."""
    biases = weights[len(below)]
    for unit in range(len(out)):
        out[unit] = biases[unit]
    for source in range(len(below)):
        level = below[source]
        if level > 0:
            row = weights[source]
            for unit in range(len(out)):
                out[unit] += level * row[unit]


@inlined
def pack_setting(game: PackedGame, forgetful: bool) -> Setting:
    rules = game.rules
    return Setting(
        game.turn,
        opponents(game),
        game.known[game.turn],
        game.passes,
        game.size - game.top,
        rules.lap_limit,
        rules.knock_minimum,
        rules.first_lap_knock != 0,
        rules.blitz_charges_all != 0,
        rules.high_card != 0,
        rules.tied_knocker,
        rules.empty_stock,
        rules.new_widow != 0,
        forgetful,
    )


@compiled
def think(mind: Mind, view: PackedView, setting: Setting, notes: Array) -> tuple[int, int]:
    """Value every option into `mind.outputs`. Gives the best one, and how many there are."""
    size, best, top = list_options(view, mind.options), 0, -1e9
    mind.sizes[0] = read_table(view, setting, notes, mind.reading, mind.table_inputs)
    add_inputs(mind.first, mind.first[len(mind.first) - 1], mind.table_inputs, mind.sizes[0], mind.shared)
    for option in range(size):
        on = mind.option_inputs[option]
        mind.sizes[1] = describe_option(view, setting, mind.reading, mind.options[option], on)
        add_inputs(mind.first, mind.shared, on, mind.sizes[1], mind.wide)
        layer(mind.second, mind.wide, mind.narrow)
        layer(mind.third, mind.narrow, mind.outputs[option])
        worth = mind.ranks[option] = mind.outputs[option, WORTH] + urge(view, mind.options[option])
        if worth > top:
            best, top = option, worth
    return best, size


# The same course of a game as in `play`, with notes kept.


@compiled
def sit_down_noting(game: PackedGame, seed: int) -> None:
    sit_down(game, seed)
    for seat in range(game.rules.seats):
        for column in range(COLUMNS):
            game.notes[seat, column] = 0
        game.notes[seat, LIVES] = game.lives[seat] + game.rules.on_the_bus


@compiled
def move_noting(game: PackedGame, move: int) -> int:
    rules = game.rules
    note_move(game.notes[game.turn], move, game.phase == OPENING, game.face_up, rules.scoring, rules.widow != 0)
    return make_move(game, move)


@compiled
def settle_noting(game: PackedGame, ending: int) -> None:
    for seat in range(game.rules.seats):
        if game.playing >> seat & 1:
            note_showdown(game.notes[seat], hand_value(game.rules.scoring, game.hands[seat]), seat == game.knocker)
    settle(game, ending)
    for seat in range(game.rules.seats):
        forget_round(game.notes[seat])
        game.notes[seat, LIVES] = (game.lives[seat] + game.rules.on_the_bus) * (game.playing >> seat & 1)
