"""The folder of backups that a server makes by itself.

Each file's name has the day on which it is deleted. An erasure promises that day, so it must hold whatever options
the server is started with later.
"""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from thirtyone.storage.backup import back_up
from thirtyone.storage.database import FILE_NAME
from thirtyone.storage.wal import log_of

# A backup leaves this many bytes free, so that it is never the reason why a move cannot be saved.
RESERVE = 50_000_000
_NAME = re.compile(r"thirtyone-(\d{4}-\d\d-\d\d)-until-(\d{4}-\d\d-\d\d)\.db")


class _Backup(NamedTuple):
    made: date
    expires: date

    @property
    def name(self) -> str:
        return f"thirtyone-{self.made}-until-{self.expires}.db"


@dataclass(frozen=True)
class DailyBackups:
    """One backup a day, each kept for `keep` days. With 0 none is made, and those that are there still expire."""

    data: Path
    keep: int = 0

    @property
    def folder(self) -> Path:
        return self.data / "backups"

    @property
    def _scratch(self) -> Path:
        return self.folder / "unfinished"

    def days_held(self, today: date) -> int:
        """Return the number of days after which no backup has what is in the database today."""
        return max([self.keep, *((each.expires - today).days for each in self._list())])

    def is_due(self, today: date) -> bool:
        return self.keep > 0 and all(each.made != today for each in self._list())

    def prune(self, today: date) -> None:
        """Delete what has expired, and apply a lower `keep` to the rest."""
        for each in self._list():
            shorten = 0 < self.keep < (each.expires - each.made).days
            kept = _Backup(each.made, each.made + timedelta(self.keep)) if shorten else each
            if kept.expires <= today:
                (self.folder / each.name).unlink(missing_ok=True)
            elif kept != each:
                (self.folder / each.name).replace(self.folder / kept.name)
        self.discard_unfinished()

    def discard_unfinished(self) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            shutil.rmtree(self._scratch)

    def make(self, today: date) -> str | None:
        """Make the day's backup, which gets its name only once it is whole. Return the cause if that fails."""
        source = self.data / FILE_NAME
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
            needed = RESERVE + sum(file.stat().st_size for file in (source, log_of(source)) if file.exists())
            if shutil.disk_usage(self.folder).free < needed:
                return f"the disk is nearly full, and {self.folder} needs {needed / 1e6:,.0f} MB free"
            self._scratch.mkdir(mode=0o700)
            back_up(source, self._scratch / FILE_NAME)
            (self._scratch / FILE_NAME).replace(self.folder / _Backup(today, today + timedelta(self.keep)).name)
        except (OSError, ValueError) as error:
            return str(error)
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)
        return None

    def _list(self) -> list[_Backup]:
        """Return the backups. A file with any other name is the host's own."""
        found = []
        for path in self.folder.iterdir() if self.folder.is_dir() else ():
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(_Backup(*map(date.fromisoformat, match.groups())))
        return found
