"""Running our code in a process that the system stops if it takes too much."""

import subprocess
import sys

import pytest

# Seconds of CPU, which a busy machine does not use up, and bytes of memory.
MODEST = {"CPU": 4, "DATA": 150_000_000}


def capping(caps):
    """Python that puts these limits, named without their RLIMIT_, on the process that runs it."""
    if sys.platform != "linux":
        pytest.skip("only Linux enforces all of these limits")
    return "import resource\n" + "".join(
        f"resource.setrlimit(resource.RLIMIT_{name}, ({cap}, {cap}))\n" for name, cap in caps.items()
    )


def run_capped(caps, *arguments, code="from thirtyone.cli import main; main()", **options):
    command = [sys.executable, "-B", "-c", capping(caps) + code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)
