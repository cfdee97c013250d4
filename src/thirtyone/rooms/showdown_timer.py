"""How long a table waits for its players to read a showdown."""

from math import inf

from thirtyone.rooms.guest import Guest
from thirtyone.table.table import Table

# Once someone has finished reading, the others have this many seconds more.
READING_TIME = 10.0


class ShowdownTimer:
    """The wait only gets shorter, so a reload or a second tab cannot restart it."""

    def __init__(self) -> None:
        self._showdown = (0, 0)
        self._done: set[int | None] = set()
        self._ends = inf

    def ends(self, table: Table, guests: list[Guest], now: float) -> float:
        """Return when play goes on after the latest showdown, or infinity while that is up to the players."""
        latest = table.roster.game_number, table.rounds_played
        if latest != self._showdown:
            self._showdown, self._done, self._ends = latest, set(), inf if latest[1] else now
        if self._ends <= now:
            return self._ends
        players = {member.holder for member in table.members_by_seat if not member.played_by_bot}
        readers = [guest for guest in guests if guest.member in players]
        self._done |= {guest.member for guest in readers if guest.read >= latest}
        if all(guest.member in self._done for guest in readers):
            self._ends = now
        elif self._done:
            self._ends = min(self._ends, now + READING_TIME)
        elif timer := table.roster.settings.timer:
            self._ends = min(self._ends, now + timer)
        return self._ends
