"""Stores how far each player has got with the course's drills."""

from collections import defaultdict
from datetime import date
from sqlite3 import Connection

from thirtyone.players.course import Drilling, after_set
from thirtyone.protocol.course import SkillId
from thirtyone.storage import devices


def drilling(db: Connection, player: int) -> defaultdict[str, dict[SkillId, Drilling]]:
    """Return the skills that a player has begun, by preset, because each has rules of its own."""
    found = defaultdict[str, dict[SkillId, Drilling]](dict)
    query = "SELECT preset, skill, begun, latest, due, level FROM drills WHERE player = ?"
    for preset, skill, begun, latest, due, level in db.execute(query, (player,)):
        days = date.fromisoformat(begun), date.fromisoformat(latest), date.fromisoformat(due)
        found[preset][skill] = Drilling(*days, level)
    return found


def note_set(db: Connection, cookie: str, preset: str, skill: SkillId, day: date, right: int) -> None:
    player = devices.register_cookie(db, cookie)
    _store(db, player, preset, skill, after_set(drilling(db, player)[preset].get(skill), day, right))


def merge(db: Connection, old: int, new: int) -> None:
    """Give a player each skill in which another, who is merged into them, has got further."""
    own = drilling(db, new)
    for preset, skills in drilling(db, old).items():
        for skill, theirs in skills.items():
            further = max(own[preset].get(skill, theirs), theirs, key=lambda each: (each.level, each.latest))
            _store(db, new, preset, skill, further)


def _store(db: Connection, player: int, preset: str, skill: SkillId, state: Drilling) -> None:
    dates = (each.isoformat() for each in (state.begun, state.latest, state.due))
    row = player, preset, skill, *dates, state.level
    db.execute("INSERT OR REPLACE INTO drills VALUES (?, ?, ?, ?, ?, ?, ?)", row)
