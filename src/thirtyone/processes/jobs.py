"""Calling functions in child processes. Functions, arguments and results are pickled."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import IO, Any

from thirtyone.processes.child import Child, take_pipes


class JobProcess(Child):
    """A Python process that calls one function at a time."""

    def __init__(self) -> None:
        super().__init__([sys.executable, "-P", "-m", __name__, *sys.path], _read_message)

    def submit(self, function: Callable[..., object], *arguments: object) -> Future[bytes]:
        """Queue a call. Pass the future's bytes to `outcome`."""
        return self.send(_message((function, arguments)))

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        return outcome(self.wait(self.submit(function, *arguments)))


class ProcessPool:
    """A `JobProcess` for each thread that calls it."""

    def __init__(self) -> None:
        self._processes: dict[int, JobProcess] = {}
        self._lock, self._closed = threading.Lock(), False

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        with self._lock:
            if self._closed:
                raise CancelledError
            thread = threading.get_ident()
            if thread not in self._processes:
                self._processes[thread] = JobProcess()
        return self._processes[thread].call(function, *arguments)

    def close(self) -> None:
        """Kill the processes, without waiting for their jobs."""
        with self._lock:
            self._closed = True
        for process in self._processes.values():
            process.kill()


def outcome(answer: bytes) -> Any:
    """Return what a job returned, or raise what it raised."""
    result, error = pickle.loads(answer)
    if error is not None:
        raise error
    return result


def _message(contents: object) -> bytes:
    pickled = pickle.dumps(contents)
    return len(pickled).to_bytes(8, "little") + pickled


def _read_message(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8), "little")
    pickled = pipe.read(size)
    return pickled if len(pickled) == size else b""


def _serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    while request := _read_message(requests):
        try:
            function, arguments = pickle.loads(request)
            answer = _message((function(*arguments), None))
        except Exception as error:
            error.add_note("In the worker process:\n" + "".join(traceback.format_tb(error.__traceback__)))
            answer = _message((None, error))
        answers.write(answer)
        answers.flush()


if __name__ == "__main__":
    sys.path[:] = sys.argv[1:]
    with suppress(BrokenPipeError, KeyboardInterrupt):
        _serve(*take_pipes())
    # An ordinary exit would wait for any thread that a job has started.
    os._exit(0)
