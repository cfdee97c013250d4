"""What the processes of Python bots and of program bots have in common."""

from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from thirtyone.bots.builtin import Bot
from thirtyone.lab.errors import BotError, CannotStart
from thirtyone.processes.child import Child, ChildDied

MAX_LINE = 100_000


class BotLimits(NamedTuple):
    move_time: float  # in seconds
    megabytes: int = 1024


class BotProcess:
    """One process that plays every seat and game of a bot. Under `limits`, what it prints is kept and not shown."""

    def __init__(self, command: Sequence[str], limits: BotLimits | None, cwd: Path | None = None) -> None:
        self.limits = limits
        capture, megabytes = limits is not None, limits.megabytes if limits else None
        try:
            self.child = Child(command, lambda pipe: pipe.readline(MAX_LINE), capture, cwd, megabytes)
        except OSError as error:
            raise CannotStart("could not be started", why=error.strerror or str(error)) from None

    def for_seat(self, seed: int) -> Bot:
        """Return the player of one seat in one game."""
        raise NotImplementedError

    def kill(self) -> str:
        """Kill the process, and return the last lines that it printed."""
        self.child.kill()
        return self.child.printed()

    def read_line(self, answer: Future[bytes], seconds: float) -> str:
        try:
            return self.child.wait(answer, seconds).decode("utf-8-sig", "replace").strip()
        except ChildDied as error:
            raise BotError(str(error), self.kill()) from None
