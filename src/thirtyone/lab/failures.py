"""Asks a programmer's bot for its moves, and tells them what went wrong in it, and where."""

import random
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import quote
from thirtyone.engine.legality import IllegalMove
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, BotFailure
from thirtyone.lab.programs import FLUSH
from thirtyone.lab.python_files import NoSuchBot

STALL_SECONDS = 5.0


def load(entrant: Entrant, seed: int) -> Bot:
    try:
        return entrant.make(seed)
    except NoSuchBot:
        raise
    except BotError as error:
        raise error.of(entrant.name) from None
    except (Exception, SystemExit) as error:
        raise BotFailure(f"{entrant.name} could not be loaded", own_traceback(error), None) from None


def ask(bot: Bot, view: View) -> str:
    try:
        move: object = bot(view)
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        raise BotError(f"raised {type(error).__name__}", own_traceback(error)) from None
    if not isinstance(move, str):
        raise BotError(f"returned {quote(move)} instead of one of view.legal_moves")
    return move


def play_for(game: Game, bot: Bot) -> None:
    """Make the bot's move for the seat whose turn it is."""
    move = ask(bot, game.view(game.turn))
    try:
        game.play(move)
    except IllegalMove as error:
        raise BotError(f"played {quote(move)}", why=str(error)) from None


def seed_libraries(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed >> 32)


def own_traceback(error: BaseException) -> str:
    """Format a traceback without our frames above the bot's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith("thirtyone."):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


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
