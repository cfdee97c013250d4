"""Asks a programmer's bot for its moves, and tells them what went wrong in it, and where."""

import random
import sys
import traceback

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import quote
from thirtyone.engine.legality import IllegalMove
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, BotFailure
from thirtyone.lab.python_files import NoSuchBot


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
    # The spec has a module's true name even when it runs as "__main__", as the host of a tournament's bot does.
    while frames and getattr(frames.tb_frame.f_globals.get("__spec__"), "name", "").startswith("thirtyone."):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
