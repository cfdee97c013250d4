"""When to search for cyclic garbage, of which play makes almost none.

Python searches by the number of new objects. On a full server that stops every table for 30 to 400 ms, once a second.
"""

import gc
import sys

GROWTH = 1.5


class Sweeper:
    """It takes over from Python, and searches only once memory has grown by half."""

    def __init__(self) -> None:
        gc.disable()
        self._least = sys.getallocatedblocks()

    def sweep_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        if blocks >= GROWTH * self._least:
            gc.collect()
            self._least = sys.getallocatedblocks()
        else:
            self._least = min(self._least, blocks)
