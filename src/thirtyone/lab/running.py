"""Turns entrants into bots. Every command loads a user's bot in this way, into a process that holds no other."""

from collections.abc import Iterator
from contextlib import contextmanager

from thirtyone.bots.builtin import Bot
from thirtyone.lab.bot_process import BotLimits, BotProcess
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, CannotStart, NoSuchFunction
from thirtyone.lab.hosted import HostedBot
from thirtyone.lab.programs import ProgramBot
from thirtyone.processes.memory import free_megabytes

# Each process takes three file descriptors, of which macOS allows 256.
MAX_PROCESSES = 64
# With less memory than this free, idle bots are stopped, but for the last few.
MIN_FREE_MEGABYTES, MIN_PROCESSES = 500, 4


class RunningBots:
    """The processes of users' bots. Each starts on first use, and is killed when this object is collected."""

    def __init__(self) -> None:
        self._processes: dict[Entrant, BotProcess] = {}  # the most recently used last
        self._broken: dict[Entrant, CannotStart] = {}

    def bot(self, entrant: Entrant, seed: int, limits: BotLimits | None = None) -> Bot:
        """Return an entrant's player for one seat in one game."""
        if entrant.builtin:
            return entrant.builtin.make(seed)
        if entrant in self._broken:
            raise self._broken[entrant]
        process = self._processes.pop(entrant, None)
        if process is None or process.child.killed:
            self._make_room()
            process = HostedBot(entrant.file, limits) if entrant.file else ProgramBot(entrant, limits)
        self._processes[entrant] = process
        return process.for_seat(seed)

    def _make_room(self) -> None:
        while len(self._processes) >= (MAX_PROCESSES if free_megabytes() > MIN_FREE_MEGABYTES else MIN_PROCESSES):
            self._processes.pop(next(iter(self._processes))).kill()

    def recover(self, entrant: Entrant, error: BotError) -> str:
        """Prepare for the next game of a bot that has failed, and return the details of the failure."""
        if isinstance(error, CannotStart):
            self._broken[entrant] = error
        # A program that has written something wrong may have more lines waiting, so it starts afresh.
        printed = self._processes.pop(entrant).kill() if entrant.command and entrant in self._processes else ""
        return error.details or printed


_running = RunningBots()


def load(entrant: Entrant, seed: int, running: RunningBots = _running) -> Bot:
    """Return an entrant's player for one seat in one game, with no limits. A failure to load stops the command."""
    with load_errors(entrant):
        return running.bot(entrant, seed)


@contextmanager
def load_errors(entrant: Entrant) -> Iterator[None]:
    """Turn a mistyped function into a `ValueError`, and any other failure to load into a `BotFailure`."""
    try:
        yield
    except NoSuchFunction as error:
        raise ValueError(f"{entrant.name}: {error.why}") from None
    except BotError as error:
        raise error.of(entrant.name) from None
