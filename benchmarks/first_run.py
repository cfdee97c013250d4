"""Times first matches, each with an empty cache, from the start of the process. Run: python benchmarks/first_run.py

The first sign is the line that says that compiling has begun. A match with `expert` has two games, so that its time is
the wait before the games begin. The others are of the default size.
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

MATCHES = (
    "steady greedy",
    "steady beginner --rules widow --players 9",
    "expert steady --games 2",
    "expert steady --rules widow --games 2",
)

if __name__ == "__main__":
    for match in MATCHES:
        with TemporaryDirectory() as cache:
            command, began = [sys.executable, "-m", "thirtyone", "arena", *match.split()], time.perf_counter()
            settings = os.environ | {"NUMBA_CACHE_DIR": cache}
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=settings) as process:
                process.stderr.readline()
                sign = time.perf_counter() - began
                process.stderr.read()
            assert process.returncode == 0
            print(f"{match:45}first sign {sign:.1f} s, verdict {time.perf_counter() - began:.1f} s", flush=True)
