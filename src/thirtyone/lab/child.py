"""Talks to a bot's process, and ends it if an answer is late."""

import atexit
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from thirtyone.lab.errors import BotError, CannotStart

MAX_LINE = 100_000
# A bot that walks over a set of cards would otherwise play differently in each process.
SAME_HASHES = {"PYTHONHASHSEED": "0"}


class Late(Exception):
    """The process gave no answer in time, and has been ended."""


class Child:
    """A process that answers each request with lines. If it is `quiet`, what else it prints is kept for a failure."""

    def __init__(self, command: Sequence[str], quiet: bool) -> None:
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if quiet else None,
                env=os.environ | SAME_HASHES,
                # Ctrl-C is meant for the command, and must not look like the bot's failure.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise CannotStart("could not be started", why=error.strerror or str(error)) from None
        self._due: float | None = None
        self._late, self._ended = False, threading.Event()
        self._printed: deque[bytes] = deque(maxlen=40)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        threading.Thread(target=self._keep_time, daemon=True).start()
        atexit.register(self.end)

    @property
    def has_ended(self) -> bool:
        return self._ended.is_set()

    def ask(self, request: bytes, seconds: float | None) -> str:
        """Send a request, which may be empty, and give the next line."""
        assert self._process.stdin and self._process.stdout
        self._due, line = None if seconds is None else time.monotonic() + seconds, b""
        with suppress(OSError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
            line = self._process.stdout.readline(MAX_LINE)
        self._due = None
        if self._late:
            raise Late
        if not line:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            status = self._process.returncode
            raise BotError("closed its output" if status is None else f"exited with status {status}", self.end())
        return line.decode("utf-8-sig", "replace").strip()

    def end(self) -> str:
        """End the process with all that it started, and give the last lines that it printed."""
        if not self._ended.is_set():
            self._ended.set()
            atexit.unregister(self.end)
            if self._process.returncode is None:
                end_all(descendants(self._process.pid))
            if sys.platform != "win32":
                # The group also holds those whose parents have exited.
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
        self._listener.join(1)
        return b"".join(list(self._printed)).decode(errors="replace")

    def _listen(self) -> None:
        while self._process.stderr and (line := self._process.stderr.readline(1000)):
            self._printed.append(line)

    def _keep_time(self) -> None:
        while not self._ended.wait(0.02):
            if (due := self._due) is not None and time.monotonic() > due:
                self._late = True
                self.end()


def descendants(pid: int) -> list[Any]:
    # A game in the terminal seldom needs psutil, so it is loaded late.
    import psutil

    try:
        return list(psutil.Process(pid).children(recursive=True))
    except psutil.Error:
        return []


def end_all(processes: list[Any]) -> None:
    import psutil

    for process in processes:
        with suppress(psutil.Error):
            process.kill()
