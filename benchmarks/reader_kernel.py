"""The reader's questions to the net, compiled."""

from functools import cache

import numba
import numpy as np

from thirtyone import Card, Game
from thirtyone.expert.compiled.net import new_net_buffers, pad_to_lanes, prepare_options, rank_option
from thirtyone.expert.counting import ruled_out
from thirtyone.expert.inputs import WORTH
from thirtyone.expert.net import Weights, net_for
from thirtyone.expert.options import MOVE, impatience
from thirtyone.expert.position import PackedPosition, pack_position
from thirtyone.policies.packed import PackedView
from thirtyone.policies.packing import card_set, pack_move

# A move that is this many lives worse than another is e times less likely. It fits the released expert's moves best.
TEMPERATURE = 0.03


def fast_chances(view, move, hands, weights):
    """Do what `reader.chances` does, for the preset `widow`."""
    position = pack_position(Game.from_view(view, 0, hands={view.turn: hands[0]}).view(view.turn))
    position = position._replace(notes=np.array(position.notes), log=np.zeros((0, 0), np.int64))
    sets = np.array(list(map(_card_set, hands)))
    return _chances(*_net(weights and weights.files["widow"]), position, pack_move(move), sets)


@cache
def _card_set(hand):
    return card_set(map(Card, hand))


@cache
def _net(file):
    net = pad_to_lanes(net_for("widow", file and Weights("", {"widow": file})))
    return net, new_net_buffers([net])


@numba.njit
def _chances(net, buffers, position, move, hands):
    found, first = np.zeros(len(hands)), position.visible
    for at, hand in enumerate(hands):
        view = PackedView(first.phase, hand, first.face_up, (first.unseen | first.hand) ^ hand, *first[4:])
        theirs, total = PackedPosition(view, *position[1:]), 0.0
        size = prepare_options(net, buffers, theirs)
        wrong = ruled_out(theirs, buffers.options, size)
        for option in range(size):
            is_played = buffers.options[option, MOVE] == move
            if is_played or not wrong >> option & 1:
                rank_option(net, buffers, theirs, option)
                worth = buffers.outputs[option, WORTH] + impatience(view, buffers.options[option, MOVE])
                found[at] += is_played * np.exp(worth / TEMPERATURE)
                total += np.exp(worth / TEMPERATURE)
        found[at] /= total
    return found
