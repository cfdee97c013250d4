"""A Python bot in a process of its own, where it can be timed and can harm neither the game nor its opponent."""

import json
import pickle
import sys
import weakref
from contextlib import suppress
from itertools import count
from math import inf
from typing import Any

from thirtyone.bots.builtin import Bot
from thirtyone.engine.view import View
from thirtyone.lab.bot_process import BotLimits, BotProcess
from thirtyone.lab.entrants import PythonFile
from thirtyone.lab.errors import BotError, CannotStart, NoSuchFunction

# Within one move, this much may be spent on importing, compiling and instantiating.
LOAD_SECONDS = 60.0


class HostedBot(BotProcess):
    """The client of a `lab.host` process."""

    def __init__(self, file: PythonFile, limits: BotLimits | None) -> None:
        super().__init__([sys.executable, "-P", "-m", "thirtyone.lab.host"], limits)
        self._numbers = count()
        self._finished: list[int] = []  # the players that the host can forget
        try:
            self._call((file, limits is None), "loading")
        except BotError as error:
            self.kill()
            if isinstance(error, CannotStart):
                raise
            raise CannotStart("could not be loaded", error.details, f"it {error}") from None

    def for_seat(self, seed: int) -> Bot:
        number, before = next(self._numbers), None

        def bot(view: View) -> str:
            nonlocal before
            request = number, seed, _delta(view, before) if before else view, self._finished.copy()
            before = view
            self._finished.clear()
            return self._call(request, "moving")

        weakref.finalize(bot, self._finished.append, number)
        return bot

    def _call(self, request: object, clock: str) -> str:
        """Send a request and return the move. The host says which of two clocks runs meanwhile."""
        allowed = {"moving": self.limits.move_time, "loading": LOAD_SECONDS} if self.limits else {}
        spent, sent = {"moving": 0.0, "loading": 0.0}, pickle.dumps(request)
        while True:
            began, answer = self.child.waited, None
            try:
                line = self.read_line(self.child.send(sent), allowed.get(clock, inf) - spent[clock])
            except TimeoutError:
                task = "to load" if clock == "loading" else "for a move"
                raise BotError(f"took over {allowed[clock]:g} s {task}", self.kill()) from None
            spent[clock] += self.child.waited - began
            with suppress(ValueError):
                answer = json.loads(line)
            match answer:
                case ["moving" | "loading" as clock]:
                    sent = b""
                case ["move", str(move)]:
                    return move
                case ["missing", str(why)]:
                    raise NoSuchFunction(why)
                case ["unloadable", str(summary), str(details), str(why)]:
                    raise CannotStart(summary, details, why)
                case ["failed", str(summary), str(details), str(why)]:
                    raise BotError(summary, details, why)
                case _:
                    raise BotError("wrote to a file that it had not opened", self.kill())


def _delta(view: View, before: View) -> Any:
    """Omit from a view what the player has been sent before, which would cost more than all the rest."""
    delta: Any = view
    events, results = view.events.since(len(before.events)), view.results.since(len(before.results))
    return delta._replace(rules=None, events=events, results=results)
