import gc
import sys
import weakref

import pytest

from thirtyone.server.gc_policy import Sweeper


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(
    ("growth", "connections", "swept"),
    [(0, {"new"}, False), (1, {"old"}, False), (1, {"new"}, True), (3, {"old"}, True)],
)
def test_cycles_are_freed_after_growth_and_ended_connections(growth, connections, swept):
    try:
        sweeper, knot = Sweeper(), weakref.ref(Knot())
        sweeper.sweep_if_due({"old"})
        wanted, held = (1 + growth) * sys.getallocatedblocks(), []
        while sys.getallocatedblocks() < wanted:
            held.append([object() for _ in range(10_000)])
        sweeper.sweep_if_due(connections)
        assert (knot() is None) == swept
    finally:
        gc.enable()
