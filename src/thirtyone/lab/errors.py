"""Defines the ways in which a bot fails."""

from typing import Any


class BotError(Exception):
    """A bot gave no legal move. `deed` follows its name in a sentence, and `details` is a traceback or the like."""

    def __init__(self, deed: str, details: str = "", why: str = "") -> None:
        self.deed, self.details, self._why = deed, details, why and f": {why.removesuffix('.')}"
        super().__init__(deed + self._why)

    def of(self, name: str, where: str = "", record: dict[str, Any] | None = None) -> "BotFailure":
        return BotFailure(f"{name} {self.deed}{where}{self._why}", self.details, record)


class CannotStart(BotError):
    """A bot could not be loaded, so it would fail in every game."""


class BotFailure(Exception):
    """A bot's failure stops the command. `record` is its game up to that decision."""

    def __init__(self, message: str, details: str, record: dict[str, Any] | None) -> None:
        super().__init__(message, details, record)
        self.message, self.details, self.record = message, details, record
