"""Jobs for a worker process, which has to be able to import them."""

import os
import time
from contextlib import suppress

_running = []


def endless():
    """A long job that `count_endless` counts until it is dropped."""
    _running.append(None)
    try:
        while True:
            yield 1
    finally:
        _running.pop()


def count_endless():
    return len(_running)


def stall_in_mid_answer(sign):
    """Write one byte to the pipe for answers, write this process's id to the file `sign`, and hang."""
    for descriptor in range(3, 10):
        with suppress(OSError):
            os.write(descriptor, b"\xff")
    sign.write_text(str(os.getpid()))
    time.sleep(3600)


def count_and_fail(tally):
    with tally.open("a") as file:
        file.write("x")
    raise RuntimeError
