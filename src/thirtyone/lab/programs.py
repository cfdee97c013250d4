"""A bot that is a program in any language: it reads a view as a line of JSON, and writes a move."""

import sys
from math import inf
from typing import Any

import msgspec

from thirtyone.bots.builtin import Bot
from thirtyone.engine.view import View
from thirtyone.lab.bot_process import BotLimits, BotProcess
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, CannotStart
from thirtyone.lab.watchdog import STALL_SECONDS

# A program cannot report when it has loaded, so its first answer may take this much longer.
START_SECONDS = 20.0
FLUSH = "A program must end each move with a newline, and flush its output."


class ProgramBot(BotProcess):
    def __init__(self, entrant: Entrant, limits: BotLimits | None) -> None:
        super().__init__(entrant.command, limits, entrant.path.parent if entrant.path else None)
        self._name, self._has_answered = entrant.name, False
        self._move_time = limits.move_time if limits else STALL_SECONDS

    def for_seat(self, seed: int) -> Bot:
        return self._move

    def _move(self, view: View) -> str:
        answer = self.child.send(view_as_json(view) + b"\n")
        seconds = self._move_time + (START_SECONDS if self.limits and not self._has_answered else 0)
        try:
            line = self.read_line(answer, seconds)
        except TimeoutError:
            if self.limits and self._has_answered:
                raise BotError(f"took over {seconds:g} s for a move", self.kill()) from None
            if self.limits:
                raise CannotStart(f"gave no first answer in {seconds:g} s", self.kill(), FLUSH) from None
            print(f"Still waiting for {self._name} after {seconds:g} s. {FLUSH}", file=sys.stderr)
            self._move_time = inf
            line = self.read_line(answer, inf)
        self._has_answered = True
        # A move may also be written as a JSON string.
        return line.strip('"')


def view_as_json(view: View) -> bytes:
    """Write a View with the names that it has in Python."""
    fields = view._asdict() | {
        "rules": view.rules.to_dict(),
        "events": [event._asdict() for event in view.events],
        "results": [result._asdict() | {"scores": list(map(_score, result.scores))} for result in view.results],
        "score": _score(view.score),
        "face_up": view.face_up,
        "playing": view.playing,
        "lap": view.lap,
    }
    return msgspec.json.encode(fields, enc_hook=str)


def _score(score: Any) -> Any:
    return score and score._asdict()
