"""Kills child processes that use too much memory, whether or not they are being waited for."""

import os
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import cache

from thirtyone.processes.lifetime import kill_trees, process_tree

CHECK_SECONDS = 0.1
MB = 2**20

_limits: dict[int, "MemoryLimit"] = {}  # by process id


class MemoryLimit:
    """A limit on the resident memory of a child and all that it has started.

    An rlimit would count address space, of which Java and Node.js reserve gigabytes, and works only on Linux.
    """

    def __init__(self, pid: int, megabytes: int) -> None:
        self.megabytes, self.exceeded = megabytes, False
        _limits[pid] = self
        _start_watching()


def lift_limit(pid: int) -> None:
    _limits.pop(pid, None)


def free_megabytes() -> int:
    import psutil

    return int(psutil.virtual_memory().available) // MB


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(CHECK_SECONDS)
        for pid, members in _families(set(_limits)).items():
            if (limit := _limits.get(pid)) and sum(map(_resident_bytes, members)) > limit.megabytes * MB:
                limit.exceeded = True
                kill_trees([pid])


def _families(children: Collection[int]) -> dict[int, list[int]]:
    """Return, for each child, its own id and those of the processes that it has started."""
    import psutil

    if sys.platform == "win32":
        return {child: [process.pid for process in process_tree(child)] for child in children}
    # Each child leads a process group, which is far cheaper to look up than its descendants.
    groups = defaultdict(list)
    for pid in psutil.pids() if children else ():
        with suppress(OSError):
            groups[os.getpgid(pid)].append(pid)
    return {child: groups[child] for child in children}


def _resident_bytes(pid: int) -> int:
    import psutil

    with suppress(psutil.Error):
        return int(psutil.Process(pid).memory_info().rss)
    return 0
