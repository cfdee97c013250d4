"""Starts a Python process that calls the given functions in order: first any faults, then what is tested."""

import pickle
import subprocess
import sys
import zlib
from functools import partial
from pathlib import Path


def python(*steps):
    """Return the command for such a process. Each step is read only in its turn, so a fault can precede an import."""
    return [sys.executable, "-B", "-P", __file__, *(zlib.compress(pickle.dumps(step)).hex() for step in steps)]


def thirtyone(*arguments):
    """Return the step that runs the command line."""
    from thirtyone.cli import main

    return partial(main, list(map(str, arguments)))


def succeeding(step):
    """Do a step that ends by exiting, and go on if its status is 0."""
    try:
        step()
    except SystemExit as stopped:
        if stopped.code:
            raise


def run_capped(caps, *arguments, **options):
    """Run the command line under the system's limits."""
    from harness.faults import capped

    return run(capped(caps), thirtyone(*arguments), **options)


def run(*steps, **options):
    return subprocess.run(python(*steps), capture_output=True, timeout=120, **{"encoding": "utf-8"} | options)


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parent.parent))
    for written in sys.argv[1:]:
        pickle.loads(zlib.decompress(bytes.fromhex(written)))()
