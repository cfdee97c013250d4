"""Evaluates the expert's net in compiled code, with the same results as `expert.net.evaluate`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thirtyone.expert.compiled.lanes import LANES, load, plus, positives, store
from thirtyone.expert.counting import RULED_OUT, ruled_out
from thirtyone.expert.features import describe_option, describe_table
from thirtyone.expert.inputs import MAX_INPUTS, MAX_OPTIONS, WORTH
from thirtyone.expert.net import Net
from thirtyone.expert.options import bonus, list_options
from thirtyone.expert.position import PackedPosition
from thirtyone.expert.reading import READING_COLUMNS
from thirtyone.kernel.compiling import compiled, inlined
from thirtyone.kernel.layout import Array
from thirtyone.policies.primitives import lowest


class NetBuffers(NamedTuple):
    """The arrays that an evaluation writes to. They are made beforehand, so that the kernel never allocates."""

    reading: Array
    options: Array
    table_inputs: Array
    option_inputs: Array
    sizes: Array  # how many of the table's inputs are on, and of each option's
    shared: Array  # the first layer's sums for the table's inputs alone
    wide: Array
    narrow: Array
    outputs: Array
    ranks: Array  # each option's worth plus its bonus, and far less if it is ruled out


def pad_to_lanes(net: Net) -> Net:
    """Copy a net, with units that do nothing added to each layer until its width is a multiple of LANES."""
    layers, added = [], 0
    for weights in net:
        taller = np.insert(weights, [len(weights) - 1] * added, 0, axis=0)
        added = -weights.shape[1] % LANES
        layers.append(_aligned(np.pad(taller, ((0, 0), (0, added)))))
    return Net(*layers)


def _aligned(array: Array) -> Array:
    """Copy an array to an address that is a multiple of 64, so that no lane is split between two cache lines."""
    room = np.zeros(array.nbytes + 64, np.uint8)
    start = -room.ctypes.data % 64
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[:] = array
    return copy


def new_net_buffers(nets: Sequence[Net]) -> NetBuffers:
    """Return buffers that are large enough for any of `nets`, which come from `pad_to_lanes`."""
    whole, real = np.int64, nets[0].first.dtype
    wide, narrow = max(net.first.shape[1] for net in nets), max(net.second.shape[1] for net in nets)
    return NetBuffers(
        reading=np.zeros((8, READING_COLUMNS), whole),
        options=np.zeros((MAX_OPTIONS, 3), whole),
        table_inputs=np.zeros(MAX_INPUTS, whole),
        option_inputs=np.zeros((MAX_OPTIONS, MAX_INPUTS), whole),
        sizes=np.zeros(2, whole),
        shared=_aligned(np.zeros(wide, real)),
        wide=_aligned(np.zeros(wide, real)),
        narrow=_aligned(np.zeros(narrow, real)),
        outputs=_aligned(np.zeros((MAX_OPTIONS, LANES), real)),
        ranks=np.zeros(MAX_OPTIONS),
    )


@inlined
def add_inputs(first: Array, start: Array, on: Array, size: int, out: Array) -> None:
    """Set `out` to `start` plus the rows of `first` that are on."""
    width = first.shape[1]
    for column in range(0, width, LANES):
        sums = load(start, column)
        for at in range(size):
            sums = plus(sums, 1, load(first, on[at] * width + column))
        store(out, column, sums)


@inlined
def layer(weights: Array, below: Array, out: Array) -> None:
    """Apply ReLU to `below`, multiply by one layer's weights, and write the result to `out`."""
    height, width = weights.shape
    for column in range(0, width, LANES):
        sums = load(weights, (height - 1) * width + column)
        for start in range(0, height - 1, LANES):
            active = positives(load(below, start))
            while active:
                source = start + lowest(active)
                active &= active - 1
                sums = plus(sums, below[source], load(weights, source * width + column))
        store(out, column, sums)


@compiled
def rank_options(net: Net, buffers: NetBuffers, position: PackedPosition) -> tuple[int, int]:
    """Evaluate every option into `buffers`, and return the index of the best and the number of options."""
    size, best, top = prepare_options(net, buffers, position), 0, -1e9
    wrong = ruled_out(position, buffers.options, size)
    for option in range(size):
        rank = buffers.ranks[option] = rank_option(net, buffers, position, option) - RULED_OUT * (wrong >> option & 1)
        if rank > top:
            best, top = option, rank
    return best, size


@inlined
def prepare_options(net: Net, buffers: NetBuffers, position: PackedPosition) -> int:
    """List the options and evaluate the inputs that they share, and return how many they are."""
    buffers.sizes[0] = describe_table(position, buffers.reading, buffers.table_inputs)
    add_inputs(net.first, net.first[len(net.first) - 1], buffers.table_inputs, buffers.sizes[0], buffers.shared)
    return list_options(position.visible, buffers.options)


@inlined
def rank_option(net: Net, buffers: NetBuffers, position: PackedPosition, option: int) -> float:
    """Evaluate one of the prepared options, and return its worth plus its bonus."""
    on = buffers.option_inputs[option]
    buffers.sizes[1] = describe_option(position, buffers.reading, buffers.options[option], on)
    add_inputs(net.first, buffers.shared, on, buffers.sizes[1], buffers.wide)
    layer(net.second, buffers.wide, buffers.narrow)
    layer(net.third, buffers.narrow, buffers.outputs[option])
    return float(buffers.outputs[option, WORTH] + bonus(position.visible, buffers.options[option]))
