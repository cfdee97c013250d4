"""The process in which a Python bot plays. `HostedBot` is the other end.

Requests are pickled. Answers are lines of JSON, so that nothing which a bot writes is ever run.
"""

import json
import os
import pickle
from contextlib import suppress
from functools import reduce
from typing import IO, Any

from thirtyone.bots.builtin import Bot
from thirtyone.engine.history import History
from thirtyone.engine.view import View
from thirtyone.lab.errors import BotError, NoSuchFunction
from thirtyone.lab.failures import raised
from thirtyone.lab.python_files import PythonBot
from thirtyone.lab.watchdog import Watchdog
from thirtyone.processes.child import take_pipes

MAX_DETAILS = 8000


class _Host:
    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self._requests, self._answers = requests, answers
        self._players: dict[int, tuple[Bot, View]] = {}  # each with the last view that it saw

    def serve(self) -> None:
        file, watched = pickle.load(self._requests)
        self._watchdog = Watchdog(enabled=watched)
        try:
            bot = PythonBot(file, self._on_loading)
        except NoSuchFunction as error:
            return self._answer("missing", error.why)
        except BotError as error:
            return self._fail("unloadable", error)
        self._watchdog.disarm()
        self._answer("move", "")
        while True:
            try:
                self._answer("move", self._move(bot, *pickle.load(self._requests))[:200])
            except BotError as error:
                self._fail("failed", error)

    def _move(self, bot: PythonBot, number: int, seed: int, view: View, finished: list[int]) -> str:
        for each in finished:
            self._players.pop(each, None)
        player, before = self._players.get(number) or (bot.for_seat(seed), None)
        view = _apply_delta(view, before) if before else view
        self._players[number] = player, view
        try:
            return self._watchdog.ask(player, view)
        except BotError:
            raise
        except BaseException as error:
            raise raised(error) from None
        finally:
            self._watchdog.disarm()

    def _on_loading(self, loading: bool) -> None:
        self._watchdog.on_loading(loading)
        self._answer("loading" if loading else "moving")

    def _fail(self, kind: str, error: BotError) -> None:
        self._answer(kind, error.summary, error.details[-MAX_DETAILS:], error.why)

    def _answer(self, *words: str) -> None:
        self._answers.write(json.dumps(words).encode() + b"\n")
        self._answers.flush()


def _apply_delta(delta: Any, before: View) -> Any:
    events = reduce(History.then, delta.events, before.events)
    results = reduce(History.then, delta.results, before.results)
    return delta._replace(rules=before.rules, events=events, results=results)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _Host(*take_pipes()).serve()
    # An ordinary exit would wait for any thread that the bot has started.
    os._exit(0)
