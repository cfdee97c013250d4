"""A child process that answers requests over its standard input and output."""

import os
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from math import inf
from pathlib import Path
from queue import SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from typing import IO, Any

from thirtyone.processes.lifetime import start, stop
from thirtyone.processes.memory import MemoryLimit, lift_limit

POLL_SECONDS = 0.02
# How long to wait for what a process wrote just before it exited.
DRAIN_SECONDS = 0.5

Reader = Callable[[IO[bytes]], bytes]
_Requests = SimpleQueue[tuple[bytes, Future[bytes]] | None]


class ChildDied(Exception):
    """The process can no longer answer. The message completes a sentence that begins with its name."""


class Child:
    """A process that answers requests in order, and is killed when this object is collected.

    `read` reads one answer, and returns no bytes at the end of the stream. With `capture`, the end of the process's
    standard error is kept for `printed` and is not shown. A thread does all reading and writing, so that a process
    which stalls in mid-answer blocks nobody. A process that uses more than `megabytes` of memory is killed.
    """

    def __init__(
        self,
        command: Sequence[str],
        read: Reader,
        capture: bool = False,
        cwd: Path | None = None,
        megabytes: int | None = None,
    ) -> None:
        # With random hashes, a bot that iterates over a set of cards would play differently in each process.
        environment = os.environ | {"PYTHONHASHSEED": "0"}
        errors = PIPE if capture else None
        self._process = start(command, stdin=PIPE, stdout=PIPE, stderr=errors, env=environment, cwd=cwd)
        self._limit = MemoryLimit(self._process.pid, megabytes) if megabytes else None
        self._requests: _Requests = SimpleQueue()
        self._finalizer = weakref.finalize(self, _close, self._process, self._requests)
        self._errors: deque[bytes] = deque(maxlen=40)
        self._listener = _in_thread(_keep_errors, self._process.stderr, self._errors)
        self.waited = 0.0  # the seconds spent in `wait` so far
        _in_thread(_exchange, self._process, self._requests, read, self._limit)

    @property
    def killed(self) -> bool:
        return not self._finalizer.alive

    def kill(self) -> None:
        """Kill the process and all that it started. Unanswered requests fail with `ChildDied`."""
        self._finalizer()

    def printed(self) -> str:
        """Return the last lines that a killed process wrote to its standard error."""
        self._listener.join(DRAIN_SECONDS)
        return b"".join(list(self._errors)).decode(errors="replace")

    def send(self, request: bytes) -> Future[bytes]:
        """Queue a request, and return its future answer. An empty request only reads one more answer."""
        answer: Future[bytes] = Future()
        self._requests.put((request, answer))
        return answer

    def wait(self, answer: Future[bytes], seconds: float = inf) -> bytes:
        """Return an answer when it comes. Raise `TimeoutError` after `seconds`, or `ChildDied`."""
        deadline = self.waited + seconds
        while self._process.poll() is None:
            began, step = time.monotonic(), min(POLL_SECONDS, deadline - self.waited)
            try:
                return answer.result(step)
            except TimeoutError:
                # The last wait has no length, so an answer that has just come is still taken.
                if step <= 0:
                    raise
            finally:
                # Any more than this was spent suspended, as by Ctrl-Z, and the child may have been suspended too.
                self.waited += min(time.monotonic() - began, step)
        # It may have written several answers before it exited, and a kill would drop all after this one.
        with suppress(TimeoutError):
            return answer.result(DRAIN_SECONDS)
        # Something that the process started is holding the pipe open.
        self.kill()
        raise _death(self._process.returncode, self._limit)


def _death(status: int | None, limit: MemoryLimit | None) -> ChildDied:
    if limit and limit.exceeded:
        return ChildDied(f"used over {limit.megabytes} MB of memory")
    return ChildDied("closed its output" if status is None else f"exited with status {status}")


def _in_thread(function: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _close(process: "Popen[bytes]", requests: _Requests) -> None:
    requests.put(None)
    lift_limit(process.pid)
    stop(process)


def _exchange(process: Any, requests: _Requests, read: Reader, limit: MemoryLimit | None) -> None:
    with suppress(OSError), process.stdin, process.stdout:
        for request, answer in iter(requests.get, None):
            if not answer.set_running_or_notify_cancel():
                continue
            # Whatever goes wrong, the waiting caller must hear of it.
            with suppress(Exception):
                process.stdin.write(request)
                process.stdin.flush()
                if reply := read(process.stdout):
                    answer.set_result(reply)
                    continue
            with suppress(TimeoutExpired):
                process.wait(DRAIN_SECONDS)
            answer.set_exception(_death(process.returncode, limit))


def _keep_errors(pipe: IO[bytes] | None, lines: deque[bytes]) -> None:
    if pipe:
        with pipe:
            while line := pipe.readline(1000):
                lines.append(line)


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In a child, return the pipes for requests and answers, and move them out of reach of `input` and `print`."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers
