"""Plays a Python bot in a process of its own, where it can be timed, and can harm neither the game nor its opponent.

Requests are pickled. Answers are lines of JSON, so that nothing a bot writes is ever run.
"""

import builtins
import json
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from typing import IO, Any

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import quote
from thirtyone.engine.history import History
from thirtyone.engine.view import View
from thirtyone.lab.child import Child, Late
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, CannotStart
from thirtyone.lab.failures import ask, own_traceback, seed_libraries
from thirtyone.lab.python_files import NoSuchBot
from thirtyone.lab.subprocesses import take_pipes

# Within one move, this much may go on importing, compiling, and making an instance.
LOAD_SECONDS = 60.0
MOST_DETAILS = 8000


class HostedBot:
    def __init__(self, entrant: Entrant, move_time: float) -> None:
        self._child = Child([sys.executable, "-P", "-m", __name__], quiet=True)
        self._move_time = move_time
        try:
            self._call(entrant, LOAD_SECONDS)
        except BotError as error:
            self.end()
            raise CannotStart("could not be loaded", error.details, f"it {error}") from None

    @property
    def has_ended(self) -> bool:
        return self._child.has_ended

    def end(self) -> str:
        return self._child.end()

    def for_seat(self, seed: int) -> Bot:
        before: View | None = None

        def bot(view: View) -> str:
            nonlocal before
            request, before = (None, _news(view, before)) if before else (seed, view), view
            return self._call(request, self._move_time)

        return bot

    def _call(self, request: object, seconds: float) -> str:
        left, clock, sent = {"moving": seconds, "loading": LOAD_SECONDS}, "moving", pickle.dumps(request)
        while True:
            began = time.monotonic()
            try:
                line = self._child.ask(sent, left[clock])
            except Late:
                deed = f"{LOAD_SECONDS:g} s to load" if clock == "loading" else f"{seconds:g} s for a move"
                raise BotError(f"took over {deed}", self.end()) from None
            left[clock] -= time.monotonic() - began
            answer = None
            with suppress(ValueError):
                answer = json.loads(line)
            match answer:
                case ["moving" | "loading" as clock]:
                    sent = b""
                case ["move", str(move)]:
                    return move
                case ["failed", str(deed), str(details)]:
                    raise BotError(deed, details)
                case _:
                    raise BotError("wrote to a file that it had not opened", self.end())


def _news(view: View, before: View) -> Any:
    """Leave out of a View what the same seat has been sent before, which would cost more than all the rest."""
    changed: Any = view
    events, results = view.events.since(len(before.events)), view.results.since(len(before.results))
    return changed._replace(rules=None, events=events, results=results)


def _whole(news: Any, before: View) -> Any:
    events, results = (
        reduce(History.then, news.events, before.events),
        reduce(History.then, news.results, before.results),
    )
    return news._replace(rules=before.rules, events=events, results=results)


class _Host:
    """This is the other side, in the bot's process."""

    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self._requests, self._answers = requests, answers
        self._seats: dict[int | None, tuple[Bot, View]] = {}
        self._loading, self._hears_numba = 0, False

    def serve(self) -> None:
        self._stop_the_clock_for_imports()
        entrant = pickle.load(self._requests)
        with self._reporting():
            self._load(entrant)
            self._say("move", "")
        with suppress(EOFError):
            while True:
                seed, view = pickle.load(self._requests)
                with self._reporting():
                    self._say("move", self._move(entrant, seed, view)[:200])

    def _load(self, entrant: Entrant) -> None:
        with self._clock_stopped():
            seed_libraries(0)
            try:
                entrant.make(0)
            except NoSuchBot as error:
                raise BotError(f"has no function {quote(entrant.function)}", str(error)) from None

    def _move(self, entrant: Entrant, seed: int | None, view: View) -> str:
        if seed is None:
            bot, before = self._seats[view.seat]
            view = _whole(view, before)
        else:
            seed_libraries(seed)
            with self._clock_stopped():
                bot = entrant.make(seed)
        self._seats[view.seat] = bot, view
        return ask(bot, view)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            self._say("failed", error.deed, error.details[-MOST_DETAILS:])
        except BaseException as error:
            self._say("failed", f"raised {type(error).__name__}", own_traceback(error)[-MOST_DETAILS:])

    def _say(self, *words: str) -> None:
        self._answers.write(json.dumps(words).encode() + b"\n")
        self._answers.flush()

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        self._count_loading(1)
        try:
            yield
        finally:
            self._count_loading(-1)

    def _count_loading(self, change: int) -> None:
        """Count nested imports and compilations, so that only the outermost one switches the clock."""
        if threading.current_thread() is threading.main_thread():
            was_loading = self._loading > 0
            self._loading += change
            if was_loading != (self._loading > 0):
                self._say("loading" if self._loading else "moving")

    def _stop_the_clock_for_imports(self) -> None:
        plain_import = builtins.__import__

        def timed_apart(name: str, *more: Any, **named: Any) -> Any:
            if name in sys.modules:
                return plain_import(name, *more, **named)
            with self._clock_stopped():
                module = plain_import(name, *more, **named)
                self._stop_the_clock_for_numba()
                return module

        builtins.__import__ = timed_apart

    def _stop_the_clock_for_numba(self) -> None:
        event = sys.modules.get("numba.core.event")
        if self._hears_numba or not hasattr(event, "register"):
            return
        self._hears_numba, count = True, self._count_loading

        class Compiling(event.Listener):  # type: ignore[misc, name-defined]
            def on_start(self, _: object) -> None:
                count(1)

            def on_end(self, _: object) -> None:
                count(-1)

        # Numba holds this lock while it compiles, and while it loads from its cache.
        event.register("numba:compiler_lock", Compiling())  # type: ignore[union-attr]


if __name__ == "__main__":
    _Host(*take_pipes()).serve()
    # A thread of the bot's must not keep the process alive.
    os._exit(0)
