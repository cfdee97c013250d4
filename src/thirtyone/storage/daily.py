"""Stores each player's tries at the daily puzzles of their last few days."""

import json
from datetime import date, timedelta
from sqlite3 import Connection

from thirtyone.players.streak import Tries

# A date can be played for three days, somewhere on Earth. After that its tries no longer matter.
KEPT = timedelta(days=3)


def tries_of(db: Connection, player: int) -> dict[date, Tries]:
    rows = db.execute("SELECT day, preset, answers, solved FROM daily_tries WHERE player = ?", (player,))
    return {
        date.fromisoformat(day): Tries(preset, tuple(json.loads(answers)), bool(solved))
        for day, preset, answers, solved in rows
    }


def store(db: Connection, player: int, day: date, tries: Tries) -> None:
    row = player, day.isoformat(), tries.preset, json.dumps(tries.answers), tries.solved
    db.execute("INSERT OR REPLACE INTO daily_tries VALUES (?, ?, ?, ?, ?)", row)
    db.execute("DELETE FROM daily_tries WHERE player = ? AND day < ?", (player, (day - KEPT).isoformat()))


def merge(db: Connection, old: int, new: int) -> None:
    own = tries_of(db, new)
    for day, tries in tries_of(db, old).items():
        store(db, new, day, own.get(day, tries).joined_with(tries))
