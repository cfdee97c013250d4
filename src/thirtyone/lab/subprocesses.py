"""Plays a programmer's bot in a child process of each thread of a Dask worker.

Dask itself draws from the `random` module that is seeded for the bot, which would change the games. Children also
play in parallel, and a bot that crashes its process does not take the worker with it.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, NoReturn

from thirtyone.lab.child import SAME_HASHES, descendants, end_all

DIED = "a worker process died: a bot ended it, crashed it or ran out of memory"

_children: dict[int, subprocess.Popen[bytes]] = {}


def in_subprocess(function: Callable[..., Any], *arguments: object) -> Any:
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
        _send(child.stdin, (function, arguments))
        answer = pickle.load(child.stdout)
    except (EOFError, OSError):
        raise OSError(DIED) from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Give standard input and output, and put them out of a bot's reach, so that it can read and print as it likes."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, answers


def leave() -> NoReturn:
    """End this worker at once, with the bots that it has started."""
    end_all(descendants(os.getpid()))
    os._exit(1)


def _serve() -> None:
    requests, answers = take_pipes()

    def next_request() -> Any:
        try:
            return pickle.load(requests)
        except EOFError:
            leave()

    # Reading goes on during play, so that even a looping bot ends with its worker.
    reader = ThreadPoolExecutor(1)
    coming = reader.submit(next_request)
    try:
        while True:
            (function, arguments), coming = coming.result(), reader.submit(next_request)
            try:
                _send(answers, function(*arguments))
            except Exception as error:
                _send(answers, error)
    finally:
        leave()


if __name__ == "__main__":
    _serve()
