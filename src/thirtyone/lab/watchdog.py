"""Tells a programmer where their bot is when it seems to hang in the arena, which has no time limit."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from thirtyone.lab.entrants import Entrant
from thirtyone.lab.programs import FLUSH

STALL_SECONDS = 5.0


class Watchdog:
    """Shows where a bot is when one move takes very long. The bot may only be slow, so play goes on."""

    def __init__(self) -> None:
        self.deciding: tuple[Entrant, int, int] | None = None  # a bot, the game and the decision

    @contextmanager
    def watching(self) -> Iterator["Watchdog"]:
        stop = threading.Event()
        threading.Thread(target=self._watch, args=(threading.get_ident(), stop), daemon=True).start()
        try:
            yield self
        finally:
            stop.set()

    def _watch(self, thread: int, stop: threading.Event) -> None:
        before = None
        while not stop.wait(STALL_SECONDS):
            if before and before == self.deciding:
                (bot, game, _), stack = before, _bots_stack(sys._current_frames().get(thread))
                if bot.command or stack:
                    said = f"{bot.name} has spent over {STALL_SECONDS:g} s on one move in game {game}."
                    where = f"{FLUSH}\n" if bot.command else f"It is at:\n{stack}"
                    print(said, "Ctrl-C stops the match.", where, end="", file=sys.stderr, flush=True)
                    return
            before = self.deciding


def _bots_stack(frame: FrameType | None) -> str:
    frames = []
    while frame and not frame.f_globals.get("__name__", "").startswith("thirtyone.lab."):
        frames.append((frame, frame.f_lineno or frame.f_code.co_firstlineno))
        frame = frame.f_back
    return "".join(traceback.StackSummary.extract(reversed(frames)).format())
