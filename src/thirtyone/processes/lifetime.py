"""Starting and stopping child processes, so that none outlives its parent.

A parent that is killed cannot clean up. So it also runs this file as a script, the reaper, and tells it which children
are alive. The reaper stops them when its input closes, which happens however the parent ends.
"""

import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from subprocess import DEVNULL, PIPE
from typing import Any

GRACE_SECONDS = 2

# In its own process group a child gets none of the terminal's signals, so Ctrl-C does not look like its failure.
_OWN_GROUP: dict[str, Any] = {"process_group": 0, "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)}
_reaper_lock = threading.Lock()


def start(command: Sequence[str], **options: Any) -> "subprocess.Popen[Any]":
    """Start a child process, with the options of `subprocess.Popen`. Pass it to `stop` even if it has exited."""
    with _reaper_lock:
        _reaper()
    # Windows itself would not find `npx.cmd` from "npx".
    program = shutil.which(command[0]) or command[0]
    process = subprocess.Popen([program, *command[1:]], **_OWN_GROUP, **options)
    _tell_reaper(process.pid)
    return process


def stop(process: "subprocess.Popen[Any]", grace: float = 0) -> None:
    """Kill a child and all that it started, after giving them `grace` seconds to terminate."""
    kill_trees([process.pid], grace)
    process.wait()
    _tell_reaper(process.pid)


def process_tree(pid: int) -> list[Any]:
    """Return a process and its descendants as `psutil.Process` objects, or nothing if it is gone."""
    import psutil

    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


def kill_trees(pids: Collection[int], grace: float = 0) -> None:
    import psutil

    processes = [process for pid in pids for process in process_tree(pid)]
    if grace:
        for process in processes:
            with suppress(psutil.Error):
                process.terminate()
        psutil.wait_procs(processes, grace)
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":
        # A process whose parent has exited is in no tree, but is still in its group.
        for pid in {*pids, *(process.pid for process in processes)}:
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)


def _tell_reaper(pid: int) -> None:
    """Add a process id to the reaper's set, or remove one that is in it."""
    with suppress(OSError):
        _reaper().stdin.write(b"%d\n" % pid)


@cache
def _reaper() -> Any:
    command = [sys.executable, "-P", __file__]
    return subprocess.Popen(command, bufsize=0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, **_OWN_GROUP)


if __name__ == "__main__":
    alive: set[int] = set()
    for line in sys.stdin:
        alive ^= {int(line)}
    kill_trees(alive, GRACE_SECONDS)
