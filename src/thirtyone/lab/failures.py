"""Asking a user's bot for a move, with whatever goes wrong turned into a `BotError`."""

import traceback
from pathlib import Path

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import quote
from thirtyone.engine.legality import IllegalMove
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.lab.errors import BotError

_NOT_THE_BOTS_FILES = str(Path(__file__).parent), "<frozen importlib"


def ask(bot: Bot, view: View) -> str:
    try:
        move: object = bot(view)
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        raise raised(error) from None
    if not isinstance(move, str):
        raise BotError(f"returned {quote(move)} instead of one of view.legal_moves")
    return move


def play_for(game: Game, bot: Bot) -> View:
    """Make the bot's move for the seat whose turn it is, and return the view that it was shown."""
    view = game.view(game.turn)
    move = ask(bot, view)
    try:
        game.play(move)
    except IllegalMove as error:
        raise BotError(f"played {quote(move)}", why=str(error)) from None
    return view


def raised(error: BaseException) -> BotError:
    """Describe an exception from a bot's code, with a traceback that omits the frames which called the bot."""
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(_NOT_THE_BOTS_FILES)]
    return BotError(f"raised {type(error).__name__}", "".join(trace.format()))
