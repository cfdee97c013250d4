import gc
import sys
import weakref

import pytest

from thirtyone.server.gc_policy import CollectionPolicy


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("growth", "connections", "collected"), [(0.1, 0, False), (1, 0, True), (1, 4000, False)])
def test_cycles_are_freed_after_growth_that_connections_do_not_explain(growth, connections, collected):
    try:
        policy, cycle = CollectionPolicy(), weakref.ref(Cycle())
        wanted, held = (1 + growth) * sys.getallocatedblocks(), []
        while sys.getallocatedblocks() < wanted:
            held.append([object() for _ in range(10_000)])
        policy.collect_if_due(connections)
        assert (cycle() is None) == collected
    finally:
        gc.enable()
