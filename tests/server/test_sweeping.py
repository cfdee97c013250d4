import gc
import sys
import weakref

from thirtyone.server.sweeping import Sweeper


class Knot:
    def __init__(self):
        self.itself = self


def test_cycles_are_freed_once_memory_has_grown_by_half():
    try:
        sweeper, knot = Sweeper(), weakref.ref(Knot())
        sweeper.sweep_if_grown()
        assert knot() is not None
        for _ in range(sys.getallocatedblocks()):
            Knot()
        sweeper.sweep_if_grown()
        assert knot() is None
    finally:
        gc.enable()
