"""Getting `expert`'s search ready without making a table wait for the compiler."""

import subprocess
import sys
import threading

_begun, _ready = threading.Lock(), threading.Event()


def search_is_ready(within: float = 0.0) -> bool:
    """The first call starts the work. It waits for at most `within` seconds."""
    _start()
    return _ready.wait(within)


def _start() -> None:
    # Never released, so only the first caller gets it.
    if _begun.acquire(blocking=False):
        threading.Thread(target=_warm, name="warming", daemon=True).start()


def _warm() -> None:
    # In a process of its own, as the compiler would hold up this one's threads.
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-c", "from thirtyone.expert.precompile import precompile; precompile()"]
    if subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, check=False).returncode == 0:
        from thirtyone.expert.precompile import precompile

        precompile()
        _ready.set()
