"""The ways in which a bot fails."""

from typing import Any


class BotError(Exception):
    """A bot gave no legal move.

    `summary` completes a sentence that begins with the bot's name, as "raised KeyError" does. `why` explains it, and
    `details` is a traceback or what the bot printed.
    """

    def __init__(self, summary: str, details: str = "", why: str = "") -> None:
        self.summary, self.details, self.why = summary, details, why.removesuffix(".")
        super().__init__(self._sentence())

    def of(self, name: str, where: str = "", record: dict[str, Any] | None = None) -> "BotFailure":
        """Return this error as the failure of the bot called `name`."""
        return BotFailure(f"{name} {self._sentence(where)}", self.details, record)

    def _sentence(self, where: str = "") -> str:
        return self.summary + where + (self.why and f": {self.why}")


class CannotStart(BotError):
    """A bot could not be loaded, so it would fail in every game."""


class NoSuchFunction(CannotStart):
    """A bot's file runs, but does not define the function that was named."""

    def __init__(self, why: str) -> None:
        super().__init__("could not be loaded", why=why)


class BotFailure(Exception):
    """A bot's error that stops the command. `record` is the game up to that decision."""

    def __init__(self, message: str, details: str, record: dict[str, Any] | None) -> None:
        super().__init__(message, details, record)
        self.message, self.details, self.record = message, details, record
