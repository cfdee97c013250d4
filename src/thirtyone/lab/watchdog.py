"""Shows where a Python bot is when it seems to hang and has no time limit."""

import faulthandler
import time
from math import inf

from thirtyone.bots.builtin import Bot
from thirtyone.engine.view import View
from thirtyone.lab.failures import ask

STALL_SECONDS = 5.0


class Watchdog:
    """Dumps the stack through `faulthandler`, once, when a move takes `STALL_SECONDS`. Play goes on."""

    def __init__(self, enabled: bool = True) -> None:
        self._due = inf if enabled else -inf  # when the dump is made; once that is past, the watchdog does nothing

    def ask(self, bot: Bot, view: View) -> str:
        """Ask for a move. The watchdog stays armed until `disarm` is called."""
        self._arm()
        return ask(bot, view)

    def on_loading(self, loading: bool) -> None:
        if loading:
            self.disarm()
        else:
            self._arm()

    def disarm(self) -> None:
        if time.monotonic() < self._due < inf:
            self._due = inf
            faulthandler.cancel_dump_traceback_later()

    def _arm(self) -> None:
        now = time.monotonic()
        # Setting the timer costs more than a typical move, so it may be up to a second out.
        if now < self._due and abs(now + STALL_SECONDS - self._due) > 1:
            self._due = now + STALL_SECONDS
            faulthandler.dump_traceback_later(STALL_SECONDS)
