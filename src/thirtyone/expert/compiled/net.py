"""Evaluates the expert's net in compiled code, with the same results as `expert.net.evaluate`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thirtyone.expert.features import READING_COLUMNS, describe_option, describe_table
from thirtyone.expert.inputs import MOST_INPUTS, MOST_OPTIONS, OUTPUTS, WORTH
from thirtyone.expert.net import Net
from thirtyone.expert.options import bonus, list_options
from thirtyone.expert.position import Position
from thirtyone.kernel.compiling import compiled, vectorised
from thirtyone.kernel.layout import Array


class NetBuffers(NamedTuple):
    """The arrays that an evaluation writes to. They are made beforehand, because the kernel cannot allocate."""

    reading: Array
    options: Array
    table_inputs: Array
    option_inputs: Array
    sizes: Array  # how many of the table's inputs are on, and of each option's
    shared: Array  # the first layer's sums for the table's inputs alone
    wide: Array
    narrow: Array
    outputs: Array
    ranks: Array  # each option's worth plus its bonus


def new_net_buffers(nets: Sequence[Net]) -> NetBuffers:
    """Make buffers that are large enough for any of `nets`."""
    whole, real = np.int64, nets[0].first.dtype
    wide, narrow = max(net.first.shape[1] for net in nets), max(net.second.shape[1] for net in nets)
    return NetBuffers(
        reading=np.zeros((8, READING_COLUMNS), whole),
        options=np.zeros((MOST_OPTIONS, 3), whole),
        table_inputs=np.zeros(MOST_INPUTS, whole),
        option_inputs=np.zeros((MOST_OPTIONS, MOST_INPUTS), whole),
        sizes=np.zeros(2, whole),
        shared=np.zeros(wide, real),
        wide=np.zeros(wide, real),
        narrow=np.zeros(narrow, real),
        outputs=np.zeros((MOST_OPTIONS, OUTPUTS), real),
        ranks=np.zeros(MOST_OPTIONS),
    )


@vectorised
def add_inputs(first: Array, start: Array, on: Array, size: int, out: Array) -> None:
    """Set `out` to `start` plus the rows of `first` that are on."""
    for unit in range(first.shape[1]):
        out[unit] = start[unit]
    # Adding four rows in a pass saves loading and storing the sum.
    for at in range(0, size - 3, 4):
        a, b, c, d = first[on[at]], first[on[at + 1]], first[on[at + 2]], first[on[at + 3]]
        for unit in range(first.shape[1]):
            out[unit] += a[unit] + b[unit] + c[unit] + d[unit]
    for at in range(size & ~3, size):
        row = first[on[at]]
        for unit in range(first.shape[1]):
            out[unit] += row[unit]


@vectorised
def layer(weights: Array, below: Array, out: Array) -> None:
    """Rectify `below` and multiply it by one layer's weights, into `out`."""
    biases = weights[len(weights) - 1]
    for unit in range(weights.shape[1]):
        out[unit] = biases[unit]
    for source in range(len(weights) - 1):
        level = below[source]
        if level > 0:
            row = weights[source]
            for unit in range(weights.shape[1]):
                out[unit] += level * row[unit]


@compiled
def rank_options(net: Net, buffers: NetBuffers, position: Position) -> tuple[int, int]:
    """Value every option into `buffers`, and give the place of the best one and how many there are."""
    size, best, top = list_options(position.visible, buffers.options), 0, -1e9
    buffers.sizes[0] = describe_table(position, buffers.reading, buffers.table_inputs)
    add_inputs(net.first, net.first[len(net.first) - 1], buffers.table_inputs, buffers.sizes[0], buffers.shared)
    for option in range(size):
        on = buffers.option_inputs[option]
        buffers.sizes[1] = describe_option(position, buffers.reading, buffers.options[option], on)
        add_inputs(net.first, buffers.shared, on, buffers.sizes[1], buffers.wide)
        layer(net.second, buffers.wide, buffers.narrow)
        layer(net.third, buffers.narrow, buffers.outputs[option])
        rank = buffers.ranks[option] = buffers.outputs[option, WORTH] + bonus(position.visible, buffers.options[option])
        if rank > top:
            best, top = option, rank
    return best, size
