"""Counts the days in a row on which a player has solved the daily puzzle."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused

_DAY = timedelta(days=1)


class Streak(NamedTuple):
    solved: date | None = None  # the latest day
    days: int = 0
    best: int = 0

    def on(self, day: date) -> int:
        """Give the days in a row as they stand on `day`, whose own puzzle may still be open."""
        return self.days if self.solved and self.solved >= day - _DAY else 0

    def after_solving(self, day: date) -> "Streak":
        # Someone who travels west can meet a date again.
        if self.solved and self.solved >= day:
            return self
        days = self.on(day) + 1
        return Streak(day, days, max(days, self.best))

    def joined_with(self, other: "Streak") -> "Streak":
        """Give the streak of someone who has solved puzzles as two players."""
        earlier, later = sorted((self, other), key=lambda each: each.solved or date.min)
        days = later.days
        if earlier.solved and later.solved and (gap := (later.solved - earlier.solved).days) <= later.days:
            days = max(days, gap + earlier.days)
        return Streak(later.solved, days, max(days, self.best, other.best))


def read_local_date(text: str, now: float) -> date:
    """Read a date, which must be today's somewhere on Earth."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refused("bad_message", "A date is written as in 2026-12-31") from None
    if abs(day - datetime.fromtimestamp(now, UTC).date()) > _DAY:
        raise Refused("date", tr("This device's date is not the server's: check the clock on both"))
    return day
