"""A player's tries at the daily puzzle, and their streak of days on which they solved it."""

from collections.abc import Container, Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from thirtyone.language import tr
from thirtyone.protocol.wire import Refused

_DAY = timedelta(days=1)
TRIES = 3


class Tries(NamedTuple):
    """The answers of one day. The first one settles in which game the day is played."""

    preset: str
    answers: tuple[str, ...] = ()
    solved: bool = False

    @property
    def is_over(self) -> bool:
        return self.solved or len(self.answers) >= TRIES

    def after(self, answers: Iterable[str], right: Container[str]) -> "Tries":
        """Count answers until the puzzle is over. One that is repeated counts once, so a request may be too."""
        tries = self
        for answer in answers:
            if not tries.is_over and answer not in tries.answers:
                tries = Tries(self.preset, (*tries.answers, answer), answer in right)
        return tries

    def joined_with(self, other: "Tries") -> "Tries":
        """Return the day of two players who are being merged. It gives no try back."""
        further, behind = sorted((self, other), key=lambda each: (each.solved, len(each.answers)), reverse=True)
        return further.after(behind.answers, ()) if further.preset == behind.preset else further


class Streak(NamedTuple):
    solved: date | None = None  # the latest day
    days: int = 0
    best: int = 0

    def on(self, day: date) -> int:
        """Return the streak's length on `day`. That day's puzzle need not have been solved yet."""
        return self.days if self.solved and self.solved >= day - _DAY else 0

    def after_solving(self, day: date) -> "Streak":
        # Someone who travels west can meet a date again.
        if self.solved and self.solved >= day:
            return self
        days = self.on(day) + 1
        return Streak(day, days, max(days, self.best))

    def after_missing(self, day: date) -> "Streak":
        return self._replace(days=0) if self.solved and self.solved < day else self

    def joined_with(self, other: "Streak") -> "Streak":
        """Return the combined streak of two players who are being merged."""
        earlier, later = sorted((self, other), key=lambda each: each.solved or date.min)
        days = later.days
        if earlier.solved and later.solved and (gap := (later.solved - earlier.solved).days) <= later.days:
            days = max(days, gap + earlier.days)
        return Streak(later.solved, days, max(days, self.best, other.best))


def read_local_date(text: str, now: float) -> date:
    """Parse an ISO date, and refuse it unless it is within a day of `now`."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refused("bad_message", "A date is written as in 2026-12-31") from None
    if abs(day - datetime.fromtimestamp(now, UTC).date()) > _DAY:
        raise Refused("date", tr("This device's date is not the server's: check the clock on both"))
    return day
