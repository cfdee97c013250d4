"""When to search for cyclic garbage, of which play makes almost none.

Python searches by the number of new objects. On a full server that stops every table for 30 to 400 ms, once a second.
"""

import gc
import sys
from collections.abc import Set

GROWTH, MOST_GROWTH = 1.5, 3


class Sweeper:
    """It takes over from Python.

    Garbage comes of connections that end, so it searches once memory has grown by half and as many have ended as are
    open. Growth without that is games getting longer, until memory has trebled.
    """

    def __init__(self) -> None:
        gc.disable()
        self._least, self._ended = sys.getallocatedblocks(), 0
        self._open: Set[object] = set()

    def sweep_if_due(self, connections: Set[object]) -> None:
        blocks = sys.getallocatedblocks()
        self._ended += len(self._open - connections)
        self._open = set(connections)
        if blocks >= self._least * (GROWTH if self._ended >= len(connections) else MOST_GROWTH):
            gc.collect()
            self._least, self._ended = sys.getallocatedblocks(), 0
        else:
            self._least = min(self._least, blocks)
