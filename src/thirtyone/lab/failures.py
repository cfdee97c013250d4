"""Tells a programmer what went wrong in their bot, and where."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import quote
from thirtyone.lab.entrants import Entrant, NoSuchBot
from thirtyone.lab.match import BotFailure

STALL_SECONDS = 5.0


def load(entrant: Entrant, seed: int) -> Bot:
    try:
        return entrant.make(seed)
    except NoSuchBot:
        raise
    except (Exception, SystemExit) as error:
        raise BotFailure(f"{entrant.name} could not be loaded", own_traceback(error), None) from None


def own_traceback(error: BaseException) -> str:
    """Format a traceback without our frames above the bot's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith("thirtyone."):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def not_a_move(answer: object) -> str:
    return f"returned {quote(answer)} instead of one of view.legal_moves"


class Watchdog:
    """Shows where a bot is when one move takes very long. The bot may only be slow, so play goes on."""

    def __init__(self) -> None:
        self.deciding: tuple[str, int, int] | None = None  # a bot's name, the game and the decision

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
            if before and before == self.deciding and (stack := _bots_stack(sys._current_frames().get(thread))):
                name, game, _ = before
                said = f"{name} has spent over {STALL_SECONDS:g} s on one move in game {game}. Ctrl-C stops the match."
                print(f"{said} It is at:\n{stack}", end="", file=sys.stderr, flush=True)
                return
            before = self.deciding


def _bots_stack(frame: FrameType | None) -> str:
    frames = []
    while frame and not frame.f_globals.get("__name__", "").startswith("thirtyone.lab."):
        frames.append((frame, frame.f_lineno or frame.f_code.co_firstlineno))
        frame = frame.f_back
    return "".join(traceback.StackSummary.extract(reversed(frames)).format())
