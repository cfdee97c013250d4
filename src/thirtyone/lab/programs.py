"""Plays a bot that is a program in any language: it reads a View as a line of JSON, and writes a move."""

from collections.abc import Sequence
from typing import Any

import msgspec

from thirtyone.engine.view import View
from thirtyone.lab.child import Child, Late
from thirtyone.lab.errors import BotError, CannotStart

# A program cannot say when it has loaded, so its first answer may take this much longer.
START_SECONDS = 20.0
FLUSH = "A program must end each move with a newline, and flush its output."


class ProgramBot:
    """One process plays every seat and game of its program, as starting one would take longer than a game."""

    def __init__(self, command: Sequence[str], move_time: float | None = None) -> None:
        self._child, self._move_time = Child(command, quiet=move_time is not None), move_time
        self._has_answered = False

    @property
    def has_ended(self) -> bool:
        return self._child.has_ended

    def for_seat(self, seed: int) -> "ProgramBot":
        return self

    def end(self) -> str:
        return self._child.end()

    def __call__(self, view: View) -> str:
        seconds = self._move_time and self._move_time + (0 if self._has_answered else START_SECONDS)
        try:
            line = self._child.ask(view_as_json(view) + b"\n", seconds)
        except Late:
            if self._has_answered:
                raise BotError(f"took over {seconds:g} s for a move", self.end()) from None
            raise CannotStart(f"gave no first answer in {seconds:g} s", self.end(), FLUSH) from None
        self._has_answered = True
        # A move that is written as a JSON string is as good.
        return line.strip('"')


_running: dict[tuple[tuple[str, ...], bytes], ProgramBot] = {}


def program_for_match(command: tuple[str, ...], match_id: bytes) -> ProgramBot:
    """Give the process that plays a command's games in this match, and start it if there is none yet."""
    if (command, match_id) not in _running:
        _running[command, match_id] = ProgramBot(command)
    return _running[command, match_id]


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
