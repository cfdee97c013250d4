"""The files that let a bot's author reproduce each forfeit of a tournament."""

import os
import re
import tempfile
from collections import Counter
from pathlib import Path

from thirtyone.game.files import record_text
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.refereeing import Forfeit
from thirtyone.words.safety import printable


def folder_for_failures() -> Path:
    return Path() if os.access(".", os.W_OK) else Path(tempfile.gettempdir())


class ForfeitFiles:
    """Writes to a new folder, which is made at the first forfeit."""

    def __init__(self) -> None:
        self.folder: Path | None = None
        self._counts: Counter[str] = Counter()

    def save(self, entrant: Entrant, forfeit: Forfeit) -> None:
        if self.folder is None:
            parent = folder_for_failures()
            self.folder = parent / Path(tempfile.mkdtemp(prefix="forfeits-", dir=parent)).name
        # Some disks take names that differ only in case for the same file.
        name = re.sub(r"\W+", "-", entrant.short_name.lower())[:40]
        self._counts[name] += 1
        stem = self.folder / f"{name}-{self._counts[name]}"
        lines = [f"{entrant.name} {forfeit.reason}.", "", *forfeit.details.splitlines()]
        stem.with_suffix(".json").write_text(record_text(forfeit.record), encoding="utf-8")
        stem.with_suffix(".txt").write_text("\n".join(map(printable, lines)) + "\n", encoding="utf-8")
