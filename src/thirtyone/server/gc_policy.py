"""Runs the garbage collector only when memory has grown, because each run pauses every table.

Python runs it by the number of new objects, although play leaves almost no cycles for it to find. docs/benchmarks.md
has the pauses that this causes on a full server.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

GROWTH = 1.5
# This is about twice what a connection takes, with its share of a table and a usual game.
BLOCKS_A_CONNECTION = 1500


class CollectionPolicy:
    def __init__(self) -> None:
        gc.disable()
        self._least = sys.getallocatedblocks()

    def collect_if_due(self, connections: int) -> None:
        """Collect if memory has grown by half since the last collection, beyond what the connections explain."""
        blocks = sys.getallocatedblocks()
        if blocks > GROWTH * self._least + BLOCKS_A_CONNECTION * connections:
            gc.collect()
            self._least = sys.getallocatedblocks()
        else:
            self._least = min(self._least, blocks)


async def collect_garbage(count_connections: Callable[[], int]) -> None:
    policy = CollectionPolicy()
    while True:
        await asyncio.sleep(2)
        policy.collect_if_due(count_connections())
