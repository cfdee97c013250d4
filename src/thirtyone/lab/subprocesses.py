"""Plays a programmer's bot in a child process of each thread of a Dask worker.

Dask itself draws from the `random` module that is seeded for the bot, which would change the games. Children also
play in parallel, and a bot that crashes its process does not take the worker with it.
"""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from thirtyone.lab.match import Match, Tally
from thirtyone.lab.playing import play_stretch

# A bot that walks over a set of cards would otherwise play differently in each process.
SAME_HASHES = {"PYTHONHASHSEED": "0"}
DIED = "a worker process died: a bot ended it, crashed it or ran out of memory"

_children: dict[int, subprocess.Popen[bytes]] = {}


def play_in_subprocess(match: Match, first: int, count: int) -> Tally:
    thread = threading.get_ident()
    if thread not in _children or _children[thread].poll() is not None:
        _children[thread] = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | SAME_HASHES,
        )
    child = _children[thread]
    assert child.stdin and child.stdout
    try:
        _send(child.stdin, (match, first, count))
        answer: Tally | Exception = pickle.load(child.stdout)
    except (EOFError, OSError):
        raise OSError(DIED) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # The pipes are not for the bot to read or print to.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def next_request() -> tuple[Match, int, int]:
        try:
            request: tuple[Match, int, int] = pickle.load(requests)
        except EOFError:
            os._exit(0)
        return request

    # Reading goes on during play, so that even a looping bot ends with its worker.
    reader = ThreadPoolExecutor(1)
    coming = reader.submit(next_request)
    try:
        while True:
            request, coming = coming.result(), reader.submit(next_request)
            try:
                _send(answers, play_stretch(*request))
            except Exception as error:
                _send(answers, error)
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve()
